"""Stored names, which are fixed whatever the code calls a class or a field."""

from collections.abc import Mapping
from typing import NamedTuple

from domain.cards import Card
from domain.chance import Pile
from domain.events import Fact, Who
from domain.fears.taste import Taste
from domain.game import Move, Options
from domain.solo.game import SoloRun
from domain.stats import Stats, Tally
from domain.table.hours import Hours
from domain.table.outages import ExtendedClock, Outage
from domain.table.settings import Settings
from domain.table.state import DeckRef, LastMove, Objection, Seat, StepClock, Table
from domain.today.game import PuzzleGame
from domain.today.run import Run, Streak
from domain.trail.anytime import Offer, TrailByDay
from domain.trail.game import PainTrail
from domain.trail.gaps import Guess
from domain.worst.anytime import WorstByDay
from domain.worst.game import WorstCase
from domain.worst.log import Round
from domain.worst.moves import Change, Next, Rank, Worsen, Write
from infra.records.address import Address
from infra.records.crowd import Crowd, Voter
from infra.records.inbox import InboxIndex, StoredUpdate
from infra.records.items import (
    Allowance,
    Asked,
    CarrierNotes,
    Group,
    Invitation,
    Meter,
    OwnDeck,
    Person,
    Question,
    Receipt,
    SentPicture,
    StoredDeck,
    Upload,
)
from infra.records.table import Alias, Backoff, Board, Contact, Keyboard, Lease, OutboxEntry, Pending, TableRecord
from infra.records.today import PuzzleBoard, PuzzleCounts, PuzzleDay, Puzzler, PuzzleResult, PuzzleResults, Reminder
from infra.records.uptime import Claim, Heartbeat, Tries


class Pin(NamedTuple):
    """How one class is stored."""

    tag: str
    kind: type
    stored_as: Mapping[str, str] = {}  # for each field whose stored name is not its own


BY_TAG: dict[str, Pin] = {}
BY_KIND: dict[type, Pin] = {}


def pin(tag: str, kind: type, **stored_as: str) -> None:
    BY_TAG[tag] = BY_KIND[kind] = Pin(tag, kind, stored_as)


pin("Card", Card)
pin("Pile", Pile)
pin("Move", Move)
pin("Guess", Guess)
pin("Next", Next)
pin("Rank", Rank)
pin("Worsen", Worsen)
pin("Options", Options)
pin("PainTrail", PainTrail)
pin("WorstCase", WorstCase, skips_red_step="dozing")
pin("Round", Round)
pin("TrailByDay", TrailByDay)
pin("Offer", Offer)
pin("WorstByDay", WorstByDay)
pin("Change", Change)
pin("Write", Write)
pin("Objection", Objection)
pin("Crowd", Crowd)
pin("Voter", Voter)
pin("LastMove", LastMove)
pin("SoloRun", SoloRun)
pin("Table", Table)
pin("Seat", Seat, by_phone="texting")
pin("Settings", Settings)
pin("DeckRef", DeckRef)
pin("StepClock", StepClock)
pin("Stats", Stats)
pin("Tally", Tally)
pin("Room", TableRecord, entries="letters")
pin("Alias", Alias)
pin("Backoff", Backoff)
pin("Board", Board)
pin("Contact", Contact)
pin("Address", Address)
pin("Who", Who)
pin("Fact", Fact)
pin("Lease", Lease)
pin("Letter", OutboxEntry)
pin("Person", Person, dead_ends="hints")
pin("Receipt", Receipt)
pin("Question", Question)
pin("Asked", Asked)
pin("Upload", Upload)
pin("Group", Group)
pin("OwnDeck", OwnDeck)
pin("StoredDeck", StoredDeck)
pin("Invitation", Invitation)
pin("Meter", Meter)
pin("CarrierNotes", CarrierNotes)
pin("Allowance", Allowance)
pin("SentPicture", SentPicture)
pin("Keyboard", Keyboard)
pin("Pending", Pending)
pin("Hours", Hours)
pin("Taste", Taste)
pin("PuzzleGame", PuzzleGame)
pin("Run", Run)
pin("Streak", Streak)
pin("Puzzler", Puzzler)
pin("PuzzleDay", PuzzleDay)
pin("PuzzleCounts", PuzzleCounts)
pin("PuzzleResult", PuzzleResult)
pin("PuzzleResults", PuzzleResults)
pin("PuzzleBoard", PuzzleBoard)
pin("Reminder", Reminder)
pin("InboxIndex", InboxIndex)
pin("StoredUpdate", StoredUpdate)
pin("Tries", Tries)
pin("Claim", Claim)
pin("Heartbeat", Heartbeat)
pin("Outage", Outage)
pin("ExtendedClock", ExtendedClock)
