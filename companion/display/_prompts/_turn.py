"""Claiming a turn, choosing an action, and a traveller's choices."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from companion._i18n import _
from companion._wording import card_name, family_name, player_name, short_name, value_text
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._controls import LIST_KEYS, Choice
from companion.display._prompts._generic import Pick, first_as_default
from companion.display._prompts._payments import fee_prompt
from companion.display._screen import Prompt, family_label, player_label
from companion.display._ui import Ui
from companion.engine import FAMILIES, events, hiring_fee, propose_hire
from companion.engine import commands as c
from companion.engine import decisions as d

if TYPE_CHECKING:
    from companion.display._app import App


class ClaimPrompt(Prompt):
    name = "claim"

    def __init__(self, app: "App", pending: d.ClaimTurn) -> None:
        super().__init__(app)
        self._families = pending.families

    def draw(self, ui: Ui) -> None:
        state, first = self.state, self._families[0]
        if len(self._families) == 1:
            title = _("{family}: press your buzzer!", family=family_label(state, first))
        else:
            title = _("The first to buzz plays next!")
        body, foot = self.frame(ui, _("Next turn"), title)
        keys = self.app.room.buzzers.key_names
        choices = [
            self.offer(
                family_name(state, family),
                c.Buzz(family),
                str(family + 1),
                detail=_("Their buzzer, or the key {key}", key=keys[family]),
                default=family == first,
                picture=(art.buzzer, state.edition.families[family].colour),
            )
            for family in sorted(self._families)
        ]
        ui.tiles(body, choices, 42)
        ui.footer(
            foot,
            [],
            _("If nobody buzzes, the turn of {family} starts by itself.", family=family_name(state, first)),
        )


class ActionPrompt(Prompt):
    name = "action"

    def __init__(self, app: "App", pending: d.ChooseAction) -> None:
        super().__init__(app)
        self._family = pending.family

    def _turn_s_actions(self) -> int:
        for position in range(self.game.position, 0, -1):
            for event in reversed(self.game.table.move(position)[1].events):
                if isinstance(event, events.TurnStarted):
                    return event.actions
        return 1

    def _rivals(self) -> list[Choice]:
        state = self.state
        return [
            self.offer(
                family_name(state, rival),
                c.PlayDesafio(rival),
                str(rival + 1),
                detail=_("They have {tokens}", tokens=value_text(state.families[rival].tokens.value)),
                picture=(art.crest, state.edition.families[rival].colour),
            )
            for rival in FAMILIES
            if rival != self._family
        ]

    def _children(self) -> list[Choice]:
        state, colour = self.state, self.state.edition.families[self._family].colour
        members = sorted(state.at_home(self._family), key=lambda player: not state.players[player].is_child)
        detail = _("Leaves with nothing, and talks to nobody")
        return [
            self.offer(
                short_name(state.players[player]),
                c.Send(player),
                key,
                detail=detail,
                picture=(art.pawn, colour),
            )
            for key, player in zip(LIST_KEYS, members, strict=False)
        ]

    def _travellers(self) -> list[Choice]:
        state, choices = self.state, []
        others = [player for player in state.travellers() if state.players[player].family != self._family]
        for key, player in zip(LIST_KEYS, others, strict=False):
            traveller = state.players[player]
            detail = _(
                "Square {square}, with {tokens}",
                square=traveller.square,
                tokens=value_text(traveller.haul.value),
            )
            picture = (art.pawn, state.edition.families[traveller.family].colour)
            choice = self.offer(
                short_name(traveller),
                propose_hire(state, self._family, player),
                key,
                detail=detail,
                picture=picture,
            )
            if not choice.dimmed:
                choice = replace(choice, action=partial(self._ask_fee, player))
            choices.append(choice)
        return choices

    def _ask_fee(self, player: int) -> None:
        self.app.push(fee_prompt(self.app, self._family, player))

    def _branch(
        self, choice: Choice, question: Callable[[], str], options: Callable[[], list[Choice]]
    ) -> Choice:
        """An action that needs a second choice; dimmed, with the first reason, if none of those is legal."""
        found = options()
        if not found:
            why = _("Nobody from another family is on the highway.")
            return replace(choice, action=partial(self.app.say, why), detail=why, dimmed=True)
        pick = Pick(
            self.app, str(choice.tag), lambda: (family_label(self.state, self._family), question()), options
        )
        choice = replace(choice, action=partial(self.app.push, pick))
        return (
            replace(choice, detail=found[0].detail, dimmed=True) if all(o.dimmed for o in found) else choice
        )

    def draw(self, ui: Ui) -> None:
        state, family = self.state, self._family
        kicker = family_label(state, family)
        if state.actions_left > 1:
            kicker += " · " + _("two actions this turn")
        elif self._turn_s_actions() > 1:
            kicker += " · " + _("second action")
        body, foot = self.frame(ui, kicker, _("What will you do?"))
        colour, fee = state.edition.families[family].colour, value_text(hiring_fee(state, family))
        desafio = self._branch(
            Choice(
                card_name("desafio"),
                self.back,
                "1",
                _("Win tokens from another family"),
                picture=(art.card, "desafio"),
                tag="rival",
            ),
            lambda: _("Which family do you challenge?"),
            self._rivals,
        )
        reto_detail = _("Win part of the Bazar") if state.bazar.value else _("The Bazar is empty")
        reto = self.offer(
            card_name("reto"), c.PlayReto(), "2", detail=reto_detail, picture=(art.card, "reto")
        )
        coperacha = self.offer(
            card_name("coperacha"),
            c.PlayCoperacha(),
            "3",
            detail=_("Ask the others to back a project"),
            picture=(art.card, "coperacha"),
        )
        send = self._branch(
            Choice(
                _("Highway"),
                self.back,
                "4",
                _("Send a son or a daughter"),
                picture=(art.pawn, colour),
                tag="send",
            ),
            lambda: _("Who takes to the highway?"),
            self._children,
        )
        hire = self._branch(
            Choice(
                _("Hire"),
                self.back,
                "5",
                _("Someone in the red zone, for {fee}", fee=fee),
                picture=(art.gear, theme.MUTED),
                tag="hire",
            ),
            lambda: _("Whom do you hire?"),
            self._travellers,
        )
        pass_ = self.offer(_("Pass"), c.Pass(), "6")
        by_preference = (
            [reto, coperacha, desafio, pass_] if state.bazar.value else [coperacha, desafio, pass_]
        )
        choices = {
            choice.key: choice
            for choice in (desafio, reto, coperacha, send, hire, *first_as_default(by_preference))
        }
        *actions, pass_ = choices.values()
        ui.tiles(body, actions, 42)
        ui.footer(foot, [pass_], _("A family decides unanimously."))


class CrossroadsPrompt(Prompt):
    """The gate at the highway's end, or a Regreso al Bazar."""

    def __init__(self, app: "App", pending: d.Gate | d.Shortcut) -> None:
        super().__init__(app)
        self._pending = pending
        self.name = "gate" if isinstance(pending, d.Gate) else "shortcut"

    def draw(self, ui: Ui) -> None:
        state, pending = self.state, self._pending
        home = state.home_of(pending.player)
        assert home is not None
        family, haul = family_name(state, home), value_text(state.players[pending.player].haul.value)
        if isinstance(pending, d.Gate):
            title = _("The end of the highway: cross, or turn back?")
            back = _(
                "Towards {family}, from square {square}",
                family=family,
                square=max(0, state.edition.highway.last - pending.excess),
            )
            choices = [
                self.offer(
                    _("Cross to the nuevo mundo"),
                    c.Cross(),
                    "1",
                    detail=_("Your game ends, with {haul}", haul=haul),
                    default=True,
                    picture=(art.gate,),
                ),
                self.offer(_("Turn back"), c.GoHome(), "2", detail=back, picture=(art.stall,)),
            ]
        else:
            title = _("Regreso al Bazar: come home now?")
            gift = "1 Coltán" if state.bazar_taken else _("the whole Bazar")
            brings = _("Bring {haul} and {gift} to {family}", haul=haul, gift=gift, family=family)
            colour = state.edition.families[state.players[pending.player].family].colour
            choices = [
                self.offer(
                    _("Come home"), c.GoHome(), "1", detail=brings, default=True, picture=(art.stall,)
                ),
                self.offer(
                    _("Keep going"),
                    c.KeepGoing(),
                    "2",
                    detail=_("Stay on the highway"),
                    picture=(art.pawn, colour),
                ),
            ]
        body, foot = self.frame(ui, player_label(state, pending.player), title)
        ui.tiles(body, choices, 42)
        ui.footer(
            foot,
            [],
            _("{player} decides alone, and talks to nobody.", player=player_name(state, pending.player)),
        )
