"""Reaching a Raspberry Pi's header through lgpio, whatever number its chip has."""

import atexit
import contextlib
import importlib
import os
import shutil
import sys
import tempfile
import threading
from collections import defaultdict
from pathlib import Path
from typing import Any

MODEL_FILE = Path("/proc/device-tree/model")
DEVICE_FOLDER = Path("/dev")

_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # Pi 5, Pi 4, and all before.


def raspberry_pi_model() -> str | None:
    """Such as "Raspberry Pi 5 Model B Rev 1.0"; None on any other computer."""
    try:
        model = MODEL_FILE.read_text("ascii", errors="replace").strip("\0\n ")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def header_pins() -> Any:
    """A gpiozero pin factory for the 40-pin header. Raises whatever lgpio and gpiozero raise."""
    lgpio = _import_lgpio()
    from gpiozero.pins.lgpio import LGPIOFactory

    factory = LGPIOFactory(chip=_header_chip(lgpio))
    # gpiozero's factories share these. After a failed attempt, its leftovers would keep their pins for ever,
    # and their finalisers deadlock if they run while the next attempt holds the lock.
    factory.pins, factory._reservations, factory._res_lock = {}, defaultdict(list), threading.RLock()
    return factory


def _import_lgpio() -> Any:
    """On import lgpio moves the whole process to `LG_WD`, and makes a pipe there."""
    if "lgpio" not in sys.modules:
        if "LG_WD" not in os.environ:
            os.environ["LG_WD"] = tempfile.mkdtemp(prefix="de-par-en-par-")
            atexit.register(shutil.rmtree, os.environ["LG_WD"], ignore_errors=True)
        here = Path.cwd()
        try:
            importlib.import_module("lgpio")
        finally:
            with contextlib.suppress(OSError):
                os.chdir(here)
    return sys.modules["lgpio"]


def _header_chip(lgpio: Any) -> int:
    names = (path.name.removeprefix("gpiochip") for path in DEVICE_FOLDER.glob("gpiochip*"))
    refusal: Exception | None = None
    for number in sorted(int(name) for name in names if name.isdigit()):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error as error:
            refusal = error
            continue
        try:
            _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in _HEADER_LABELS:
            return number
    raise refusal or OSError(f"no {DEVICE_FOLDER}/gpiochip* is the header")
