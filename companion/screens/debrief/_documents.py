"""The reports, slides and spreadsheets that can be exported: their names, and how each is made."""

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
from companion.screens._exporting import Export, OutputFile, Verbatim
from companion.table import SavedGame

if TYPE_CHECKING:
    from companion.paper import Document, Paper

_COMPARED = "compared"
_LONGEST_NAME = 60


class ExportOptions(NamedTuple):
    names: bool = True
    paper: "Paper" = "letter"


def title_of(path: Path) -> str:
    return re.sub(r"^game-0*(?=\d)", _("Game") + " ", path.stem)


def folder_for(computer: Computer, *saves: Path | None) -> Path:
    """Where the files of a game, or of a room's games, are made; with no game, those of comparisons."""
    games = "+".join(save.stem for save in saves if save)
    return computer.data_dir.absolute() / "reports" / (f"{games}-files" if games else _COMPARED)


def delete_reports(computer: Computer, save: Path) -> None:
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


def _named(kind: str, about: str, ending: str, options: ExportOptions) -> str:
    """A file name that any system takes, with no path in it."""
    plain = " ".join(re.sub(r"[^\w ,()-]", " ", about).split()).encode()[: 2 * _LONGEST_NAME]
    words = (
        kind,
        plain.decode(errors="ignore")[:_LONGEST_NAME].strip(),
        "" if options.names else _("no names"),
    )
    return " - ".join(filter(None, words)) + ending


def _editable_report(stories: Callable[[], list[Debrief]], about: str, options: ExportOptions) -> Export:
    def make() -> "Document":
        from companion.paper import report_docx

        return report_docx(stories(), options.paper)

    file = OutputFile(_named(_("Report"), about, ".docx", options), make)
    return Export(_("The report, to edit (.docx)"), (file,), stories=stories)


def _comparison_pdf(
    compared: Callable[[], Comparison], options: ExportOptions, one_workshop: bool = False
) -> "Document":
    from companion.paper import comparison_pdf

    return comparison_pdf(compared(), options.paper, one_workshop=one_workshop)


def _spreadsheet(compared: Callable[[], Comparison], about: str, options: ExportOptions) -> Export:
    def make() -> "Document":
        from companion.paper import comparison_xlsx

        return comparison_xlsx(compared())

    return Export(
        _("The spreadsheet"), (OutputFile(_named(_("Tables compared"), about, ".xlsx", options), make),)
    )


def game_exports(
    save: Path, game: SavedGame, as_file: Callable[[], bytes], options: ExportOptions
) -> list[Export]:
    details = game.workshop.details
    table = f"{details.table or title_of(save)} {details.client}" if options.names else title_of(save)
    about = f"{details.date or ''} {table}"

    def stories() -> list[Debrief]:
        return [debrief(game.edition, game.moves, game.workshop, names=options.names)]

    def make_report() -> "Document":
        from companion.paper import report_pdf

        return report_pdf(stories()[0], options.paper)

    def make_slides() -> "Document":
        from companion.paper import slides_pdf

        return slides_pdf(stories()[0])

    report = OutputFile(_named(_("Report"), about, ".pdf", options), make_report)
    slides = OutputFile(_named(_("Slides"), about, ".pdf", options), make_slides)
    copy = OutputFile(_named(_("Saved game"), about, ".sqlite", ExportOptions()), lambda: Verbatim(as_file()))
    return [
        Export(_("The report and the slides"), (report, slides), stories=stories),
        Export(_("The report"), (report,), stories=stories),
        Export(_("The slides"), (slides,)),
        Export(_("The saved game, for another computer"), (copy,), always_named=True),
        _editable_report(stories, about, options),
    ]


def room_exports(games: Sequence[tuple[str, SavedGame]], options: ExportOptions) -> list[Export]:
    """One report of the tables that played together, each given with its file's name."""
    details = games[0][1].workshop.details
    about = f"{details.date or ''} {details.client if options.names else ''}"
    compared = cache(partial(compare, games, names=options.names))

    def stories() -> list[Debrief]:
        return [game.debrief for game in compared().games]

    make = partial(_comparison_pdf, compared, options, one_workshop=True)
    report = OutputFile(_named(_("Report"), about, ".pdf", options), make)
    return [
        Export(_("The report"), (report,), stories=stories),
        _editable_report(stories, about, options),
        _spreadsheet(compared, about, options),
    ]


def comparison_exports(computer: Computer, saves: Sequence[Path], options: ExportOptions) -> list[Export]:
    @cache
    def compared() -> Comparison:
        comparison = compare_saves(saves, names=options.names, read=computer.shelf.read)
        if not comparison.games:
            raise CompanionError(comparison.unreadable[0])
        return comparison

    pdf = OutputFile(
        _named(_("Tables compared"), "", ".pdf", options), partial(_comparison_pdf, compared, options)
    )
    sheet = _spreadsheet(compared, "", options)
    return [
        Export(_("The PDF and the spreadsheet"), (pdf, *sheet.outputs)),
        Export(_("The PDF"), (pdf,)),
        sheet,
    ]
