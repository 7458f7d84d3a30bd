"""A question file dropped on the window, and how the pages for questions look."""

from pathlib import Path

import pygame
import pytest

from companion._i18n import set_language
from companion.editions import limits, load_edition
from companion.engine import decisions
from tests.display.kit import SIZES, flaws
from tests.display.test_editor_pages import taps
from tests.editions.shapes import BANKS, FRUTA, meaning

pytestmark = pytest.mark.usefixtures("english")


def drop(desk, path):
    desk.look()
    desk.frame(pygame.Event(pygame.DROPFILE, file=str(path)))
    desk.look()
    desk.look()


def deck(desk):
    """The questions of new games, which must also be on the disk and in the settings."""
    assert load_edition(Path(desk.computer.settings.edition)) == desk.computer.edition
    return list(map(meaning, desk.computer.edition.desafio))


@pytest.mark.parametrize("way", [(), ("editions",)], ids=["on the first screen", "on Editions"])
def test_a_dropped_file_is_played_after_one_key(desk, way):
    for tag in way:
        desk.tap(tag)
    drop(desk, BANKS / "fruit.gift")
    assert "1 question is ready" in desk.words() and "may run out" in desk.words()
    desk.press("enter")
    desk.look()
    assert (desk.name, deck(desk)) == ("start", [FRUTA])
    desk.begin()
    desk.skip(
        until=lambda state: isinstance(state.pending, decisions.Answer) and state.card.kind == "desafio"
    )
    desk.wait(5)
    assert FRUTA[0] in desk.words()


def test_the_page_that_doubts_the_answers_is_clean(desk, tmp_path):
    (tmp_path / "x.csv").write_text("question,answer,note\nOne?,P1,Uno\nTwo?,P2,Dos\nSix?,P3,Seis", "utf-8")
    drop(desk, tmp_path / "x.csv")
    desk.press("enter")
    assert (desk.name, flaws(desk.app)) == ("question-answers", [])


def tour(desk, ports):
    """Stops at each thing that can be shown, with the longest texts."""
    words = "¿Qué institución coordinaba el trabajo comunitario de las poblaciones mixtecas? " * 7
    option = (limits.MAX_DESAFIO_TEXT - limits.MAX_QUESTION) // 4 - 1
    rows = [f"{words[: limits.MAX_QUESTION]}," + "".join(f"{n}{words[:option]}," for n in range(4)) + "B"]
    rows += [
        f"¿Y?,x{words[:299]},y{words[:299]},z{words[:299]},w,B",
        f"{words[: limits.MAX_QUESTION]},,,,,{words[:300]}",
    ]
    rows += ["¿Cuál es una fruta?,Granito,Guayaba,Vidrio,Grava,B"]
    rows += [f"{n}{words[:200]},D,C,A,K,C" for n in range(6)]
    (ports.plug("ANA") / f"{words[1:70]}.csv").write_text("\n".join(rows), "utf-8")
    for stop, tags in {
        "editions": ["editions"],
        "sources": ["questions"],
        "files": ["stick"],
        "columns": ["file:0"],
        "review": ["accept"],
        "longest": ["cards"],
        "mend": ["mend"],
        "long-options": ["back", "next"],
        "open": ["next"],
        "usual": ["next"],
        "left-out": ["back", "left-out"],
        "new": ["back", "add"],
        "changed": ["back", "cards", "drop", "back"],
        "with-drafts": ["back", "back"],
        "drafts": ["drafts"],
    }.items():
        taps(desk, *tags)
        desk.look()
        yield stop


@pytest.mark.parametrize(("size", "language"), [(SIZES[0], "es"), (SIZES[2], "es"), (SIZES[1], "en")])
def test_every_page_is_clean(make_desk, ports, size, language):
    set_language(language)
    desk = make_desk(size=size)
    assert [(stop, flaw) for stop in tour(desk, ports) for flaw in flaws(desk.app)] == []
