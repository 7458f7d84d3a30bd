#!/usr/bin/env python3
"""Play with `python3 run.py [arguments for companion]`; test with `python3 run.py test`.

Needs only the standard library. The first run makes `.venv` and installs the pinned packages;
later runs need no network.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

_ROOT = Path(__file__).resolve().parent
_ENV = _ROOT / ".venv"
_PYTHON = _ENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_OLDEST_PYTHON = (3, 11)


class _SetupError(Exception):
    """The environment could not be made; the message says how to fix that."""


def _create_environment() -> None:
    stamp = _ENV / "python.stamp"
    wanted = f"{sys.version_info[:2]} {_ROOT}"
    if _PYTHON.exists() and stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    try:
        venv.create(_ENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit) as error:
        raise _SetupError(
            f"Could not create {_ENV}: check that the folder is writable and that python3-venv is installed."
        ) from error
    stamp.write_text(wanted, "utf-8")


def _install(listing: str, *pip_arguments: str) -> None:
    """Run pip, unless it has already succeeded with this very content of the file `listing`."""
    stamp = _ENV / f"{listing}.stamp"
    wanted = hashlib.sha256((_ROOT / listing).read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    print(f"Installing {listing} (only this once)...", file=sys.stderr, flush=True)
    pip = [str(_PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # pip talks on stderr, so that `--json` output stays clean on a first run too.
    if subprocess.run([*pip, *pip_arguments], cwd=_ROOT, stdout=sys.stderr).returncode:
        raise _SetupError(f"Could not install {listing}: connect to the internet and run this again.")
    stamp.write_text(wanted, "utf-8")


def _prepare(testing: bool) -> None:
    if sys.version_info < _OLDEST_PYTHON:
        raise _SetupError("The companion needs Python 3.11 or newer: install it and run this again.")
    _create_environment()
    for listing in ["requirements.txt", *(["requirements-dev.txt"] if testing else [])]:
        _install(listing, "--only-binary=:all:", "-r", listing)
    _install("pyproject.toml", "--no-deps", "--editable", ".")


def _main(arguments: list[str]) -> None:
    testing = arguments[:1] == ["test"]
    try:
        _prepare(testing)
    except _SetupError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    if testing:
        os.chdir(_ROOT)
        command = [str(_PYTHON), "-m", "pytest", *(arguments[1:] or ["-n", "auto"])]
    else:
        command = [str(_PYTHON), "-m", "companion", *arguments]
    if os.name == "nt":
        sys.exit(subprocess.run(command).returncode)
    # Become the program, so that a signal sent to this process reaches the game itself.
    os.execv(command[0], command)


if __name__ == "__main__":
    _main(sys.argv[1:])
