"""What is said of a message that could not be understood, or used."""

from handlers.core.errors import InputProblem
from infra.languages import translatable

_RANK = translatable("Give all five letters, mildest first, like [rank C A E B D].")

_WORDED: dict[InputProblem, str | tuple[str, ...]] = {
    InputProblem.UNKNOWN_COMMAND: translatable("I didn’t get that. [help] lists what you can do."),
    InputProblem.UNKNOWN_OPTION: translatable("I don’t know “{word}”. Try any of: {options}."),
    InputProblem.OPTION_FOR_OTHER_GAME: translatable("“{option}” belongs to another game. This one takes: {options}."),
    InputProblem.EXTRA_WORDS: translatable("I don’t know what “{words}” means there, so nothing has changed."),
    InputProblem.WHICH_ONE: (translatable("Not saved."), translatable("Which do you mean: {choices}?")),
    InputProblem.CLASHING_OPTIONS: translatable("“{one}” and “{other}” don’t go together. Pick one."),
    InputProblem.NO_GAP: translatable("Not saved: name one range by its letter, like [guess B]."),
    InputProblem.NO_RED_CARD: translatable("Not saved: name a red card and a scenario, like [worse 1 C]."),
    InputProblem.NO_RANKING: (translatable("Not saved."), _RANK),
    InputProblem.RANKING_MISSING: (translatable("Not saved: your ranking is missing {letters}."), _RANK),
    InputProblem.RANKING_REPEATED: (translatable("Not saved: {letters} is there twice."), _RANK),
    InputProblem.RANKING_STRAY: (translatable("Not saved: there is no scenario {letter}."), _RANK),
    InputProblem.RANKING_BARE_NUMBERS: (translatable("Not saved: those numbers could mean two things."), _RANK),
    InputProblem.RANKING_BAD_CHIPS: translatable("Not saved: use 1 to 5 once each, like [rank A2 B4 C1 D5 E3]."),
    InputProblem.RANKING_BOTH_WAYS: (translatable("Not saved: the signs point both ways."), _RANK),
    InputProblem.SECRET_IN_GROUP: translatable(
        "Shh! Everyone here has seen that, so I didn’t take it. A secret move counts only in private."
    ),
    InputProblem.MASKED: translatable(
        "You’re posting anonymously, so I can’t tell who you are. Tap a button instead, or post as yourself."
    ),
    InputProblem.EDITED: translatable("An edit can only change a move. Send that as a new message."),
    InputProblem.EDITED_TOO_LATE: translatable(
        "The game has moved on since that message, so your edit changes nothing."
    ),
    InputProblem.NOT_YOUR_QUESTION: translatable("That question is for someone else."),
    InputProblem.OLD_QUESTION: translatable("That question has expired, and nothing has changed."),
    InputProblem.GROUP_NOT_ALLOWED: translatable("This bot is private now, and no longer plays in that group."),
    InputProblem.NEEDS_OTHER_PEOPLE: translatable("That’s for a game with friends. [help] shows how to start one."),
    InputProblem.UNKNOWN_PLAYER: translatable("I don’t know “{name}” here. The choice is: {names}."),
    InputProblem.UNKNOWN_STRENGTH: translatable("Try [addbot easy], [addbot medium] or [addbot hard]."),
    InputProblem.UNKNOWN_SETTING: translatable("I don’t know that setting. [settings] shows what there is."),
    InputProblem.UNKNOWN_PREFERENCE: translatable("I don’t know that setting. [me] shows what there is."),
    InputProblem.UNKNOWN_LANGUAGE: translatable("I don’t speak that one. The choice is: {names}."),
    InputProblem.BAD_NAME: translatable("I can’t use that as a name. Try something like [me name Lee]."),
    InputProblem.BAD_QUIET_HOURS: translatable(
        "Quiet hours need a start and an end, at most 16 hours apart, like 22-8."
    ),
    InputProblem.UNKNOWN_ZONE: translatable(
        "I don’t know that place. Try a bigger city near it, or an offset like UTC+2."
    ),
    InputProblem.NO_GROUP_TO_LOCK: translatable("A lock is for a group’s admins, and this table has no group."),
    InputProblem.NO_LINE: translatable("Put your line after the command, like [why I have been there]."),
    InputProblem.NO_VOTE: translatable("Vote with [vote yes] or [vote no]."),
    InputProblem.NO_OBJECTION: translatable("No objection is open."),
    InputProblem.OWN_OBJECTION: translatable("The others decide your objection."),
    InputProblem.ALREADY_VOTED: translatable("Your vote is in already."),
    InputProblem.HAS_A_SEAT: translatable("Those buttons are for people with no seat. You have moves of your own."),
    InputProblem.CROWD_IS_FULL: translatable("This game’s crowd is as large as it can be."),
    InputProblem.NOTHING_WRITTEN: translatable("There are no such words here."),
    InputProblem.OWN_JOKE: translatable("You can’t laugh at your own."),
    InputProblem.NOTHING_TO_SAY: translatable("Put your message after the command, like [say good luck]."),
    InputProblem.SAID_TOO_MUCH: translatable("Not sent: that is too long. The limit is {most} characters."),
    InputProblem.NOBODY_TEXTING: translatable("Nobody here plays by SMS, so everyone can already see that."),
    InputProblem.SMS_OFF: translatable("SMS isn’t set up for this bot."),
    InputProblem.NOT_AN_SMS_HOST: translatable(
        "Texts cost money, so phones can be invited only once whoever runs this bot adds {id} to its setting SMS_HOSTS."
    ),
    InputProblem.NO_TEXTS_FOR_TALK: translatable("Not sent to {names}: the rest of today’s texts are kept for play."),
    InputProblem.NEEDS_NAME: translatable("What name should the others see? Reply with just that."),
    InputProblem.NUMBER_AS_NAME: translatable("The other players see your name, so don’t put a phone number in it."),
    InputProblem.WRONG_CODE: translatable("That code is wrong, or has expired. Text [join], the code and your name."),
    InputProblem.OLD_LINK: translatable("That invitation has expired. Ask your friend for a new one."),
    InputProblem.TOO_MANY_CODES: translatable("Too many wrong codes. Try again tomorrow."),
    InputProblem.INVITATION_ONLY: translatable("This bot is private. Ask a player for an invitation."),
    InputProblem.DECK_USAGE: translatable("Which deck? [deck] lists them."),
    InputProblem.NO_SUCH_DECK: translatable("There is no deck called “{name}” here. [deck] lists them."),
    InputProblem.DECK_NOT_FOR_TRAIL: translatable("The deck “{name}” doesn’t suit that game."),
    InputProblem.LAST_DECK: translatable("A game needs at least one deck. Pick another first."),
    InputProblem.BUILT_IN_DECK: translatable("Only this group’s own decks can be exported or deleted."),
    InputProblem.NOTHING_TO_RESTORE: translatable("No deck of that name can be brought back."),
    InputProblem.EXPORT_DURING_GAME: translatable(
        "An export shows the ratings, so it has to wait until no game is running."
    ),
    InputProblem.EXPORT_BY_SMS: translatable("A deck can’t be sent by SMS."),
    InputProblem.ADULT_DECK_DISABLED: translatable("The adults’ deck is turned off for this bot."),
    InputProblem.TOO_MANY_DECKS: translatable(
        "This group has all the decks that it can keep: {most}. Delete one first."
    ),
    InputProblem.NO_CARD: translatable(
        "Put the card after the command, like [addcard Sam does the speech]. For Pain Trail, end it with a rating: "
        "| 42.5. For a red card, begin it with three dots."
    ),
    InputProblem.BAD_CARD: translatable("Not added. {problem}"),
    InputProblem.NO_SUCH_CARD: translatable("None of this group’s own cards has those words."),
    InputProblem.SEVERAL_CARDS: translatable("Several cards have those words. Give more of the one that you mean."),
    InputProblem.NOT_YOUR_CARD: translatable("Only its author, the host or an admin can change that card."),
    InputProblem.NO_UPLOAD_LINK: translatable(
        "Which group is this for? Open its list of decks, and tap the upload button."
    ),
}
PROBLEMS = {problem: (words,) if isinstance(words, str) else words for problem, words in _WORDED.items()}
