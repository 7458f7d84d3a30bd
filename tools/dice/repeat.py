"""Generate the scenes, train the networks, and put their weights in the package.

python -m tools.dice.repeat WORK_DIR

It can be stopped and started again: finished shards and checkpoints in WORK_DIR are kept.
"""

import shutil
import sys
from pathlib import Path

from companion.dice_vision._networks import WEIGHTS
from tools.dice.generate import generate
from tools.dice.mine import mine
from tools.dice.train import MODELS, train


def repeat(work):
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
    for name in MODELS:
        shutil.copy(work / f"{name}.onnx", WEIGHTS)


if __name__ == "__main__":
    repeat(Path(sys.argv[1]))
