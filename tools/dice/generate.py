"""Render training scenes into shards.

python -m tools.dice.generate WORK_DIR FIRST_SHARD END_SHARD
"""

import argparse
import pickle
from pathlib import Path

import cv2

from tools.dice.scenes import training_scene

SHARD = 500


def shard_path(work, shard):
    return work / f"{shard:04}.scenes"


def generate(work, shards):
    work.mkdir(parents=True, exist_ok=True)
    for shard in shards:
        path = shard_path(work, shard)
        if not path.exists():
            scenes = [training_scene(seed) for seed in range(shard * SHARD, (shard + 1) * SHARD)]
            draft = path.with_suffix(".draft")
            draft.write_bytes(pickle.dumps(scenes))
            draft.replace(path)


def load(path):
    return pickle.loads(path.read_bytes())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("first", type=int)
    parser.add_argument("end", type=int)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    generate(arguments.work, range(arguments.first, arguments.end))
