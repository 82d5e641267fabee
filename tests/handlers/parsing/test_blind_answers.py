"""Natural answers to each question in three languages, model-written by a model that had not seen the parser.

Each is read as a Telegram message, in a real game whose cards are swapped for those that its writer was shown. A name
is only ever asked for by SMS.
"""

import csv
from pathlib import Path

import pytest

from domain.cards import Card, Face
from domain.trail.gaps import gap_label
from domain.trail.view import TrailView
from domain.worst.view import Scenario
from handlers.channels.telegram.updates import read_message
from handlers.commands.options import options_in, read_new_game
from handlers.core.request import Command, IncomingMessage, Sender
from handlers.dispatch import open_questions
from handlers.dispatch.answers import understood
from handlers.dispatch.reader import read_sms
from handlers.games.typed_moves import is_well_formed, move_in
from handlers.outbox.storage import load_table
from handlers.parsing.hours import read_hours
from handlers.parsing.names import name_in
from handlers.tables.people import with_profile
from infra.records.address import phone_address
from tests.handlers.games.kit import record_of
from tests.machine import questions

with Path(__file__).with_name("blind_answers.csv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file))

# Nothing is done for these: "finish" may mean ending the game, and a name with a remark is too little to kick by.
NOT_TAKEN = ("Oh I forgot about that! I'll finish it first", "Cy que se fue a dormir")
TRAIL = tuple(Card(str(rating), "Rain", rating=rating) for rating in (31.2, 57.8, 74.1))
CARDS = {
    "en": "Your safari jeep stalls among lions|Break one glass. It held up 600 more|"
    "Wrong train. Next stop in three weeks|"
    "Make the front page, picking your nose|Miss the only flight to your dream trip|"
    "and your dog stops loving you|with a wasp inside your shirt",
    "es": "Tu jeep de safari se cala entre leones|Rompes una copa. Sostenía otras 600|"
    "Tren equivocado. Próxima parada en tres semanas|Sales en portada hurgándote la nariz|"
    "Pierdes el único vuelo al viaje de tus sueños|y tu perro deja de quererte|con una avispa dentro de la camisa",
    "ru": "Джип на сафари глохнет среди львов|Разбиваешь бокал. На нём стояло ещё 600|"
    "Не тот поезд. Остановка через три недели|На первой полосе ковыряешь в носу|"
    "Опаздываешь на единственный рейс мечты|и твоя собака тебя разлюбила|с осой под рубашкой",
}


def show_these_cards(monkeypatch, language):
    faces, contexts_of = [Face(text, text, "") for text in CARDS[language].split("|")], open_questions.contexts_of

    def swapped(context):
        game = context.view.game
        if isinstance(game, TrailView):
            game = game._replace(trails=(TRAIL,) * len(game.trails))
        else:
            game = game._replace(scenarios=tuple(map(Scenario, "ABCDE", faces)), hand=tuple(faces[5:]))
        return context._replace(view=context.view._replace(game=game))

    monkeypatch.setattr(open_questions, "contexts_of", lambda *args: list(map(swapped, contexts_of(*args))))


def command_for(player, text, language):
    app, own = player.world.app, record_of(player)
    if hasattr(player, "number"):
        sender = Sender(own.player, "", phone_address(player.number))
        incoming = IncomingMessage("new", sender, "private", read_sms(text).command or Command(""), text=text)
    else:
        update = player.world.telegram.say(player.user, text)
        incoming = with_profile(read_message(update["update_id"], update["message"], app.bot_name), own)
    return understood(app, incoming._replace(sender=incoming.sender._replace(chosen_language=language)), own).command


def meaning_of(command, question, player):
    """In the notation of the file. Empty if nothing would be done."""
    verb, args = command
    if verb in ("guess", "worse", "rank"):
        move = is_well_formed(command) and move_in(command)
        return (
            move
            and {
                "guess": lambda: gap_label(move.gap),
                "worse": lambda: f"{move.card + 1} {gap_label(move.scenario)}",
                "rank": lambda: move.order,
            }[verb]()
        )
    if verb == "new" and (game := read_new_game(args)).kind:
        return f"{game.kind} {options_in(game)}".strip()
    if verb == "me" and args.lower().startswith("quiet "):
        return "-".join(f"{at // 60:02}:{at % 60:02}" for at in read_hours(args[6:]).span or ())
    if verb == "choice":
        return args
    if verb == "kick":
        seats = load_table(player.world.app.repository, record_of(player).asked.table).record.table.seats
        return next((seat.name for seat in seats if args.lower() in (seat.id, seat.name.lower())), "")
    if verb == "join":
        return name_in(args.partition(" ")[2])
    plain = {"no": "no", "declined": "no", "pass": "pass", "": "", "unclear": "", "chatter": ""}
    yes = {"forget": Command("forget", "me"), "meant": Command("status")}.get(question, Command("ok"))
    known = {yes: "yes", Command("today"): "play", Command("today", "off"): "off"}
    return known.get(Command(verb, args.lower())) or plain.get(verb, f"/{verb} {args}")


@pytest.mark.parametrize(("question", "language"), sorted({(row["question"], row["language"]) for row in ROWS}))
def test_each_is_taken_as_it_was_meant(world, monkeypatch, question, language):
    player = getattr(questions, question)(world, "sms" if question == "name" else "telegram").player
    show_these_cards(monkeypatch, language)
    rows = [row for row in ROWS if (row["question"], row["language"]) == (question, language)]
    read = {row["answer"]: meaning_of(command_for(player, row["answer"], language), question, player) for row in rows}

    assert read == {row["answer"]: "" if row["answer"] in NOT_TAKEN else row["meaning"] for row in rows}
