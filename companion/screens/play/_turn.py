"""Claiming a turn, choosing an action, and a traveller's choices. The players' choices have no default."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from companion._i18n import L_, LazyText, Text, _
from companion._signs import colour_of, crest, family_label, heap, pawn_colour, player_label
from companion._wording import (
    card_name,
    family_name,
    member_name,
    player_name,
    refusal_text,
    the_family,
    value_text,
)
from companion.engine import (
    BAZAR,
    FAMILIES,
    Command,
    Reason,
    check,
    events,
    hiring_fee,
    homecoming_gift,
    propose_hire,
    turn_back_square,
)
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.screens.play._choosing import OneOf, family_move
from companion.screens.play._payments import fee_scene
from companion.screens.play._stakes import stakes_lines, stakes_shown
from companion.session import TableFlow, TableScene, want_in_full
from companion.ui import Choices, Group, Offer, Picture, Step, Viewer, numbered, side_by_side


class Claim(TableScene):
    name, topic = "claim", "turn"

    def __init__(self, flow: TableFlow, pending: d.ClaimTurn) -> None:
        super().__init__(flow)
        self._families = pending.families

    def step(self, viewer: Viewer) -> Step:
        state, first, keys = self.state, self._families[0], self.computer.buzzers.key_names
        if len(self._families) == 1:
            title = _("{family}: press your buzzer!", family=family_label(state, first))
        else:
            title = _("The first to buzz plays next!")
        offers = tuple(
            self.move(
                f"buzz:{family}",
                family_name(state, family),
                c.Buzz(family),
                detail=_("Their buzzer, or the key {key}", key=keys[family])
                if viewer.role == "audience" and self.session.devices.wired
                else "",
                number=family + 1,
                default=family == first,
                picture=("buzzer", colour_of(state, family)),
            )
            for family in sorted(self._families)
        )
        return Step(
            kicker=_("Next turn"),
            title=title,
            body=(Choices(offers, "tiles"),),
            note=_(
                "If nobody buzzes, the turn of {family} starts by itself.", family=the_family(state, first)
            ),
        )


class ChooseAction(TableScene):
    name, topic = "action", "actions"

    def __init__(self, flow: TableFlow, pending: d.ChooseAction) -> None:
        super().__init__(flow)
        self.family = pending.family

    def _actions_this_turn(self) -> int:
        for position in range(self.game.position, 0, -1):
            for event in reversed(self.game.table.move(position)[1].events):
                if isinstance(event, events.TurnStarted):
                    return event.actions
        return 1

    def _rivals(self, scene: TableScene) -> list[Offer]:
        state = self.state
        return [
            scene.move(
                f"rival:{rival}",
                family_name(state, rival),
                c.PlayDesafio(rival),
                detail=_("They have {tokens}", tokens=value_text(state.families[rival].tokens.value)),
                number=rival + 1,
                picture=("crest", colour_of(state, rival)),
            )
            for rival in FAMILIES
            if rival != self.family
        ]

    def _children(self, scene: TableScene) -> list[Offer]:
        state = self.state
        members = sorted(state.at_home(self.family), key=lambda player: not state.players[player].is_child)
        return [
            scene.move(
                f"send:{player}",
                member_name(state, player),
                c.Send(player),
                detail="\n".join(stakes_lines(state, c.Send(player))),
                number=number,
                picture=("pawn", pawn_colour(state, player)),
            )
            for number, player in enumerate(members, 1)
        ]

    def _strangers(self) -> list[int]:
        """The other families' travellers."""
        state = self.state
        return [player for player in state.travellers() if state.players[player].family != self.family]

    def _travellers(self, scene: TableScene) -> list[Offer]:
        state, offers = self.state, []
        for number, player in enumerate(self._strangers(), 1):
            traveller = state.players[player]
            detail = _(
                "Square {square}, with {tokens}",
                square=traveller.square,
                tokens=value_text(traveller.haul.value),
            )
            offer = scene.move(
                f"hire:{player}",
                f"{crest(state, traveller.family)} {member_name(state, player)}",
                propose_hire(state, self.family, player),
                detail=detail,
                number=number,
                picture=("pawn", pawn_colour(state, player)),
            )
            if not offer.dimmed:
                scene.opens(
                    offer.id, offer.label, fee_scene, self.family, player, leads=partial(_hires, player)
                )
            offers.append(offer)
        return offers

    def _branch(
        self,
        name: str,
        topic: str,
        kind: type,
        question: Text,
        options: Callable[[TableScene], list[Offer]],
        why_none: Text,
        note: Text = "",
        **looks: Any,
    ) -> Offer:
        """An action that needs a second choice; dimmed if none of those is legal.

        It then gives the reason that they all share, or else `why_none`.
        """
        heading = LazyText(family_label, self.state, self.family), question
        second = OneOf(self.flow, name, topic, heading, options, note)
        offer = self.offer(
            name,
            act=partial(self.flow.push, second),
            leads=lambda command: isinstance(command, kind),
            **looks,
        )
        if not (found := options(second)):
            self.offer(name, "", partial(self.flow.say, why_none))
        if not all(option.dimmed for option in found):
            return offer
        reasons = {option.detail for option in found}
        return replace(offer, detail=reasons.pop() if len(reasons) == 1 else str(why_none), dimmed=True)

    def _why_no_hire(self) -> str:
        state = self.state
        refusals = [check(state, propose_hire(state, self.family, player)) for player in self._strangers()]
        for refusal in refusals:
            if refusal and refusal.reason is Reason.CANNOT_PAY_FEE:  # the only thing in this hire's way
                return refusal_text(state, refusal)
        if refusals:
            return _("Nobody on the highway can be hired now.")
        return _("Nobody from another family is on the highway.")

    def step(self, viewer: Viewer) -> Step:
        state, family = self.state, self.family
        kicker = family_label(state, family)
        if state.actions_left > 1:
            kicker += " · " + _("two actions this turn")
        elif self._actions_this_turn() > 1:
            kicker += " · " + _("second action")
        actions = (
            self._branch(
                "rival",
                "desafio",
                c.PlayDesafio,
                L_("Which family do you challenge?"),
                self._rivals,
                L_("No other family is left to challenge."),
                label=card_name("desafio"),
                detail=_("Win tokens from another family"),
                picture=("card", "desafio"),
            ),
            family_move(
                self,
                "reto",
                card_name("reto"),
                c.PlayReto(),
                detail=_("Win part of the Bazar") if state.bazar.value else _("The Bazar is empty"),
                picture=("card", "reto"),
            ),
            family_move(
                self,
                "coperacha",
                card_name("coperacha"),
                c.PlayCoperacha(),
                detail=_("Ask the others to back a project"),
                picture=("card", "coperacha"),
            ),
            self._branch(
                "send",
                "leaving",
                c.Send,
                L_("Who takes to the highway?"),
                self._children,
                L_("Nobody can leave now."),
                L_("Leaves with nothing, and talks to nobody"),
                label=_("Highway"),
                detail=_("Send a son or a daughter"),
                picture=("pawn", colour_of(state, family)),
            ),
            self._branch(
                "hire",
                "hire",
                c.Hire,
                L_("Whom do you hire?"),
                self._travellers,
                LazyText(self._why_no_hire),
                label=_("Hire"),
                detail=_("Someone in the red zone, for {fee}", fee=value_text(hiring_fee(state, family))),
                picture=("deal",),
            ),
        )
        return Step(
            kicker=f"{kicker} · " + _("a family decides unanimously"),
            title=_("What will you do?"),
            body=(numbered(actions, style="tiles"),),
            offers=(family_move(self, "pass", _("Pass"), c.Pass(), number=6),),
            note=want_in_full(state, family),
        )


def _hires(player: int, command: Command) -> bool:
    return isinstance(command, c.Hire) and command.player == player


class Crossroads(TableScene):
    """The gate at the highway's end, or a Regreso al Bazar."""

    def __init__(self, flow: TableFlow, pending: d.Gate | d.Shortcut) -> None:
        super().__init__(flow)
        self._pending = pending
        self.name, self.topic = (
            ("gate", "gate") if isinstance(pending, d.Gate) else ("shortcut", "homecoming")
        )

    def _way(
        self, number: int, id_: str, label: str, command: Command, detail: str, picture: Picture
    ) -> Group:
        offer = self.move(id_, label, command, detail=detail, number=number, picture=picture)
        return Group((Choices((offer,), columns=1), *stakes_shown(self.state, command, "\n")))

    def step(self, viewer: Viewer) -> Step:
        state, pending = self.state, self._pending
        traveller, home = state.players[pending.player], state.home_of(pending.player)
        assert home is not None
        family, haul = the_family(state, home), value_text(traveller.haul.value)
        if isinstance(pending, d.Gate):
            title = _("The end of the highway: cross, or turn back?")
            square = turn_back_square(state, pending)
            back = _("Towards {family}, from square {square}", family=family, square=square)
            ends = _("Your game ends. You keep {haul}, and {family} get none", haul=haul, family=family)
            ends = ends if traveller.haul.value else _("Your game ends, empty-handed")
            ways = (
                self._way(1, "cross", _("Cross over"), c.Cross(), ends, ("gate",)),
                self._way(2, "go-home", _("Turn back"), c.GoHome(), back, ("stall",)),
            )
        else:
            title = _("Regreso al Bazar: come home now?")
            source, tokens = homecoming_gift(state)
            gift = _("the whole Bazar") if source == BAZAR else heap(tokens)
            brings = _("Bring {haul} and {gift} to {family}", haul=haul, gift=gift, family=family)
            stays, pawn = _("Stay on the highway"), ("pawn", pawn_colour(state, pending.player))
            ways = (
                self._way(1, "go-home", _("Come home"), c.GoHome(), brings, ("stall",)),
                self._way(2, "keep-going", _("Keep going"), c.KeepGoing(), stays, pawn),
            )
        return Step(
            kicker=player_label(state, pending.player),
            title=title,
            body=(side_by_side(ways),),
            note=_("{player} decides alone, and talks to nobody.", player=player_name(state, pending.player)),
        )
