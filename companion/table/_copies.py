"""A game lies in its save, its spare and wherever it went while saving failed. This finds the best."""

import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec

from companion._errors import CompanionError
from companion._i18n import _
from companion.table._file import DamagedSaveError, Texts, read_texts, write_whole
from companion.table._format import Contents, Marker, read_contents
from companion.table._sqlite_pages import log_of


def spare_of(path: Path) -> Path:
    return path.parent / "backups" / path.name


def copies_of(path: Path, refuges: Sequence[Path]) -> list[Path]:
    """The spare, and then where the game is written while its own file cannot be."""
    spare = spare_of(path)
    return [spare, spare.with_name(f"{path.name}.ahead"), *(refuge / path.name for refuge in refuges)]


class Found(NamedTuple):
    """The best of a game's files, and the save's own `fault`, if it could not be read.

    `strays` are copies with moves that are no part of the save: two games were given one name.
    """

    contents: Contents
    source: Path
    fault: CompanionError | None
    strays: list[Path]


def _alike(first: str, second: str) -> bool:
    """A spare of format 1 may have 10.0 where its save has 10."""
    return first == second or bool(msgspec.json.decode(first) == msgspec.json.decode(second))


def begins(short: Texts, long: Texts) -> bool:
    if len(short.rows) > len(long.rows) or not _alike(short.edition, long.edition):
        return False
    return all(a[:2] == b[:2] and _alike(a[2], b[2]) for a, b in zip(short.rows, long.rows, strict=False))


def _is_ahead(texts: Texts, of: Contents) -> bool:
    revision = msgspec.json.decode(texts.marker, type=Marker).revision
    return (len(texts.rows), revision) > (len(of.texts.rows), of.marker.revision)


def find(path: Path, refuges: Sequence[Path]) -> Found:
    """Changes nothing. Raises the save's own `CompanionError` if no copy will do, or if none should."""
    best, source, fault, strays = None, path, None, []
    try:
        best = read_contents(path)
    except CompanionError as error:
        if os.path.isfile(path) and not isinstance(error, DamagedSaveError):  # noqa: PTH113 (never raises)
            raise
        fault = error
    for copy in copies_of(path, refuges):
        with suppress(CompanionError, msgspec.MsgspecError):
            texts = read_texts(copy)[1]
            if best is None or (begins(best.texts, texts) and _is_ahead(texts, best)):
                best, source = read_contents(copy)._replace(stamp=None), copy
            elif not begins(texts, best.texts):
                strays.append(copy)
    if best is None:
        assert fault
        raise fault
    return Found(best, source, fault, strays)


def put_aside(path: Path) -> Path:
    """Give a damaged file a name that keeps it off the shelf, if the folder allows; gives its name."""
    with suppress(OSError):
        kept = next(n for i in count(1) if not (n := path.with_name(f"{path.name}.damaged-{i}")).exists())
        path.rename(kept)
        with suppress(OSError):
            log_of(path).rename(log_of(kept))
        return kept
    return path


def restore(path: Path, found: Found) -> str | None:
    """Put the better copy in the save's place, if there is room, and say what that means for the game."""
    contents = found.contents
    if isinstance(found.fault, DamagedSaveError):
        cause = _("The save was damaged and is kept as {name}.", name=put_aside(path).name)
    elif found.fault:
        cause = _("The save {name} was missing.", name=path.name)
    else:
        cause = _("The save {name} had been replaced by an older one.", name=path.name)
    with suppress(OSError):  # the game opens all the same, and is written once there is room
        if not (found.fault and path.is_file()):  # a damaged one that could not be put aside
            write_whole(path, contents.texts)
    if found.source != spare_of(path):
        return (
            " ".join((cause, _("Nothing was lost."))) if isinstance(found.fault, DamagedSaveError) else None
        )
    copy = _("Its copy, up to move {moves}, takes its place.", moves=contents.position)
    loss = (
        _("Nothing was lost.")
        if contents.marker.closed
        else _("The last few moves may be missing: check the screen against the table.")
    )
    return f"{cause} {copy} {loss}"
