"""Note where the finder sees dice that are not there, for the face network to learn from.

python -m tools.dice.mine WORK_DIR
"""

import pickle
import sys
from pathlib import Path

import cv2

from companion.dice_vision._finder import Finder
from tools.dice.batches import is_decoy
from tools.dice.generate import load


def mine(work):
    finder = Finder(work)
    for path in sorted(work.glob("*.scenes")):
        mined = path.with_suffix(".mistakes")
        if not mined.exists():
            mistakes = []
            for index, scene in enumerate(load(path)):
                spots = finder.sweep(scene.picture(), (0.5, 0.75)[index % 2], least_logit=-3).spots
                mistakes.append([(s.x, s.y, s.size) for s in spots if is_decoy(scene, s.x, s.y, s.size)])
            mined.write_bytes(pickle.dumps(mistakes))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    mine(Path(sys.argv[1]))
