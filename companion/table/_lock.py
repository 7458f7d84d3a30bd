"""Keeps a second companion from writing to the same saves."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from companion._errors import CompanionError
from companion._i18n import _


def _hold_folder(folder: Path, stack: ExitStack) -> None:
    """A lock file can be deleted from under its holder, except on Windows; the folder's own lock cannot."""
    if sys.platform != "win32":
        import fcntl

        handle = os.open(folder, os.O_RDONLY)
        stack.callback(os.close, handle)
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _hold_file(folder: Path, stack: ExitStack) -> None:
    """For Windows, and for network drives that cannot lock a folder."""
    import filelock

    stack.enter_context(filelock.FileLock(folder / "companion.lock", timeout=0))


def is_in_use(data_dir: Path) -> bool:
    """Whether a companion is running on that folder."""
    with ExitStack() as stack:
        try:
            (_hold_file if sys.platform == "win32" else _hold_folder)(data_dir, stack)
        except (OSError, NotImplementedError) as error:
            return isinstance(error, BlockingIOError | TimeoutError)
    return False


@contextmanager
def only_copy(data_dir: Path) -> Iterator[None]:
    """Raises `CompanionError` while another copy has the folder. One that cannot be locked goes without."""
    with ExitStack() as stack:
        with suppress(OSError):
            data_dir.mkdir(parents=True, exist_ok=True)
        for hold in (_hold_folder, _hold_file):
            try:
                hold(data_dir, stack)
            except (BlockingIOError, TimeoutError):
                raise CompanionError(_("The companion is already open; go on in its window.")) from None
            except (OSError, NotImplementedError):
                continue
        yield
