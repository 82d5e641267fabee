import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import available_timezones

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.table.hours import tzinfo_of
from handlers.parsing.zones import _places, find_zone
from tests.properties import QUICK, texts_of

ZONE_TEXTS = texts_of("utc", "GMT", "Etc/", *"+-−:., _(h", "5", "30", "14", "٣", "Paris", "time", "US", "Maine", "\n")
MEANT = {
    "Asia/Kolkata": ["Mumbai", "bombay", "IST", "India", "मुंबई", "India Standard Time", "Tinyville, India"],
    "Asia/Shanghai": ["Beijing", "北京", "China"],
    "America/Sao_Paulo": ["São Paulo", "sao paulo", "Rio de Janeiro"],
    "Europe/Berlin": ["München", "Muenchen", "Munich", "Köln", "Germany", "Deutschland", "CET", "europe/berlin."],
    "America/New_York": ["NYC", "EST", "edt", "New York City", "Boston", "Portland, Maine", "Washington DC"],
    "America/Chicago": ["CST", "Texas", "Paris, Texas", "Austin TX", "St. Louis", "Saint Louis"],
    "America/Denver": ["MST"],
    "America/Los_Angeles": ["PST", "LA", "Portland", "San Francisco", "California"],
    "America/Toronto": ["London, Canada", "Ontario", "Toronto, Ontario", "London ON", "Quebec"],
    "America/Vancouver": ["Vancouver BC", "British Columbia", "Victoria, BC"],
    "America/Halifax": ["Nova Scotia"],
    "Australia/Melbourne": ["Melbourne, Victoria"],
    "Australia/Perth": ["Perth WA", "Western Australia"],
    "Asia/Makassar": ["Bali"],
    "Europe/London": ["UK", "the UK", "BST", "London time", "I'm in Manchester", "GB"],
    "Europe/Paris": ["Paris, France", "Paris please", "\u200fParis"],
    "Europe/Moscow": ["Москва", "MSK"],
    "Europe/Madrid": ["Spain"],
    "UTC": ["utc", "UTC+0", "gmt-00:00"],
    "UTC+05:30": ["UTC+5:30", "gmt +0530", "+530", "+5.5", "UTC+5.30", "UTC+۵:۳۰", "(UTC+05:30)"],
    "UTC+05:45": ["UTC+5:45", "+5,75"],
    "UTC-03:30": ["UTC−3:30"],
    "UTC+02:00": ["UTC+2", "+02", "GMT + 2:00"],
    "UTC+14:00": ["+14"],
    "UTC-12:00": ["-12"],
}


@pytest.mark.parametrize(("typed", "zone"), [(typed, zone) for zone, ways in MEANT.items() for typed in ways])
def test_a_zone_is_found_as_people_type_it(typed, zone):
    assert find_zone(typed) == zone


@pytest.mark.parametrize(
    "typed",
    ["", "?", "Narnia", "USA", "Australia", "Brazil", "Canada", "Russia", "UTC+15", "-13", "+5:17", "5", "EST+3", "<"],
)
def test_what_names_no_single_clock_has_no_zone(typed):
    assert find_zone(typed) is None


def test_every_iana_name_and_its_city_is_found():
    for name in available_timezones():
        if "/" in name:
            assert find_zone(name.upper()) == name
            assert name.startswith("Etc/") or find_zone(name.rpartition("/")[2].replace("_", " "))


def test_the_list_is_sorted_and_every_listed_zone_exists():
    assert _places() == sorted(_places())
    listed = {zone for line in _places() for zone in line.partition("\t")[2].split()}
    assert listed <= available_timezones()


@QUICK
@given(st.integers(-11, 13), st.sampled_from([0, 30, 45]))
def test_an_offset_gives_that_clock_and_reads_back(hours, minutes):
    zone = find_zone(f"GMT{hours:+}:{minutes:02}")
    assert tzinfo_of(zone).utcoffset(datetime(2030, 7, 1)) == timedelta(
        hours=hours, minutes=-minutes if hours < 0 else minutes
    )
    assert find_zone(zone) == zone


@QUICK
@given(ZONE_TEXTS)
def test_any_text_gives_a_usable_zone_or_none(text):
    if zone := find_zone(text):
        assert abs(tzinfo_of(zone).utcoffset(datetime(2030, 7, 1))) <= timedelta(hours=14)
        assert find_zone(zone)


def test_the_places_are_loaded_only_when_needed():
    script = (
        "from handlers.parsing import zones; zones.find_zone('UTC+2'); zones.find_zone('Europe/Paris');"
        "assert not zones._places.cache_info().currsize"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[3])
