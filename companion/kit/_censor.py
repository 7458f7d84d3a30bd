"""Taking people's names out of text that is to leave the computer."""

import json
import re
import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

_MARK = "[name]"
_STRING = rb'"(?:[^"\\\x00-\x1f]|\\.){1,400}"'
_PEOPLE = re.compile(rb'"name":(%b),"role"|"(?:facilitator|client|title|table)":(%b)' % (_STRING, _STRING))
_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+")
# How Python and we quote a value. A word such as «market» or 'cv2' is one of the program's own.
_QUOTED = re.compile(r"""(?<!\w)[bu]?('(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|«[^»\n]*»)""")
_OURS = re.compile(r"^(No module named|cannot import name|The screen|.* has no attribute) $")
_CODE = re.compile(r'  File "|    ')


def _folded(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(c))


def _texts(save: Path) -> Iterator[bytes]:
    """A damaged save is just when help is asked for, so its bytes are searched as well as its rows."""
    with suppress(OSError):
        yield save.read_bytes()
    for query in ("SELECT CAST(move AS BLOB) FROM moves", "SELECT CAST(workshop AS BLOB) FROM workshop"):
        with (
            suppress(sqlite3.Error),
            closing(sqlite3.connect(f"{save.as_uri()}?immutable=1", uri=True)) as rows,
        ):
            yield from (text for (text,) in rows.execute(query) if text)


class Censor:
    """Knows the people in every save under `data_dir`, and whose computer this is."""

    def __init__(self, data_dir: Path) -> None:
        self._words: set[str] = set()
        for save in (path for path in (data_dir.absolute() / "saves").rglob("*") if path.is_file()):
            for match in (match for text in _texts(save) for match in _PEOPLE.finditer(text)):
                with suppress(ValueError):
                    self._words.update(map(_folded, _WORD.findall(json.loads(match[1] or match[2]))))

    def text(self, text: str) -> str:
        home = str(Path.home())
        for spelling in (home, home.replace("\\", "\\\\")) if len(home) > 1 else ():
            text = text.replace(spelling, "~")
        return _WORD.sub(lambda word: _MARK if _folded(word[0]) in self._words else word[0], text)

    def log(self, log: str) -> str:
        """A game that was deleted or never begun is in no save, so whatever a message quotes goes too."""
        lines = (line if _CODE.match(line) else _QUOTED.sub(_unquoted, line) for line in log.splitlines())
        return self.text("".join(f"{line}\n" for line in lines))


def _unquoted(match: re.Match[str]) -> str:
    said = match.string[: match.start()].rpartition(": ")[2]
    return match[0] if _OURS.match(said) else "[text]"
