"""The rule behind each prompt, and the introduction."""

import re
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from companion._i18n import LANGUAGES, set_language
from companion.display._keys import TOOLS
from companion.engine import commands as c
from companion.paper import kit_pdf
from companion.screens.rules._help import SUBJECTS
from tests.display.kit import LONGEST_NAME, SIZES, flaws
from tests.paper.extremes import EXTREME
from tests.paper.reading import pages_of
from tests.screens.test_rules import HOUSE_RULES

SMALL = (480, 270)


def words(desk):
    return " ".join(desk.words().split())


def rule_shown(desk):
    """Press F1, and close the page again."""
    desk.press("f1")
    assert desk.name == "rule"
    subject = desk.app.tv.view.step.topic
    desk.press("esc")
    return subject


def read(desk, subject):
    desk.press("f1", "1")
    desk.choose(f"subject:{subject}")
    found = words(desk)
    desk.press("esc")
    return found


def give(desk, *families, **fields):
    held = desk.state.families
    desk.do(
        c.Correct(families=tuple(replace(f, **fields) if n in families else f for n, f in enumerate(held)))
    )


def test_a_step_inside_a_decision_opens_the_rule_for_that_step(desk):
    desk.begin().do(c.Buzz(0))
    for keys, subject in ((["1"], "desafio"), (["4"], "leaving"), (["2"], "reto")):
        desk.press(*keys)
        assert desk.name != "action"
        assert rule_shown(desk) == subject
        desk.press("esc")
    desk.do(c.Pass())
    desk.press("1")
    assert rule_shown(desk) == "building"
    desk.press("esc", "5", "1", "2")
    assert (desk.name, rule_shown(desk)) == ("trade", "trade")


def test_what_has_just_happened_opens_its_rule_and_not_that_of_the_next_prompt(desk):
    desk.begin(starter=None).press("r")
    assert (desk.name, rule_shown(desk)) == ("throw", "opening")
    desk.begin(cataclysm_at=(first := desk.computer.edition.cataclysm[0]))
    while desk.state.cards_drawn < first:
        desk.do(c.Correct(turn=(2, 0)), c.Buzz(0), c.PlayCoperacha())
    assert (desk.name, rule_shown(desk)) == ("cataclysm", "cataclysm")


def test_each_warning_opens_the_rule_that_it_warns_of(desk):
    tiles = desk.computer.edition.tiles
    desk.begin().do(c.Buzz(0), c.Pass())
    give(desk, 0, tokens=tiles[0].price)
    desk.press("1", "1")
    assert (desk.name, rule_shown(desk)) == ("warning", "debt")
    yacht = next(n for n, tile in enumerate(tiles) if tile.kind == "yacht")
    give(desk, 0, 1, tokens=tiles[yacht].price, tiles=tuple(n for n in range(len(tiles)) if n != yacht))
    desk.press("esc", "esc", "2")
    desk.choose(f"buy:1:{yacht}")
    assert (desk.name, rule_shown(desk)) == ("warning", "market")


def test_reading_a_rule_stops_the_clock_and_keeps_what_was_typed(desk):
    desk.begin().do(c.Buzz(0), c.PlayDesafio(1))
    desk.press("3", "f1")
    played = desk.table.played_s
    desk.wait(30)
    assert desk.table.played_s == played
    desk.press("f1")
    assert (desk.name, desk.table.entering, desk.table.paused) == ("representative", True, False)


def test_any_rule_is_two_taps_from_the_present_one(desk):
    desk.begin()
    desk.click(next(control for control in desk.app.compositor.controls() if control.key == "f1"))
    desk.tap("contents")
    desk.tap("subject:cataclysm")
    assert "§8b" in words(desk)
    desk.tap("previous")
    assert desk.app.tv.view.step.topic == "debt"
    desk.tap("keys")
    desk.tap("next")
    assert desk.app.tv.view.step.topic == SUBJECTS[0]
    desk.tap("back")
    assert desk.name == "claim"


def test_the_contents_open_every_subject_by_a_key_of_its_own(make_desk):
    desk = make_desk(size=SMALL).begin()
    desk.press("f1")
    for subject in SUBJECTS:
        desk.press("1")
        desk.choose(f"subject:{subject}")
        assert (desk.name, desk.app.tv.view.step.topic) == ("rule", subject)


def test_the_screen_the_printed_guide_and_the_manuals_list_every_key(desk, english):
    keys = {key.title() for key in TOOLS}
    keys |= {"Enter", "Esc", "Tab", "F11", "F12", "1–4", "R", "T", *desk.computer.buzzers.key_names}
    bare = replace(desk.computer.edition, desafio=(), reto=(), coperacha=())
    lists = {
        "screen": read(desk.begin(), "keys"),
        "paper": " ".join(pages_of(kit_pdf(bare).data)[1:4]).partition("companion's keys")[2],
    }
    for language in LANGUAGES:
        manual = (Path(__file__).parents[2] / "docs" / f"guide.{language}.md").read_text(encoding="utf-8")
        lists[language] = manual.rpartition("\n## ")[2].replace("Espacio", "Space")
    for name, text in lists.items():
        assert keys - set(re.split(r"[\s,]+", text)) == set(), name


def slide(desk):
    return int(desk.app.tv.view.step.note.split()[0]) - 1


def test_the_introductions_pieces_move_with_no_new_view(desk):
    desk.choose("intro")
    desk.press("right")
    view = desk.app.tv.view
    desk.wait(3.5)
    before = pygame.image.tobytes(desk.app.compositor.ui.surface, "RGB")
    desk.wait(0.1)
    assert pygame.image.tobytes(desk.app.compositor.ui.surface, "RGB") != before
    assert desk.app.tv.view is view


def test_the_introduction_is_held_and_turned_by_keys(desk):
    desk.choose("intro")
    desk.press("left", "right", "pagedown", "enter", "left", "space")
    desk.wait(60)
    assert slide(desk) == 2
    desk.press("space")
    desk.wait(19)
    assert slide(desk) == 3
    desk.press("esc")
    assert desk.name == "start"


def test_the_introduction_is_held_and_turned_by_touch(desk):
    for tag in ("intro", "next", "next", "previous", "hold"):
        desk.tap(tag)
    desk.wait(60)
    assert slide(desk) == 1
    desk.tap("back")
    assert desk.name == "start"


def test_an_enter_meant_for_a_slide_that_has_just_gone_does_not_skip_the_next(desk):
    desk.choose("intro")
    desk.wait(18.1)
    desk.frame(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, scancode=0, mod=0, unicode=""))
    assert slide(desk) == 1


def flaws_of_every_page(desk):
    desk.press("f1", "1")
    found = flaws(desk.app)
    desk.press("esc")
    for _subject in SUBJECTS:
        desk.press("right")
        found += flaws(desk.app)
    desk.press("esc", "esc")
    desk.choose("intro")
    while desk.name == "intro":
        found += flaws(desk.app)
        desk.press("enter")
    return found


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_p10_every_page_is_clean(make_desk, size, language):
    set_language(language)
    assert flaws_of_every_page(make_desk(size=size).begin(16, LONGEST_NAME)) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_is_clean_with_house_rules_and_an_edition_at_its_limits(make_desk, language):
    set_language(language)
    assert flaws_of_every_page(make_desk(size=SIZES[0], edition=EXTREME).begin(**HOUSE_RULES)) == []
