"""Runs a network's ONNX file: by ONNX Runtime where that is installed, and otherwise by OpenCV.

ONNX Runtime takes half the time on x86-64. It is installed only on 64-bit Linux: on Windows it needs a C++
library that Python does not bring, and a laptop is fast enough without it.
"""

from collections.abc import Callable
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np

from companion.dice_vision._types import Floats

_BATCH = 8  # more are hardly faster
_PLANS_KEPT = 2


def _by_onnx_runtime(weights: bytes) -> Callable[[Floats], Floats]:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the screen needs the other cores
    options.enable_mem_pattern = False  # or it keeps a block of memory for each shape
    options.log_severity_level = 3  # errors only
    session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
    return lambda batch: session.run(None, {"pixels": batch})[0]


def _by_opencv(weights: bytes) -> Callable[[Floats], Floats]:
    # A network is planned anew whenever its picture changes shape, so each shape keeps its own.
    plan = lru_cache(_PLANS_KEPT)(lambda _shape: cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8)))

    def run(batch: Floats) -> Floats:
        net = plan(batch.shape[1:])
        net.setInput(batch)
        return np.array(net.forward(), np.float32)

    return run


class Network:
    """Takes pictures as rows, columns, BGR. Not for two threads at once."""

    def __init__(self, path: Path) -> None:
        # From bytes, since OpenCV cannot open a path with accents on Windows.
        self._engine = (_by_onnx_runtime if find_spec("onnxruntime") else _by_opencv)(path.read_bytes())

    def run(self, pixels: Floats) -> Floats:
        return np.asarray(self.run_all([pixels])[0], np.float32)

    def run_all(self, inputs: list[Floats]) -> Floats:
        """One output for each of `inputs`, which have one shape."""
        planes = np.array([each.transpose(2, 0, 1) for each in inputs], order="C")
        return np.concatenate([self._engine(planes[n : n + _BATCH]) for n in range(0, len(planes), _BATCH)])
