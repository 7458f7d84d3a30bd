"""`companion report`."""

from pathlib import Path
from typing import Literal

import click

from companion._errors import CompanionError
from companion._i18n import _
from companion.cli._shared import lang_option, no_names_option, paper_option, print_error


@click.command()
@click.argument("save", type=click.Path(path_type=Path))
@click.argument("out", metavar="OUT.pdf|OUT.docx", type=click.Path(path_type=Path, readable=False))
@click.option("--slides", is_flag=True, help="Write the debrief's slides instead of the report.")
@no_names_option
@paper_option
@lang_option
def command(save: Path, out: Path, slides: bool, no_names: bool, paper: Literal["letter", "a4"]) -> None:
    """Write a saved game's report as a PDF, or as a .docx to edit."""
    from companion.debrief import debrief
    from companion.paper import report_docx, report_pdf, slides_pdf, write_document
    from companion.workshop import read_with_poll

    editable = out.suffix.lower() == ".docx"
    if editable and slides:
        raise CompanionError(_("The slides come only as a PDF; end the name in .pdf, or leave --slides out."))
    game = read_with_poll(save, print_error)
    story = debrief(game.edition, game.moves, game.workshop, names=not no_names)
    if editable:
        print(write_document(out, report_docx([story], paper)))
    else:
        print(write_document(out, slides_pdf(story) if slides else report_pdf(story, paper)))
