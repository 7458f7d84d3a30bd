"""Setting a game up: how it is played. Who plays comes next."""

import datetime
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from companion._errors import CompanionError
from companion._i18n import L_, _, language, ngettext
from companion._wording import rules_in_force
from companion.computer import ComputerFlow
from companion.editions import better_edition
from companion.engine import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    USUAL_MIN_PLAYERS,
    Edition,
    HouseRules,
    check_player_count,
)
from companion.screens._printing import open_printing
from companion.screens._workshop_scene import WorkshopScene
from companion.screens.debrief import DateQuestion, DetailsPage, details_gist, first_details
from companion.screens.editions import Editions
from companion.screens.rules import Introduction
from companion.screens.setup._families import Families
from companion.screens.setup._house_rules import (
    CARDS,
    TOKENS,
    CommonGoodPage,
    HouseRulesPage,
    Plan,
    rule_field,
)
from companion.screens.setup._phones import phones_offer
from companion.screens.setup._tables import Tables
from companion.ui import Block, Choices, Offer, Scene, Step, Viewer, Words, clipped
from companion.workshop import MAX_PEOPLE, MAX_TABLES, Draw, Requests, Workshops, tables_for

MINUTES = (5, 600)
_USUAL_PLAYERS = 12


class SetUp(WorkshopScene):
    name, topic = "set-up", "families"

    def __init__(self, flow: ComputerFlow, workshops: Workshops, requests: Requests) -> None:
        super().__init__(flow, workshops, requests)
        self._count, self._plan = _USUAL_PLAYERS, Plan(HouseRules(), details=first_details(self.computer))
        self._families: Families | None = None
        self._first_details = self._plan.details
        self._date_asked = self.computer.loop.lockstep  # the demo takes the same steps on any computer
        self._joined, self._counted = 0, False
        self._tables_wanted = 0
        self._typed_names: list[str] = []
        self._adopt()
        self._same_group()

    def _same_group(self) -> None:
        """Its details, its size and its typed names come from its last game."""
        today, shelf = self.workshops.today, self.computer.shelf
        came = 0
        for name in today.last_games:
            with suppress(CompanionError):
                last = shelf.read(shelf.folder / name)
                stayed = {n: p.name for n, p in enumerate(last.state.players) if p.place != "absent"}
                self._typed_names += [
                    typed for n, typed in stayed.items() if typed and not today.holder(name, n)
                ]
                came += min(MAX_PLAYERS, len(stayed))
                self._set_count(max(MIN_PLAYERS, came))
                date = self._plan.details.date
                self._plan.details = self._first_details = replace(last.workshop.details, date=date)
        if today.last_games[1:]:
            self._plan.details = self._first_details = replace(self._plan.details, table="")

    @property
    def _tables(self) -> int:
        """As few as will do, unless more were asked for or have hosts."""
        possible = tables_for(self._count)
        hosts = (guest.host for guest in self.workshops.today.guests.values())
        return max(possible[0], min(possible[-1], self._tables_wanted or max(hosts, default=0)))

    def _set_count(self, count: int) -> None:
        self._count, self._counted = count, True

    def _adopt(self) -> None:
        edition = self._edition = self.computer.edition
        self._plan.minutes = max(1, round(edition.clocks.game_s / 60))
        if not edition.has_cards:
            self._plan.rules = replace(self._plan.rules, own_cards=True)

    def _dated(self, date: datetime.date | None) -> None:
        self._plan.details, self._date_asked = replace(self._plan.details, date=date), True
        self._next()

    def _details(self, flow: ComputerFlow) -> Scene:
        return DetailsPage(
            flow,
            lambda: self._plan.details,
            partial(setattr, self._plan, "details"),
            self.workshops.today.polls,
        )

    def _next(self) -> None:
        if self._count > MAX_PEOPLE:
            most = L_("A room holds {n} players, at {tables} tables.", n=MAX_PEOPLE, tables=MAX_TABLES)
            return self.flow.say(most)
        if refusal := check_player_count(min(self._count, MAX_PLAYERS)):
            return self.flow.refuse(refusal)
        if not self._plan.minutes:
            return self.flow.say(L_("A game cannot last 0 minutes. Type how many it is to last."))
        if not self._plan.details.date and not self._date_asked:
            return self.flow.open(DateQuestion, None, self._dated)
        # Names already typed are kept, whatever the number of players.
        last, tables = self._families, self._tables
        draw = last.draw if last else Draw(self.computer.rng, self._count, self._typed_names, tables)
        if draw.dealt != (self._count, tables):
            draw.deal(self._count, tables)
        if not last or isinstance(last, Tables) != (tables > 1):
            self._plan.changes.clear()
            page = Tables if tables > 1 else Families
            last = page(self.flow, self.workshops, self.requests, self._plan, draw)
        self._families = last
        return self.flow.push(self._families)

    def _more(self) -> Choices:
        changed = len(rules_in_force(replace(self._plan.rules, own_cards=False, no_tokens=False)))
        rules = (
            ngettext("{n} rule changed", "{n} rules changed", changed) if changed else _("As in the rulebook")
        )
        name = clipped(self._edition.in_language(language()).name, 40)
        workshop = clipped(details_gist(self._plan.details), 40)
        printing = partial(open_printing, self.flow, self._plan.rules, self._plan.minutes)
        # The players may be watching, so this does not tell them how to play.
        lesson = (
            _("With the common good rule")
            if self._plan.rules.common_good
            else _("Choose what the game teaches")
        )
        offers = (
            self.opens(
                "details", _("The workshop's details"), self._details, detail=workshop or _("For the report")
            ),
            self.opens("house-rules", _("House rules"), HouseRulesPage, self._plan, detail=rules),
            self.opens("lesson", _("Does cooperating pay?"), CommonGoodPage, self._plan, detail=lesson),
            self.opens("editions", _("Edition"), Editions, detail=name),
            self.opens("intro", _("How to play"), Introduction, detail=_("For the room, in 3 minutes")),
            phones_offer(self, self.workshops, self.requests),
            self.offer("print", _("Print"), printing, detail=_("What this game needs")),
        )
        return Choices(offers, columns=4)

    def _change_edition(self, edition: Edition) -> None:
        minutes, self.computer.edition = self._plan.minutes, edition
        self._adopt()
        self._plan.minutes = minutes
        self.flow.say(L_("New games are played with «{name}».", name=edition.in_language(language()).name))

    def _fitting_edition(self) -> tuple[str, tuple[Offer, ...]]:
        """The page's kicker, and any edition that fits the minutes better. It is never chosen unasked, as
        the kit on the table may be another's."""
        plan = self._plan
        if plan.under_way or not (better := better_edition(self._edition, plan.minutes)):
            return _("Step 1 of 3. Only the number of players needs your attention."), ()
        name = better.in_language(language()).name
        why = _(
            "For {n} minutes, «{name}» fits better. It has its own printed kit.", n=plan.minutes, name=name
        )
        change = partial(self._change_edition, better)
        return why, (self.offer("fitting-edition", _("Play «{name}»", name=name), change),)

    def step(self, viewer: Viewer) -> Step:
        if self.computer.edition is not self._edition:
            self._adopt()
        joined = min(MAX_PEOPLE, len(self.workshops.today.people))
        if joined != self._joined and not self._families:
            self._joined = joined
            if joined >= MIN_PLAYERS:
                self._count = max(joined, self._count if self._counted else 0)
        plan, limits = self._plan, (MIN_PLAYERS, MAX_PEOPLE)
        starts = [(False, _("From the beginning")), (True, _("The game is already under way on the table"))]
        body: list[Block] = [
            self.number("players", _("How many players?"), self._count, limits, self._set_count, most=999),
            self.number(
                "minutes",
                _("How many minutes?"),
                plan.minutes,
                MINUTES,
                partial(setattr, plan, "minutes"),
                step=5,
            ),
            rule_field(self, plan, CARDS, values=() if self._edition.has_cards else (True,)),
            rule_field(self, plan, TOKENS),
            self.pick(
                "under-way",
                _("Where do we start?"),
                starts,
                plan.under_way,
                partial(setattr, plan, "under_way"),
            ),
            self._more(),
        ]
        if (possible := tables_for(self._count))[-1] > 1:
            sizes = sorted({self._count // self._tables, -(-self._count // self._tables)})
            shown = ngettext(
                "{n} table of {size}", "{n} tables of {size}", self._tables, size="–".join(map(str, sizes))
            )
            put = self.setter("_tables_wanted")
            tables = self.number(
                "tables", _("How many tables?"), self._tables, (possible[0], possible[-1]), put, shown=shown
            )
            body.insert(1 if possible[0] > 1 else -1, tables)  # out of the way of those who need only one
        if MIN_PLAYERS <= self._count < USUAL_MIN_PLAYERS:
            few = _(
                "Seven can play, but one family will have a single member. The game is best with 8 or more."
            )
            body.append(Words(few, "accent"))
        described = replace(plan.details, date=self._first_details.date) != self._first_details
        back = self.discard(described or bool(self._families and self._families.by_hand))
        kicker, fitting = self._fitting_edition()
        return Step(
            kicker=kicker,
            title=_("New game"),
            body=tuple(body),
            offers=(back, *fitting, self.offer("continue", _("Next"), self._next, default=True)),
        )
