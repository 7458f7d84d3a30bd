"""How the pages that print the kit and check a balance look."""

import pytest

from companion._i18n import LANGUAGES, set_language
from companion.screens.editions import _balance
from tests.display.kit import flaws
from tests.engine.kit import EDITION


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_printing_page_is_clean_whatever_is_chosen(make_desk, ports, language):
    set_language(language)
    desk, ports.desktop = make_desk(edition=EDITION), True
    desk.choose("print")
    for field, value in (("paper", 1), ("pieces", 2), ("pieces", 1), ("cards", 1), ("whole", 1)):
        desk.app.tv.post(field, value)
        desk.frame()
        assert (desk.name, flaws(desk.app)) == ("printing", [])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_balance_check_and_its_result_are_clean(make_desk, ports, monkeypatch, language):
    set_language(language)
    monkeypatch.setattr(_balance, "QUICK", 5)
    desk, ports.desktop = make_desk(), True
    desk.choose("editions")
    desk.choose("balance")
    assert flaws(desk.app) == []
    desk.choose("start")
    assert desk.control("open") and flaws(desk.app) == []
