"""The files that leave the machine: what they are called, and how each is made."""

import re
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion._errors import CompanionError
from companion._i18n import _
from companion.computer import Computer
from companion.debrief import Comparison, Debrief, compare, compare_saves, debrief
from companion.screens._files_out import Kind, Made, OutputFile, printed
from companion.table import SavedGame

if TYPE_CHECKING:
    from companion.paper import Paper

_COMPARED = "compared"
_LONGEST_NAME = 60


class Manner(NamedTuple):
    names: bool = True
    paper: "Paper" = "letter"


def title_of(path: Path) -> str:
    return re.sub(r"^game-0*(?=\d)", _("Game") + " ", path.stem)


def folder_for(computer: Computer, *saves: Path | None) -> Path:
    """Where the files of a game, or of a room's games, are made; with no game, those of comparisons."""
    games = "+".join(save.stem for save in saves if save)
    return computer.data_dir.absolute() / "reports" / (f"{games}-files" if games else _COMPARED)


def forget(computer: Computer, save: Path) -> None:
    """Remove what was made of a game on this computer, since that holds its names too."""
    compared = folder_for(computer)
    rooms = (
        folder
        for folder in compared.parent.glob("*+*-files")
        if save.stem in folder.name.removesuffix("-files").split("+")
    )
    for folder in (folder_for(computer, save), compared, *rooms):
        shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        save.with_suffix(".pdf").unlink()  # where the first release put the report


def _named(kind: str, about: str, ending: str, manner: Manner) -> str:
    """Any system takes it, and it leaves no folder."""
    plain = " ".join(re.sub(r"[^\w ,()-]", " ", about).split()).encode()[: 2 * _LONGEST_NAME]
    words = (
        kind,
        plain.decode(errors="ignore")[:_LONGEST_NAME].strip(),
        "" if manner.names else _("no names"),
    )
    return " - ".join(filter(None, words)) + ending


def _editable_report(stories: Callable[[], list[Debrief]], about: str, manner: Manner) -> Kind:
    def make() -> Made:
        from companion.paper import report_docx

        return printed(report_docx(stories(), manner.paper))

    file = OutputFile(_named(_("Report"), about, ".docx", manner), make)
    return Kind(_("The report, to edit (.docx)"), (file,), stories=stories)


def _comparison_pdf(compared: Callable[[], Comparison], manner: Manner, one_workshop: bool = False) -> Made:
    from companion.paper import comparison_pdf

    return printed(comparison_pdf(compared(), manner.paper, one_workshop=one_workshop))


def _spreadsheet(compared: Callable[[], Comparison], about: str, manner: Manner) -> Kind:
    def make() -> Made:
        from companion.paper import comparison_xlsx

        return printed(comparison_xlsx(compared()))

    return Kind(
        _("The spreadsheet"), (OutputFile(_named(_("Tables compared"), about, ".xlsx", manner), make),)
    )


def game_kinds(save: Path, game: SavedGame, as_file: Callable[[], bytes], manner: Manner) -> list[Kind]:
    details = game.workshop.details
    table = f"{details.table or title_of(save)} {details.client}" if manner.names else title_of(save)
    about = f"{details.date or ''} {table}"

    def stories() -> list[Debrief]:
        return [debrief(game.edition, game.moves, game.workshop, names=manner.names)]

    def make_report() -> Made:
        from companion.paper import report_pdf

        return printed(report_pdf(stories()[0], manner.paper))

    def make_slides() -> Made:
        from companion.paper import slides_pdf

        return printed(slides_pdf(stories()[0]))

    report = OutputFile(_named(_("Report"), about, ".pdf", manner), make_report)
    slides = OutputFile(_named(_("Slides"), about, ".pdf", manner), make_slides)
    copy = OutputFile(_named(_("Saved game"), about, ".sqlite", Manner()), lambda: (as_file(), ""))
    return [
        Kind(_("The report and the slides"), (report, slides), stories=stories),
        Kind(_("The report"), (report,), stories=stories),
        Kind(_("The slides"), (slides,)),
        Kind(_("The saved game, for another computer"), (copy,), always_named=True),
        _editable_report(stories, about, manner),
    ]


def room_kinds(games: Sequence[tuple[str, SavedGame]], manner: Manner) -> list[Kind]:
    """One report of the tables that played together, each given with its file's name."""
    details = games[0][1].workshop.details
    about = f"{details.date or ''} {details.client if manner.names else ''}"
    compared = cache(partial(compare, games, names=manner.names))

    def stories() -> list[Debrief]:
        return [game.debrief for game in compared().games]

    make = partial(_comparison_pdf, compared, manner, one_workshop=True)
    report = OutputFile(_named(_("Report"), about, ".pdf", manner), make)
    return [
        Kind(_("The report"), (report,), stories=stories),
        _editable_report(stories, about, manner),
        _spreadsheet(compared, about, manner),
    ]


def comparison_kinds(computer: Computer, saves: Sequence[Path], manner: Manner) -> list[Kind]:
    @cache
    def compared() -> Comparison:
        comparison = compare_saves(saves, names=manner.names, read=computer.shelf.read)
        if not comparison.games:
            raise CompanionError(comparison.unreadable[0])
        return comparison

    pdf = OutputFile(
        _named(_("Tables compared"), "", ".pdf", manner), partial(_comparison_pdf, compared, manner)
    )
    sheet = _spreadsheet(compared, "", manner)
    return [Kind(_("The PDF and the spreadsheet"), (pdf, *sheet.outputs)), Kind(_("The PDF"), (pdf,)), sheet]
