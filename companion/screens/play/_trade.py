"""Entering a trade. What has been entered for a pair of families is kept until the deal is made."""

from functools import partial
from itertools import combinations

from companion._emblems import RESOURCES
from companion._i18n import L_, _
from companion._signs import crest, family_label, heap
from companion._wording import tile_name, value_text
from companion.engine import Command, Tokens, gift_left, next_tile, shortfall
from companion.engine import commands as c
from companion.screens.play._choosing import OneOf
from companion.session import TableFlow, TableScene
from companion.ui import Block, Choices, Group, Offer, Step, Viewer, Words, side_by_side

_MOST_ROOMS_NAMED = 3


def _side_of(command: Command, family: int) -> c.Offer | None:
    sides = (command.first, command.second) if isinstance(command, c.Trade) else ()
    return next((side for side in sides if side.family == family), None)


def _is_between(pair: tuple[int, int], command: Command) -> bool:
    return all(_side_of(command, family) for family in pair)


def _within(offer: c.Offer, command: Command) -> bool:
    side = _side_of(command, offer.family)
    return bool(side and all(map(int.__le__, offer.tokens, side.tokens)) and {*offer.rooms} <= {*side.rooms})


class Trading:
    """The way from a scene to a trade: any two families, or only pairs with `party` in them."""

    def __init__(self, scene: TableScene, party: int | None = None) -> None:
        self._scene, self._flow, self._party = scene, scene.flow, party
        self._drafts: dict[tuple[int, int], Trade] = {}

    def offer(self, number: int = 0) -> Offer:
        return self._scene.offer(
            "trade",
            _("Make a trade"),
            self._ask,
            leads=lambda command: isinstance(command, c.Trade),
            number=number,
        )

    def _open(self, pair: tuple[int, int]) -> None:
        self._flow.push(self._drafts.setdefault(pair, Trade(self._flow, *pair)))

    def _pairs(self, scene: TableScene) -> list[Offer]:
        """A pair's number is the same all through the game."""
        state = scene.state
        return [
            scene.offer(
                f"pair:{pair[0]}:{pair[1]}",
                "\n".join(family_label(state, family) for family in pair),
                partial(self._open, pair),
                leads=partial(_is_between, pair),
                number=number,
            )
            for number, pair in enumerate(combinations(range(len(state.families)), 2), 1)
            if set(pair) <= set(state.standing()) and self._party in (None, *pair)
        ]

    def _ask(self) -> None:
        heading = L_("Trade"), L_("Which two families?")
        if len(self._scene.state.standing()) < 2:
            self._flow.say(L_("No other family is left to trade with."))
        else:
            self._flow.open(OneOf, "trade-partner", "trade", heading, self._pairs)


class Trade(TableScene):
    """Numbers 1 to 5 add to what the first family gives, and 6 to 10 to what the second does."""

    name = topic = "trade"

    def __init__(self, flow: TableFlow, first: int, second: int) -> None:
        super().__init__(flow)
        self._versions = [(c.Offer(first), c.Offer(second))]

    def on_played(self) -> None:
        del self._versions[1:]

    def _change(self, side: int, offer: c.Offer) -> None:
        first, second = self._versions[-1]
        self._versions.append((first, offer) if side else (offer, second))

    def _add(self, side: int, resource: str) -> None:
        offer = self._versions[-1][side]
        self._change(side, c.Offer(offer.family, offer.tokens.plus(Tokens(**{resource: 1})), offer.rooms))

    def _toggle(self, side: int, room: int) -> None:
        offer = self._versions[-1][side]
        self._change(side, c.Offer(offer.family, offer.tokens, tuple(sorted({*offer.rooms} ^ {room}))))

    def _wanted(self, command: Command, side: int) -> c.Offer | None:
        """That side's part in a trade, if adding to what has been entered can make that trade."""
        entered = self._versions[-1]
        return (
            _side_of(command, entered[side].family)
            if all(_within(each, command) for each in entered)
            else None
        )

    def _amiss(self, command: Command) -> bool:
        first, second = self._versions[-1]
        return _is_between((first.family, second.family), command) and not self._wanted(command, 0)

    def _erase(self) -> None:
        if len(self._versions) > 1:
            self._versions.pop()

    def _lacking(self, side: int) -> Offer:
        """In one press, as much of what the other family lacks for its next room as this one has."""
        state, offer, other = self.state, self._versions[-1][side], self._versions[-1][1 - side].family
        tile = next_tile(state, other)
        lacks = Tokens() if tile is None else shortfall(state, other, tile)
        tokens = Tokens(*map(min, lacks, state.families[offer.family].tokens))

        def leads(command: Command) -> bool:
            wanted = self._wanted(command, side)
            fits = wanted is not None and all(map(int.__le__, tokens, wanted.tokens))
            return fits and tokens.value > 0 == offer.tokens.value

        def fill() -> None:
            if tokens.value:
                self._change(side, c.Offer(offer.family, tokens, offer.rooms))

        label = _("What {crest} lack", crest=crest(state, other)) + (
            f": {heap(tokens)}" if tokens.value else ""
        )
        return self.offer(f"lacking:{side}", label, fill, leads=leads, dimmed=not tokens.value)

    def _side(self, side: int) -> Block:
        state, offer = self.state, self._versions[-1][side]
        own, other = (state.families[self._versions[0][n].family].tiles for n in (side, 1 - side))

        def lacks_token(resource: int, command: Command) -> bool:
            wanted = self._wanted(command, side)
            return bool(wanted and wanted.tokens[resource] > offer.tokens[resource])

        def lacks_room(room: int, command: Command) -> bool:
            wanted = self._wanted(command, side)
            return bool(wanted and room in wanted.rooms and room not in offer.rooms)

        keys = tuple(
            self.offer(
                f"give:{side}:{name}",
                "",
                partial(self._add, side, name),
                leads=partial(lacks_token, n),
                number=len(RESOURCES) * side + n + 1,
                picture=("token", name),
            )
            for n, name in enumerate(RESOURCES)
        )
        rooms = tuple(
            self.offer(
                f"room:{side}:{room}",
                tile_name(state, room),
                partial(self._toggle, side, room),
                leads=partial(lacks_room, room),
                selected=room in offer.rooms,
            )
            for room in sorted({*own, *offer.rooms})
            if state.edition.tiles[room].kind == "room" and (room not in other or room in offer.rooms)
        )
        parts = [heap(offer.tokens)] if offer.tokens.value else []
        parts += [tile_name(state, room) for room in offer.rooms[:_MOST_ROOMS_NAMED]]
        parts += ["…"] * (len(offer.rooms) > _MOST_ROOMS_NAMED)
        blocks = (
            Words(_("{family} give:", family=family_label(state, offer.family))),
            Words(" + ".join(parts) or _("nothing"), "card"),
            Choices((self._lacking(side),), "row"),
            Choices(keys, "row"),
            Choices(rooms, "row", 3)
            if len(rooms) <= 3
            else Choices(rooms, columns=3 if len(rooms) <= 6 else 5),
        )
        return Group(blocks)

    def step(self, viewer: Viewer) -> Step:
        trade = c.Trade(*self._versions[-1])
        deal = self.offer(
            "deal",
            _("Deal!"),
            partial(self.flow.submit, trade),
            leads=lambda command: all(
                _side_of(command, side.family) == side for side in (trade.first, trade.second)
            ),
            default=True,
        )
        left = [gift_left(self.state, side.family) for side in (trade.first, trade.second)]
        note = _("Each press adds one token. One side may give nothing.")
        if left[0] is not None and left[1] is not None:
            note = _(
                "This round, the first may still lose {first}, and the second {second}.",
                first=value_text(left[0]),
                second=value_text(left[1]),
            )
        return Step(
            kicker=_("Trade"),
            body=(side_by_side((self._side(0), self._side(1))),),
            offers=(self.back(), self.offer("erase", _("Erase"), self._erase, leads=self._amiss), deal),
            note=note,
        )
