"""Kill the demo at random moments; every move that it had reported must be in its save.

python -m tests.endurance.kills [TIMES [SEED]]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from companion.table import Shelf, read_save


def kill_once(folder, rng, latest_move):
    """Gives the moves reported and the moves found."""
    arguments = ["demo", "--json", "--speed", "max", "--size", "480x270", "--seed", str(rng.randrange(1000))]
    with subprocess.Popen(
        [sys.executable, "-m", "companion", *arguments, "--data-dir", folder],
        stdout=subprocess.PIPE,
        env={**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
    ) as demo:
        lines = [demo.stdout.readline() for _move in range(rng.randint(1, latest_move))]
        time.sleep(rng.uniform(0, 0.03))
        demo.kill()
        lines += demo.stdout.readlines()
    last = [record for line in lines if line.endswith(b"\n") and "move" in (record := json.loads(line))][-1]
    path, notices = Path(last["save"]), []
    saved = read_save(path)
    with closing(Shelf(path.parent).reopen(path, notices)) as table:
        assert (table.state, notices) == (saved.state, [])
    return last["move"], len(saved.moves)


if __name__ == "__main__":
    times, seed = [*map(int, sys.argv[1:]), *(200, 1)[len(sys.argv) - 1 :]]
    chance = Random(seed)
    with tempfile.TemporaryDirectory() as scratch:
        results = [kill_once(scratch, chance, 200) for _kill in range(times)]
    lost = [(reported, found) for reported, found in results if found < reported]
    print(f"{times} kills, {len(lost)} with a move missing {lost or ''}")
    sys.exit(bool(lost))
