"""The two ways of running a network, of which a computer has one."""

import os
import subprocess
import sys

import numpy as np
import pytest

from companion.dice_vision import Reader, _runtime
from companion.dice_vision._networks import WEIGHTS
from tests.dice_vision.trays import WHOLE_BOX, expected, faces, tray


def without_onnx_runtime(monkeypatch):
    monkeypatch.setattr(_runtime, "find_spec", lambda _name: None)


@pytest.mark.parametrize(
    ("name", "shapes"),
    [
        *((name, [(48, 48)]) for name in ("faces", "arbiter", "stacks")),
        ("finder", [(64, 96), (32, 48), (96, 64), (64, 96)]),
    ],
)
def test_both_give_the_same_numbers(name, shapes, monkeypatch):
    pytest.importorskip("onnxruntime", reason="ONNX Runtime is installed only on 64-bit Linux")
    usual, rng = _runtime.Network(WEIGHTS / f"{name}.onnx"), np.random.default_rng(1)
    without_onnx_runtime(monkeypatch)
    other = _runtime.Network(WEIGHTS / f"{name}.onnx")
    assert usual._engine.__code__ is not other._engine.__code__
    for shape in shapes:
        inputs = list(rng.standard_normal((11, *shape, 3), np.float32))
        np.testing.assert_allclose(usual.run_all(inputs), other.run_all(inputs), atol=2e-3)


def test_opencv_alone_reads_the_whole_box(monkeypatch):
    without_onnx_runtime(monkeypatch)
    reading = Reader().read(tray(WHOLE_BOX))
    assert reading.confident and faces(reading.dice) == expected(WHOLE_BOX)


def test_reading_leaves_nothing_in_the_home_folder(tmp_path):
    """Later versions of ONNX Runtime keep an identifier there, and send reports with it."""
    program = "import numpy, companion.dice_vision as d; d.Reader().read(numpy.zeros((99, 99, 3), 'uint8'))"
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path))
    subprocess.run(
        [sys.executable, "-c", program], env=os.environ | homes, cwd=WEIGHTS.parents[2], check=True
    )
    assert list(tmp_path.iterdir()) == []
