"""The everyday words that people type. They live in the catalogue, and every language's count for everyone."""

from functools import cache

from handlers.parsing.text import folded
from infra.languages import language, shipped, split_words, translatable, typed_words

# Translators: What a player texts to pass their turn, separated by commas. List what people really type, as many or as
# few as there are. In all these lists, case, accents and punctuation don't matter. Leave out first names, single
# letters, and words spelt with only A to E.
PASS = translatable("pass, I pass, I'll pass, skip it, skip me, skip my turn")
# Translators: What someone texts to join a game, alone or before its code, separated by commas. No first names.
JOIN = translatable("join, join in, count me in, deal me in")
# Translators: What someone texts to get the list of commands, separated by commas. No first names.
HELP = translatable("help, help me, menu, commands")
# Translators: What a player texts to see how the game stands, separated by commas. No first names.
STATUS = translatable("status, score, scores, whose turn is it")
# Translators: Words and phrases that ask for no more texts, separated by commas. Each is obeyed from anyone, whatever
# their language, so leave out first names, and whatever could mean "pass", "leave this game" or "pause".
STOP = translatable("stop, unsubscribe, opt out, remove me, leave me alone, wrong number, not interested")
# Translators: "Please" and "thanks", separated by commas. They are ignored after a move, a command or a name.
COURTESY = translatable("please, pls, plz, thanks, thanks a lot, thanks so much, many thanks, thank you, thx, cheers")
# Translators: What a phone writes beside the quoted text when its owner puts a heart or a thumb on a message, as in
# Liked "Your turn". Separated by commas, without the quotation.
REACTIONS = translatable("liked, loved, disliked, laughed at, emphasized, emphasised, questioned, reacted to")

# What answers are made of. Each question looks only for the lists that bear on it.

# Translators: Saying yes to a question. Separated by commas.
YES = translatable(
    "yes, yeah, yea, yep, yup, ya, yas, aye, ok, okay, okey, okie, kk, sure, sure thing, of course, alright, all "
    "right, fine, right, correct, exactly, absolutely, definitely, certainly, indeed, affirmative, agreed, confirm, "
    "confirmed, do it, go ahead, go for it, proceed, why not, no problem, sounds good, good, perfect, I mean it, that"
    " one, that's it, that's the one, let's go, we all are"
)
# Translators: Saying no to a question. Separated by commas.
NO = translatable(
    "no, nope, nah, naw, no way, not now, not yet, not really, never, never mind, nevermind, nvm, cancel, abort, "
    "negative, forget it, changed my mind, mistake, by mistake, oops, nobody, no one, neither"
)
# Translators: Words that deny what follows them, or turn it round. Separated by commas.
NOT = translatable(
    "not, don't, do not, isn't, can't, won't, didn't, doesn't, without, except, reverse, reversed, backwards"
)
# Translators: Words that put a condition on an answer, or begin a question. Separated by commas.
BUT = translatable(
    "but, if, unless, wait, hold on, hang on, a second, one second, later, tomorrow, why, how, what, when"
)
# Translators: Words that begin a reason, or draw a conclusion from one. Separated by commas.
BECAUSE = translatable("because, cause, cuz, coz, since, so")
# Translators: The word between two things, only one of which is meant. Separated by commas.
OR = translatable("or, either")
# Translators: The words between the ends of a range, as in "31 to 58" and "between 31 and 58". Separated by commas.
TO = translatable("to, and, through, till, until")
# Translators: Words for what lies above a number, as in "over 74" and "74 or more". Separated by commas.
OVER = translatable(
    "over, above, more, more than, higher, higher than, greater than, at least, plus, or more, and up, and above, or "
    "higher"
)
# Translators: Words for what lies below a number, as in "under 31" and "31 or less". Separated by commas.
UNDER = translatable("under, below, less, less than, lower, lower than, up to, at most, or less, or lower, and under")
# Translators: Words for the mild end of a ranking, or the lowest range. Separated by commas.
MILDEST = translatable(
    "mildest, mild, milder, best, better, easiest, least, least bad, least worst, least awful, lowest, lightest"
)
# Translators: Words for the bad end of a ranking, or the highest range. Separated by commas.
WORST = translatable("worst, worse, hardest, scariest, most, highest")
# Translators: The first of a list, in every gender and case, and its number as a word. Separated by commas.
FIRST = translatable("first, former")
# Translators: The same for the second. Separated by commas.
SECOND = translatable("second, two")
# Translators: The same for the third. Separated by commas.
THIRD = translatable("third, three")
# Translators: The same for the fourth. Separated by commas.
FOURTH = translatable("fourth, four")
# Translators: The same for the fifth. Separated by commas.
FIFTH = translatable("fifth, five")
# Translators: The same for the last. Separated by commas.
LAST = translatable("last, latter, lastly, finally")
# Translators: Declining to play a card or to guess, besides the words for passing. Separated by commas.
NONE = translatable(
    "skip, skipping, passing, none, nothing, no card, no cards, no red card, not this time, not this round, sit out, "
    "sit this one out"
)
# Translators: Telling the bot to delete, erase or remove something or someone. Separated by commas.
ERASE = translatable(
    "delete, erase, remove, wipe, forget, kick, boot, bin, trash, scrap, nuke, get rid of, out, goes, should go, "
    "should leave, bye, goodbye"
)
# Translators: Telling the bot to leave something as it is. Separated by commas.
KEEP = translatable("keep, leave, leave it, stay, staying, stays")
# Translators: Telling the bot to end one game and start another, or to put a new thing in place of the old. Separated
# by commas.
ANEW = translatable(
    "anew, new, new one, new game, again, afresh, fresh, start over, restart, another, end, end it, replace"
)
# Translators: Telling the bot to carry on. Separated by commas.
GO_ON = translatable("go on, carry on, continue, keep going, keep playing, resume, still playing, want to finish")
# Translators: Wanting to play, or to see today's puzzle. Separated by commas.
PLAY = translatable(
    "play, playing, start, begin, ready, today, today's, puzzle, show, send, bring it on, hit me, I'm in"
)
# Translators: Words for reminders and for sending them, as in "no more reminders". Separated by commas.
REMINDERS = translatable("remind, reminder, reminders, reminding, notifications, notify, pinging, sending, messages")
# Translators: Turning something off. Separated by commas.
OFF = translatable("off, disable, mute, enough, no more, quit")
# Translators: The name of Pain Trail, whole, in part, and in each grammatical case. Separated by commas.
TRAIL_GAME = translatable("pain trail")
# Translators: The same for Worst Case. Separated by commas.
WORST_GAME = translatable("worst case")
# Translators: Asking for a short game. Separated by commas.
QUICK = translatable("quick, quickly, fast, short")
# Translators: Computer players, in each grammatical case. Separated by commas.
BOTS = translatable("bots, bot, computer, computers, cpu, ai")
# Translators: The night, as in "the one at night". Separated by commas.
NIGHT = translatable("night, nights, nighttime, overnight, sleep, asleep")
# Translators: The evening, as in "6 in the evening". Separated by commas.
EVENING = translatable("evening, evenings")
# Translators: The morning, as in "10 in the morning". Separated by commas.
MORNING = translatable("morning, mornings")
# Translators: The daytime and the afternoon. Separated by commas.
DAY = translatable("day, daytime, afternoon, work")
# Translators: What comes before one's name, as in "my name is Lee". Separated by commas.
MY_NAME = translatable(
    "my name is, my name's, the name's, call me, you can call me, they call me, I go by, just put, put me down as, "
    "put me as, let's go with, go with"
)
# Translators: The word for a language. Separated by commas.
LANGUAGE = translatable("language, lang")
# Translators: The words for a time zone. Separated by commas.
ZONE = translatable("time zone, timezone, tz")
# Translators: The words for quiet hours. Separated by commas.
QUIET = translatable("quiet hours, quiet")
# Translators: Laughter, and what people say after a game. It needs no reply. Separated by commas.
CHATTER = translatable(
    "gg, ggs, good game, well played, wp, lol, lmao, rofl, haha, hehe, omg, wow, ugh, yikes, ouch, oof, damn, nice, "
    "cool, great, awesome, fun, that was fun, good one, yay"
)
# Translators: What says how sure someone is of an answer, and leaves the answer as it is. Separated by commas.
HEDGE = translatable(
    "maybe, perhaps, probably, prob, I think, I guess, I reckon, I suppose, I'd say, no idea, no clue, idk, dunno, I "
    "don't know, don't know, not sure, for sure, obviously, honestly, clearly, easily, surely, hm, um, uh, er, oh, "
    "ah, well, actually, sorry, final answer, imo, tbh"
)
# Translators: What a question may be about. Beside a number they make it no move, as in "round 2". Separated by commas.
SUBJECTS = translatable("game, round, turn, time, deck, data, hours, version, mode, group, here, there")
# Translators: Small words that stand around an answer and never change it: articles, pronouns, prepositions, and verbs
# of choosing. Separated by commas.
FILLER = translatable(
    "the, an, this, that, that's, these, those, it, it's, its, is, was, be, are, am, I'm, I'll, I'd, me, my, mine, "
    "we, you, them, him, her, one, ones, of, for, in, on, onto, into, with, against, vs, versus, from, between, as, "
    "by, about, around, roughly, approx, like, ish, somewhere, then, next, after, followed by, now, just, only, all, "
    "everything, really, very, too, will, would, can, should, must, has to be, gotta, gonna, let's, let, want, wanna,"
    " do, go, going, say, guess, think, pick, choose, take, try, put, add, use, give, make, change, switch, stick, "
    "slap, lock, mean, meant, answer, choice, option, letter, number, range, gap, card, red, scenario, order, "
    "ranking, instead, anyway, current, old, thing, please do, works"
)


@cache
def spellings(words: str) -> frozenset[str]:
    """One of the lists above, in every language, as `folded` writes it."""
    return frozenset(filter(None, map(folded, typed_words(words))))


def languages_with(text: str, words: str) -> list[str]:
    """Those whose own list has this text. It loads every language."""
    return [code for code in shipped() if folded(text) in map(folded, split_words(language(code).gettext(words)))]
