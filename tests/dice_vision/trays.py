"""Pictures and videos of dice laid out by the test itself."""

import time
from collections import Counter
from unittest.mock import patch

import cv2
import numpy as np

from companion.dice_vision import Die, Reading
from companion.dice_vision._request import checked
from companion.dice_vision._simulated import _PAINTS, _drawn, _empty_tray, _Placed
from companion.engine import dice_wanted

EMPTY = _empty_tray(0)
PAIR = [("red", 3, 300, 200), ("red", 5, 520, 330)]
PAIR_AGAIN = [("red", 3, 700, 140), ("red", 5, 180, 400)]
WHOLE_BOX = [(list(_PAINTS)[n % 4], n % 6 + 1, 130 + n % 8 * 100, 120 + n // 8 * 100) for n in range(32)]


def tray(dice, **bodies):
    """`dice` holds (colour, value, x, y). `bodies` gives a colour another BGR."""
    with patch.dict(_PAINTS, {name: (body, _PAINTS[name][1]) for name, body in bodies.items()}):
        return _drawn(EMPTY, [_Placed(*die, angle=die[1] * 0.9) for die in dice])


def doubted_throw(table, *hands):
    """The camera's refusal of the throw that `table` waits for. A die is a value, or (value, doubt)."""
    wanted, dice = {hand.colour: hand.dice for hand in dice_wanted(table.state)}, []
    for row, (colour, hand) in enumerate(zip(wanted, hands, strict=True)):
        for column, die in enumerate(hand):
            value, doubt = die if isinstance(die, tuple) else (die, None)
            dice.append(Die(value, colour, 250 + 200 * column, 110 + 150 * row, 48, doubt))
    picture = tray([(die.colour, die.value, die.x, die.y) for die in dice])
    return checked(table.ticket, 0, Reading(tuple(dice), False, "", 0), picture, wanted)


def rolling(frames=4):
    return [
        cv2.blur(tray([("red", 1, 80 + 150 * n, 90), ("red", 6, 60 + 170 * n, 460)]), (21, 9))
        for n in range(frames)
    ]


def with_arm(picture, x):
    """A sleeve that reaches across the tray at `x`."""
    return cv2.line(picture.copy(), (x, -50), (x + 30, 600), (120, 60, 110), 170)


def arm_passing(picture):
    return [with_arm(picture, x) for x in range(0, 960, 90)]


def noisy(picture, seed, most=7):
    grain = np.random.default_rng(seed).integers(-most, most + 1, picture.shape, np.int8)
    return cv2.add(picture, grain, dtype=cv2.CV_8U)


def faces(dice):
    return Counter((die.colour, die.value) for die in dice)


def expected(dice):
    return Counter((colour, value) for colour, value, *_ in dice)


def write_video(path, frames, rate=15):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, frames[0].shape[1::-1])
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


def eventually(condition):
    """Wait for another thread; the limit only keeps a failure from hanging."""
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def save(path, pixels):
    """`cv2.imwrite` cannot write to a path with accents on Windows."""
    path.write_bytes(cv2.imencode(path.suffix, pixels)[1])
    return path
