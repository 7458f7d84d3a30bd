"""Ray-traced throws that the networks were not trained on: a quick subset of tools/dice/check_throws.py."""

import os
import shutil
from collections import Counter

import cv2
import numpy as np
import pytest

from companion.dice_vision import Reader
from companion.dice_vision._finder import Finder
from companion.dice_vision._networks import WEIGHTS
from tests.dice_vision.trays import PAIR, WHOLE_BOX, expected, faces, tray
from tools.dice.check_throws import COUNTS, conjures_a_die, keys_needed, outcome, washed_out
from tools.dice.scenes import game_scene, scene_without_dice

BURNT = 32

needs_a_compiler = pytest.mark.skipif(
    not shutil.which(os.environ.get("CC", "cc")), reason="the scene generator needs a C compiler"
)


@pytest.fixture(scope="module")
def sixty_throws(reader):
    """Each reading, with its scene."""
    scenes = [game_scene(seed, COUNTS[seed % 3]) for seed in range(60)]
    return [(reader.read(scene.picture(), len(scene.dice)), scene) for scene in scenes]


@needs_a_compiler
def test_throws_like_the_game_s_are_read_unless_washed_out_and_none_wrongly(sixty_throws):
    outcomes = Counter((outcome(reading, scene), washed_out(scene)) for reading, scene in sixty_throws)
    assert set(outcomes) <= {("right", False), ("right", True), ("declined", True)}
    assert outcomes["right", False] >= 53


@needs_a_compiler
def test_each_throw_like_the_game_s_is_right_or_one_key_from_right(sixty_throws):
    further = {seed for seed, throw in enumerate(sixty_throws) if keys_needed(*throw) not in (0, 1)}
    assert further <= {BURNT}


@needs_a_compiler
@pytest.mark.xfail(strict=True, reason="a lamp burns five tops blank, and four more dice pass for white")
def test_so_is_a_throw_whose_dice_mirror_a_lamp(sixty_throws):
    assert keys_needed(*sixty_throws[BURNT]) in (0, 1)


@needs_a_compiler
@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="the kit's pieces are cut from its PDF by pdftoppm")
def test_the_count_conjures_no_die_from_the_kit_s_tokens_or_a_chequered_cloth(reader):
    seeds = 810025, 810038, 810183, 810425, 810451, 900602
    assert [seed for seed in seeds if conjures_a_die(reader, seed)] == []


@needs_a_compiler
def test_a_die_that_leans_by_under_30_degrees_is_read(reader):
    scenes = [game_scene(seed, 8, mishap="leaning") for seed in range(8)]
    outcomes = Counter(outcome(reader.read(scene.picture(), 8), scene) for scene in scenes)
    assert outcomes["right"] >= 7 and not outcomes["wrong"]


@needs_a_compiler
def test_a_stack_of_two_is_not_read_as_its_top_and_its_side(reader):
    assert not reader.read(game_scene(600008, 2, mishap="stacked").picture(), 2).confident


@needs_a_compiler
def test_the_throw_whose_5_passed_for_a_4_is_not_misread(reader):
    scene = game_scene(102395, 32)
    assert outcome(reader.read(scene.picture()), scene) != "wrong"


@needs_a_compiler
def test_clutter_is_never_accepted_and_seldom_shows_a_phantom(reader):
    readings = [reader.read(scene_without_dice(seed).picture()) for seed in range(16)]
    assert not any(reading.confident for reading in readings)
    assert sum(bool(reading.dice) for reading in readings) <= 4


@pytest.mark.parametrize("margin", [36, 60])
def test_a_die_that_fills_the_picture_is_read(reader, margin):
    close = tray([("white", 5, 480, 270)])[270 - margin : 270 + margin, 480 - margin : 480 + margin]
    reading = reader.read(cv2.resize(close, (400, 400), interpolation=cv2.INTER_CUBIC))
    assert faces(reading.dice) == {("white", 5): 1}


def test_ivory_under_a_yellow_lamp_is_white_and_yellow_stays_yellow(reader):
    dice = [("white", 3, 300, 200), ("yellow", 5, 520, 330)]
    picture = tray(dice, white=(175, 232, 240))
    picture[:, 720:] = 240  # the white table beside the tray
    assert faces(reader.read(cv2.transform(picture, np.diag([0.62, 1, 1]))).dice) == expected(dice)


@needs_a_compiler
@pytest.mark.parametrize("seed", [500285, 500365])
def test_yellow_dice_on_a_yellowish_cloth_are_not_taken_for_ivory(reader, seed):
    scene = game_scene(seed, COUNTS[seed % 3])
    assert outcome(reader.read(scene.picture()), scene) == "right"


@needs_a_compiler
@pytest.mark.parametrize("seed", [802151, 803036])
def test_a_yellow_die_whose_top_the_glare_whitens_stays_yellow(reader, seed):
    scene = game_scene(seed, 32)
    assert outcome(reader.read(scene.picture()), scene) == "right"


@needs_a_compiler
@pytest.mark.parametrize("seed", [500015, 500039, 500071])
def test_dominoes_whose_halves_pass_for_faces_are_not_accepted(reader, seed):
    assert not reader.read(scene_without_dice(seed).picture()).confident


@needs_a_compiler
@pytest.mark.parametrize(("mishap", "least"), [("cocked", 7), ("stacked", 6), ("cut", 7), ("blurred", 8)])
def test_the_die_with_a_mishap_is_marked_with_no_help_from_the_count(reader, mishap, least):
    marked = 0
    for seed in range(8):
        scene = game_scene(seed, 8, mishap=mishap)
        reading, odd = reader.read(scene.picture()), scene.dice[-1]
        near = [die for die in reading.dice if np.hypot(*(odd["at"] - (die.x, die.y))) < odd["size"] / 2]
        marked += not reading.confident and any(die.doubt == mishap for die in near)
        assert outcome(reading, scene) == "declined"
    assert marked >= least


@needs_a_compiler
@pytest.mark.parametrize(("seed", "count"), [(201232, 8), (301084, 32), (301619, 32), (302306, 32)])
def test_a_die_whose_pips_the_glare_hides_is_marked_rather_than_misread(reader, seed, count):
    scene = game_scene(seed, count)
    misread = []
    for die in reader.read(scene.picture()).dice:
        nearest = scene.dice[np.hypot(*(scene.dice["at"] - (die.x, die.y)).T).argmin()]
        if die.value != nearest["value"] and not die.doubt:
            misread.append(die)
    assert washed_out(scene)
    assert misread == []


@needs_a_compiler
def test_a_hand_over_the_dice_is_noticed(reader):
    readings = [reader.read(game_scene(seed, 32, mishap="hand").picture()) for seed in range(6)]
    assert [(reading.hand, reading.confident) for reading in readings] == [(True, False)] * 6


@needs_a_compiler
def test_a_die_whose_shade_a_hand_changes_is_marked_rather_than_left_out(reader):
    reading = reader.read(game_scene(930196, 2, mishap="hand").picture())
    assert sorted(die.doubt or "" for die in reading.dice) == ["", "covered"]


@needs_a_compiler
def test_empty_trays_with_tokens_hold_no_dice(reader):
    assert [reader.read(game_scene(seed, 0).picture()).dice for seed in range(8)] == [()] * 8


def test_once_their_size_is_learnt_small_dice_take_one_pass(monkeypatch):
    def from_afar(dice):
        small = cv2.resize(tray(dice), None, fx=25 / 48, fy=25 / 48, interpolation=cv2.INTER_AREA)
        return cv2.copyMakeBorder(small, 220, 219, 390, 390, cv2.BORDER_REPLICATE)

    reader, passes, sweep = Reader(), [], Finder.sweep
    assert not reader.learn(from_afar(PAIR))
    assert reader.learn(from_afar(WHOLE_BOX))
    monkeypatch.setattr(Finder, "sweep", lambda *given, **named: passes.append(1) or sweep(*given, **named))
    reading = reader.read(from_afar(PAIR))
    assert (reading.confident, faces(reading.dice), len(passes)) == (True, expected(PAIR), 1)
    assert faces(reader.read(tray(PAIR)).dice) == expected(PAIR)  # the camera was moved closer


@pytest.mark.parametrize("shape", [(0, 0, 3), (1, 1, 3), (16, 16, 3), (17, 5000, 3), (3000, 20, 3)])
def test_odd_shapes_hold_no_dice(reader, shape):
    reading = reader.read(np.zeros(shape, np.uint8))
    assert (reading.dice, reading.confident) == ((), False)


def test_the_weights_fit_in_3_mb():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.iterdir()) <= 3_000_000


@pytest.mark.parametrize("zoom", [0.58, 0.66])
def test_the_seams_between_tiles_lose_and_double_no_die(zoom):
    picture = cv2.resize(np.tile(tray(WHOLE_BOX), (2, 1, 1)), None, fx=0.7, fy=0.7)
    spots = Finder().sweep(picture, zoom).spots
    places = np.array([(x, y + down) for _colour, _value, x, y in WHOLE_BOX for down in (0, 540)]) * 0.7
    found = np.array([(spot.x, spot.y) for spot in spots if spot.score > 0.5])
    assert len(found) == len(places)
    assert np.linalg.norm(places[:, None] - found, axis=2).min(1).max() < 5
