"""Printing the kit: all of it, or only what one game needs, with its sheets and its cutting counted."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from companion._i18n import L_, _, language, ngettext, speaking
from companion.computer import ComputerFlow
from companion.engine import Edition, HouseRules
from companion.screens._exporting import Export, ExportPage, OutputFile
from companion.ui import (
    Block,
    Choices,
    Flow,
    Group,
    Pick,
    Rows,
    Sequel,
    Step,
    Viewer,
    Words,
    shortened,
    wait_for,
)

if TYPE_CHECKING:
    from companion.paper import Needs, Paper

_Pieces = Literal["printed", "box", "screen"]


def _lasting(edition: Edition, minutes: int) -> Edition:
    """The script's timeline and the number of tokens follow the game's length."""
    translations = tuple(_lasting(each, minutes) for each in edition.translations)
    return replace(edition, clocks=replace(edition.clocks, game_s=minutes * 60), translations=translations)


class Printing(ExportPage):
    """It starts from the `rules` and the `minutes` that set-up has, if it was opened from there."""

    name = "printing"

    def __init__(self, flow: ComputerFlow, rules: HouseRules, minutes: int) -> None:
        super().__init__(flow, flow.computer.data_dir.absolute() / "reports" / "kit")
        edition = self.computer.edition
        self._edition = _lasting(edition, minutes) if minutes else edition
        self.whole, self.cards = False, rules.own_cards and edition.has_cards
        self.pieces: _Pieces = "screen" if rules.no_tokens else "printed"
        self.paper: Paper = "letter"

    def _needs(self) -> "Needs | None":
        from companion.paper import Needs

        return None if self.whole else Needs(self.pieces == "printed", self.cards)

    def _file(self) -> OutputFile:
        """In the room's language, whoever asks: its cards and secrets must be those on the screen."""
        from companion.paper import kit_pdf

        make = speaking(self.computer.language)(partial(kit_pdf, self._edition, self.paper, self._needs()))
        name = _("The whole kit") if self.whole else _("Kit for this game")
        return OutputFile(f"De par en par - {name}.pdf", make)

    def _questions(self) -> Iterator[Pick]:
        def pick(field: str, label: str, *options: tuple[object, str]) -> Pick:
            return self.pick(field, label, options, getattr(self, field), self.setter(field))

        yield pick("whole", _("What?"), (False, _("What this game needs")), (True, _("The whole kit")))
        if not self.whole:
            pieces = ("printed", _("Print them")), ("box", _("We have the box")), ("screen", _("No tokens"))
            yield pick("pieces", _("Board and tokens"), *pieces)
        if not self.whole and self._edition.has_cards:
            yield pick("cards", _("Cards"), (False, _("Screen or box")), (True, _("Print them too")))
        yield pick("paper", _("Paper"), ("letter", _("Letter size")), ("a4", "A4"))

    def _count(self) -> tuple[Block, str]:
        from companion.paper import kit_parts

        with speaking(self.computer.language):
            parts = kit_parts(self._edition, self._needs())
        rows = [(part.title, str(len(part.pages))) for part in parts]
        sheets = ngettext("{n} sheet", "{n} sheets", sum(len(part.pages) for part in parts))
        total = _(
            "{sheets}. You cut {cut} of them, into {pieces} pieces.",
            sheets=sheets,
            cut=sum(len(part.pages) for part in parts if part.cut_outs),
            pieces=sum(part.cut_outs for part in parts),
        )
        return Rows(tuple(rows), (9, 1)), total

    def step(self, viewer: Viewer) -> Step:
        parts, total = self._count()
        ways = Choices(tuple(self.export_offers(viewer, Export("", (self._file(),)))), columns=1)
        name = shortened(self._edition.in_language(language()).name, 60)
        return Step(
            title=_("Print"),
            kicker=_("«{name}», for one table. Print on one side, at actual size.", name=name),
            body=(Group((Group((*self._questions(), Words(total, "caption"), ways)), parts), (3, 2)),),
            offers=(self.back(),),
        )


def open_printing(flow: Flow, rules: HouseRules | None = None, minutes: int = 0) -> None:
    """What draws the pages is slow to load, so that is done behind a waiting page."""

    def load() -> Sequel:
        import_module("companion.paper")
        return partial(Printing, rules=rules or HouseRules(), minutes=minutes)

    wait_for(flow, L_("Counting the sheets."), load)
