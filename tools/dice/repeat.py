"""Generate the scenes, train both networks, and put their weights in the package.

python -m tools.dice.repeat WORK_DIR

It can be stopped and started again: finished shards and checkpoints in WORK_DIR are kept.
"""

import shutil
import sys
from pathlib import Path

from companion.dice_vision._networks import WEIGHTS
from tools.dice.generate import generate
from tools.dice.train import train


def repeat(work):
    generate(work, range(30))
    train(work, "faces", 12_000, shards=30)
    train(work, "finder", 6_000, shards=30)
    for name in ("finder", "faces"):
        shutil.copy(work / f"{name}.onnx", WEIGHTS)


if __name__ == "__main__":
    repeat(Path(sys.argv[1]))
