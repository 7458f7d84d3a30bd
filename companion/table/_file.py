"""A save's tables as texts under one seal, before any is decoded. `docs/formats.md` describes them."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from companion._causes import cause_of
from companion._errors import CompanionError
from companion._files import replace_file, write_atomically
from companion._i18n import _
from companion.table._sqlite_pages import helpers_of, read_image

APPLICATION_ID = 0x44504550  # "DPEP"
VERSION = 3

_FIRST_TABLES = (
    "CREATE TABLE game (edition TEXT NOT NULL)",
    "CREATE TABLE moves (id INTEGER PRIMARY KEY, parent INTEGER NOT NULL, move TEXT NOT NULL)",
    "CREATE TABLE marker (id INTEGER PRIMARY KEY CHECK (id = 1), marker TEXT NOT NULL)",
)
_SEALED_TABLES = (
    *_FIRST_TABLES,
    "CREATE TABLE workshop (id INTEGER PRIMARY KEY CHECK (id = 1), workshop TEXT NOT NULL)",
    "CREATE TABLE seal (id INTEGER PRIMARY KEY CHECK (id = 1), seal TEXT NOT NULL)",
)
_TABLES = {
    1: _FIRST_TABLES,
    2: _SEALED_TABLES,
    3: (*_SEALED_TABLES, "CREATE TABLE drafts (id INTEGER PRIMARY KEY CHECK (id = 1), drafts TEXT NOT NULL)"),
}

TextRow = tuple[int, int, str]


class Texts(NamedTuple):
    """What a save holds, as JSON. A row is a move's id, its parent's, and the move."""

    edition: str
    rows: Sequence[TextRow]
    marker: str
    workshop: str
    drafts: str = "{}"

    def for_travel(self) -> "Texts":
        """Without the drafts, which nobody has yet agreed to show."""
        return self._replace(drafts="{}")


class DamagedSaveError(CompanionError):
    """The file is not a whole save, as opposed to one that is missing, too large or too new."""


def damaged(path: Path) -> DamagedSaveError:
    return DamagedSaveError(
        _("{path} is damaged or is not a save; try its copy in the «backups» folder.", path=path)
    )


class Seal:
    """The SHA-256 of one game's texts. Rows are only ever added, so each is hashed once."""

    def __init__(self, edition: str, version: int = VERSION) -> None:
        self._hash = hashlib.sha256(f"{version}\n{edition}\n".encode())
        self._version = version
        self._rows = 0

    def of(self, texts: Texts) -> str:
        for number, parent, move in texts.rows[self._rows :]:
            self._hash.update(f"{number} {parent} {move}\n".encode())
        self._rows = len(texts.rows)
        whole = self._hash.copy()
        whole.update(f"{texts.marker}\n{texts.workshop}\n".encode())
        if self._version > 2:
            whole.update(f"{texts.drafts}\n".encode())
        return whole.hexdigest()


def store(database: sqlite3.Connection, texts: Texts, seal: Seal, held: Texts | None = None) -> None:
    """In one transaction, bring a database that has `held` up to `texts`."""
    with database:
        database.executemany(
            "INSERT INTO moves VALUES (?, ?, ?)", texts.rows[len(held.rows) if held else 0 :]
        )
        database.execute("INSERT OR REPLACE INTO marker VALUES (1, ?)", (texts.marker,))
        if not held or held.workshop != texts.workshop:
            database.execute("INSERT OR REPLACE INTO workshop VALUES (1, ?)", (texts.workshop,))
        if not held or held.drafts != texts.drafts:
            database.execute("INSERT OR REPLACE INTO drafts VALUES (1, ?)", (texts.drafts,))
        database.execute("INSERT OR REPLACE INTO seal VALUES (1, ?)", (seal.of(texts),))


def file_of(texts: Texts) -> bytes:
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {VERSION}")
        database.executescript(";".join(_TABLES[VERSION]))
        database.execute("INSERT INTO game VALUES (?)", (texts.edition,))
        store(database, texts, Seal(texts.edition))
        return database.serialize()


def write_whole(path: Path, texts: Texts) -> None:
    """The file appears complete or not at all. Raises `OSError`."""
    data = file_of(texts)
    path.parent.mkdir(parents=True, exist_ok=True)
    if not (stale := [helper for helper in helpers_of(path) if helper.exists()]):
        write_atomically(path, data)
        return
    # The old file's log would spoil the new one, but may hold its last move: it goes once there is a new one.
    ready = path.with_name(f".{path.name}.new")
    write_atomically(ready, data)
    try:
        for helper in stale:
            helper.unlink(missing_ok=True)
        replace_file(ready, path)
    finally:
        ready.unlink(missing_ok=True)


def _only(database: sqlite3.Connection, query: str) -> str:
    ((value,),) = database.execute(query)
    if not isinstance(value, str):
        raise TypeError("not a text")
    return value


def _texts(database: sqlite3.Connection, version: int) -> Texts:
    # Tables other than ours could be views, which would run the file's own SQL.
    if tuple(sql for (sql,) in database.execute("SELECT sql FROM sqlite_master")) != _TABLES[version]:
        raise ValueError("not our tables")
    if _only(database, "PRAGMA quick_check(1)") != "ok":
        raise ValueError("damaged pages")
    texts = Texts(
        _only(database, "SELECT edition FROM game"),
        database.execute("SELECT id, parent, move FROM moves ORDER BY id").fetchall(),
        _only(database, "SELECT marker FROM marker"),
        _only(database, "SELECT workshop FROM workshop") if version > 1 else "{}",
        _only(database, "SELECT drafts FROM drafts") if version > 2 else "{}",
    )
    if not all(type(parent) is int and type(move) is str for _id, parent, move in texts.rows):
        raise TypeError("not a move")
    if version > 1 and _only(database, "SELECT seal FROM seal") != Seal(texts.edition, version).of(texts):
        raise ValueError("the seal is broken")
    return texts


def _is_newer(database: sqlite3.Connection, version: int) -> bool:
    """Not if a known version's seal holds under a far number that is one bit away: that is damage."""
    for sealed in range(2, VERSION + 1):
        if version > VERSION + 1 and (version ^ sealed).bit_count() == 1:
            with suppress(sqlite3.Error, ValueError, TypeError):
                _texts(database, sealed)
                return False
    return version > VERSION


def read_texts(path: Path, with_log: bool = True) -> tuple[int, Texts]:
    """A save's version and its checked texts. Writes nothing anywhere. Raises `CompanionError`."""
    try:
        if path.is_dir():
            raise CompanionError(_("{path} is a folder; name a save inside it.", path=path))
        if not path.is_file():
            raise CompanionError(_("There is no file {path}; check its name.", path=path))
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(read_image(path, with_log))
            if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise ValueError("not one of our files")
            version = database.execute("PRAGMA user_version").fetchone()[0]
            if _is_newer(database, version):
                raise CompanionError(
                    _("{path} was saved by a newer companion; update this one to open it.", path=path)
                )
            return version, _texts(database, version)
    except OSError as error:
        raise CompanionError(
            _("{path} cannot be read ({why}); check its permissions.", path=path, why=cause_of(error))
        ) from error
    except (sqlite3.Error, ValueError, LookupError, TypeError, MemoryError) as error:
        raise damaged(path) from error  # SQLite calls an absurd length a lack of memory
