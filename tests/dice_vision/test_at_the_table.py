"""The game's dice steps, from a photo on the facilitator's phone to the move and the kept correction."""

import json
from dataclasses import replace

import cv2
import pytest

from companion.engine import commands as c
from companion.engine import dice_wanted, play
from companion.ui import FACILITATOR, File
from tests.dice_vision.trays import tray
from tests.session.kit import Workshop

CUT = 8  # a die this near the picture's left edge is doubted


@pytest.fixture
def room(tmp_path, english):
    """A family of three is asked who will represent it."""
    workshop = Workshop(tmp_path).begin()
    workshop.do(c.Buzz(0), c.PlayReto())
    workshop.wait(10)
    yield workshop
    workshop.controller.close()


def send(room, *pairs, cut=False):
    """A photo of these values for each thrower. With `cut`, the last die is half out of the picture."""
    dice = [
        (hand.colour, value, 250 + 200 * column, 110 + 150 * row)
        for row, (hand, pair) in enumerate(zip(dice_wanted(room.state), pairs, strict=True))
        for column, value in enumerate(pair)
    ]
    if cut:
        dice[-1] = (*dice[-1][:2], CUT, dice[-1][3])
    data = cv2.imencode(".jpg", tray(dice))[1].tobytes()
    assert room.post("photo", File("dados.jpg", lambda: data), FACILITATOR) == "done"


def last_move_is(room, command):
    before, move, _after = room.table.move(room.table.position)
    return move.events == play(before, command)[1]


def switch_on(room):
    room.computer.settings = replace(room.computer.settings, keep_corrections=True)


def kept(room):
    files = sorted(room.computer.data_dir.glob("corrections/*.json"))
    return [sorted(json.loads(file.read_text())["right"].values()) for file in files]


def test_a_photo_is_played_as_the_throw(room):
    send(room, (1, 2), (5, 6), (3, 3))
    assert last_move_is(room, c.Throw(((1, 2), (5, 6), (3, 3))))


def test_another_table_s_photo_does_not_let_a_used_one_be_played_again(room, tmp_path):
    other = Workshop(tmp_path / "other").begin()
    other.do(c.Buzz(0), c.PlayReto())
    other.wait(10)
    send(room, (5, 6), (5, 6), (5, 6))
    send(other, (1, 2), (5, 6), (3, 3))
    other.controller.close()
    room.wait(10)
    position = room.table.position
    send(room, (5, 6), (5, 6), (5, 6))
    assert room.table.position == position and "already used" in room.step().title


def test_a_doubted_die_that_cannot_matter_leaves_the_winner_and_no_value(room):
    winner = dice_wanted(room.state)[1].thrower
    send(room, (1, 3), (5, 6), (4, 5), cut=True)  # at most 4 + 6
    assert last_move_is(room, c.NameWinner(winner))


@pytest.mark.parametrize("keeping", [False, True])
def test_a_doubted_die_that_could_tie_is_asked_for_and_kept_only_if_switched_on(room, keeping):
    if keeping:
        switch_on(room)
    before = room.state
    send(room, (2, 3), (5, 6), (5, 4), cut=True)  # 5 + 6 would tie
    assert room.state is before and "cut" in room.step().title
    room.wait(2)
    room.take("face:4")
    assert last_move_is(room, c.Throw(((2, 3), (5, 6), (5, 4))))
    assert kept(room) == [[[2, 3], [4, 5], [5, 6]]] * keeping


@pytest.mark.parametrize(("first", "corrections"), [(4, []), (5, [[[1, 2], [3, 3], [5, 6]]])])
def test_a_reading_that_is_undone_is_kept_if_it_is_typed_otherwise(room, first, corrections):
    switch_on(room)
    send(room, (first - 3, 2), (4, 6), (3, 3))
    room.take("undo " + " ".join(f"face:{face}" for face in (1, 2, first, 6, 3, 3)))
    assert kept(room) == corrections


def test_a_refused_photo_is_answered_though_a_die_had_been_typed(room):
    room.take("face:1")
    send(room, (2, 2), (5, 6), (4,))
    assert "missing" in room.step().title
