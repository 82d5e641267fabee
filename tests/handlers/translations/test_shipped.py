import pytest

from handlers.cli.translations.check import language_problems, shipped_menu_problems, template_problems
from infra.languages import ENGLISH, shipped
from infra.languages.extraction import extract
from infra.languages.sources import LOCALES, codes


@pytest.fixture(scope="module")
def template():
    return extract()


def test_the_template_is_current(template):
    assert list(template_problems(template)) == []


def test_every_file_belongs_to_a_shipped_language():
    assert list(shipped()) == [ENGLISH, *codes()]
    assert sorted(path.stem for path in LOCALES.glob("*.csv")) == sorted([*codes(), "retired"])


@pytest.mark.parametrize("code", codes())
def test_a_language_is_whole_and_sound(template, code):
    assert list(language_problems(code, template)) == []


@pytest.mark.parametrize("code", [ENGLISH, *codes()])
def test_its_menus_fit(code):
    assert list(shipped_menu_problems(code)) == []
