"""Writing an edition.toml that explains itself, in the language that the companion is speaking."""

import textwrap
from collections.abc import Iterator

import tomlkit

from companion._i18n import _
from companion._reading import tidy
from companion.editions import limits
from companion.editions._toml_in import FORMAT
from companion.engine import NOTHING, Edition, Tokens, numbers


def _comment(*paragraphs: str) -> Iterator[str]:
    for paragraph in paragraphs:
        yield from textwrap.wrap(paragraph, 100, initial_indent="# ", subsequent_indent="# ")


def _value(value: object) -> str:
    match value:
        case Tokens():
            amounts = ", ".join(f"{name} = {count}" for name, count in value._asdict().items() if count)
            return f"{{ {amounts} }}" if amounts else "{}"
        case list():
            return f"[{', '.join(map(_value, value))}]"
        case str():
            return tomlkit.string(tidy(value)).as_string()
        case _:
            return str(value).removesuffix(".0")


def _pairs(**values: object) -> Iterator[str]:
    yield from (f"{key} = {_value(value)}" for key, value in values.items() if value is not None)
    yield ""


def _heading(edition: Edition) -> Iterator[str]:
    yield from _comment(
        _("An edition of «De par en par». Its cards are in the CSV files beside this one."),
        _("Change what comes after each = sign, then run «companion edition check» on this folder."),
        _(
            "Tokens are yellow, red, white, blue or coltan, written like {example}.",
            example=_value(Tokens(red=2, coltan=1)),
        ),
    )
    yield from _pairs(format=FORMAT, name=edition.name, language=edition.language)
    yield from _comment(_("Shown on screen and on paper. If you change the cards, say here who wrote them."))
    yield from _pairs(notice=edition.notice)


def _timing(edition: Edition) -> Iterator[str]:
    clocks = edition.clocks
    yield from _comment(_("The Cataclismo takes the place of one card, picked in secret between these two."))
    yield "[cataclysm]"
    yield from _pairs(earliest_card=edition.cataclysm[0], latest_card=edition.cataclysm[1])
    yield from _comment(
        _("Time for the game, a turn, an answer, claiming a turn, and a Reto with no time of its own.")
    )
    yield "[clocks]"
    yield from _pairs(
        game_minutes=round(clocks.game_s / 60, 3),
        turn_seconds=clocks.turn_s,
        answer_seconds=clocks.answer_s,
        claim_seconds=clocks.claim_s,
        reto_seconds=clocks.reto_s,
    )


def _families(edition: Edition) -> Iterator[str]:
    yield from _comment(
        _(
            "The four families, one of each colour. Each starts with its «tokens» and {n} of its colour.",
            n=numbers.STARTING_TOKENS,
        )
    )
    for family in edition.families:
        yield "[[families]]"
        yield from _pairs(
            name=family.name, colour=family.colour, tokens=family.tokens, description=family.description
        )


def _tiles(edition: Edition) -> Iterator[str]:
    yield from _comment(
        _("The Tabla de Valores: up to {n} tiles, one of them the Yate.", n=limits.MAX_TILES),
        _("kind: room (can be traded), workshop (Taller), bunker, yacht (Yate) or extra (only scores)."),
        _("price: what it costs. points: what it scores if time runs out."),
        _("needs_rooms: how many rooms must be built first. needs: which tiles must be, by name."),
    )
    for tile in edition.tiles:
        yield "[[tiles]]"
        yield from _pairs(
            name=tile.name,
            kind=tile.kind,
            price=tile.price,
            points=tile.points,
            needs_rooms=tile.needs_rooms or None,
            needs=[edition.tiles[number].name for number in tile.needs] or None,
        )


def _highway(edition: Edition) -> Iterator[str]:
    highway = edition.highway
    yield from _comment(
        _(
            "The highway runs from the Bazar (square 0) to the «gate» (square {low} to {high}).",
            low=limits.MIN_SQUARES,
            high=limits.MAX_SQUARES,
        ),
        _("red_zone: its first and last square. A zone shorter than 14 squares is often jumped."),
        _("shortcuts: the Regreso al Bazar squares."),
    )
    yield "[highway]"
    yield from _pairs(
        gate=highway.last,
        red_zone=list(highway.red_zone),
        shortcuts=[number for number, square in enumerate(highway.squares) if square.shortcut],
    )
    yield from _comment(_("What a traveller gains by landing on each square. Those not listed give nothing."))
    yield "[highway.tokens]"
    yield from _pairs(
        **{str(n): square.tokens for n, square in enumerate(highway.squares) if square.tokens != NOTHING}
    )


def edition_toml(edition: Edition) -> str:
    return "\n".join(
        line for part in (_heading, _timing, _families, _tiles, _highway) for line in part(edition)
    )
