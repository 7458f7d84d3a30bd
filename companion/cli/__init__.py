"""The command line: the one place where the parts are wired together."""

import importlib
import io
import os
import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NoReturn

import click

from companion._errors import CompanionError
from companion._i18n import DEFAULT_LANGUAGE, LANGUAGES, _, set_language
from companion.cli._help import Context, translated
from companion.cli._shared import (
    camera_option,
    data_dir_option,
    edition_option,
    lang_option,
    margin_option,
    print_error,
    serial_option,
)

__all__ = ["main"]

_COMMANDS = (
    "bench",
    "compare",
    "demo",
    "doctor",
    "edition",
    "print-kit",
    "read-dice",
    "replay",
    "report",
    "simulate",
)


class _LazyGroup(click.Group):
    """Imports a command's module, `_<name>.py`, only when it is asked for: the game must start at once."""

    context_class = Context

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in _COMMANDS:
            raise CompanionError(
                _(
                    "There is no command «{name}»; use one of: {names}.",
                    name=cmd_name,
                    names=", ".join(_COMMANDS),
                )
            )
        command: click.Command = importlib.import_module(f"{__name__}._{cmd_name.replace('-', '_')}").command
        return translated(command)


@click.group(
    cls=_LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option("--windowed", is_flag=True, help="Play in a window instead of full-screen.")
@camera_option
@serial_option
@click.option("--resume", is_flag=True, help="Reopen the unfinished game without asking.")
@click.option("--screen", type=click.IntRange(min=1), metavar="N", help="Which display to fill, from 1.")
@click.option("--phones", is_flag=True, help="Let players and the facilitator join with their phones.")
@click.option("--bind", metavar="ADDRESS", help="The one IPv4 address to serve phones on; all if left out.")
@click.option("--port", type=click.IntRange(min=0), metavar="N", help="The phones' port; 0 is any free one.")
@margin_option
@lang_option
@edition_option
@data_dir_option
@click.version_option(package_name="de-par-en-par-companion")
@click.pass_context
def _companion(context: click.Context, /, **options: Any) -> None:
    """The companion for «De par en par». With no command, it plays a game."""
    if context.invoked_subcommand is None:
        from companion.cli._play import play

        play(language=context.obj, **options)
        return
    # `companion --data-dir X demo` means the same as `companion demo --data-dir X`.
    context.default_map = {context.invoked_subcommand: {k: v for k, v in options.items() if v}}


def _language_asked(arguments: Sequence[str]) -> str | None:
    words = [part for argument in arguments for part in argument.split("=", 1)]
    asked = [value for flag, value in pairwise(words) if flag == "--lang"]
    return asked[-1] if asked and asked[-1] in LANGUAGES else None


def _usage_sentence(error: click.UsageError) -> str:
    see = f"{error.ctx.command_path if error.ctx else 'companion'} --help"
    if isinstance(error, click.NoSuchOption):
        return _("There is no option {option}; «{see}» lists them.", option=error.option_name, see=see)
    if isinstance(error, click.BadParameter) and error.param:
        name = (
            error.param.opts[0] if isinstance(error.param, click.Option) else error.param.human_readable_name
        )
        if isinstance(error, click.MissingParameter):
            return _("{name} is missing; see «{see}».", name=name, see=see)
        if isinstance(kind := error.param.type, click.Choice):
            return _("{name} takes one of: {values}.", name=name, values=", ".join(kind.choices))
        if isinstance(kind, click.FloatRange):
            return _("{name} takes a number from {low} to {high}.", name=name, low=kind.min, high=kind.max)
        if isinstance(kind, click.IntRange):
            return _("{name} takes a whole number, from {low} up.", name=name, low=kind.min)
        if kind is click.INT:
            return _("{name} takes a whole number.", name=name)
        return _("{name} cannot be read; check its permissions.", name=name)
    if isinstance(error, click.BadOptionUsage):
        return _("{name} lacks its value, or takes none; see «{see}».", name=error.option_name, see=see)
    return _("That command has a word too many or too few; see «{see}».", see=see)


def _run(arguments: Sequence[str]) -> int:
    asked = _language_asked(arguments)
    set_language(asked or DEFAULT_LANGUAGE)
    try:
        status = _companion.main(list(arguments), prog_name="companion", standalone_mode=False, obj=asked)
    except click.UsageError as error:
        print_error(_usage_sentence(error))
    except CompanionError as error:
        print_error(str(error))
    except click.Abort:
        return 130
    else:
        return status if isinstance(status, int) else 0
    return 2


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command line, and exit with its status."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    sys.exit(_run(sys.argv[1:] if arguments is None else arguments))
