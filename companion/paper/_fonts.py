"""Fonts, and breaking text into lines that fit."""

import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from companion._alphabet import alphabet
from companion._files import FONTS

TEXT = "Lato-Regular"
BOLD = "Lato-Bold"
BLACK = "Lato-Black"
TITLE = "FredokaOne-Regular"

LEADING = 1.22
SMALLEST = 4.0
_STEP = 0.25


class Block(NamedTuple):
    """Text broken into lines, at the size that fits."""

    lines: list[str]
    font: str
    size: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING


@cache
def register(font: str) -> None:
    pdfmetrics.registerFont(TTFont(font, str(FONTS / f"{font}.ttf")))


@lru_cache(maxsize=8192)
def _unit_width(text: str, font: str) -> float:
    register(font)
    return pdfmetrics.stringWidth(text, font, 1)


def width_of(text: str, font: str, size: float) -> float:
    return _unit_width(text, font) * size


def printable(text: str, lacking: set[str]) -> str:
    """`text` in characters that Lato has; those with no likeness become «?» and are added to `lacking`."""
    known, kept = alphabet(TEXT), []
    for character in unicodedata.normalize("NFC", text):
        if character.isspace():
            kept.append(character if character in "\n\xa0" else " ")
        elif unicodedata.category(character) in ("Cc", "Cf", "Mn", "Me"):
            continue
        elif character in known:
            kept.append(character)
        elif likeness := [part for part in unicodedata.normalize("NFKD", character) if part in known]:
            kept += likeness
        else:
            lacking.add(character)
            kept.append("?")
    return "".join(kept)


def _pieces(word: str, font: str, size: float, width: float) -> list[str]:
    """A word, cut up only if it is wider than a line."""
    if width_of(word, font, size) <= width:
        return [word]
    pieces = [""]
    for character in word:
        if pieces[-1] and width_of(pieces[-1] + character, font, size) > width:
            pieces.append("")
        pieces[-1] += character
    return pieces


def wrap(text: str, font: str, size: float, width: float) -> Block:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in filter(None, paragraph.split(" ")):
            if line and width_of(f"{line} {word}", font, size) <= width:
                line += f" {word}"
            else:
                *full, line = filter(None, [line, *_pieces(word, font, size, width)])
                lines += full
        if line:
            lines.append(line)
    return Block(lines, font, size)


def sizes(largest: float) -> list[float]:
    """Type sizes to try, from `largest` down."""
    return [largest - n * _STEP for n in range(max(0, int((largest - SMALLEST) / _STEP)) + 1)]


def fit(text: str, font: str, size: float, width: float, height: float) -> Block:
    """`text` at the largest size up to `size` that fits, words whole if a little shrinking allows.

    What does not fit even at the smallest size ends in an ellipsis.
    """
    if not alphabet(font).issuperset(text.replace("\n", "")):
        font = BLACK
    widest = max((width_of(word, font, 1) for word in text.split()), default=0)
    if 0.6 * size * widest < width < size * widest:
        size = width / widest - 0.01
    for smaller in sizes(size):
        block = wrap(text, font, smaller, width)
        if block.height <= height:
            return block
    if "\n" in text:
        return fit(text.replace("\n", " "), font, size, width, height)
    lines = block.lines[: max(1, int(height / (block.size * LEADING)))]
    if len(lines) < len(block.lines):
        lines[-1] = lines[-1][:-3] + "…"
    return block._replace(lines=lines)
