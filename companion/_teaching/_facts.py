"""Facts of the game at hand that the rules and the introduction quote."""

from companion._i18n import _, ngettext
from companion._wording import tile_name
from companion.engine import State, Tile, TileKind

_MOST_NAMED = 2


def tile_of(state: State, kind: TileKind) -> Tile | None:
    return next((tile for tile in state.edition.tiles if tile.kind == kind), None)


def minutes_of(state: State) -> int:
    return max(1, round((state.length_s or state.edition.clocks.game_s) / 60))


def duration_text(seconds: int) -> str:
    if seconds % 60:
        return ngettext("{n} second", "{n} seconds", seconds)
    return ngettext("{n} minute", "{n} minutes", seconds // 60)


def prerequisites(state: State, tile: Tile) -> list[str]:
    """The rooms and other tiles that must be there before this one."""
    rooms, named = tile.needs_rooms, set(tile.needs)
    every_room = {n for n, other in enumerate(state.edition.tiles) if other.kind == "room"}
    if every_room and every_room <= named:
        rooms, named = len(every_room), named - every_room
    parts = [ngettext("{n} room", "{n} rooms", rooms)] if rooms else []
    if len(named) > _MOST_NAMED:
        return [
            *parts,
            _("numbers {numbers} of the Tabla", numbers=", ".join(str(n + 1) for n in sorted(named))),
        ]
    return [*parts, *(tile_name(state, n) for n in sorted(named))]
