"""An edition while it is being typed in. It may be unplayable at any moment; nothing here does I/O."""

from collections.abc import Sequence
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from companion._i18n import _, language
from companion.editions import BUILTIN_EDITIONS, USUAL_POINTS, builtin_edition, limits
from companion.engine import CARD_KINDS, NOTHING, Card, Colour, Edition, Square, Tile, TileKind

Decks = tuple[tuple[Card, ...], ...]
NO_DECKS: Decks = ((),) * len(CARD_KINDS)


def decks_of(edition: Edition) -> Decks:
    return tuple(edition.deck(kind) for kind in CARD_KINDS)


def with_end(span: tuple[int, int], end: int, value: int) -> tuple[int, int]:
    return (span[0], value) if end else (value, span[1])


def _built_in() -> tuple[Edition, ...]:
    return tuple(each for one in map(builtin_edition, BUILTIN_EDITIONS) for each in (one, *one.translations))


class EditionDraft(Struct):
    """`start` is the edition as it was opened, and `folder` the name of the one to replace, if any.

    `road` holds every square that there could be, so that those beyond a gate typed by mistake come back.
    """

    start: Edition
    edition: Edition
    road: tuple[Square, ...]
    folder: str | None = None

    @classmethod
    def of(cls, edition: Edition, folder: str | None = None) -> Self:
        squares = edition.highway.squares
        return cls(edition, edition, squares + (Square(),) * (limits.MAX_SQUARES + 1 - len(squares)), folder)

    @classmethod
    def copy_of(cls, edition: Edition) -> Self:
        """In the present language alone, as its translations would not follow the changes."""
        return cls.of(replace(edition.in_language(language()), name=_("My box"), translations=()))

    @property
    def touched(self) -> bool:
        return self.edition != self.start

    def change(self, **values: Any) -> None:
        self.edition = replace(self.edition, **values)

    def finished(self) -> Edition:
        """With a notice that is still true. An author's own stays for as long as their cards do."""
        edition = self.edition
        if decks_of(edition) == decks_of(self.start) and all(edition.notice != e.notice for e in _built_in()):
            return edition
        ours = {card for other in _built_in() for deck in decks_of(other) for card in deck}
        ours |= {replace(card, why="") for other in _built_in() for card in other.desafio}  # older exports
        notice = _("Its values were typed in by its owner.")
        if any(card in ours for deck in decks_of(edition) for card in deck):
            notice += " " + _("It has model-written cards, which are not the publisher's.")
        return replace(edition, notice=notice)

    def set_clock(self, clock: str, unit_s: int, value: int) -> None:
        self.change(clocks=replace(self.edition.clocks, **{clock: value * unit_s}))

    def set_cataclysm(self, end: int, card: int) -> None:
        self.change(cataclysm=with_end(self.edition.cataclysm, end, card))

    def set_decks(self, decks: Decks) -> None:
        self.change(**dict(zip(CARD_KINDS, decks, strict=True)))

    # Families

    def change_family(self, number: int, **values: Any) -> None:
        families = list(self.edition.families)
        families[number] = replace(families[number], **values)
        self.change(families=tuple(families))

    def rename_family(self, number: int, name: str) -> None:
        """Its description was of the old name."""
        old = self.start.families[number]
        self.change_family(number, name=name, description=old.description if name == old.name else "")

    def recolour_family(self, number: int, colour: Colour) -> None:
        """The family that had the colour takes this one's."""
        colours = [family.colour for family in self.edition.families]
        self.change_family(colours.index(colour), colour=colours[number])
        self.change_family(number, colour=colour)

    # Tiles

    def change_tile(self, number: int, **values: Any) -> None:
        tiles = list(self.edition.tiles)
        tiles[number] = replace(tiles[number], **values)
        self.change(tiles=tuple(tiles))

    def set_kind(self, number: int, kind: TileKind) -> None:
        """Points that were the usual ones for the old kind follow the new one."""
        tile = self.edition.tiles[number]
        usual = tile.points == USUAL_POINTS[tile.kind]
        self.change_tile(number, kind=kind, points=USUAL_POINTS[kind] if usual else tile.points)

    def toggle_need(self, number: int, other: int) -> None:
        self.change_tile(number, needs=tuple(sorted(set(self.edition.tiles[number].needs) ^ {other})))

    def add_tile(self) -> int:
        """A new room after the last one; gives its position."""
        tiles = self.edition.tiles
        names = (_("Room {n}", n=n) for n in range(sum(t.kind == "room" for t in tiles) + 1, 100))
        name = next(name for name in names if all(tile.name != name for tile in tiles))
        place = max((n + 1 for n, tile in enumerate(tiles) if tile.kind == "room"), default=0)
        self.change(tiles=(*tiles, Tile(name, "room", NOTHING, USUAL_POINTS["room"])))
        self._arrange([*range(place), len(tiles), *range(place, len(tiles))])
        return place

    def remove_tile(self, number: int) -> None:
        self._arrange([n for n in range(len(self.edition.tiles)) if n != number])

    def _arrange(self, order: Sequence[int]) -> None:
        """Keep these tiles in this order, each still needing the same others."""
        tiles = [self.edition.tiles[n] for n in order]
        self.change(
            tiles=tuple(replace(t, needs=tuple(order.index(n) for n in t.needs if n in order)) for t in tiles)
        )

    # The highway

    def set_gate(self, gate: int) -> None:
        self.change(highway=replace(self.edition.highway, squares=(*self.road[:gate], Square())))

    def set_red_zone(self, end: int, square: int) -> None:
        highway = self.edition.highway
        self.change(highway=replace(highway, red_zone=with_end(highway.red_zone, end, square)))

    def set_square(self, number: int, square: Square) -> None:
        self.road = (*self.road[:number], square, *self.road[number + 1 :])
        self.set_gate(self.edition.highway.last)

    def empty_road(self) -> None:
        self.road = (Square(),) * len(self.road)
        self.set_gate(self.edition.highway.last)
