"""Score the reader on fresh generated throws of 2, 8 and 32 dice, none of which it was trained on.

python -m tools.dice.check_throws [COUNT] [--first SEED] [--mishaps | --no-dice | --short]

Exits 1 if any is wrong. With --mishaps, it counts
instead how many throws of 8 dice with each kind of mishap are declined with no help from the count. With
--no-dice, it counts the pictures of clutter in which dice are seen. With --short, each throw lacks a die and
has four pieces of the printed kit in the tray, and it exits 1 if any is accepted.
"""

import argparse
import sys
from collections import Counter

import cv2
import numpy as np

from companion.dice_vision import Reader
from companion.dice_vision._request import checked
from companion.dice_vision._types import COLOURS
from companion.screens.play._doubts import Doubts
from tools.dice.scenes import MISHAPS, game_scene, scene_without_dice

COUNTS = (2, 8, 32)


def outcome(reading, scene):
    """Right, declined or wrong, for a game that knows how many dice of each colour it asked for."""
    thrown = Counter((COLOURS[die["colour"]], int(die["value"])) for die in scene.dice)
    read = Counter((die.colour, die.value) for die in reading.dice)
    asked, seen = (Counter(colour for colour, _value in dice.elements()) for dice in (thrown, read))
    if not reading.confident or asked != seen:
        return "declined"
    return "right" if read == thrown else "wrong"


def keys_needed(reading, scene):
    """How many keys make the throw right on the game's screen; None if answering it cannot.

    A wrong guess takes a digit, and a key to pick it unless the digits before have led there. Enter confirms
    the others on show. Each missed die takes a digit.
    """
    thrown = Counter((COLOURS[die["colour"]], int(die["value"])) for die in scene.dice)
    asked = Counter(colour for colour, _value in thrown.elements())
    throw = checked(0, 0, reading, scene.picture(), asked)
    doubts, keys = Doubts(throw, list(asked.items())), 0
    faces = doubts.sure

    def truth(guess):
        return int(scene.dice[np.hypot(*(scene.dice["at"] - (guess.die.x, guess.die.y)).T).argmin()]["value"])

    while guesses := doubts.shown(faces):
        wrong = [truth(guess) != guess.die.value for guess in guesses]
        keys += sum(1 + (not all(wrong[:n])) for n in range(len(wrong)) if wrong[n]) + (not all(wrong))
        for guess in guesses:
            faces[guess.hand].append(truth(guess))
    entered = Counter((colour, face) for colour, hand in zip(asked, faces, strict=True) for face in hand)
    if entered - thrown or Counter(die.colour for die in reading.dice) - asked:
        return None
    return max(keys + (thrown - entered).total(), int(not throw.accepted))


def conjures_a_die(reader, seed):
    """Is a throw accepted that lacks a die, and has pieces of the kit in the tray?"""
    count = (2, 4, 6, 8)[seed % 4]
    reading = reader.read(game_scene(seed, count - 1, pieces=4).picture(), count)
    return reading.confident and len(reading.dice) == count


def washed_out(scene):
    """Has some die pips that differ from its face by under a fifth, as under glare? The reader has no say."""
    picture = scene.picture()
    corners, sides = [(1, 1), (-1, -1), (1, -1), (-1, 1)], [(0, 1), (0, -1), (1, 0), (-1, 0)]
    places = {1: ([(0, 0)], corners), 2: (corners[:2], corners[2:]), 6: (corners, [(0, 0)])}
    places |= {3: places[2], 4: (corners, sides), 5: (corners, sides)}
    for die in scene.dice:
        spots = ((die["at"] + np.array(where) @ die["corners"]).round() for where in places[die["value"]])
        pip, face = (np.median([picture[int(y), int(x)] for x, y in each], axis=0) for each in spots)
        if np.abs(pip - face).max() < 0.2 * max(pip.max(), face.max()):
            return True
    return False


def check_mishaps(seeds):
    reader = Reader()
    for mishap in MISHAPS:
        readings = (reader.read(game_scene(seed, 8, mishap=mishap).picture()) for seed in seeds)
        print(f"{mishap}: {sum(not reading.confident for reading in readings)} of {len(seeds)} declined")


def check_no_dice(seeds):
    reader = Reader()
    readings = [reader.read(scene_without_dice(seed).picture()) for seed in seeds]
    phantoms, sure = sum(bool(each.dice) for each in readings), sum(each.confident for each in readings)
    print(f"of {len(seeds)} pictures with no dice, {phantoms} show a phantom and {sure} are confident")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=5000)
    parser.add_argument("--first", type=int, default=400_000)
    parser.add_argument("--mishaps", action="store_true")
    parser.add_argument("--no-dice", action="store_true")
    parser.add_argument("--short", action="store_true")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    seeds = range(arguments.first, arguments.first + arguments.count)
    if arguments.mishaps or arguments.no_dice:
        (check_mishaps if arguments.mishaps else check_no_dice)(seeds)
        return
    reader, keys = Reader(), Counter()
    if arguments.short:
        accepted = [seed for seed in seeds if conjures_a_die(reader, seed)]
        print(f"of {len(seeds)} throws that lack a die, {len(accepted)} are accepted", *accepted)
        sys.exit(bool(accepted))
    groups = (*(f"{count} dice" for count in COUNTS), "washed out", "not washed out", "all")
    tallies = {group: Counter() for group in groups}
    for seed in seeds:
        count = COUNTS[seed % len(COUNTS)]
        scene = game_scene(seed, count)
        reading = reader.read(scene.picture(), count)
        result = outcome(reading, scene)
        keys[keys_needed(reading, scene)] += 1
        for group in (f"{count} dice", "washed out" if washed_out(scene) else "not washed out", "all"):
            tallies[group][result] += 1
        if result != "right":
            print(f"seed {seed}, {count} dice: {result}", flush=True)
    for name, tally in tallies.items():
        print(f"{name}: {tally['right']} right, {tally['declined']} declined, {tally['wrong']} wrong")
    print("throws by the keys that they need:", dict(keys.most_common()))
    sys.exit(tallies["all"]["wrong"] > 0)


if __name__ == "__main__":
    main()
