"""How the sure dice of a picture bear on a doubtful find."""

import numpy as np
import pytest

from companion.dice_vision._company import weigh_by_company
from companion.dice_vision._faces import Face
from companion.dice_vision._finder import Spot
from tests.dice_vision.trays import EMPTY

RED, GREEN = (40, 40, 200), (60, 150, 40)


def find(x=480, *, value=4, presence=0.3, certainty=0.98, size=40, score=0.9, tilt=(0, -0.4), body=RED):
    chances = np.full(8, presence * (1 - certainty) / 6, np.float32)
    chances[0], chances[value] = 1 - presence, presence * certainty
    colours, flaws = np.full(5, 0.2, np.float32), np.zeros(4, np.float32)
    spot = Spot(x, 270, size, score)
    return Face(spot, chances, colours, flaws, np.float32(tilt), np.float32(body))


SURE = [find(x, presence=1, certainty=1) for x in (400, 440, 520, 560)]


def test_a_find_that_is_like_the_sure_dice_is_likelier_a_die_and_no_surer_of_its_value():
    (face,) = weigh_by_company([find()], SURE, EMPTY)
    assert face.presence > 0.9
    assert face.certainty == pytest.approx(0.98)


@pytest.mark.parametrize(
    "unlike",
    [{"size": 55}, {"tilt": (0, 0.5)}, {"certainty": 0.6}, {"score": 0.4}, {"body": GREEN}],
)
def test_one_that_differs_or_is_illegible_stays_as_doubtful(unlike):
    (face,) = weigh_by_company([find(**unlike)], SURE, EMPTY)
    assert face.presence == pytest.approx(0.3)


def test_half_a_domino_of_the_dice_s_size_and_colour_stays_no_die():
    (face,) = weigh_by_company([find(presence=0.04)], SURE, EMPTY)
    assert face.presence == pytest.approx(0.04, abs=1e-6)


def test_an_illegible_thing_of_a_colour_that_no_die_has_is_left_out_but_not_a_legible_1():
    tile, one = (find(value=1, presence=0.7, certainty=certainty, body=GREEN) for certainty in (0.6, 0.99))
    assert [face.certainty for face in weigh_by_company([tile, one], SURE, EMPTY)] == [one.certainty]


def test_with_no_sure_die_nothing_is_vouched_for():
    assert [face.presence for face in weigh_by_company([find()], [], EMPTY)] == [pytest.approx(0.3)]
