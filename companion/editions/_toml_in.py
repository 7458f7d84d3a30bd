"""From the content of edition.toml to an edition without decks."""

from typing import Any, get_args

from companion._i18n import DEFAULT_LANGUAGE, N_
from companion._reading import Field, Flaw, KeyPath, check_format, quoted
from companion.editions._validation import length_flaws, name_key, off_the_road
from companion.engine import (
    COLOURS,
    Clocks,
    Colour,
    Edition,
    FamilyCard,
    Highway,
    Square,
    Tile,
    TileKind,
    Tokens,
)

FORMAT = 1

_COLOURS: dict[str, Colour] = {colour: colour for colour in COLOURS} | {
    "amarillo": "yellow",
    "rojo": "red",
    "blanco": "white",
    "azul": "blue",
}
_KINDS: dict[str, TileKind] = {kind: kind for kind in get_args(TileKind)} | {
    "sala": "room",
    "taller": "workshop",
    "yate": "yacht",
}
USUAL_POINTS = {"room": 1, "bunker": 1, "workshop": 1.5, "yacht": 0, "extra": 0}


def _tokens(field: Field, *, required: bool = False) -> Tokens:
    amounts = field.table(*Tokens._fields, required=required, synonyms=_COLOURS)
    return Tokens(*(amount.integer(0) for amount in amounts.values()))


def _family(field: Field) -> FamilyCard:
    card = field.table("name", "colour", "tokens", "description", synonyms={"color": "colour"})
    return FamilyCard(
        card["name"].text(),
        card["colour"].choice(_COLOURS),
        _tokens(card["tokens"]),
        card["description"].text(""),
    )


def _needs(field: Field, keys: list[str]) -> tuple[int, ...]:
    needs = []
    for item in [field] if isinstance(field.value, str) else field.items():
        if (key := name_key(item.text())) in keys:
            needs.append(keys.index(key))
        elif isinstance(item.value, str):
            sentence = N_("There is no tile called {name} to build first; use the name of one of the tiles.")
            item.note(Flaw(sentence, name=quoted(item.value)))
    return tuple(needs)


def _tiles(field: Field) -> tuple[Tile, ...]:
    rows = [
        item.table("name", "kind", "price", "points", "needs_rooms", "needs")
        for item in field.items(required=True)
    ]
    names = [row["name"].text() for row in rows]
    keys, tiles = list(map(name_key, names)), []
    for name, row in zip(names, rows, strict=True):
        kind, price = row["kind"].choice(_KINDS), _tokens(row["price"], required=True)
        points = row["points"].number(USUAL_POINTS.get(kind, 0))
        tiles.append(
            Tile(name, kind, price, points, row["needs_rooms"].integer(0), _needs(row["needs"], keys))
        )
    return tuple(tiles)


def _red_zone(field: Field) -> tuple[int, int]:
    ends = [end.integer() for end in field.items(required=True)]
    if len(ends) == 2:
        return ends[0], ends[1]
    if isinstance(field.value, list):
        field.note(Flaw(N_("The red zone needs its first and last square; write them like [20, 40].")))
    return 0, 0


def _highway(field: Field, flaws: list[tuple[KeyPath, Flaw]]) -> Highway:
    road = field.table("gate", "red_zone", "shortcuts", "tokens", required=True)
    gate, red_zone = road["gate"].integer(), _red_zone(road["red_zone"])
    if wrong_length := next(length_flaws(gate), None):
        road["gate"].note(wrong_length)
        return Highway((), red_zone)

    def square(field: Field) -> int:
        number = field.integer()
        if not 0 < number < gate:
            field.note(off_the_road(number, gate))
        return number

    shortcuts = {square(item) for item in road["shortcuts"].items()}
    heaps: dict[int, Tokens] = {}
    for key, heap in road["tokens"].entries().items():
        if (number := square(Field(key, heap.path, flaws))) in heaps:
            heap.note(Flaw(N_("A name here is given twice; keep one of the two.")))
        heaps[number] = _tokens(heap)
    between = (Square(heaps.get(number, Tokens()), number in shortcuts) for number in range(1, gate))
    return Highway((Square(), *between, Square()), red_zone)


def _clocks(field: Field) -> Clocks:
    given = field.table("game_minutes", "turn_seconds", "answer_seconds", "claim_seconds", "reto_seconds")
    usual = Clocks()
    return Clocks(
        round(60 * given["game_minutes"].number(usual.game_s / 60)),
        given["turn_seconds"].integer(usual.turn_s),
        given["answer_seconds"].integer(usual.answer_s),
        given["claim_seconds"].integer(usual.claim_s),
        given["reto_seconds"].integer(usual.reto_s),
    )


def read_values(data: dict[str, Any]) -> tuple[Edition, list[tuple[KeyPath, Flaw]]]:
    """The edition, with a stand-in for each value that has a flaw. Whether it can be played is not judged."""
    check_format(data, FORMAT)
    flaws: list[tuple[KeyPath, Flaw]] = []
    top = Field(data, (), flaws).table(
        "format", "name", "language", "notice", "cataclysm", "clocks", "families", "tiles", "highway"
    )
    cataclysm = top["cataclysm"].table("earliest_card", "latest_card", required=True)
    edition = Edition(
        name=top["name"].text(),
        language=top["language"].text(DEFAULT_LANGUAGE).lower(),
        notice=top["notice"].text(""),
        cataclysm=(cataclysm["earliest_card"].integer(), cataclysm["latest_card"].integer()),
        clocks=_clocks(top["clocks"]),
        families=tuple(map(_family, top["families"].items(required=True))),
        tiles=_tiles(top["tiles"]),
        highway=_highway(top["highway"], flaws),
    )
    return edition, flaws
