"""What Jugar.exe runs. There is no console, so what the game would print as it fails is shown in a box."""

import ctypes
import io
import logging
import os
import sys
import traceback
import warnings

_STOP_SIGN, _INFORMATION_SIGN, _IN_FRONT = 0x10, 0x40, 0x10000
_UNEXPECTED = (
    "El juego falló. Ábrelo de nuevo; si se repite, extrae el ZIP otra vez.\n"
    "The game failed. Open it again; if this repeats, extract the ZIP again.\n\n"
)


def complaint() -> str:
    said = sys.stderr = io.StringIO()
    # Libraries' warnings are no news to a facilitator.
    warnings.simplefilter("ignore")
    logging.lastResort = logging.NullHandler()
    try:
        from companion.cli import main

        main()
    except SystemExit:
        # The game may also end well with something to say, as when the last moves reached no disk.
        return said.getvalue()[-1000:]
    except Exception:
        return _UNEXPECTED + traceback.format_exc(limit=-3)


if __name__ == "__main__":
    # Code that silences a driver, or prints, expects the three standard files to be open.
    while (nothing := os.open(os.devnull, os.O_RDWR)) < 3:
        pass
    sys.stdout = os.fdopen(nothing, "w", encoding="utf-8")
    # Otherwise the taskbar shows Python's icon, and not the window's.
    ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("DeParEnPar.Companion")
    if words := complaint():
        kind, sign = ("error", _STOP_SIGN) if words.startswith(_UNEXPECTED) else ("aviso", _INFORMATION_SIGN)
        ctypes.windll.user32.MessageBoxW(None, words, f"De par en par: {kind}", sign | _IN_FRONT)
