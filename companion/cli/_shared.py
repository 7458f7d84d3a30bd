"""Options and output that several commands share."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from companion._files import default_data_dir
from companion._i18n import LANGUAGES

if TYPE_CHECKING:
    from companion.engine import Edition

MAX_MARGIN = 15

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON lines and nothing else.")

# `main` reads --lang before parsing, so that usage errors are in that language too.
lang_option = click.option(
    "--lang", type=click.Choice(LANGUAGES), expose_value=False, help="Language; Spanish by default."
)

edition_option = click.option(
    "--edition",
    "edition_dir",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="An edition's folder, or a built-in edition's name.",
)

margin_option = click.option(
    "--margin",
    type=click.FloatRange(0, MAX_MARGIN),
    metavar="PERCENT",
    help="A plain band on every side, for a TV that crops the picture.",
)

paper_option = click.option(
    "--paper",
    type=click.Choice(["letter", "a4"], case_sensitive=False),
    default="letter",
    help="Paper size; Letter by default.",
)
no_names_option = click.option(
    "--no-names", is_flag=True, help="Leave out everyone's names, and the facilitator's notes."
)
camera_option = click.option(
    "--camera", metavar="N|FILE|off", help="A camera's number, a video file, or off."
)
serial_option = click.option(
    "--serial", "serial_port", metavar="PORT", help="The buzzer box's port; found by itself if left out."
)
data_dir_option = click.option(
    "--data-dir",
    type=click.Path(path_type=Path, resolve_path=True),
    default=default_data_dir,
    metavar="DIR",
    help="Where saves and settings are kept.",
)


def chosen_edition(folder: Path | None) -> "Edition":
    """A folder's edition, or else the built-in one of that name."""
    from companion.editions import BUILTIN_EDITIONS, builtin_edition, load_edition

    if folder is None:
        return builtin_edition()
    named = str(folder) in BUILTIN_EDITIONS and not folder.is_dir()
    return builtin_edition(str(folder)) if named else load_edition(folder.resolve())


def print_json(record: dict[str, Any]) -> None:
    print(json.dumps(record), flush=True)


def print_error(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)
