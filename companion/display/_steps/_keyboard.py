"""Typing a line of text, on a real keyboard or on one that is drawn."""

import unicodedata
from collections.abc import Callable
from functools import partial

from companion._box import Box
from companion._i18n import _
from companion.display import _theme as theme
from companion.display._controls import Choice
from companion.display._tv import Tv
from companion.display._ui import GAP, Ui
from companion.ui import Line

_LONG = 80
_LEAP = 30  # characters that the caret jumps for an arrow up or down
_KEYBOARD = ("1234567890-.", "qwertyuiopáé", "asdfghjklñíó", "zxcvbnm,¿?üú")


class Keyboard:
    """A line of text with its caret, over a keyboard for touch."""

    def __init__(self, tv: Tv, line: Line, read: Callable[[], str], write: Callable[[str], object]) -> None:
        self._tv, self._limit, self._read, self._write = tv, line.limit, read, write
        self._replaces = line.replaced  # until the text is erased into, moved through or typed over
        self.capital = line.replaced or not line.value
        self.behind = 0  # how many characters follow the caret

    def _halves(self) -> tuple[str, str]:
        text = self._read()
        caret = max(0, len(text) - self.behind)
        return text[:caret], text[caret:]

    def type(self, typed: str) -> None:
        before, after = ("", "") if self._replaces and not self.behind else self._halves()
        before = unicodedata.normalize("NFC", before + "".join(filter(str.isprintable, typed))).lstrip()
        if len(before + after) > self._limit:
            self._tv.mention(_("At most {n} letters fit here.", n=self._limit))
        self.capital = self._replaces = False
        self._write(before[: self._limit - len(after)] + after)

    def erase(self) -> None:
        before, after = self._halves()
        self._replaces = False
        self._write(before[:-1] + after)

    def on_key(self, key: str) -> bool:
        by = {"left": 1, "right": -1, "up": _LEAP, "down": -_LEAP}.get(key, 0)
        self.behind = max(0, min(len(self._read()), self.behind + by))
        return bool(by)

    def _shift(self) -> None:
        self.capital = not self.capital

    def draw(self, ui: Ui, body: Box) -> None:
        field, body = body.top(330 if self._limit > _LONG else 150, 24)
        ui.framed(field, theme.WHITE, theme.ROSA, 5)
        ui.text("|".join(self._halves()), field.inset(30, 8), 80)
        *rows, last = body.rows(len(_KEYBOARD) + 1, GAP)
        for row, letters in zip(rows, _KEYBOARD, strict=True):
            cells = row.columns(len(letters), GAP)
            for cell, letter in zip(cells, letters.upper() if self.capital else letters, strict=True):
                ui.key(cell, Choice(letter, partial(self.type, letter), tag=letter), theme.LARGE)
        shift, space, rubber = last.columns(3, GAP)
        ui.button(shift, Choice(_("Capitals"), self._shift, selected=self.capital))
        ui.button(space, Choice(_("Space"), partial(self.type, " ")))
        ui.button(rubber, Choice(_("Erase"), self.erase, "backspace"))
