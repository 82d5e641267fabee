"""Everyone's chips under the Victim's: a column for each card, and a row for each player, best first."""

from domain.cards import SCALE_TOP
from domain.worst.scoring import LETTERS, matched_chips
from handlers.games.worst.pictures.round import RevealPicture
from handlers.pictures.canvas import WIDTH, Canvas, Point
from handlers.pictures.card_art import draw_illustration
from handlers.pictures.fonts import Weight
from handlers.pictures.palette import INK, MATCH, RULE, SOFT_INK, STRIPE, WHITE, heat, legible_on_heat
from handlers.pictures.poster import CORNER, MARGIN
from handlers.pictures.typesetting import fit, label, line
from infra.languages import Language

LEFT, RIGHT = MARGIN + 2, WIDTH - MARGIN - 2
NAME_LEFT = 48
CHIPS_LEFT, CHIP_PITCH = 386, 78
CHIPS_WIDTH = len(LETTERS) * CHIP_PITCH
NAME_WIDTH = CHIPS_LEFT - NAME_LEFT - 4
MATCHES_X, POINTS_X, TALLY_WIDTH = 850, 982, 126
HEAD_HEIGHT = 84
VICTIM_HEIGHT = 78
FOOT_HEIGHT = 16
MOST_ROOMY_ROWS = 5
NAME_LAYOUTS = ((40, 1), (35, 1), (31, 1), (26, 2), (24, 2), (20, 2))


def chip_grid_height(picture: RevealPicture) -> int:
    rows = len(_guessers(picture))
    return HEAD_HEIGHT + VICTIM_HEIGHT + rows * _row_height(rows) + FOOT_HEIGHT


def draw_chip_grid(canvas: Canvas, picture: RevealPicture, top: int, language: Language) -> None:
    canvas.box((MARGIN, top, WIDTH - MARGIN, top + chip_grid_height(picture)), WHITE, CORNER, RULE)
    _draw_head(canvas, picture, top + HEAD_HEIGHT / 2 + 1, language)
    top += HEAD_HEIGHT
    _draw_victim(canvas, picture, top, language)
    top += VICTIM_HEIGHT
    seats = _guessers(picture)
    height = _row_height(len(seats))
    for place, seat in enumerate(seats):
        if place % 2:
            canvas.box((LEFT, top, RIGHT, top + height), STRIPE)
        _draw_guesser(canvas, picture, seat, top + height / 2, height // 2 - 3, language)
        top += height


def draw_victims_chip(canvas: Canvas, chip: int, centre: Point, radius: int) -> None:
    rating = (chip - 1) / len(LETTERS) * SCALE_TOP + 5
    canvas.disc(centre, radius, heat(rating), WHITE, 3)
    canvas.text(line(str(chip), 44, Weight.BLACK), centre, legible_on_heat(rating), "centre")


def _guessers(picture: RevealPicture) -> list[int]:
    seats = [
        seat
        for seat, ranking in enumerate(picture.rankings)
        if seat != picture.victim and (ranking or picture.points[seat] is not None)
    ]
    return sorted(
        seats, key=lambda seat: (not picture.rankings[seat], -(picture.points[seat] or 0), -_matches(picture, seat))
    )


def _matches(picture: RevealPicture, seat: int) -> int:
    return len(matched_chips(picture.rankings[seat], picture.rankings[picture.victim]))


def _row_height(rows: int) -> int:
    return 76 if rows <= MOST_ROOMY_ROWS else 58


def _column_x(column: int) -> float:
    return CHIPS_LEFT + (column + 0.5) * CHIP_PITCH


def _matches_x(picture: RevealPicture) -> float:
    return (MATCHES_X + POINTS_X) / 2 if picture.shared_score else MATCHES_X


def _draw_head(canvas: Canvas, picture: RevealPicture, y: float, language: Language) -> None:
    canvas.disc((NAME_LEFT + 17, y), 17, MATCH)
    key = fit(language.say("Same place as the Victim"), NAME_WIDTH - 54, ((30, 2), (26, 2), (22, 3)))
    canvas.paragraph(key, (NAME_LEFT + 46, y), SOFT_INK)
    for column, scenario in enumerate(picture.worst_first):
        draw_illustration(canvas, scenario.face, (_column_x(column), y), 62, language, scenario.letter)
    canvas.text(label(language.say("Matches"), TALLY_WIDTH, 30), (_matches_x(picture), y), SOFT_INK, "centre")
    if not picture.shared_score:
        canvas.text(label(language.say("Points"), TALLY_WIDTH, 30), (POINTS_X, y), SOFT_INK, "centre")


def _draw_victim(canvas: Canvas, picture: RevealPicture, top: int, language: Language) -> None:
    canvas.box((MARGIN, top, WIDTH - MARGIN, top + VICTIM_HEIGHT), INK)
    y = top + VICTIM_HEIGHT / 2
    canvas.paragraph(fit(picture.names[picture.victim], NAME_WIDTH, NAME_LAYOUTS, Weight.BOLD), (NAME_LEFT, y), WHITE)
    for column in range(len(LETTERS)):
        draw_victims_chip(canvas, len(LETTERS) - column, (_column_x(column), y), 33)
    canvas.text(label(language.say("Victim"), TALLY_WIDTH, 34, Weight.BOLD), (_matches_x(picture), y), WHITE, "centre")
    _draw_points(canvas, picture, picture.victim, y, WHITE, language)


def _draw_guesser(canvas: Canvas, picture: RevealPicture, seat: int, y: float, radius: int, language: Language) -> None:
    canvas.paragraph(fit(picture.names[seat], NAME_WIDTH, NAME_LAYOUTS, Weight.BOLD), (NAME_LEFT, y))
    _draw_points(canvas, picture, seat, y, INK if picture.points[seat] else SOFT_INK, language)
    ranking = picture.rankings[seat]
    if not ranking:
        absent = label(language.say("No ranking"), CHIPS_WIDTH, 36)
        canvas.text(absent, (CHIPS_LEFT + CHIPS_WIDTH / 2, y), SOFT_INK, "centre")
        return
    for column, letter in enumerate(reversed(picture.rankings[picture.victim])):
        chip, centre = ranking.index(letter) + 1, (_column_x(column), y)
        if chip == len(LETTERS) - column:
            canvas.disc(centre, radius, MATCH)
            canvas.text(line(str(chip), 40, Weight.BLACK), centre, WHITE, "centre")
        else:
            canvas.text(line(str(chip), 40), centre, SOFT_INK, "centre")
    tally = f"{_matches(picture, seat)}/{len(LETTERS)}"
    canvas.text(line(tally, 38), (_matches_x(picture), y), align="centre")


def _draw_points(canvas: Canvas, picture: RevealPicture, seat: int, y: float, colour: str, language: Language) -> None:
    points = picture.points[seat]
    if points is not None and not picture.shared_score:
        gain = f"{'+' if points else ''}{language.number(points)}"
        canvas.text(line(gain, 44, Weight.BLACK), (POINTS_X, y), colour, "centre")
