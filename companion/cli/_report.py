"""`companion report`."""

from pathlib import Path
from typing import Literal

import click

from companion.cli._print_kit import paper_option
from companion.cli._shared import lang_option


@click.command()
@click.argument("save", type=click.Path(path_type=Path))
@click.argument("out", metavar="OUT.pdf", type=click.Path(path_type=Path, readable=False))
@paper_option
@lang_option
def command(save: Path, out: Path, paper: Literal["letter", "a4"]) -> None:
    """Write a saved game's debrief as a PDF."""
    from companion.debrief import debrief
    from companion.paper import report_pdf, write_pdf
    from companion.table import read_save

    game = read_save(save)
    print(write_pdf(out, report_pdf(debrief(game.edition, game.moves), paper)))
