"""How the sure dice of a picture, the table's lesson and the count bear on a doubtful find."""

import cv2
import numpy as np
import pytest

from companion.dice_vision._faces import Face
from companion.dice_vision._finder import Spot
from companion.dice_vision._likeness import KnownDice, sort_finds
from companion.dice_vision._search import _distinct
from tests.dice_vision.trays import EMPTY, tray

RED, GREEN, WHITE = (40, 40, 200), (60, 150, 40), (230, 230, 230)


def find(x=480, *, value=4, presence=0.4, certainty=0.98, size=48, tilt=(0, -0.4), body=RED):
    chances = np.full(8, presence * (1 - certainty) / 6, np.float32)
    chances[0], chances[value] = 1 - presence, presence * certainty
    colours, flaws = np.full(5, 0.2, np.float32), np.zeros(4, np.float32)
    return Face(Spot(x, 270, size, 0.95), chances, colours, flaws, np.float32(tilt), np.float32(body))


SURE = [find(x, presence=1, certainty=1) for x in (360, 420, 540)]


@pytest.mark.parametrize(("count", "accepted"), [(4, True), (3, False), (5, False), (None, False)])
def test_a_find_that_is_like_the_sure_dice_is_a_die_only_if_it_completes_the_count(count, accepted):
    doubtful = find()
    assert sort_finds([*SURE, doubtful], EMPTY, count, None)[0] == SURE + [doubtful] * accepted


def test_one_that_is_like_them_is_asked_about_though_the_count_is_met_without_it():
    doubtful = find()
    assert sort_finds([*SURE, doubtful], EMPTY, 3, None) == (SURE, [doubtful])


def test_a_likely_die_is_not_left_out_to_suit_the_count():
    assert len(sort_finds([*SURE, find(presence=0.7)], EMPTY, 3, None)[0]) == 4


def test_nor_is_a_plain_die_whose_value_is_unclear():
    spare = find(presence=0.99, certainty=0.5, body=GREEN)
    assert sort_finds([*SURE, spare], EMPTY, 3, None) == (SURE, [spare])


@pytest.mark.parametrize("taught", [None, KnownDice.of(SURE, EMPTY)])
def test_the_side_of_a_sure_die_is_not_taken_for_another(taught):
    side = find(540 + 0.7 * 48, presence=0.6)
    assert sort_finds([*SURE, side], EMPTY, 4, taught) == (SURE, [side])


@pytest.mark.parametrize("unlike", [{"size": 65}, {"tilt": (0, 0)}, {"certainty": 0.9}, {"body": GREEN}])
def test_one_that_differs_or_is_not_sure_of_its_value_is_only_asked_about(unlike):
    doubtful = find(**unlike)
    assert sort_finds([*SURE, doubtful], EMPTY, 4, None) == (SURE, [doubtful])
    assert sort_finds([*SURE, doubtful], EMPTY, 3, None) == (SURE, [])


def test_the_count_alone_makes_no_dice_but_this_table_s_dice_vouch_for_their_like():
    pair = [find(450), find(510)]
    assert sort_finds(pair, EMPTY, 2, None) == ([], pair)
    assert sort_finds(pair, EMPTY, 2, KnownDice.of(SURE, EMPTY)) == (pair, [])


def test_with_no_count_finds_that_are_no_surer_than_halves_of_dominoes_are_doubted():
    halves = [find(450, presence=0.94), find(510, presence=0.92)]
    assert sort_finds(halves, EMPTY, None, None) == ([], halves)


@pytest.mark.parametrize("count", [None, 2])
def test_what_passes_for_dice_among_as_many_pipped_things_that_do_not_is_doubted(count):
    halves = [find(x, presence=0.2, size=70) for x in (100, 200)]
    assert sort_finds([*SURE[:2], *halves], EMPTY, count, None) == ([], SURE[:2])
    assert sort_finds([*SURE[:2], halves[0]], EMPTY, count, None) == (SURE[:2], [])


def test_a_white_1_is_a_die_and_a_token_with_lettering_is_not():
    one, picture = find(value=1, presence=0.85, body=WHITE), tray([("white", 1, 480, 270)])
    assert one in sort_finds([*SURE, one], picture, 4, None)[0]
    cv2.putText(picture, "x5", (468, 288), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (0, 0, 0), 2)
    assert sort_finds([*SURE, one], picture, 4, None) == (SURE, [one])


@pytest.mark.parametrize(("other", "agreed"), [(5, True), (6, False)])
def test_two_sure_finds_of_one_die_must_show_the_same(other, agreed):
    (kept,) = _distinct([find(value=5, presence=1), find(484, value=other, presence=0.96)])
    assert (kept.value, kept.agreed) == (5, agreed)
