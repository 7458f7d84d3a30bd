"""`companion replay`."""

from pathlib import Path

import click

from companion._wording import clock_text, narrate, standing_lines
from companion.cli._shared import json_option, lang_option, print_json
from companion.engine import State, apply, state_hash
from companion.table import read_save


@click.command()
@click.argument("save", type=click.Path(path_type=Path))
@json_option
@lang_option
def command(save: Path, as_json: bool) -> None:
    """Print a saved game's story and standing."""
    game = read_save(save)
    if as_json:
        print_json(
            {"moves": len(game.moves), "finished": game.state.finished, "state_hash": state_hash(game.state)}
        )
        return
    state = State(game.edition)
    for move in game.moves:
        before = state
        for event in move.events:
            state = apply(state, event)
        print(f"{clock_text(move.at_s):>6}  {' '.join(narrate(before, move.events, state))}")
    print("", *standing_lines(state), sep="\n")
