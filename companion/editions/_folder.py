"""An edition as a folder: checking, loading, writing and finding them."""

import hashlib
import os
import re
import unicodedata
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion._causes import cause_of
from companion._errors import CompanionError
from companion._files import write_atomically
from companion._i18n import DEFAULT_LANGUAGE, N_, _, ngettext
from companion._reading import (
    Flaw,
    KeyPath,
    fold,
    mend,
    parse_toml,
    quoted,
    read_bytes,
)
from companion.editions._decks import Deck, deck_csv, read_deck
from companion.editions._problems import Problem, placed
from companion.editions._question_files import read_questions
from companion.editions._toml_in import read_values
from companion.editions._validation import edition_problems, unpriced, value_flaws
from companion.editions.limits import MAX_DECK_BYTES, MAX_TOML_BYTES
from companion.engine import CARD_KINDS, CardKind, Edition

TOML = "edition.toml"
_USUAL = (".csv", ".tsv", ".txt", ".xlsx")
# Beside one of the usual kind, such a file is taken for the original that it was exported from.
_ORIGINALS = (".xls", ".ods")
_SHEETS = (*_USUAL, *_ORIGINALS, ".xlsm", ".numbers")


class EditionCheck(Struct, frozen=True):
    """`cards` counts the sound cards of each deck. With any problem there is no edition and no hash.

    `notices` are what deserves a look, but does not keep the edition from being played.
    """

    folder: Path
    problems: tuple[Problem, ...]
    cards: dict[CardKind, int]
    edition: Edition | None = None
    content_hash: str | None = None
    notices: tuple[Problem, ...] = ()

    @property
    def ok(self) -> bool:
        return not self.problems

    @property
    def summary(self) -> str:
        """One sentence: what the edition holds, or its first problem."""
        if self.edition:
            return _(
                "«{name}» can be played (Desafío: {desafio}, Reto familiar: {reto}, Coperacha: {coperacha}).",
                name=self.edition.name,
                **{str(kind): size for kind, size in self.cards.items()},
            )
        return ngettext(
            "The edition in {folder} has {n} problem, in {first}",
            "The edition in {folder} has {n} problems (see «companion edition check»), the first in {first}",
            len(self.problems),
            folder=self.folder,
            first=self.problems[0],
        )


def is_toml(path: Path) -> bool:
    return path.name.lower() == TOML


def deck_files(kind: CardKind, files: list[Path]) -> list[Path]:
    """«Desafíos.XLSX» counts, and so does the «desafio.csv.csv» that hidden extensions bring about."""
    named = [path for path in files if fold(path.name.split(".")[0]) in (kind, f"{kind}s")]
    usual = [path for path in named if path.suffix.lower() in _USUAL]
    return usual or [path for path in named if path.suffix.lower() in _ORIGINALS]


def _touches(first: KeyPath, second: KeyPath) -> bool:
    """Whether one value holds the other."""
    return all(fold(str(a)) == fold(str(b)) for a, b in zip(first, second, strict=False))


def _mended(value: Any) -> Any:
    if isinstance(value, list):
        return [_mended(item) for item in value]
    if isinstance(value, dict):
        return {key: _mended(item) for key, item in value.items()}
    return mend(value) if isinstance(value, str) else value


def read_toml(path: Path) -> tuple[Edition | None, list[Problem]]:
    try:
        file = parse_toml(read_bytes(path, MAX_TOML_BYTES))
        edition, unread = read_values(_mended(file.values))
    except Flaw as flaw:
        return None, [placed(flaw, path.name)]
    # A value gets its first flaw only: any more would be about the stand-in that took its place.
    flaws: dict[KeyPath, Flaw] = {}
    for place, found in unread:
        flaws.setdefault(place, found)
    judged = [
        (place, flaw) for place, flaw in value_flaws(edition) if not any(_touches(place, p) for p in flaws)
    ]
    problems = [placed(flaw, path.name, file.line_of(place)) for place, flaw in (*flaws.items(), *judged)]
    return edition, sorted(problems, key=lambda problem: problem.row or 0)


def folder_deck(kind: CardKind, files: list[Path], language: str) -> Deck:
    paths = deck_files(kind, files)
    if not paths:
        # A deck may be left out, but not by accident.
        sentence = N_(
            "This file is not read as a deck; save it as {kind}.csv or {kind}.xlsx, or move it away."
        )
        strays = (path for path in files if path.suffix.lower() in _SHEETS and kind in fold(path.stem))
        return Deck((), [placed(Flaw(sentence, kind=kind), path.name) for path in strays], [])
    decks, problems = [], []
    for path in paths:
        try:
            deck = read_deck(kind, path.name, read_bytes(path, MAX_DECK_BYTES), language)
        except Flaw as flaw:
            deck = Deck((), [placed(flaw, path.name)], [])
        decks.append(deck)
        problems += deck.problems
        if deck.cards != decks[0].cards:
            sentence = N_("{other} holds this deck too, with other cards; move one of the two files away.")
            problems.append(placed(Flaw(sentence, other=quoted(paths[0].name)), path.name))
    return decks[0]._replace(problems=problems)


def _looks_like_a_deck(path: Path) -> bool:
    if path.suffix.lower() != ".txt":
        return path.suffix.lower() in (*_SHEETS, ".gift", ".aiken")
    with suppress(Flaw):
        return bool(read_questions(read_bytes(path, MAX_DECK_BYTES)).cards)
    return False


def _unused(files: list[Path], problems: list[Problem]) -> list[Problem]:
    known = {path.name for kind in CARD_KINDS for path in deck_files(kind, files)}
    known.update(problem.file for problem in problems)
    flaw = Flaw(N_("This file looks like a deck, but is not used; import it, or move it away."))
    return [placed(flaw, path.name) for path in files if path.name not in known and _looks_like_a_deck(path)]


def files_in(folder: Path) -> list[Path]:
    """Without the lock files of Excel and LibreOffice, and what macOS adds. Raises `OSError`."""
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~")))


def check_edition(folder: Path) -> EditionCheck:
    """Read the edition in `folder`, which is left untouched, and list all that is wrong with it."""
    try:
        files = files_in(folder)
    except OSError:
        flaw = Flaw(N_("This is not a folder that can be opened; give the one that holds edition.toml."))
        return EditionCheck(folder, (placed(flaw, folder.name or str(folder)),), dict.fromkeys(CARD_KINDS, 0))
    if toml := next(filter(is_toml, files), None):
        edition, problems = read_toml(toml)
    else:
        flaw = Flaw(N_("The file is missing; «companion edition export» writes one to start from."))
        edition, problems = None, [placed(flaw, TOML)]
    decks: dict[str, Any] = {}
    notices: list[Problem] = []
    for kind in CARD_KINDS:
        deck = folder_deck(kind, files, edition.language if edition else DEFAULT_LANGUAGE)
        decks[kind] = deck.cards
        problems += deck.problems
        notices += deck.notices
    notices += _unused(files, problems)
    counts = {kind: len(decks[kind]) for kind in CARD_KINDS}
    if problems or edition is None:
        return EditionCheck(folder, tuple(problems), counts, notices=tuple(notices))
    notices += (placed(flaw, TOML) for flaw in unpriced(edition))
    edition = replace(edition, **decks)
    content_hash = hashlib.sha256(msgspec.json.encode(edition)).hexdigest()
    return EditionCheck(folder, (), counts, edition, content_hash, tuple(notices))


def load_edition(folder: Path) -> Edition:
    """The edition in `folder`. Raises `CompanionError` if it fails its check."""
    check = check_edition(folder)
    if check.edition is None:
        raise CompanionError(check.summary)
    return check.edition


def write_edition(edition: Edition, folder: Path) -> None:
    """Write the edition, without its translations, into a folder that holds none. Raises `CompanionError`.

    Comments and headings are in the language that the companion is speaking. If it fails, no file is left.
    """
    from companion.editions._toml_out import edition_toml

    if problems := edition_problems(edition):
        raise CompanionError(problems[0])
    # edition.toml goes last, so that a folder cut short by a power cut is not taken for an edition.
    contents = {f"{kind}.csv": deck_csv(kind, edition.deck(kind)) for kind in CARD_KINDS}
    contents[TOML] = edition_toml(edition).encode("utf-8")
    written = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        files = files_in(folder)
        if taken := [
            *filter(is_toml, files),
            *(path for kind in CARD_KINDS for path in deck_files(kind, files)),
        ]:
            raise CompanionError(
                _("{path} already exists and is kept as it is; choose a new folder.", path=taken[0])
            )
        for name, data in contents.items():
            written.append(folder / name)
            write_atomically(folder / name, data)
    except OSError as error:
        for path in written:
            with suppress(OSError):
                path.unlink()
        raise unwritable(folder, error) from error


def unwritable(folder: Path, error: OSError) -> CompanionError:
    return CompanionError(
        _(
            "Nothing can be written in {folder} ({why}); choose another folder or free some space.",
            folder=folder,
            why=cause_of(error),
        )
    )


def free_folder(parent: Path, name: str) -> Path:
    """For a new edition of that name. The number also keeps clear of the names that Windows reserves."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode("ascii")
    stem = "-".join(re.findall("[a-z0-9]+", letters.lower()))[:40] or "edition"
    return next(path for n in count(1) if not os.path.lexists(path := parent / f"{stem}-{n}"))


def list_editions(parent_folder: Path) -> list[Path]:
    """The folders just inside this one that hold an edition.toml, by name. They are not checked."""
    found = []
    with suppress(OSError):
        for folder in files_in(parent_folder):
            with suppress(OSError):
                if any(map(is_toml, folder.iterdir())):
                    found.append(folder)
    return sorted(found, key=lambda folder: fold(folder.name))
