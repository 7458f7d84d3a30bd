"""An SQLite file's pages, in memory. SQLite itself writes beside a file even to read it."""

import os
import struct
from pathlib import Path

from companion._errors import CompanionError
from companion._i18n import _

MAX_SAVE_BYTES = 64 * 1024 * 1024

# The write-ahead log's layout: https://www.sqlite.org/fileformat2.html#walformat
_LOG_HEADER = struct.Struct(">8I")
_FRAME_HEADER = struct.Struct(">6I")
_BYTE_ORDER = {0x377F0682: "<", 0x377F0683: ">"}

Stamp = tuple[int, int, int, int]


def log_of(path: Path) -> Path:
    """SQLite's write-ahead log, which lies beside a save while it is open and after a crash."""
    return path.with_name(path.name + "-wal")


def helpers_of(path: Path) -> list[Path]:
    """All that SQLite may leave beside a file."""
    return [path.with_name(path.name + ending) for ending in ("-wal", "-shm", "-journal")]


def stamp(path: Path | str) -> Stamp | None:
    """Changes when the file is written to, replaced or deleted."""
    try:
        stat = os.stat(path)  # noqa: PTH116 (a `Path` is slow to make)
    except OSError:
        return None
    return stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns


def _bytes(path: Path) -> bytes:
    if path.stat().st_size > MAX_SAVE_BYTES:
        raise CompanionError(
            _(
                "{path} is over {limit} MB, too large to be a save; choose another file.",
                path=path,
                limit=MAX_SAVE_BYTES >> 20,
            )
        )
    return path.read_bytes()


def _summed(sums: tuple[int, int], data: bytes, order: str) -> tuple[int, int]:
    first, second = sums
    for one, other in struct.iter_unpack(f"{order}2I", data):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + other + first) & 0xFFFFFFFF
    return first, second


def _fold(image: bytearray, log: bytes) -> None:
    """Lay the log's committed pages over the image. A torn or stale frame ends the log."""
    if len(log) < _LOG_HEADER.size:
        return
    magic, _version, size, _sequence, *salts, first, second = _LOG_HEADER.unpack_from(log)
    order = _BYTE_ORDER.get(magic)
    if not order or (sums := _summed((0, 0), log[:24], order)) != (first, second):
        return
    pages: dict[int, bytes] = {}
    length = _FRAME_HEADER.size + size
    for start in range(_LOG_HEADER.size, len(log) - length + 1, length):
        number, total, *frame_salts, first, second = _FRAME_HEADER.unpack_from(log, start)
        pages[number] = log[start + _FRAME_HEADER.size : start + length]
        sums = _summed(sums, log[start : start + 8] + pages[number], order)
        if frame_salts != salts or sums != (first, second) or total * size > MAX_SAVE_BYTES:
            return
        if total:
            image[total * size :] = bytes(max(0, total * size - len(image)))
            for number in pages.keys() & range(1, total + 1):
                image[(number - 1) * size : number * size] = pages[number]
            pages.clear()


def read_image(path: Path, with_log: bool = True) -> bytearray:
    """The database as of its last commit, even while a game is writing to it. Raises `OSError`."""
    for _attempt in range(20):
        before = stamp(path), stamp(log_of(path))
        image = bytearray(_bytes(path))
        try:
            log = _bytes(log_of(path))
        except FileNotFoundError:
            log = b""
        if (stamp(path), stamp(log_of(path))) == before:
            break
    if image and with_log:
        _fold(image, log)
    image[18:20] = b"\1\1"  # in memory there is no log, and SQLite refuses a header that names one
    return image
