"""Walks a desk through every prompt and every page of a game, the rare ones included."""

from msgspec.structs import replace

from companion.engine import Tokens, legal_commands
from companion.engine import commands as c
from companion.engine import decisions as d
from tests.display.kit import LONGEST_NAME

RICH = Tokens(88, 88, 88, 88, 88)


def correct(desk, family=None, players=(), **fields):
    """Change one family, or some players."""
    state = desk.table.state
    if family is not None:
        families = [replace(f, **fields) if n == family else f for n, f in enumerate(state.families)]
        return desk.game.play(c.Correct(families=tuple(families))), desk.frame()
    people = [replace(p, **fields) if n in players else p for n, p in enumerate(state.players)]
    return desk.game.play(c.Correct(players=tuple(people))), desk.frame()


def child_of(state, family):
    return next(n for n in state.at_home(family) if state.players[n].is_child)


def _set_up(desk):
    desk.press("1", "7")
    desk.press("enter", "n")
    desk.type(LONGEST_NAME)
    desk.press("enter", "esc", "esc", "esc")


def _pages(desk):
    desk.press("esc")
    for key in "1236":
        desk.press(key, "esc")
    desk.press("f3", "esc", "f2", *"bcdefg", "esc", "esc")


def _cards(desk):
    """With the table's own cards, and then the Cataclismo, a debt and a family that disbands."""
    desk.begin(16, LONGEST_NAME, starter=None, own_cards=True, turn_order="first_to_buzz")
    desk.press("t", "esc", *"123456" * 5, "6", "6", "enter")
    desk.do(c.Correct(turn=(2, 0), bazar=RICH))
    desk.press("enter", "2", "t", "1", "t", "9", "enter", "enter", "1", "6", "5", "0", "enter", "5", "enter")
    desk.press("enter")
    desk.buzz(1, 2, 3)
    desk.press("1", "1", "r", "enter")
    while not isinstance(desk.state.pending, d.ReadCard):
        desk.do(legal_commands(desk.state)[0])
    desk.press("enter", "2")
    desk.wait(41)
    desk.press(
        "enter", "enter", "enter", "enter", "3", "1", "2", "4", "enter", "enter", "enter", "1", "enter"
    )
    desk.do(c.Correct(turn=(3, 3)))
    correct(desk, 0, tokens=Tokens(), tiles=(0, 7))
    correct(desk, 1, tokens=Tokens())
    desk.press("enter", "3", "x", "enter", "enter")
    desk.do(c.Correct(turn=(4, desk.state.order[-1])))
    desk.press("enter", "6", *["enter"] * 8)


def _market(desk):
    desk.begin(16, LONGEST_NAME)
    correct(desk, 0, tokens=RICH, tiles=(0, 1, 2), awards=12, double_turns=2)
    correct(desk, 1, tokens=RICH, tiles=(3, 4, 5))
    correct(desk, 2, tokens=Tokens())
    correct(desk, 3, tokens=RICH)
    desk.press(
        "enter", "2", "esc", "6", "5", "1", "2", *"1234567890abcdef", "enter", "3", "1", "f9", "f5", "f6"
    )
    desk.press("f7", "enter", "f7", "enter")


def _highway(desk):
    desk.begin(16, LONGEST_NAME)
    state = desk.state
    leaving = [n for family in range(4) for n in state.at_home(family)[1:]]
    correct(desk, 0, tokens=RICH)
    correct(desk, players=leaving, place="highway", square=state.edition.highway.red_zone[0], haul=RICH)
    desk.press("enter", "5", "1", "enter", "enter")
    last = state.edition.highway.last
    shortcut = next(n for n, square in enumerate(state.edition.highway.squares) if square.shortcut)
    for square, keys in ((last - 1, ["1", "enter"]), (shortcut - 4, ["1", "enter"]), (last - 1, ["2"])):
        correct(desk, players=[desk.state.pending.player], square=square)
        desk.press("t", "4", "enter", *keys)
    desk.press(
        "f2", "e", "right", "right", "tab", "right", "esc", "esc", "6", "enter", "esc", "7", "3", "esc"
    )


def _built_in_cards(desk):
    desk.begin(16, LONGEST_NAME, strict_clock=True)
    desk.do(c.Correct(bazar=RICH), c.Buzz(0), c.PlayDesafio(1))
    desk.press("t", "1", "enter", "enter", "n", "n", "enter", "enter")
    desk.press("enter", "2", "t", "1", "enter", "enter", "1", "enter", "enter")
    desk.press("enter", "3", "1", "enter", "enter", "enter", "enter", "enter", "enter", "4", "1")


def tour(desk):
    _set_up(desk)
    _market(desk)
    _pages(desk)
    _cards(desk)
    _built_in_cards(desk)
    _highway(desk)
