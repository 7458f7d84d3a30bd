"""The questions under review, the file that keeps them meanwhile, and the edition that they become."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion._i18n import N_, room_language, speaking
from companion._reading import Flaw
from companion.editions import (
    Remark,
    builtin_edition,
    check_edition,
    free_folder,
    install_questions,
    load_edition,
    merged,
    with_questions,
    write_edition,
)
from companion.engine import Desafio, Edition
from companion.ui import Drafts

Mix = Literal["alone", "built-in", "in use"]


class _Stored(Struct):
    """Each of `left_out` is a row, its sheet and as much of its card as there is."""

    format: Literal[1]
    name: str
    cards: list[Desafio]
    left_out: list[tuple[int, str, Desafio]]
    folder: str | None
    mix: Mix


@dataclass
class QuestionsDraft:
    """`base` gives everything but the questions. With a `folder`, they are that edition's own.

    A card that is dropped joins the `left_out`, from where it can come back. From the first change
    there is a copy in `file`; while `unkept`, that lacks the latest ones.
    """

    name: str
    base: Edition
    cards: list[Desafio] = field(default_factory=list)
    left_out: list[Remark] = field(default_factory=list)
    notes: tuple[Remark, ...] = ()
    shuffled: bool = False
    folder: Path | None = None
    mix: Mix = "alone"
    file: Path | None = None
    unkept: bool = False

    def __post_init__(self) -> None:
        self.base = self.base.in_language(self.base.language if self.folder else room_language())

    @property
    def builtin(self) -> Edition:
        return builtin_edition().in_language(self.base.language)

    def others(self, mix: Mix) -> tuple[Desafio, ...]:
        return {"alone": (), "built-in": self.builtin.desafio, "in use": self.base.desafio}[mix]

    def deck(self) -> tuple[Desafio, ...]:
        return merged(self.cards, self.others(self.mix))

    def edition(self) -> Edition:
        base = self.base
        if not base.has_cards:
            # A box's values alone: with only questions on the screen, two kinds of card would be missing.
            base = replace(base, reto=self.builtin.reto, coperacha=self.builtin.coperacha)
        return with_questions(base, self.name, self.deck())

    def keep(self, drafts: Drafts) -> None:
        """Call after each change. If the disk refuses, it is marked `unkept`."""
        left_out = [(remark.row, remark.sheet, remark.draft) for remark in self.left_out if remark.draft]
        file = self.file or drafts.new_questions_file()
        drafts.put(
            file, _Stored(1, self.name, self.cards, left_out, str(self.folder or "") or None, self.mix)
        )
        self.unkept = not drafts.write(file)
        self.file = self.file if self.unkept else file

    def save(self, editions: Path) -> tuple[Path, Edition]:
        """Gives the folder, and the edition as read back. Raises `CompanionError`."""
        with speaking(self.base.language):
            if folder := self.folder:
                install_questions(self.deck(), folder, self.base)
            else:
                write_edition(self.edition(), folder := free_folder(editions, self.name))
        return folder, load_edition(folder)


def _draft_in(file: Path, stored: _Stored, in_use: Edition) -> QuestionsDraft:
    """One whose own edition is gone or broken becomes a new edition."""
    own = check_edition(Path(stored.folder)).edition if stored.folder else None
    why = Flaw(N_("It was left out or dropped; choose it to mend it and bring it in."))
    return QuestionsDraft(
        stored.name,
        own or in_use,
        stored.cards,
        [Remark(row, why, sheet, card) for row, sheet, card in stored.left_out],
        folder=Path(stored.folder) if own and stored.folder else None,
        mix=stored.mix,
        file=file,
    )


def kept_drafts(drafts: Drafts, in_use: Edition) -> list[tuple[QuestionsDraft, float]]:
    """Each with when it changed: the newest first, and none that is damaged. Slow."""
    found = []
    for file in drafts.questions_files():
        stored = drafts.read(file, _Stored)
        if stored and all(0 <= card.answer < max(len(card.options), 1) for card in stored.cards):
            with suppress(OSError, ValueError):
                found.append((_draft_in(file, stored, in_use), file.stat().st_mtime))
    return sorted(found, key=lambda one: -one[1])
