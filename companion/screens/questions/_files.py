"""Finding question files on a USB stick or in the user's own folders."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import platformdirs

from companion._reading import read_bytes
from companion.editions import limits
from companion.kit import Stick, browsed_stick
from companion.screens._sticks import plugged_in
from companion.ui import File

_READ = (".csv", ".tsv", ".txt", ".gift", ".aiken", ".xlsx", ".xls", ".ods", ".docx", ".xml", ".md")
# These are listed too, so that whoever looks for one is told what to do with it.
_SUFFIXES = (*_READ, ".doc", ".odt", ".rtf")
_DEEPEST, _MOST_FOLDERS = 3, 2000


class Found(NamedTuple):
    file: File
    place: str
    changed: float

    @property
    def detail(self) -> str:
        return f"{self.place} · {time.strftime('%Y-%m-%d', time.localtime(max(self.changed, 0)))}"


def _under(root: Path, title: str, read: Callable[[Path], bytes]) -> Iterator[Found]:
    """`title` names the root, and `read` takes a path within it."""
    for folder, folders, names in islice(os.walk(root), _MOST_FOLDERS):
        within = Path(folder).relative_to(root)
        deep, place = len(within.parts) >= _DEEPEST, " / ".join((title, *within.parts))
        folders[:] = [name for name in folders if not deep and not name.startswith((".", "$", "System Vol"))]
        for name in names:
            if name.lower().endswith(_SUFFIXES) and not name.startswith((".", "~")):
                with suppress(OSError):
                    yield Found(
                        File(name, partial(read, within / name)), place, Path(folder, name).stat().st_mtime
                    )


def _from_folder(root: Path, path: Path) -> bytes:
    return read_bytes(root / path, limits.MAX_DECK_BYTES)


def _from_stick(stick: Stick, path: Path) -> bytes:
    with browsed_stick(stick) as root:
        return _from_folder(root, path)


def on_sticks() -> Iterator[Found]:
    """Slow; raises `CompanionError`."""
    for stick in plugged_in():
        with browsed_stick(stick) as root:
            yield from _under(root, stick.title, partial(_from_stick, stick))


def on_this_computer() -> Iterator[Found]:
    """Slow."""
    for root in {
        platformdirs.user_downloads_path(),
        platformdirs.user_desktop_path(),
        platformdirs.user_documents_path(),
    }:
        yield from _under(root, root.name, partial(_from_folder, root))
