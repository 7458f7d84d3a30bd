"""An edition is edited from the facilitator's phone, over HTTP."""

from companion.engine import Square, Tokens
from tests.screens.pages import saved


def test_an_edition_is_edited_from_the_remote(party):
    remote = party.remote()

    def put(part, value):
        party.skip()
        remote.look()
        assert remote.act(part, value) == "done"

    party.tap(remote, "editions", "new")
    put("name", "Caja del celular")
    party.tap(remote, "editor-tiles", "tile:0")
    put("price:0", [3, 0, 1, 0, 0])
    party.tap(remote, "back", "back", "editor-highway")
    put("square", 5)
    party.tap(remote, "erase", "add:blue", "shortcut")
    assert "Casilla 5: 1" in str(remote.look())
    party.tap(remote, "back", "editor-clocks")
    put("game_s", 45)
    put("cataclysm:0", 8)
    put("cataclysm:1", 80)
    party.tap(remote, "back", "save")
    assert party.shows(remote) == "editions"
    (edition,) = saved(party)
    assert party.computer.edition == edition
    assert (edition.name, edition.clocks.game_s) == ("Caja del celular", 45 * 60)
    assert (edition.tiles[0].price, edition.highway.squares[5]) == (
        Tokens(3, 0, 1),
        Square(Tokens(blue=1), True),
    )
