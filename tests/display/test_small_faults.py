"""Things that the screen once drew or did wrongly."""

import pygame
import pytest

from companion._pictures import die
from companion._signs import heap
from companion.display import _art as art
from companion.engine import BAZAR, COLOURS, PURSES, Tokens, commands, decisions
from companion.screens.play import Settling
from tests.display.scenes import child_of, correct


@pytest.mark.parametrize("colour", COLOURS)
def test_v6_an_unthrown_die_has_no_mark_where_a_one_has_its_pip(colour):
    face = art.render((die, colour, None), 100)
    ground = face.get_at((24, 50))
    assert face.get_at((42, 50)) == face.get_at((42, 44)) == ground
    assert face.get_at((50, 27)) != ground


def test_v6_the_arrows_turn_the_closing_slide(desk):
    desk.begin(starter=None).do(commands.EndGame())
    desk.table.commit("Share", 0, None)
    desk.press("enter")
    while desk.name != "debrief-closing":
        before = desk.name
        desk.press("right")
    desk.press("left")
    assert desk.name == before
    desk.press("right", "right")
    assert desk.name == "debrief-commitments"


def test_l3_closing_the_window_is_left_to_the_screens(desk, monkeypatch):
    asked = []
    offer = lambda scene, *_workshops: [scene.offer("close-window", "", lambda: asked.append(True))]  # noqa: E731
    monkeypatch.setattr("companion.screens._router.tools", offer)
    desk.app.controller.refresh()
    desk.frame(pygame.Event(pygame.QUIT))
    assert (asked, desk.app.running) == ([True], True)


def test_a_prize_of_every_colour_is_drawn_large(make_desk):
    desk = make_desk(size=(960, 540)).begin()
    due = decisions.Due(BAZAR, PURSES[0], 23, 0)
    desk.do(commands.Correct(bazar=Tokens(6, 4, 2, 7, 1)), commands.Buzz(0), commands.PlayCoperacha())
    flow = desk.app.controller.workshops.flow
    flow.push(Settling(flow, decisions.Settle("reto", (due,))))
    desk.look()
    yellow = heap(Tokens(6))
    assert max(each.size for each in desk.app.compositor.written if yellow in each.text) >= 68 / 2


def test_h4_the_gates_two_ways_are_written_at_one_size(english, desk):
    child = child_of(desk.begin().state, 0)
    correct(desk, players=[child], place="highway", square=desk.state.edition.highway.last - 1)
    desk.do(commands.Buzz(0), commands.Pass(), commands.CloseMarket(), commands.MoveBy(4))
    ways = [each.size for each in desk.app.compositor.written if each.text.startswith(("Cross", "Turn back"))]
    assert len(ways) == 2 and ways[0] == ways[1]
