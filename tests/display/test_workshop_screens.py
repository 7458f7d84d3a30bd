"""The key that marks a moment, and how the pages of a workshop's record and of past games look."""

import pytest

from companion._i18n import set_language
from companion.engine import commands as c
from companion.ui import FACILITATOR
from tests.display.kit import LONGEST_NAME, SIZES, flaws
from tests.screens.test_past_games import past


def words(desk):
    return " ".join(desk.words().split())


def go(desk, *parts):
    for part in parts:
        desk.look()
        desk.choose(part)
    desk.look()


def write(desk, text):
    desk.type(text)
    desk.press("enter")


def post(desk, part, value=None, viewer=FACILITATOR):
    desk.look()
    outcome = desk.app.controller.post(viewer, desk.app.controller.view(viewer).step.id, part, value)
    desk.look()
    return outcome.result(0)


def test_one_key_marks_a_moment_without_stopping_play_and_it_comes_back_in_the_debrief(english, desk):
    desk.begin().do(c.Buzz(0))
    asked = desk.name
    desk.press("f10")
    assert (desk.name, desk.table.paused, len(desk.table.workshop.moments)) == (asked, False, 1)
    desk.press("f10")
    write(desk, "Nobody spoke")
    desk.wait(7)
    desk.press("f10")
    desk.do(c.EndGame())
    assert [moment.note for moment in desk.table.workshop.moments] == ["Nobody spoke", ""]
    while desk.name != "debrief-moments":
        go(desk, "next")
    assert "Minute 1" in words(desk)
    assert "Nobody spoke" in words(desk)


def every_page(desk, ports, look):
    """With the longest of everything."""
    long = "Wenceslao Maximiliano Guadalupe de la Concepción " * 5
    paths = [past(desk, long[:80], n, LONGEST_NAME, 90, client=long[:80]) for n in range(1, 7)]
    ports.plug("KINGSTON"), ports.plug("ADATA")

    def visit(*parts):
        for part in parts:
            go(desk, part)
            look(desk)

    visit("past", "bring-in", "stick", "stick:1", "back", "back", "compare")
    visit(*(f"game:{path.stem}" for path in paths[:5]), "compare")
    while desk.control("next").default:
        visit("next")
    visit(
        "report",
        "back",
        "back",
        "back",
        f"game:{paths[0].stem}",
        "delete",
        "back",
        "report",
        "folder",
        "back",
    )
    visit("stick", "stick:1", "back", "back", "details", "date", "back", "title", "back", "back")
    paths[0].write_bytes(b"")
    visit("open", "back")
    for player, person in enumerate(desk.state.players):
        desk.table.mark(long[:200] * (player % 2))
        desk.table.commit(long[:200], person.family, player)
        desk.table.commit(long[:200], person.family)
    visit("menu", "workshop", "moments", "moment:1", "note", "back", "back", "back", "closing", "family:0")
    visit("line:0", "back", "back", "back", "back", "back", "next")
    while desk.control("next").default:
        visit("next")
    visit("home", "new", "details")


@pytest.mark.parametrize(("size", "language"), [(SIZES[0], "es"), (SIZES[2], "en")], ids=str)
def test_P10_every_page_is_clean_with_the_longest_texts(make_desk, ports, size, language):
    set_language(language)
    found = []
    every_page(make_desk(size=size), ports, lambda desk: found.extend(flaws(desk.app)))
    assert list(dict.fromkeys(found)) == []
