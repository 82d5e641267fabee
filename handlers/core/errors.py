"""Reasons for turning a message down that lie outside the rules of the games."""

from enum import Enum, auto


class InputProblem(Enum):
    UNKNOWN_COMMAND = auto()
    UNKNOWN_OPTION = auto()
    OPTION_FOR_OTHER_GAME = auto()
    NO_GAP = auto()
    NO_RED_CARD = auto()
    NO_RANKING = auto()
    RANKING_MISSING = auto()
    RANKING_REPEATED = auto()
    RANKING_STRAY = auto()
    RANKING_BARE_NUMBERS = auto()
    RANKING_BAD_CHIPS = auto()
    RANKING_BOTH_WAYS = auto()
    SECRET_IN_GROUP = auto()
    MASKED = auto()
    EDITED = auto()
    EDITED_TOO_LATE = auto()
    NOT_YOUR_QUESTION = auto()
    OLD_QUESTION = auto()
    UNKNOWN_PLAYER = auto()
    UNKNOWN_LANGUAGE = auto()
    UNKNOWN_PREFERENCE = auto()
    BAD_NAME = auto()
    NO_GROUP_TO_LOCK = auto()
    NOTHING_TO_RESTORE = auto()
    NO_SUCH_CARD = auto()
    SEVERAL_CARDS = auto()
    NOT_YOUR_CARD = auto()
    OLD_LINK = auto()
    GROUP_NOT_ALLOWED = auto()
    NEEDS_OTHER_PEOPLE = auto()
    UNKNOWN_STRENGTH = auto()
    UNKNOWN_SETTING = auto()
    BAD_QUIET_HOURS = auto()
    UNKNOWN_ZONE = auto()
    NOTHING_TO_SAY = auto()
    SAID_TOO_MUCH = auto()
    NOBODY_TEXTING = auto()
    SMS_OFF = auto()
    NOT_AN_SMS_HOST = auto()
    NO_TEXTS_FOR_TALK = auto()
    NEEDS_NAME = auto()
    NUMBER_AS_NAME = auto()
    WRONG_CODE = auto()
    TOO_MANY_CODES = auto()
    INVITATION_ONLY = auto()
    DECK_USAGE = auto()
    NO_SUCH_DECK = auto()
    DECK_NOT_FOR_TRAIL = auto()
    LAST_DECK = auto()
    BUILT_IN_DECK = auto()
    EXPORT_DURING_GAME = auto()
    EXPORT_BY_SMS = auto()
    ADULT_DECK_DISABLED = auto()
    TOO_MANY_DECKS = auto()
    NO_CARD = auto()
    BAD_CARD = auto()
    NO_UPLOAD_LINK = auto()


class InputError(Exception):
    """Nothing was changed. `facts` fill in the reply."""

    def __init__(self, problem: InputProblem, /, **facts: str | int) -> None:
        super().__init__(problem.name)
        self.problem = problem
        self.facts = facts
