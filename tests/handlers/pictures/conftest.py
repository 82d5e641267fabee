import pytest

from handlers.pictures.canvas import Canvas
from tests.handlers.pictures.kit import letters


@pytest.fixture
def written(monkeypatch):
    """Each piece of text that gets drawn, with the box around its capitals."""
    pieces = []
    write = Canvas.text

    def record(canvas, line, at, *args, **kwargs):
        right = write(canvas, line, at, *args, **kwargs)
        half_height = line.size * 0.35
        pieces.append((letters(line.glyphs), (right - line.width, at[1] - half_height, right, at[1] + half_height)))
        return right

    monkeypatch.setattr(Canvas, "text", record)
    return pieces
