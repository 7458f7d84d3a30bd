"""`companion doctor`."""

import dataclasses
from pathlib import Path

import click

from companion._files import drivers_silenced
from companion._i18n import _
from companion.cli._shared import (
    camera_option,
    data_dir_option,
    json_option,
    lang_option,
    print_json,
    serial_option,
)


@click.command("doctor")
@camera_option
@serial_option
@click.option(
    "--bundle",
    type=click.Path(path_type=Path, resolve_path=True),
    metavar="OUT.zip",
    help="Also gather what someone far away needs to find a fault, with no names.",
)
@json_option
@lang_option
@data_dir_option
def command(
    camera: str | None, serial_port: str | None, bundle: Path | None, as_json: bool, data_dir: Path
) -> int:
    """Check each part of the kit and say how to fix it.

    Exits with 0 if a game can be played, and with 1 if not.
    """
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from companion.kit import playable, run_checks, summary, write_bundle

    with drivers_silenced():
        checks = run_checks(data_dir, camera=camera, serial_port=serial_port)
    if bundle:
        write_bundle(bundle, data_dir, checks)
    if as_json:
        records = [dataclasses.asdict(check) for check in checks]
        print_json(
            {"checks": records, "playable": playable(checks), "summary": summary(checks)}
            | ({"bundle": str(bundle)} if bundle else {})
        )
    else:
        table = Table.grid(padding=(0, 2))
        table.add_column()
        table.add_column(style="bold", no_wrap=True)
        table.add_column(overflow="fold")
        for check in checks:
            mark = Text("OK", "green") if check.ok else Text("--", "yellow")
            table.add_row(mark, check.title, Text(f"{check.detail}\n{check.fix}".rstrip()))
        Console(highlight=False).print(table, Text(f"\n{summary(checks)}", "bold"))
        if bundle:
            print(_("Send this file to whoever is helping you: {path}", path=bundle))
    return 0 if playable(checks) else 1
