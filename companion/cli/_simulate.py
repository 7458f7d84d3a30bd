"""`companion simulate`."""

from pathlib import Path

import click

from companion.cli._shared import edition_option, json_option, lang_option, print_json


@click.command()
@click.option("--games", type=int, default=1000, show_default=True, help="How many games, at the usual pace.")
@click.option("--players", type=int, default=12, show_default=True, help="Players in each game.")
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed gives the same games.")
@edition_option
@json_option
@lang_option
def command(games: int, players: int, seed: int, edition_dir: Path | None, as_json: bool) -> None:
    """Have bots play many games, and report how balanced the edition is."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from companion.editions import builtin_edition, load_edition
    from companion.simulation import simulate

    edition = load_edition(edition_dir) if edition_dir else builtin_edition()
    stderr = Console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=stderr, transient=True, disable=as_json or not stderr.is_terminal) as bar:
        task = bar.add_task("", total=None)
        balance = simulate(
            edition, games, players, seed, lambda done, total: bar.update(task, completed=done, total=total)
        )
    if as_json:
        print_json(balance.as_json())
    else:
        Console().print(balance)
