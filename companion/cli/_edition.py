"""`companion edition`: export the built-in edition, or check one."""

from pathlib import Path

import click

from companion._errors import CompanionError
from companion._i18n import _, language
from companion.cli._shared import json_option, lang_option, print_json

_folder_argument = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))


@click.group("edition", no_args_is_help=False)
@lang_option
def command() -> None:
    """Make an edition of your own: prices, highway and cards."""


def _report(folder: Path, as_json: bool) -> None:
    from msgspec import to_builtins

    from companion.editions import check_edition

    found = check_edition(folder)
    if as_json:
        problems = to_builtins(found.problems)
        print_json(
            {"ok": found.ok, "problems": problems, "cards": found.cards, "content_hash": found.content_hash}
        )
    elif found.ok:
        print(found.summary)
    elif len(found.problems) > 1:
        print(*found.problems, sep="\n", flush=True)
    if not found.ok:
        raise CompanionError(found.summary)


@command.command()
@_folder_argument
@json_option
@lang_option
def export(folder: Path, as_json: bool) -> None:
    """Write the built-in edition into DIR, in one language, for editing. Nothing is overwritten."""
    from companion.editions import builtin_edition, write_edition

    write_edition(builtin_edition().in_language(language()), folder)
    if not as_json:
        print(_("The edition's files are in {folder}.", folder=folder))
    _report(folder, as_json)


@command.command()
@_folder_argument
@json_option
@lang_option
def check(folder: Path, as_json: bool) -> None:
    """List every problem of the edition in DIR, each with its file, row and cure."""
    _report(folder, as_json)
