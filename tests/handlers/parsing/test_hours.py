import pytest
from hypothesis import given
from hypothesis import strategies as st

from handlers.parsing.hours import DEFAULT_SPAN, Hours, read_hours
from tests.properties import QUICK, texts_of

HOURS_TEXTS = texts_of(*"0127:.-h –٧²", "11", "12", "24", "30", "am", "p.m.", " to ", "midnight", "noon", "off", "-")


def span(begins, ends):
    return int(begins * 60), int(ends * 60)


@pytest.mark.parametrize(
    ("typed", "begins", "ends"),
    [
        *((typed, 23, 7) for typed in ("23-7", "23 7", "2300–0700", "hours 23:00 to 07:00.", "23h-7h", "11pm-7am")),
        *((typed, 23, 7) for typed in ("from 11 P.M. till 7 a.m.", "11-7am", "11pm-7", "۲۳-۷", "２３：００～７")),
        ("between 10.30pm and 6h15, please", 22.5, 6.25),
        ("midnight to 8", 0, 8),
        ("10 until midnight", 22, 0),
        ("9-11pm", 21, 23),
        ("9am-11pm", 9, 23),
        ("09:00-11pm", 9, 23),
        ("11-2pm", 11, 14),
        ("10:30 at night to 7 in the morning", 22.5, 7),
        ("1 at night to 9", 1, 9),
        ("12 noon - 2pm", 12, 14),
        ("24-6", 0, 6),
        ("1-7", 1, 7),
    ],
)
def test_hours_are_read_as_people_type_them(typed, begins, ends):
    assert read_hours(typed) == Hours(span(begins, ends))


def test_on_and_off():
    assert read_hours("Off.") == read_hours("hours none") == Hours(None)
    assert read_hours("on") == read_hours("") == Hours(DEFAULT_SPAN)


@pytest.mark.parametrize(
    ("typed", "night", "day"),
    [("11-7", (23, 7), (11, 19)), ("12 to 8", (0, 8), (12, 20)), ("10:30-7", (22.5, 7), (10.5, 19))],
)
def test_hours_with_two_readings_offer_both(typed, night, day):
    assert read_hours(typed) == Hours(None, (span(*night), span(*day)))


@pytest.mark.parametrize("typed", ["late", "22", "99-1", "22:60-7", "13pm-7", "22-22", "11am-7am", "11:00-07:00"])
def test_other_text_is_refused(typed):
    with pytest.raises(ValueError, match="time"):
        read_hours(typed)


@QUICK
@given(st.integers(0, 24 * 60 - 1), st.integers(1, 16 * 60))
def test_a_printed_span_reads_back(begins, length):
    ends = (begins + length) % (24 * 60)
    assert read_hours("{:02}:{:02}–{:02}:{:02}".format(*divmod(begins, 60), *divmod(ends, 60))) == Hours((begins, ends))


@QUICK
@given(HOURS_TEXTS | st.tuples(st.integers(0, 25), HOURS_TEXTS, st.integers(0, 25)).map(lambda p: "{}{}{}".format(*p)))
def test_any_text_gives_sound_hours_or_a_named_refusal(text):
    try:
        hours = read_hours(text)
    except ValueError as error:
        refusal = str(error)
    else:
        assert len(hours.choices) in ((0,) if hours.span else (0, 2))
        for begins, ends in filter(None, (hours.span, *hours.choices)):
            assert max(begins, ends) < 24 * 60
            assert 0 < (ends - begins) % (24 * 60) <= 16 * 60
        return
    assert "time" in refusal
