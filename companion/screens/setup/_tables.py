"""Setting a room up: who sits at which table, who hosts it, and its own house rules."""

from functools import partial

from msgspec.structs import asdict

from companion._i18n import L_, _, ngettext
from companion._signs import crest, sign
from companion._wording import listed, rules_in_force
from companion.computer import ComputerFlow, ComputerScene
from companion.engine import FAMILIES
from companion.screens.setup._families import Families
from companion.screens.setup._house_rules import HouseRulesPage, Plan
from companion.screens.setup._phones import phones_offer
from companion.ui import Action, Choices, Group, Offer, Step, Viewer, Words, clipped, shortened, side_by_side

_LETTERS = 60  # of a family's names, shared among the tables


class Tables(Families):
    """Step 2, for more than one table."""

    name = "tables"

    def _table(self, table: int) -> Group:
        draw, workshop = self.draw, self.workshops.today
        most = max(9, _LETTERS // len(draw.numbers))

        def names(family: int) -> str:
            return ", ".join(
                clipped(self.players[n].name, most) or str(self._number(n)) for n in draw.at(table, family)
            )

        host = workshop.guests.get(workshop.host_of(table))
        hosted = f"{sign('yes')} {clipped(host.name, most)}" if host else f"{sign('pending')} " + _("No host")
        own_rules = _("Own rules") if self.plan.changes.get(table) else ""
        change = self.opens(
            f"table:{table}", _("Change"), _OneTable, self, table, detail=own_rules, number=table
        )
        lines = (Words(f"{crest(self.state, family)} {names(family)}", "large") for family in FAMILIES)
        return Group(
            (*lines, Words(hosted, "note"), Choices((change,), "row")),
            title=_("Table {n}", n=table) + f" · {len(draw.at(table))}",
        )

    def step(self, viewer: Viewer) -> Step:
        draw, waiting = self.draw, self.workshops.today.without_a_place
        if waiting:
            kicker = _("Step 2 of 3. Still without a place: {names}", names=shortened(listed(waiting), 80))
        elif unnamed := draw.unnamed():
            kicker = _(
                "Step 2 of 3. Find your table. Those not listed count off from 1 to {n}.", n=len(unnamed)
            )
        else:
            kicker = _("Step 2 of 3. Find your table and your family.")
        return Step(
            kicker=kicker,
            title=_("The tables"),
            body=(
                side_by_side(map(self._table, draw.numbers)),
                Words(_("Each table needs a host, who scans the code and taps «Host a table»."), "note"),
            ),
            offers=(
                self.back(),
                phones_offer(self, self.workshops, self.requests, detail=False),
                self.offer("redraw", _("Draw again"), self._ask_to_draw),
                self.offer("continue", _("Next"), self._next, default=True),
            ),
        )


class _OneTable(Families):
    name = "one-table"

    def __init__(self, flow: ComputerFlow, room: Tables, table: int) -> None:
        super().__init__(flow, room.workshops, room.requests, room.plan, room.draw)
        self._room, self.table, self.seatings = room, table, room.seatings
        self._own = Plan(room.plan.rules_at(table))

    def on_leave(self) -> None:
        shared = asdict(self.plan.rules)
        self.plan.changes[self.table] = {k: v for k, v in asdict(self._own.rules).items() if v != shared[k]}
        self._room.by_hand |= self.by_hand

    def _choose(self, player: int) -> None:
        self.by_hand = True
        self.flow.push(_Person(self._room, player, partial(super()._choose, player)))

    def step(self, viewer: Viewer) -> Step:
        places, changed = self.draw.at(self.table), len(rules_in_force(self._own.rules))
        unnamed = [n for n in places if not self.players[n].name] or places
        rules = ngettext("{n} rule changed", "{n} rules changed", changed) if changed else ""
        return Step(
            kicker=_("Choose someone to name them, move them to another table or make them the host."),
            title=_("Table {n}", n=self.table),
            body=(side_by_side(map(self._column, FAMILIES)),),
            offers=(
                self.offer(
                    "names", _("Type names"), partial(self._ask_names, unnamed, self._number(unnamed[0]))
                ),
                self.opens("house-rules", _("House rules"), HouseRulesPage, self._own, detail=rules),
                self.done(),
            ),
        )


class _Person(ComputerScene):
    """It closes if the places shift under it, as when a latecomer gets one."""

    name = "person"

    def __init__(self, room: Tables, player: int, rename: Action) -> None:
        super().__init__(room.flow)
        self._room, self._draw, self._player, self._rename = room, room.draw, player, rename
        self._places, self._swapping_with = room.draw.tables, 0

    def tick(self, now: float) -> None:
        if self._places is not self._draw.tables:
            self.flow.pop()
            self.flow.say(L_("The places have just changed. Choose again."))

    def _go_to(self, table: int) -> Offer:
        draw, label = self._draw, _("To table {n}", n=table)
        if draw.has_room(table) and draw.can_spare(self._player):
            return self.closes(f"to:{table}", label, partial(draw.move, self._player, table), number=table)
        swap = partial(setattr, self, "_swapping_with", table)
        return self.offer(f"to:{table}", label, swap, detail=_("In exchange for someone"), number=table)

    def step(self, viewer: Viewer) -> Step:
        room, draw, player = self._room, self._draw, self._player
        own, phone = draw.tables[player], draw.phone_at(player)
        if self._swapping_with:
            kicker = _("With whom do they change places?")
            offers = [
                self.closes(f"swap:{n}", room.label(n), partial(draw.swap, player, n), number=number)
                for number, n in enumerate(draw.at(self._swapping_with), 1)
            ]
        else:
            kicker, offers = _("Table {n}", n=own), [self._go_to(n) for n in draw.numbers if n != own]
            offers.append(self.closes("name", _("Type the name"), self._rename, number=7))
            if phone:
                appoint = partial(room.requests.appoint, phone, own)
                offers.append(self.closes("host", _("Make them its host"), appoint, number=8))
            elif draw.can_spare(player):
                offers.append(
                    self.closes("drop", _("Take this place away"), partial(draw.drop, player), number=8)
                )
        return Step(
            kicker=kicker, title=room.label(player), body=(Choices(tuple(offers)),), offers=(self.back(),)
        )
