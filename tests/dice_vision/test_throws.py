"""The camera as a game uses it, on a clock of the test's own."""

import math
import queue
import random
from collections import Counter

import cv2
import numpy as np
import pytest

from companion._errors import CompanionError
from companion.dice_vision import DiceCamera, Reader, SimulatedTray
from tests.dice_vision.trays import (
    EMPTY,
    PAIR,
    PAIR_AGAIN,
    WHOLE_BOX,
    arm_passing,
    expected,
    faces,
    noisy,
    rolling,
    tray,
    with_arm,
)

pytestmark = pytest.mark.usefixtures("english")

RATE = 15
TWO_RED = {"red": 2}
EIGHT_OF_EACH = dict.fromkeys(("yellow", "red", "white", "blue"), 8)


class Table:
    """A source that shows what the test says, and the camera that watches it."""

    status = "ok"

    def __init__(self, picture=EMPTY):
        self.throws, self.now = [], 0.0
        self.camera = DiceCamera(self, self.throws.append)
        self.show([picture])

    def frame(self, _now):
        return self.picture

    def close(self):
        pass

    def show(self, pictures):
        """The throws that are reported meanwhile."""
        before = len(self.throws)
        for self.picture in pictures:
            self.now += 1 / RATE
            self.camera.step(self.now)
        return self.throws[before:]

    def rest(self, picture):
        return self.show([picture] * 10)

    def throw(self, picture):
        return self.show(rolling()) + self.rest(picture)

    def advice(self):
        for _ in range(20):
            self.camera.advice()
            self.show([self.picture])
        return self.camera.advice()


def asked(wanted=TWO_RED, picture=EMPTY):
    table = Table(picture)
    table.camera.ask(7, wanted)
    assert table.rest(picture) == []
    return table


def moved(dice, across, down):
    return [(colour, value, x + across, y + down) for colour, value, x, y in dice]


@pytest.fixture
def readings(monkeypatch):
    """Every picture that any reader is given."""
    seen, read = [], Reader.read
    monkeypatch.setattr(
        Reader, "read", lambda self, frame, *more: seen.append(frame) or read(self, frame, *more)
    )
    return seen


def test_a_throw_is_reported_once_within_half_a_second():
    table = asked()
    assert table.show(rolling()) == []
    stopped = table.now
    (throw,) = table.show([noisy(tray(PAIR), seed) for seed in range(20)])
    assert (throw.ticket, throw.accepted, throw.problem) == (7, True, None)
    assert faces(throw.reading.dice) == expected(PAIR)
    assert throw.at - stopped <= 0.5


def test_the_same_values_thrown_twice_are_two_throws():
    table = asked()
    table.throw(tray(PAIR))
    table.camera.ask(8, TWO_RED)
    table.throw(tray(PAIR_AGAIN))
    assert [(throw.ticket, throw.accepted, faces(throw.reading.dice)) for throw in table.throws] == [
        (7, True, expected(PAIR)),
        (8, True, expected(PAIR)),
    ]


def test_dice_that_were_picked_up_may_land_where_they_lay():
    table = asked(picture=tray(PAIR))
    assert table.rest(EMPTY) == []
    assert [throw.accepted for throw in table.throw(tray(PAIR))] == [True]


LYING = tray(PAIR)
NO_THROWS = {
    "a passing hand": arm_passing(LYING),
    "a hand that rests on one die": [with_arm(LYING, 290)] * 10,
    "a sheet over the tray": [np.full_like(LYING, 200)] * 10,
    "dimmed light": [LYING // 3] * 10,
    "warm light": [cv2.transform(LYING, np.diag([0.6, 0.9, 1.2]))] * 10,
    "lights out": [LYING // 40] * 10,
    "a shadow over half the tray": [np.hstack([LYING[:, :420] // 2, LYING[:, 420:]])] * 10,
    "a bump that nudges the dice": [tray([("red", 3, 320, 215), ("red", 5, 495, 340)])] * 10,
    "a bump that shoves the tray": [tray(moved(PAIR, 90, -40))] * 10,
}


@pytest.mark.parametrize("event", NO_THROWS)
def test_what_is_no_throw(event):
    table = asked(picture=LYING)
    assert table.show(NO_THROWS[event]) + table.rest(LYING) == []
    assert [throw.accepted for throw in table.throw(tray(PAIR_AGAIN))] == [True]


def test_a_die_that_shows_a_face_for_a_moment_is_not_read():
    table = asked()
    tipping = tray([PAIR[0], ("red", 2, 500, 330)])
    (throw,) = table.show([*rolling(), tipping, tipping]) + table.rest(tray(PAIR))
    assert faces(throw.reading.dice) == expected(PAIR)


def test_a_throw_is_read_though_something_keeps_moving_beside_it():
    table = asked()
    table.show(rolling())
    (throw,) = table.show([with_arm(LYING, 800 + n % 2 * 40) for n in range(10)])
    assert throw.accepted
    assert faces(throw.reading.dice) == expected(PAIR)


def test_a_still_tray_is_not_read(readings):
    table = asked(picture=LYING)
    readings.clear()
    table.show([noisy(cv2.convertScaleAbs(LYING, alpha=1 + seed % 2 / 20), seed) for seed in range(15)])
    assert readings == []


@pytest.mark.parametrize(
    ("dice", "problem"),
    [
        (PAIR[:1], "1 red die is missing."),
        ([*PAIR, ("red", 1, 700, 200)], "Take 1 red die out."),
        ([PAIR[0], ("blue", 5, 520, 330)], "Take 1 blue die out. 1 red die is missing."),
    ],
)
def test_the_count_refuses_a_throw_and_never_bends_the_reading(dice, problem):
    table = asked()
    (throw,) = table.throw(tray(dice))
    assert (throw.accepted, str(throw.problem)) == (False, problem)
    assert faces(throw.reading.dice) == expected(dice)
    assert table.show(arm_passing(tray(dice))) + table.rest(tray(dice)) == []
    assert [throw.accepted for throw in table.rest(tray(PAIR))] == [True]


def test_a_die_left_over_from_the_last_throw_is_marked():
    table = asked(picture=LYING)
    (throw,) = table.throw(tray([PAIR[0], ("red", 6, 700, 200)]))
    assert not throw.accepted
    assert [(die.value, die.doubt) for die in throw.reading.dice] == [(3, "unthrown"), (6, None)]


def test_only_the_doubted_die_has_to_be_moved():
    table = asked()
    (throw,) = table.throw(tray([("red", 3, 10, 200), PAIR[1]]))
    assert [die.doubt for die in throw.reading.dice] == ["cut", None]
    assert "slide it inwards" in str(throw.problem)
    (throw,) = table.rest(tray(PAIR))
    assert (throw.accepted, faces(throw.reading.dice)) == (True, expected(PAIR))


def test_dice_outside_the_marked_tray_do_not_count():
    spare = [("blue", 4, 850, 300)]
    table = Table(tray(spare))
    table.camera.tray = (0, 0, 0.7, 1)
    table.camera.ask(7, TWO_RED)
    table.rest(tray(spare))
    assert [throw.accepted for throw in table.throw(tray(PAIR + spare))] == [True]
    with pytest.raises(CompanionError, match="rectangle inside the picture"):
        table.camera.tray = (0.5, 0, 0.2, 1)


def test_p4_a_reading_that_is_under_way_when_the_request_is_cancelled_is_dropped(monkeypatch):
    table, read = asked(), Reader.read
    table.show([*rolling(), LYING, LYING, LYING])
    with monkeypatch.context() as patch:
        patch.setattr(Reader, "read", lambda *given: table.camera.cancel() or read(*given))
        assert table.rest(LYING) == []
    table.camera.ask(8, TWO_RED)
    assert table.rest(LYING) == []
    assert [(throw.ticket, throw.accepted) for throw in table.throw(tray(PAIR_AGAIN))] == [(8, True)]


def test_the_opening_throw_teaches_the_colours_of_later_throws(reader):
    """This box's "blue" is a purple, which has no name until it is seen beside the other three."""

    def repainted(dice):
        return tray(dice, blue=(170, 50, 120))

    pair = [("blue", 2, 300, 200), ("blue", 6, 520, 330)]
    assert [die.colour for die in reader.read(repainted(pair)).dice] == ["other", "other"]
    table = asked(EIGHT_OF_EACH)
    (opening,) = table.throw(repainted(WHOLE_BOX))
    assert (opening.accepted, faces(opening.reading.dice)) == (True, expected(WHOLE_BOX))
    table.camera.ask(8, {"blue": 2})
    table.rest(EMPTY)
    (throw,) = table.throw(repainted(pair))
    assert (throw.accepted, faces(throw.reading.dice)) == (True, expected(pair))


def _glaring(picture):
    return cv2.circle(picture.copy(), (720, 270), 110, (255, 255, 255), -1)


@pytest.mark.parametrize(
    ("picture", "advice"),
    [
        (LYING, None),
        (LYING // 8, "Too dark: put more light on the tray."),
        (_glaring(LYING), "Glare: move the lamp, or tilt the camera a little."),
        (
            cv2.resize(LYING, None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA),
            "The dice look too small: move the camera closer.",
        ),
    ],
    ids=["good", "dark", "glare", "far"],
)
def test_set_up_advice_comes_and_goes(picture, advice):
    table = Table(picture)
    assert table.advice() == advice
    assert table.camera.preview() is picture
    table.show([tray(PAIR_AGAIN)])
    assert table.advice() is None


def test_a_started_camera_reports_from_its_own_thread():
    source, throws = SimulatedTray(1), queue.Queue()
    camera = DiceCamera(source, throws.put)
    camera.step(0)
    camera.ask(1, {"white": 2})
    source.throw([("white", 1), ("white", 6)])
    camera.start()
    assert sorted(die.value for die in throws.get(timeout=30).reading.dice) == [1, 6]
    camera.close()
    assert camera.status == "off"


def test_the_simulated_tray_is_repeatable_and_surely_read(reader):
    def at_rest(seed):
        rng, source = random.Random(seed), SimulatedTray(seed)
        dice = [(colour, rng.randint(1, 6)) for colour in EIGHT_OF_EACH for _ in range(8)]
        source.throw(dice)
        return dice, [source.frame(0) for _ in range(4)][-1]

    for seed in range(4):
        dice, picture = at_rest(seed)
        reading = reader.read(picture)
        assert (reading.confident, faces(reading.dice)) == (True, expected(dice))
    assert np.array_equal(picture, at_rest(seed)[1])


def test_another_source_takes_over_the_request_and_its_lying_dice_are_no_throw():
    first, second = SimulatedTray(1), Table(LYING)
    camera = second.camera = DiceCamera(first, second.throws.append)
    camera.step(0)
    camera.ask(7, TWO_RED)
    camera.switch(second)
    assert second.rest(LYING) == []
    assert first.status == "off"
    assert [(throw.ticket, throw.accepted) for throw in second.throw(tray(PAIR_AGAIN))] == [(7, True)]


def shaking(pictures, start=0):
    """Three pixels each way at 3 Hz, through a noisy sensor."""
    for n, picture in enumerate(pictures, start):
        turn = math.tau * 3 * n / RATE
        shift = np.array([[1, 0, 3 * math.sin(turn)], [0, 1, 3 * math.sin(turn + 1)]])
        yield noisy(cv2.warpAffine(picture, shift, picture.shape[1::-1]), n, 20)


def small(dice):
    return cv2.resize(tray(dice), None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA)


@pytest.mark.parametrize("rest", [6, 30], ids=["0.4 s", "2 s"])
@pytest.mark.parametrize("dice", [PAIR, PAIR[:1]], ids=["whole", "short"])
def test_a_throw_on_a_shaking_table_is_answered_once_within_a_second(dice, rest):
    table = asked()
    table.show(shaking([EMPTY] * 3 + rolling()))
    stopped = table.now
    gathered = [with_arm(tray(dice), x) for x in (120, 220, 300)] + [EMPTY] * 8
    (throw,) = table.show(shaking([tray(dice)] * rest + gathered))
    assert (throw.accepted, faces(throw.reading.dice)) == (dice == PAIR, expected(dice))
    assert throw.at - stopped <= 1


def test_a_short_throw_is_refused_once_within_a_second_though_something_keeps_moving():
    table = asked()
    table.show(rolling())
    stopped = table.now
    (throw,) = table.show(shaking(with_arm(tray(PAIR[:1]), 800 + n % 2 * 40) for n in range(30)))
    assert str(throw.problem) == "1 red die is missing."
    assert throw.at - stopped <= 1


def test_a_shaking_tray_is_not_read(readings):
    table = asked(picture=small(PAIR))
    readings.clear()
    table.show(shaking([small(PAIR)] * 15))
    assert readings == []


def test_shake_does_not_pass_a_left_over_die_as_thrown():
    table = asked(picture=small(PAIR))
    shaken = np.roll(small([PAIR[0], ("red", 6, 700, 200)]), (5, 5), (0, 1))
    (throw,) = table.rest(shaken)
    assert [die.doubt for die in throw.reading.dice] == ["unthrown", None]


def test_a_refusal_is_told_again_only_when_something_was_mended():
    spares = [("red", 1, 700, 200), ("red", 2, 700, 400)]
    table = asked()
    for dice in (PAIR + spares, PAIR + spares[:1], PAIR):
        table.show([with_arm(tray(dice), x) for x in (900, 800)])
        table.rest(tray(dice))
    told = [throw.problem and str(throw.problem) for throw in table.throws]
    assert told == ["Take 2 red dice out.", "Take 1 red die out.", None]


@pytest.mark.parametrize("others", [1, 31])
@pytest.mark.parametrize("during", [False, True], ids=["after", "during"])
def test_a_doubted_throw_can_still_be_mended_after_a_pause(others, during):
    rest = WHOLE_BOX[1 : others + 1]
    mended = [("yellow", 6, 130, 120), *rest]
    wanted = Counter(colour for colour, *_ in mended)
    table = asked(wanted)
    assert [throw.accepted for throw in table.throw(tray([("yellow", 3, 10, 200), *rest]))] == [False]
    table.camera.cancel()
    assert table.rest(tray(mended) if during else table.picture) == []
    table.camera.ask(7, wanted)
    table.rest(table.picture)
    table.rest(tray(mended))
    assert [(each.accepted, faces(each.reading.dice)) for each in table.throws[1:]] == [
        (True, expected(mended))
    ]


def test_dice_that_were_played_with_in_a_pause_are_no_throw():
    table = asked()
    table.throw(tray([("red", 3, 10, 200), PAIR[1]]))
    table.camera.cancel()
    table.throw(tray(PAIR_AGAIN))
    table.camera.ask(7, TWO_RED)
    assert (
        table.rest(table.picture) + table.show(arm_passing(table.picture)) + table.rest(tray(PAIR_AGAIN))
        == []
    )


def test_a_die_that_is_turned_over_while_another_stays_doubted_is_told():
    rest = [("red", 3, 10, 200), *(("red", 2, x, y) for x in (200, 400, 600) for y in (100, 400))]
    table = asked({"red": 8})
    table.throw(tray([*rest, ("red", 1, 800, 250)]))
    knocked = [*rest, ("red", 6, 820, 270)]
    (throw,) = table.rest(tray(knocked))
    assert (throw.accepted, faces(throw.reading.dice)) == (False, expected(knocked))
    assert table.show(arm_passing(tray(knocked))) + table.rest(tray(knocked)) == []
