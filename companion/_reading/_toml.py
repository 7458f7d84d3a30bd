"""Typed values out of a TOML file that was edited by hand, with the line of each mistake."""

import re
import tomllib
from collections.abc import Collection, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from typing import Any, TypeVar

from companion._i18n import N_
from companion._reading._flaw import Flaw, quoted
from companion._reading._text import decode, fold, tidy

# The way to a value, such as ("tiles", 3, "price").
KeyPath = tuple[str | int, ...]

_T = TypeVar("_T")
_HEADING = re.compile(r"\s*(\[\[?)([^\[\]=#]+)\]\]?\s*(?:#.*)?$")
_KEY = re.compile(r"([^=#\[{]+)=")
_PROSE = re.compile(r"""("(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|#.*)""")
# tomllib takes minutes over a key of thousands of parts, and Python cannot print a huge number.
_MONSTER = re.compile(r"[0-9A-Fa-f_]{100}|^(?:[^.]*+\.){100}")
_LARGEST = 10**9
_DEEPEST = 4


class NewerFormat(Flaw):
    """The file comes from a later companion."""


class TomlFile:
    def __init__(self, text: str, values: dict[str, Any]) -> None:
        self.text, self.values = text, values

    @cached_property
    def _lines(self) -> dict[tuple[str, ...], int]:
        return _key_lines(self.text)

    def line_of(self, path: KeyPath) -> int | None:
        """The line of this value, or else of the nearest thing around it."""
        wanted, lines = _folded(path), self._lines
        return next((lines[wanted[:n]] for n in range(len(wanted), 0, -1) if wanted[:n] in lines), None)


def _not_toml(row: int) -> Flaw:
    sentence = N_(
        'This is not valid TOML; write name = value, with text in straight "quotes", '
        "a point in decimals, and every bracket closed."
    )
    return Flaw(sentence, row)


def parse_toml(data: bytes, *, never: Collection[str] = ()) -> TomlFile:
    """`never` is as for `decode`. Raises `Flaw`."""
    lines = []
    for row, line in enumerate(decode(data, never=never).split("\n"), 1):
        parts = _PROSE.split(line)
        # A line pasted from a web page may have no-break spaces, which nobody can see.
        parts[::2] = (part.replace("\xa0", " ") for part in parts[::2])
        if _MONSTER.search(" ".join(parts[::2])):
            raise Flaw(N_("A name or a number here is far too long; shorten it."), row)
        lines.append("".join(parts))
    text = "\n".join(lines)
    try:
        return TomlFile(text, tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        place = re.search(r"\(at line (\d+)", str(error))
        row = int(place[1]) if place else text.rstrip().count("\n") + 1
        if re.match("Cannot (overwrite|declare|redefine)|Duplicate", str(error)):
            raise Flaw(N_("A name here is given twice; keep one of the two."), row) from error
        raise _not_toml(row) from error


def check_format(values: Mapping[str, Any], known: int, *, optional: bool = False) -> None:
    """Nothing else can be trusted in a file of another format, so this flaw is raised and stands alone."""
    given = (value for key, value in values.items() if fold(key) == "format")
    version = Field(next(given, known if optional else None), ("format",), []).integer()
    if version > known:
        sentence = N_("It is in format {n}, from a newer companion; update the companion.")
        raise NewerFormat(sentence, n=version)
    if version != known:
        raise Flaw(N_("It does not say its format; start the file with the line format = {n}."), n=known)


def _folded(path: KeyPath) -> tuple[str, ...]:
    return tuple(fold(str(part)) for part in path)


def _key_lines(text: str) -> dict[tuple[str, ...], int]:
    """The line on which each table and key starts, which `tomllib` does not keep."""
    lines: dict[tuple[str, ...], int] = {}
    table: tuple[str, ...] = ()
    latest: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if heading := _HEADING.match(line):
            top, *rest = _folded(tuple(heading[2].split(".")))
            if heading[1] == "[[":
                latest[top] = latest.get(top, -1) + 1
            here = table = (top, str(latest[top]), *rest) if top in latest else (top, *rest)
        elif key := _KEY.match(line):
            here = table + _folded(tuple(key[1].split(".")))
        else:
            continue
        for depth in range(1, min(len(here), _DEEPEST) + 1):
            lines.setdefault(here[:depth], number)
    return lines


class Field:
    """A value and the way to it. Reading it as the wrong type notes a flaw and gives a stand-in."""

    def __init__(self, value: object, path: KeyPath, flaws: list[tuple[KeyPath, Flaw]]) -> None:
        self.value, self.path, self._flaws = value, path, flaws

    def note(self, flaw: Flaw) -> None:
        self._flaws.append((self.path, flaw))

    def _child(self, key: str | int, value: object) -> "Field":
        return Field(value, (*self.path, key), self._flaws)

    def _wrong(self, sentence: str, **values: object) -> None:
        key = next((part for part in reversed(self.path) if isinstance(part, str)), "")
        if self.value is None:
            sentence = N_("{key} is missing; add it as in an exported edition.")
        self.note(Flaw(sentence, key=quoted(key), value=quoted(self.value), **values))

    def text(self, default: str | None = None) -> str:
        if self.value is None and default is not None:
            return default
        if isinstance(self.value, str):
            return tidy(self.value)
        self._wrong(N_("{key} is {value}, which is not text; put it in quotes."))
        return ""

    def _as_number(self) -> float | None:
        if isinstance(self.value, int | float | str) and not isinstance(self.value, bool):
            with suppress(ValueError, OverflowError):
                if abs(number := float(self.value)) < _LARGEST:
                    return number
        return None

    def number(self, default: float) -> float:
        if (number := self._as_number()) is not None:
            return number
        if self.value is not None:
            self._wrong(N_("{key} is {value}, which is not a usable number; write one like 1.5."))
        return float(default)

    def integer(self, default: int | None = None) -> int:
        if (number := self._as_number()) is not None and number.is_integer():
            return int(number)
        if self.value is not None or default is None:
            self._wrong(N_("{key} is {value}, which is not a usable whole number; write one like 3."))
        return default or 0

    def choice(self, words: Mapping[str, _T]) -> _T:
        """`words` has folded keys."""
        if isinstance(self.value, str) and fold(self.value) in words:
            return words[fold(self.value)]
        choices = ", ".join(map(str, dict.fromkeys(words.values())))
        self._wrong(N_("{key} is {value}, which is not known; use one of: {choices}."), choices=choices)
        return next(iter(words.values()))

    def items(self, *, required: bool = False) -> list["Field"]:
        if isinstance(self.value, list):
            return [self._child(number, item) for number, item in enumerate(self.value)]
        if self.value is not None or required:
            self._wrong(N_("{key} is not a list; write it with square brackets, as in an exported edition."))
        return []

    def entries(self, *, required: bool = False) -> dict[str, "Field"]:
        """A table with keys of any name."""
        if isinstance(self.value, dict):
            return {key: self._child(key, item) for key, item in self.value.items()}
        if self.value is not None or required:
            self._wrong(N_("{key} is not a table of names and values; write it as in an exported edition."))
        return {}

    def table(
        self, *keys: str, required: bool = False, synonyms: Mapping[str, str] | None = None
    ) -> dict[str, "Field"]:
        """A field for each of `keys`, holding None where the file has none. Any other key is a flaw."""
        known = {fold(key): key for key in keys} | dict(synonyms or {})
        # What is missing from a table that is itself wrong goes unsaid.
        flaws = self._flaws if isinstance(self.value, dict) else []
        fields = {key: Field(None, (*self.path, key), flaws) for key in keys}
        for name, field in self.entries(required=required).items():
            key = name if name in fields else known.get(fold(name))
            if key is None and (alike := get_close_matches(name[:40].lower(), keys, n=1)):
                sentence = N_("The name {key} means nothing here; perhaps it should be {other}.")
                field.note(Flaw(sentence, key=quoted(name), other=quoted(alike[0])))
            elif key is None:
                sentence = N_("The name {key} means nothing here; use one of: {choices}.")
                field.note(Flaw(sentence, key=quoted(name), choices=", ".join(keys)))
            elif fields[key].value is not None:
                field.note(Flaw(N_("A name here is given twice; keep one of the two.")))
            else:
                fields[key] = field
        return fields
