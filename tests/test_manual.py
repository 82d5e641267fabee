"""The manual's links lead somewhere, and it names every command and setting."""

import re
from pathlib import Path

import pytest

from domain.kinds import move_verbs
from handlers.commands.options import OPTION_WORDS
from handlers.dispatch.registry import COMMANDS
from infra.settings_file import example

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = []
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', text_of(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_lists_every_page():
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in text_of(ROOT / "README.md")] == []


def test_the_playing_page_has_every_command_and_option():
    typed = {name for name, spec in COMMANDS.items() if spec.words is not None} | set(move_verbs())
    named = set(re.findall(r"`(/?\w+)", text_of(DOCS / "playing.md")))
    assert ({f"/{name}" for name in typed} | set(OPTION_WORDS)) - named == set()


def test_every_setting_is_described():
    named = set(re.findall(r"`(\w+)`", text_of(DOCS / "commands.md") + text_of(DOCS / "deploy.md")))
    assert set(re.findall(r"^#(\w+)=", example(), re.MULTILINE)) - named == set()
