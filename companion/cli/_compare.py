"""`companion compare`."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Literal

import click

from companion._errors import CompanionError
from companion._i18n import _
from companion.cli._shared import lang_option, no_names_option, paper_option, print_error


def _files(saves: Sequence[Path]) -> Iterator[Path]:
    """A folder stands for its saves, and a pattern for those that it fits, as Windows expands none."""
    for path in saves:
        try:
            if path.is_dir():
                found = sorted(path.glob("*.sqlite"))
            else:
                found = [] if path.exists() else sorted(path.parent.glob(path.name))
        except (OSError, ValueError):  # reading it will name the cause
            found = []
        # A Mac leaves a «._» file beside each one that it copies to a stick.
        yield from [file for file in found if not file.name.startswith(".")] or [path]


@click.command()
@click.argument(
    "saves", metavar="SAVE...", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False)
)
@click.option(
    "--out",
    required=True,
    metavar="FILE",
    type=click.Path(path_type=Path, readable=False),
    help="The file to write: a .pdf or an .xlsx.",
)
@no_names_option
@paper_option
@lang_option
def command(saves: Sequence[Path], out: Path, no_names: bool, paper: Literal["letter", "a4"]) -> None:
    """Put several saved games side by side, in a PDF or a workbook."""
    from companion.debrief import compare_saves
    from companion.paper import comparison_pdf, comparison_xlsx, write_document
    from companion.workshop import read_with_poll

    if (ending := out.suffix.lower()) not in (".pdf", ".xlsx"):
        raise CompanionError(_("«{path}» must end in .pdf or .xlsx; change its name.", path=out))
    read = partial(read_with_poll, warn=print_error)
    comparison = compare_saves(list(_files(saves)), names=not no_names, read=read)
    if not comparison.games:
        raise CompanionError("\n".join(comparison.unreadable))
    for sentence in comparison.unreadable:
        print_error(sentence)
    print(
        write_document(
            out, comparison_pdf(comparison, paper) if ending == ".pdf" else comparison_xlsx(comparison)
        )
    )
