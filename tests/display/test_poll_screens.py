"""The polls and the debrief's lines with only a keyboard, and how their pages look."""

import pytest

from companion._i18n import LANGUAGES, set_language
from companion.engine import commands as c
from companion.table import Remark, read_save
from companion.ui import AUDIENCE
from tests.display.kit import SIZES, flaws
from tests.display.scenes import walk
from tests.display.test_workshop_screens import post, words
from tests.paper.extremes import longest


def count_hands(desk, *counts):
    for _question in range(4):
        for option, hands in enumerate(counts):
            post(desk, f"hands:{option}", hands, AUDIENCE)
        walk(desk, "next")


def write(desk, text):
    post(desk, "text", text, AUDIENCE)
    walk(desk, "accept")


@pytest.mark.parametrize("language", LANGUAGES)
def test_with_no_phones_hands_are_counted_and_answers_typed_and_every_page_is_clean(make_desk, language):
    set_language(language)
    desk, found = make_desk(size=SIZES[0]), set()
    desk.observers.append(lambda: desk.changed and found.update(flaws(desk.app)))
    walk(desk, "new details logo back objective")
    write(desk, longest("Objetivo", 200))
    walk(desk, "polls")
    for question in ("prediction", "trust", "sharing"):
        walk(desk, f"question:{question}")
        write(desk, longest(question, 120))
    walk(desk, "hands-before")
    count_hands(desk, 6, 2, 1, 2, 1)
    walk(desk, "back back")
    while not desk.app.controller.table:
        walk(desk, "continue")
    desk.skip(lambda state: state.round == 3)
    desk.do(c.EndGame())
    while desk.name != "debrief-prediction":
        walk(desk, "next")
    for n in range(4):
        walk(desk, "remarks type" if n == 1 else "type")
        write(desk, longest(n, 140))
    walk(desk, "remark:0 show remark:1 remove confirm back next")
    assert desk.name == "debrief-said"
    assert [longest(n, 140)[:12] in words(desk) for n in range(4)] == [False, False, True, True]
    while desk.name != "debrief-poll":
        walk(desk, "next")
    walk(desk, "hands")
    count_hands(desk, 0, 1, 2, 4, 5)
    assert "25% (3 " in words(desk) and "75% (9 " in words(desk)
    walk(desk, "back menu workshop polls back remarks")
    record = read_save(desk.table.path).workshop
    assert (record.polls.before.answered, record.polls.after.answered) == (12, 12)
    assert record.remarks[0] == Remark("prediction", longest(0, 140))
    assert found == set()
