"""Every page of a room is clean on the TV. With ROOM_SCREENSHOTS set to a folder, each is saved there."""

import os
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion._i18n import set_language
from companion.engine import Tokens
from companion.engine import commands as c
from companion.table import DEBRIEF_S
from tests.display.kit import LONGEST_NAME, Desk, flaws
from tests.workshop.kit import Room


def crowd_the_table(room, number):
    state = room.table(number).state
    away = [n for family in range(4) for n in state.at_home(family)[2:]]
    gone = {"place": "highway", "square": 12, "homeward": True, "haul": Tokens(12, 3, 4, 5, 1)}
    players = tuple(replace(each, **gone) if n in away else each for n, each in enumerate(state.players))
    families = tuple(
        replace(each, tokens=Tokens(28, 18, 8, 38, 2), tiles=tuple(range((n * 2 + number) % 8)), awards=n)
        for n, each in enumerate(state.families)
    )
    room.play(
        number, c.NameWinner(0), c.Correct(players=players, families=families, bazar=Tokens(22, 3, 14, 5, 1))
    )
    room.play(number, c.Buzz(0), c.Pass(), c.Buy(0, number))


@pytest.mark.parametrize(("people", "size", "language"), [(96, (800, 480), "es"), (35, (1280, 720), "en")])
def test_p10_no_text_of_a_room_is_cut_faint_small_or_over_other_text(people, size, language, tmp_path):
    set_language(language)
    desk, found = Desk(tmp_path, size), set()
    room = Room(desk)

    def look(path="", **fields):
        for part in path.split() or [""]:
            room.tap("", part, **fields)
            found.update(flaws(desk.app))
            if folder := os.environ.get("ROOM_SCREENSHOTS"):
                desk.save_picture(Path(folder) / f"{people}-{desk.name}.png")

    names = [f"{n} {LONGEST_NAME}"[: 20 if people == 96 else 9] for n in range(people - 4)]
    room.deal(people, names=names)
    room.serve(LONGEST_NAME, 1)
    look("back continue table:1 name:0 to:2")
    look("back back" if desk.name == "person" else "back")
    look("continue continue table:1 room start")
    for session in room.tables:
        crowd_the_table(room, session.number)
    look()
    if folder := os.environ.get("ROOM_SCREENSHOTS"):
        desk.save_picture(Path(folder) / f"{people}-in-play.png")
    look("menu people player:0 back back time back back")
    room.table(1).leave_room_in(DEBRIEF_S)
    desk.wait(1)
    look()
    look("another-day resume player:1 continue")
    while not desk.control("continue").default:
        look("next")
    look("continue start menu end confirm next")
    while not desk.app.tv.view.step.offers[-1].dimmed:
        look("next")
    desk.close()
    assert found == set()
