"""Taking files to and from a USB stick. All of it can take seconds, so keep it off the drawing thread."""

import errno
import io
import logging
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion._causes import cause_of
from companion._errors import CompanionError
from companion._files import unused_path
from companion._i18n import _
from companion.kit._stick_drivers import Stick, volumes

_log = logging.getLogger(__name__)

_NOT_ON_FAT = re.compile(r'[\x00-\x1f"*/:<>?\\|]')


def find_sticks() -> list[Stick]:
    """The sticks that are plugged in, mounted or not. Never a backup drive, nor the system's own disk."""
    try:
        return list(volumes().sticks())
    except (OSError, ValueError, KeyError):
        _log.exception("The USB sticks could not be listed")
        return []


def _as_it_is_now(stick: Stick) -> Stick:
    for found in find_sticks():
        if (found.device, found.name, found.size) == (stick.device, stick.name, stick.size):
            return found
    raise CompanionError(_("The USB stick is no longer there; plug it in and try again."))


@contextmanager
def browsed_stick(stick: Stick) -> Iterator[Path]:
    """The stick's folder. The stick is left mounted only if it was. Raises `CompanionError`."""
    system, stick = volumes(), _as_it_is_now(stick)
    if ours := not stick.folder:
        system.mount(stick)
        stick = _as_it_is_now(stick)
    if not stick.folder:
        raise CompanionError(
            _("The USB stick cannot be opened; try another, and on a Pi run hardware/pi/install.sh.")
        )
    try:
        yield stick.folder
    except OSError as error:
        raise CompanionError(_why_not(error)) from error
    finally:
        if ours:
            system.release(stick)


@contextmanager
def opened_stick(stick: Stick) -> Iterator[Path]:
    """The stick's folder. If the block ends with no `CompanionError`, the stick is safe to pull."""
    with browsed_stick(stick) as folder:
        yield folder
    if any(now.device == stick.device and now.folder and not volumes().release(now) for now in find_sticks()):
        raise CompanionError(
            _("Done, but the USB stick is in use; close what has it open, and eject it before you pull it.")
        )


def _why_not(error: OSError) -> str:
    if error.errno == errno.ENOSPC:
        return _("The USB stick is full; make room on it or use another.")
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return _("The USB stick cannot be written to; unlock it or use another.")
    return _("The copy failed ({why}); plug the USB stick in again or use another.", why=cause_of(error))


def save_to_stick(stick: Stick, files: Iterable[Path | tuple[str, bytes]]) -> list[str]:
    """Copy each file, or (name, content), overwriting nothing, and give the names used.

    The stick is then safe to pull.
    """
    with opened_stick(stick) as folder:
        named = ((file.name, file.read_bytes()) if isinstance(file, Path) else file for file in files)
        return [_write(folder, name, data).name for name, data in named]


def _write(folder: Path, wanted: str, data: bytes) -> Path:
    target = unused_path(folder / _NOT_ON_FAT.sub("-", wanted))
    copy = target.open("xb")
    try:
        with copy:
            shutil.copyfileobj(io.BytesIO(data), copy)
            copy.flush()
            os.fsync(copy.fileno())
    except OSError:
        with suppress(OSError):
            target.unlink()
        raise
    return target
