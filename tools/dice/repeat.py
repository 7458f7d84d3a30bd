"""Generate the scenes, train both networks, and put their weights in the package.

python -m tools.dice.repeat WORK_DIR

It can be stopped and started again: finished shards and checkpoints in WORK_DIR are kept.
"""

import shutil
import sys
from pathlib import Path

from companion.dice_vision._networks import WEIGHTS
from tools.dice.generate import generate
from tools.dice.mine import mine
from tools.dice.train import train

SHARDS = 100
FINDER_STEPS = 14_000
FACES_STEPS = 20_000


def repeat(work):
    generate(work, range(SHARDS))
    train(work, "finder", FINDER_STEPS // 3)
    mine(work)  # a half-trained finder makes more mistakes to learn from
    train(work, "finder", FINDER_STEPS, cool=FINDER_STEPS // 3)
    train(work, "faces", FACES_STEPS, cool=FACES_STEPS // 3)
    for name in ("finder", "faces"):
        shutil.copy(work / f"{name}.onnx", WEIGHTS)


if __name__ == "__main__":
    repeat(Path(sys.argv[1]))
