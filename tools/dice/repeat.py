"""Generate the scenes, train the networks, and put their weights in the package.

python -m tools.dice.repeat WORK_DIR [--from-scratch]

Training has three stages. The first two make the finder, the face network and the stack network, which
are taken from the git history unless --from-scratch trains them again. The third makes the arbiter.
It can be stopped and started again: finished shards and checkpoints in WORK_DIR are kept.
"""

import argparse
import multiprocessing
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import cv2

from companion.dice_vision._networks import WEIGHTS
from tools.dice.doubts import weigh
from tools.dice.generate import SHARD, generate, shard_path
from tools.dice.mine import mine
from tools.dice.pack import pack
from tools.dice.scenes import GLARING_FROM, WIDE_FROM
from tools.dice.train import MODELS, train

SECOND_STAGE = "7dc0f9e"  # a commit that holds its weights
EARLIER = ("finder", "faces", "stacks")


def train_first_stage(work):
    generate(work, range(24))
    train(work, "faces", 3_000, shards=8)
    train(work, "faces", 10_000, shards=24)
    train(work, "finder", 4_000, shards=24)
    generate(work, range(120))
    mine(work)  # a half-trained finder makes more mistakes to learn from
    train(work, "faces", 17_000, shards=60)
    train(work, "faces", 44_000, shards=120, cool=27_000, stop=37_000)
    train(work, "finder", 20_000, shards=120, cool=10_000)
    train(work, "stacks", 19_000, shards=120, cool=17_000, stop=6_000)
    generate(work, range(150))
    mine(work)
    train(work, "faces", 51_000, shards=150, cool=32_000)
    train(work, "stacks", 16_000, shards=150, cool=12_000)


def train_second_stage(work):
    """The stack network stays as the first stage left it."""
    first = WIDE_FROM // SHARD
    generate(work, range(first, first + 16))
    mine(work)
    train(work, "faces", 2_000, shards=16, pace=0.3)
    train(work, "finder", 1_000, shards=16, pace=0.3)
    generate(work, range(first, first + 34))
    mine(work)
    train(work, "finder", 3_500, shards=34, cool=2_200, pace=0.3)
    train(work, "faces", 6_500, shards=34, cool=4_000, pace=0.3)


def fetch_second_stage(work):
    for name in EARLIER:
        command = ["git", "show", f"{SECOND_STAGE}:./{name}.onnx"]
        shown = subprocess.run(command, cwd=WEIGHTS, capture_output=True, check=False)
        if shown.returncode:
            sys.exit(
                f"This copy lacks commit {SECOND_STAGE}; clone the whole history, or add --from-scratch."
            )
        (work / f"{name}.onnx").write_bytes(shown.stdout)


def _weighed_shard(work, shard):
    cv2.setNumThreads(1)
    generate(work, [shard])
    weigh(shard_path(work, shard))


def train_third_stage(work):
    """Two more processes make the scenes meanwhile, and every thousand steps take in four more shards."""
    first, rounds = GLARING_FROM // SHARD, {14 + 4 * n: 1_000 * (n + 1) for n in range(27)}
    _hand_on(work / "faces.onnx", work / "arbiter.onnx")
    with multiprocessing.get_context("spawn").Pool(2, os.nice, [10]) as pool:
        made = pool.imap(partial(_weighed_shard, work), range(first, first + max(rounds)))
        for shards, _none in enumerate(made, 1):
            if shards in rounds:
                train(work, "arbiter", 27_000, shards, cool=24_000, stop=rounds[shards], pace=0.4)


def _hand_on(source, target):
    if not target.exists():
        shutil.copy(source, target)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--from-scratch", action="store_true")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    first, second, third = stages = [arguments.work / name for name in ("first", "second", "third")]
    for folder in stages:
        folder.mkdir(parents=True, exist_ok=True)
    if arguments.from_scratch:
        train_first_stage(first)
        for name in EARLIER:
            _hand_on(first / f"{name}.onnx", second / f"{name}.onnx")
        train_second_stage(second)
    else:
        fetch_second_stage(second)
    for name in EARLIER:
        _hand_on(second / f"{name}.onnx", third / f"{name}.onnx")
    train_third_stage(third)
    for name in MODELS:
        pack(third / f"{name}.onnx", WEIGHTS / f"{name}.onnx")


if __name__ == "__main__":
    main()
