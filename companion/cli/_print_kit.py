"""`companion print-kit`."""

from pathlib import Path
from typing import Literal

import click

from companion.cli._shared import chosen_edition, edition_option, lang_option, paper_option


@click.command()
@click.argument("out", metavar="OUT.pdf", type=click.Path(path_type=Path, readable=False))
@click.option("--needed", is_flag=True, help="Only what a table needs that has the cards on the screen.")
@click.option("--no-tokens", is_flag=True, help="As --needed, for a game with the purses on the screen too.")
@paper_option
@edition_option
@lang_option
def command(
    out: Path, needed: bool, no_tokens: bool, paper: Literal["letter", "a4"], edition_dir: Path | None
) -> None:
    """Write the print-and-play kit: board, pieces, cards and guide."""
    from companion.paper import Needs, kit_pdf, write_document

    needs = Needs(pieces=not no_tokens) if needed or no_tokens else None
    print(write_document(out, kit_pdf(chosen_edition(edition_dir), paper, needs)))
