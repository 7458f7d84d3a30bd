"""Whether an edition can be played and shown, wherever it came from."""

from collections.abc import Iterable, Iterator

from companion._i18n import N_, _
from companion._reading import Flaw, KeyPath, fold, quoted
from companion.editions import limits
from companion.editions._problems import range_flaws, text_flaws
from companion.editions._share import is_share, not_a_share
from companion.engine import CARD_KINDS, COLOURS, NOTHING, Card, Desafio, Edition, Highway, Reto, Tile, Tokens

Placed = Iterator[tuple[KeyPath, Flaw]]

_DECK_NAMES = {"desafio": "Desafío", "reto": "Reto", "coperacha": "Coperacha"}


def _at(path: KeyPath, flaws: Iterable[Flaw]) -> Placed:
    return ((path, flaw) for flaw in flaws)


def _amount_flaws(owner: str, tokens: Tokens) -> Iterator[Flaw]:
    if min(tokens) < 0:
        yield Flaw(N_("{owner} has a negative number of tokens; use 0 or more."), owner=owner)
    elif max(tokens) > limits.MAX_AMOUNT:
        yield Flaw(
            N_("{owner} has too many tokens; use at most {limit} of each kind."),
            owner=owner,
            limit=limits.MAX_AMOUNT,
        )


def _name_flaws(what: str, names: list[str], number: int, longest: int) -> Iterator[Flaw]:
    name = names[number]
    yield from text_flaws(what, name, longest)
    if name.strip() and name_key(name) in map(name_key, names[:number]):
        yield Flaw(N_("The name {name} is used twice; change one of them."), name=quoted(name))


def name_key(name: str) -> str:
    """What two names must not share."""
    return fold(name) or name.strip()


def _family_flaws(edition: Edition) -> Placed:
    families = edition.families
    if len(families) != len(COLOURS):
        yield ("families",), Flaw(N_("The number of families is {n}; give exactly 4."), n=len(families))
        return
    names = [family.name for family in families]
    for number, family in enumerate(families):
        here = ("families", number)
        yield from _at(
            (*here, "name"), _name_flaws(N_("A family's name"), names, number, limits.MAX_FAMILY_NAME)
        )
        yield from _at(
            (*here, "description"),
            text_flaws(
                N_("A family's description"), family.description, limits.MAX_DESCRIPTION, optional=True
            ),
        )
        yield from _at((*here, "tokens"), _amount_flaws(quoted(family.name), family.tokens))
        if family.colour not in set(COLOURS) - {other.colour for other in families[:number]}:
            sentence = N_("{name} has no colour of its own; give each family a different one of the four.")
            yield (*here, "colour"), Flaw(sentence, name=quoted(family.name))


def _buildable(tiles: tuple[Tile, ...]) -> set[int]:
    """What a family with endless tokens could build. Nothing follows the Yate, which ends the game."""
    built: set[int] = set()
    for _pass in tiles:
        usable = {number for number in built if tiles[number].kind != "yacht"}
        rooms = sum(tiles[number].kind == "room" for number in built)
        built = {n for n, tile in enumerate(tiles) if tile.needs_rooms <= rooms and usable >= set(tile.needs)}
    return built


def _reach_flaws(edition: Edition) -> Placed:
    tiles, built = edition.tiles, _buildable(edition.tiles)
    rooms = sum(tiles[number].kind == "room" for number in built)
    has_source = any(tiles[number].kind == "workshop" for number in built) or any(
        square.tokens.coltan for square in edition.highway.squares
    )
    at_start = sum(family.tokens.coltan for family in edition.families)
    for number, tile in enumerate(tiles):
        name = quoted(tile.name)
        if number in built:
            if tile.price.coltan > at_start and not has_source:
                sentence = N_(
                    "Nobody can build {name}, as nothing gives the Coltán that it costs; "
                    "add a Taller, put Coltán on the highway or change the price."
                )
                yield ("tiles", number, "price"), Flaw(sentence, name=name)
        elif tile.needs_rooms > rooms:
            sentence = N_(
                "Nobody can build {name}, as it needs {wanted} rooms and only {rooms} can come before it; "
                "ask for fewer rooms or add some."
            )
            yield (
                ("tiles", number, "needs_rooms"),
                Flaw(sentence, name=name, wanted=tile.needs_rooms, rooms=rooms),
            )
        else:
            blocker = next(n for n in tile.needs if n not in built or tiles[n].kind == "yacht")
            sentence = N_(
                "Nobody can build {name}, as it needs {other}, which can never be built before it; "
                "remove that prerequisite, or the one that closes the circle."
            )
            other = quoted(tiles[blocker].name if 0 <= blocker < len(tiles) else blocker)
            yield ("tiles", number, "needs"), Flaw(sentence, name=name, other=other)


def _tile_flaws(edition: Edition) -> Placed:
    tiles = edition.tiles
    if len(tiles) > limits.MAX_TILES:
        yield (
            ("tiles",),
            Flaw(N_("There are {n} tiles; keep at most {limit}."), n=len(tiles), limit=limits.MAX_TILES),
        )
        return
    names = [tile.name for tile in tiles]
    for number, tile in enumerate(tiles):
        here = ("tiles", number)
        price = _("The price of {name}", name=quoted(tile.name))
        yield from _at((*here, "name"), _name_flaws(N_("A tile's name"), names, number, limits.MAX_TILE_NAME))
        yield from _at((*here, "price"), _amount_flaws(price, tile.price))
        yield from _at(
            (*here, "points"), range_flaws(N_("A tile's score"), tile.points, 0, limits.MAX_AMOUNT)
        )
        yield from _at(
            (*here, "needs_rooms"),
            range_flaws(N_("The number of rooms needed"), tile.needs_rooms, 0, limits.MAX_AMOUNT),
        )
    if (yachts := sum(tile.kind == "yacht" for tile in tiles)) != 1:
        yield ("tiles",), Flaw(N_("The Tabla de Valores has {n} Yates; give it exactly one."), n=yachts)
    yield from _reach_flaws(edition)


def unpriced(edition: Edition) -> Iterator[Flaw]:
    """No edition is saved with a building that costs nothing, though a folder that has one still opens."""
    sentence = N_("{name} has no price, so any family could build it for nothing; give it one.")
    free = (tile for tile in edition.tiles if tile.price == NOTHING and tile.kind != "extra")
    return (Flaw(sentence, name=quoted(tile.name)) for tile in free)


def length_flaws(gate: int) -> Iterator[Flaw]:
    return range_flaws(N_("The highway's length"), gate, limits.MIN_SQUARES, limits.MAX_SQUARES)


def off_the_road(square: int, gate: int) -> Flaw:
    return Flaw(
        N_("Square {n} cannot hold tokens or a Regreso al Bazar; use a square from 1 to {last}."),
        n=square,
        last=gate - 1,
    )


def _highway_flaws(highway: Highway) -> Placed:
    gate = max(highway.last, 0)
    if wrong_length := next(length_flaws(gate), None):
        yield ("highway", "gate"), wrong_length
        return
    first, last = highway.red_zone
    if not 1 <= first <= last <= gate:
        sentence = N_(
            "The red zone, from {first} to {last}, is not a stretch of the highway; "
            "give two squares from 1 to {gate}, the lower one first."
        )
        yield ("highway", "red_zone"), Flaw(sentence, first=first, last=last, gate=gate)
    for number, square in enumerate(highway.squares):
        here = ("highway", "tokens", number)
        yield from _at(here, _amount_flaws(_("Square {n}", n=number), square.tokens))
        if number in (0, gate) and (square.shortcut or square.tokens != NOTHING):
            yield here, off_the_road(number, gate)


def _timing_flaws(edition: Edition) -> Placed:
    clocks, (earliest, latest) = edition.clocks, edition.cataclysm
    yield from _at(
        ("clocks", "game_minutes"),
        range_flaws(
            N_("The game's length in minutes"),
            clocks.game_s / 60,
            limits.MIN_GAME_S // 60,
            limits.MAX_GAME_S // 60,
        ),
    )
    for key, what, seconds in (
        ("turn_seconds", N_("The time for a turn, in seconds,"), clocks.turn_s),
        ("answer_seconds", N_("The time to answer, in seconds,"), clocks.answer_s),
        ("claim_seconds", N_("The time to claim a turn, in seconds,"), clocks.claim_s),
        ("reto_seconds", N_("The time for a Reto, in seconds,"), clocks.reto_s),
    ):
        yield from _at(("clocks", key), range_flaws(what, seconds, 1, limits.MAX_CLOCK_S))
    for key, what, card, lowest in (
        ("earliest_card", N_("The Cataclismo's earliest card"), earliest, 1),
        (
            "latest_card",
            N_("The Cataclismo's latest card"),
            latest,
            min(max(earliest, 1), limits.MAX_CATACLYSM),
        ),
    ):
        yield from _at(("cataclysm", key), range_flaws(what, card, lowest, limits.MAX_CATACLYSM))


def value_flaws(edition: Edition) -> Placed:
    """Everything but the decks, each flaw with its place in edition.toml."""
    yield from _at(("name",), text_flaws(N_("The edition's name"), edition.name, limits.MAX_EDITION_NAME))
    yield from _at(("language",), text_flaws(N_("The language code"), edition.language, limits.MAX_CARD_ID))
    yield from _at(
        ("notice",), text_flaws(N_("The notice"), edition.notice, limits.MAX_NOTICE, optional=True)
    )
    yield from _timing_flaws(edition)
    yield from _family_flaws(edition)
    yield from _tile_flaws(edition)
    yield from _highway_flaws(edition.highway)


def why_flaws(why: str) -> Iterator[Flaw]:
    return text_flaws(N_("The explanation"), why, limits.MAX_WHY, optional=True)


def _desafio_flaws(card: Desafio) -> Iterator[Flaw]:
    yield from text_flaws(N_("The question"), card.question, limits.MAX_QUESTION)
    yield from why_flaws(card.why)
    if not card.options:
        yield from text_flaws(N_("The answer"), card.solution, limits.MAX_OPTION)
        return
    if not limits.MIN_OPTIONS <= len(card.options) <= limits.MAX_OPTIONS:
        yield Flaw(N_("The number of options is {n}; give two to four, or none."), n=len(card.options))
        return
    if len(card.question) <= limits.MAX_QUESTION and max(map(len, card.options)) <= limits.MAX_OPTION:
        whole = card.question + "".join(card.options)
        if len(whole) > limits.MAX_DESAFIO_TEXT:
            yield from text_flaws(N_("The question with its options"), whole, limits.MAX_DESAFIO_TEXT)
    for number, option in enumerate(card.options):
        yield from text_flaws(N_("An option"), option, limits.MAX_OPTION)
        if option and option in card.options[:number]:
            yield Flaw(N_("The option {text} is there twice; change one of them."), text=quoted(option))
    if not 0 <= card.answer < len(card.options):
        yield Flaw(N_("The answer points to no option; give the letter of one that is filled in."))


def card_flaws(card: Card) -> Iterator[Flaw]:
    yield from text_flaws(N_("The card's id"), card.id, limits.MAX_CARD_ID, optional=True)
    if isinstance(card, Desafio):
        yield from _desafio_flaws(card)
        return
    if not is_share(*card.share):
        yield not_a_share("{}/{}".format(*card.share))
    if isinstance(card, Reto):
        yield from text_flaws(N_("The Reto's text"), card.text, limits.MAX_CARD_TEXT)
        yield from text_flaws(N_("The secret"), card.secret, limits.MAX_SECRET, optional=True)
        yield from text_flaws(N_("The solution"), card.solution, limits.MAX_SOLUTION, optional=True)
        if card.seconds is not None:
            yield from range_flaws(
                N_("The time for a Reto, in seconds,"), card.seconds, 1, limits.MAX_CLOCK_S
            )
    else:
        yield from text_flaws(N_("The project"), card.project, limits.MAX_CARD_TEXT)
        yield from range_flaws(N_("The contribution"), card.contribution, 0, limits.MAX_AMOUNT)


def too_many_cards() -> Flaw:
    return Flaw(N_("A deck has more than {limit} cards; split it between editions."), limit=limits.MAX_CARDS)


def edition_problems(edition: Edition) -> list[str]:
    """A sentence for each reason why the edition cannot be played. One with no decks can be."""
    problems = [str(flaw) for _path, flaw in value_flaws(edition)]
    problems += map(str, unpriced(edition))
    for kind in CARD_KINDS:
        deck = edition.deck(kind)
        if len(deck) > limits.MAX_CARDS:
            problems.append(str(too_many_cards()))
            continue
        for number, card in enumerate(deck, 1):
            problems += (f"{_DECK_NAMES[kind]} {number}: {flaw}" for flaw in card_flaws(card))
    return problems
