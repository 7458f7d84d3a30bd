"""The buzzer box's lines, as `hardware/box/PROTOCOL.md` defines them."""

import binascii
import re
from collections.abc import Sequence
from dataclasses import dataclass

from companion.buttons._signals import SEATS, LampMode

VERSION = 1
BAUD = 115_200
LONGEST_LINE = 64
HELLO_REQUEST = b"\n?\n"  # The first newline ends any noise that the box has heard.

_LINE = re.compile(rb"(?:DPEP ([0-9]{1,3})|([HP]) ([0-9A-F]{8}) ([0-9A-F]))\*([0-9A-F]{4})\r?\Z")
_LAMP_DIGITS = {"off": b"0", "on": b"1", "blink": b"2"}


@dataclass(frozen=True)
class Hello:
    version: int


@dataclass(frozen=True)
class Heartbeat:
    """The buttons that are down at `micros`."""

    micros: int
    places: frozenset[int]


@dataclass(frozen=True)
class Press:
    """Buttons whose first edge came at `micros`."""

    micros: int
    places: frozenset[int]


Message = Hello | Heartbeat | Press


def lamps_line(modes: Sequence[LampMode]) -> bytes:
    return b"L" + b"".join(_LAMP_DIGITS[mode] for mode in modes) + b"\n"


class LineReader:
    """Bytes in, in pieces of any size; sound messages out. It never keeps more than one line."""

    def __init__(self) -> None:
        self.unfinished = b""

    def feed(self, data: bytes) -> list[Message]:
        *lines, self.unfinished = (line[-LONGEST_LINE:] for line in (self.unfinished + data).split(b"\n"))
        return [message for line in lines if (message := _parse(line))]


def _parse(line: bytes) -> Message | None:
    match = _LINE.search(line)
    if not match or binascii.crc_hqx(match[0].partition(b"*")[0], 0xFFFF) != int(match[5], 16):
        return None
    if match[1]:
        return Hello(int(match[1]))
    mask = int(match[4], 16)
    places = frozenset(place for place in SEATS if mask >> place & 1)
    return (Heartbeat if match[2] == b"H" else Press)(int(match[3], 16), places)
