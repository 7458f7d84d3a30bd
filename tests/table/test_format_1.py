"""Saves of format 1 must open whole in every later version. Never make these files again."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from companion.engine import state_hash
from companion.table import Table, read_save
from tests.table.kit import bots_play

FOLDER = Path(__file__).parent / "format_1"
# Between them they hold every kind of event and of decision, corrections and undone moves.
SAVES = {
    "built-in-decks": (257, 260, "dd2d51015b16965065164c63282c6fdd42a23b982c57176371bebb2090664d9b"),
    "own-cards": (261, 261, "cde49ed42baf8eb63e9fbedc08b5527e26367fb8c8b7787d85cf23d16662e70e"),
}


def holds(loaded, stored):
    """Whether all that was stored is still there; later versions may add fields."""
    if isinstance(stored, dict):
        return all(key in loaded and holds(loaded[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(loaded) == len(stored) and all(map(holds, loaded, stored))
    return loaded == stored


@pytest.mark.parametrize("name", SAVES)
def test_it_opens_whole(name, tmp_path):
    path = Path(shutil.copy(FOLDER / f"{name}.sqlite", tmp_path))
    with closing(sqlite3.connect(path)) as database:
        edition = json.loads(database.execute("SELECT edition FROM game").fetchone()[0])
        rows = {n: (parent, json.loads(move)) for n, parent, move in database.execute("SELECT * FROM moves")}
        row = json.loads(database.execute("SELECT marker FROM marker").fetchone()[0])["tip"]
    with closing(Table.reopen(path)) as table:
        assert (table.position, table.length, state_hash(table.state)) == SAVES[name]
        assert [player.name for player in table.state.players[:2]] == ["Iñaki", "María José"]
        assert holds(json.loads(msgspec.json.encode(table.state.edition)), edition)
        for number in range(table.length, 0, -1):
            row, stored = rows[row]
            assert holds(json.loads(msgspec.json.encode(table.move(number)[1])), stored)


def test_it_can_be_played_on(tmp_path):
    path = Path(shutil.copy(FOLDER / "built-in-decks.sqlite", tmp_path))
    with closing(Table.reopen(path)) as table:
        bots_play(table, 5)
    assert read_save(path).state == table.state


@pytest.mark.parametrize("name", SAVES)
def test_it_is_replayed_and_reported(name, cli, tmp_path):
    assert cli("replay", FOLDER / f"{name}.sqlite")[1].count("\n") > SAVES[name][0]
    assert cli("report", FOLDER / f"{name}.sqlite", tmp_path / "report.pdf")[0] == 0
