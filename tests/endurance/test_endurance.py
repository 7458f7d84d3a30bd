"""Short runs of the monkey and of the kills."""

from random import Random

import pytest

from tests.endurance.kills import kill_once
from tests.endurance.monkey import Monkey


@pytest.mark.parametrize("seed", [1, 2])
def test_a_monkey_finds_no_crash_and_no_dead_end(seed, tmp_path):
    monkey = Monkey(tmp_path, seed)
    monkey.run(2000)
    assert monkey.moves > 50
    assert len(monkey.screens) > 20


@pytest.mark.parametrize("seed", range(4))
def test_a_killed_game_holds_every_move_that_it_showed(seed, tmp_path):
    reported, found = kill_once(tmp_path, Random(seed), 40)
    assert found >= reported
