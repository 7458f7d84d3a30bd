"""Who is in which family, with which role and name."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from companion._i18n import L_, LazyText, _, ngettext, speaking
from companion._signs import family_label
from companion._wording import listed, refusal_text, role_name, role_options
from companion.computer import ComputerFlow
from companion.engine import FAMILIES, MAX_NAME, ROLES, Player, Role, check_players, shuffled_start
from companion.screens._blocks import family_box
from companion.screens._workshop_scene import WorkshopScene
from companion.screens.checkup import CheckUp
from companion.screens.play import Correction
from companion.screens.setup._house_rules import Plan
from companion.ui import AskText, Block, Choices, Group, Step, Viewer, Words, shortened, side_by_side
from companion.workshop import MAX_TABLES, Draw, Requests, Workshops


def _share_of(pile: tuple[int, ...], table: int, tables: int) -> tuple[int, ...]:
    """A pile is dealt round the tables. One that uses up its share goes on with the others' last cards."""
    own, *others = (pile[(table + n) % tables :: tables] for n in range(tables))
    return (*own, *(card for share in others for card in reversed(share)))


class Families(WorkshopScene):
    """Until they are named, players go by the numbers that they count off round the room.

    `by_hand` is whether a name, a role or a family's size has been entered.
    """

    name = topic = "families"
    table = 1

    def __init__(
        self, flow: ComputerFlow, workshops: Workshops, requests: Requests, plan: Plan, draw: Draw
    ) -> None:
        super().__init__(flow, workshops, requests)
        self.plan, self.draw = plan, draw
        self.seatings = {table: list(FAMILIES) for table in range(1, MAX_TABLES + 1)}
        self.by_hand = False

    @property
    def players(self) -> list[Player]:
        return self.draw.players

    def _ask_to_draw(self) -> None:
        draw = partial(self.draw.deal, len(self.players), len(self.draw.numbers))
        if self.by_hand:
            stay = L_("The names stay, and everyone gets a family and a role by lot.")
            self.flow.confirm(L_("Draw the families again?"), stay, draw)
        else:
            draw()

    def _resize(self, family: int, size: int) -> None:
        self.draw.resize(family, max(1, size), self.table)
        self.by_hand = True

    def _set_role(self, player: int, role: tuple[Role, bool | None]) -> None:
        self.players[player] = replace(self.players[player], role=role[0], female=role[1])
        self.by_hand = True

    def _number(self, player: int) -> int:
        unnamed = self.draw.unnamed()
        return 1 + (unnamed if player in unnamed else self.draw.order).index(player)

    def _ask_names(self, players: Sequence[int], number: int) -> None:
        """One after another. The first has that `number`."""
        player, person = players[0], self.players[players[0]]

        def accept(name: str) -> None:
            self.by_hand, phone = True, self.draw.phone_at(player)
            if phone:  # its owner's name is respelt, and never wiped
                guest = self.workshops.today.guests[phone]
                name = guest.name = name or guest.name
            self.draw.rename(player, name)
            if players[1:]:
                self._ask_names(players[1:], number + 1)

        hint = LazyText.joined(
            " · ", (LazyText(role_name, person), LazyText(family_label, self.state, person.family))
        )
        title = L_("Name of player {n}", n=number)
        self.flow.open(AskText, title, person.name, MAX_NAME, accept, hint)

    def _reseat(self, family: int, seat: int) -> None:
        seating = self.seatings[self.table]
        here = seating.index(family)
        seating[here], seating[seat] = seating[seat], family

    def _next(self) -> None:
        for table in self.draw.numbers:
            if refusal := check_players([self.players[n] for n in self.draw.at(table)]):
                why = LazyText(refusal_text, self.state, refusal)
                return self.flow.say(
                    L_("Table {n}: {why}", n=table, why=why) if self.draw.numbers[1:] else why
                )
        return self.flow.open(CheckUp, self._begin)

    def _begin(self) -> None:
        computer, plan = self.computer, self.plan
        seen = None if plan.rules.own_cards else computer.shelf.cards_last_seen()
        numbers, tables = self.draw.numbers, []
        piles: tuple[tuple[int, ...], ...] = ()
        for number in numbers:
            places = self.draw.at(number)
            players = [self.players[n] for n in places]
            start = shuffled_start(computer.edition, players, computer.rng, plan.rules_at(number), seen)
            piles = piles or start.piles
            start = replace(
                start,
                piles=tuple(_share_of(pile, number - 1, len(numbers)) for pile in piles),
                seating=tuple(self.seatings[number]),
                length_s=plan.minutes * 60,
            )
            table = computer.shelf.begin(computer.edition, start)
            with speaking(computer.language):
                label = _("Table {n}", n=number)
            table.describe(replace(plan.details, table=label) if numbers[1:] else plan.details)
            tables.append((table, {p: places.index(n) for p, n in self.draw.seats.items() if n in places}))
        self.workshops.begin(tables)
        for session in self.workshops.tables if plan.under_way else ():
            session.host.soon(partial(session.host.open, partial(Correction, under_way=True)))

    def _choose(self, player: int) -> None:
        self._ask_names([player], self._number(player))

    def label(self, player: int) -> str:
        return self.players[player].name or _("Player {n}", n=self._number(player))

    def _member(self, player: int) -> Block:
        person = self.players[player]
        name = self.offer(f"name:{player}", self.label(player), partial(self._choose, player))
        role = self.pick(
            f"role:{player}",
            "",
            role_options(),
            (person.role, person.female),
            partial(self._set_role, player),
        )
        return Group((Choices((name,), "row"), role))

    def _column(self, family: int) -> Group:
        members = self.draw.at(self.table, family)
        shown = ngettext("{n} person", "{n} people", len(members))
        size = self.number(
            f"size:{family}", "", len(members), (1, len(ROLES)), partial(self._resize, family), shown=shown
        )
        seats = [(n, _("Seat {n}", n=n + 1)) for n in FAMILIES]
        seat = self.pick(
            f"seat:{family}",
            "",
            seats,
            self.seatings[self.table].index(family),
            partial(self._reseat, family),
        )
        vacant = [Group((Words(""), Words("")))] * (len(ROLES) - len(members))
        blocks = side_by_side((size, seat)), *map(self._member, members), *vacant
        return family_box(self.state, family, blocks)

    def step(self, viewer: Viewer) -> Step:
        unnamed, waiting = self.draw.unnamed(), self.workshops.today.without_a_place
        if waiting:
            kicker = _("Step 2 of 3. Still without a place: {names}", names=shortened(listed(waiting), 80))
        elif not unnamed:
            kicker = _("Step 2 of 3. Find your name and your family.")
        elif len(unnamed) < len(self.players):
            kicker = ngettext(
                "Step 2 of 3. Find your name and your family. Whoever is not listed is player {n}.",
                "Step 2 of 3. Find your name and your family. Those not listed count off from 1 to {n}.",
                len(unnamed),
            )
        else:
            kicker = _(
                "Step 2 of 3. Count off from 1 to {n} and find your family. If you drew from a real bag, "
                "enter the result.",
                n=len(unnamed),
            )
        return Step(
            kicker=kicker,
            title=_("The families"),
            body=(side_by_side(map(self._column, FAMILIES)),),
            offers=(
                self.back(),
                self.offer("names", _("Type names"), partial(self._ask_names, unnamed or self.draw.order, 1)),
                self.offer("redraw", _("Draw again"), self._ask_to_draw),
                self.offer("continue", _("Next"), self._next, default=True),
            ),
        )
