"""The steps of a Coperacha, and the figures that are printed on the table's own cards."""

import math
from collections import Counter
from fractions import Fraction
from functools import partial

from msgspec import Struct

from companion._i18n import L_, LazyText, Text, _
from companion._signs import family_label
from companion._wording import card_name, drawn_card, share_text, value_text
from companion.buttons import Pressed, Signal
from companion.engine import USUAL_SHARES, CardKind, Command, Coperacha, Reto, Share, State, numbers
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.screens.play._cards import other_cards
from companion.session import TableFlow, TableScene
from companion.ui import REACTION_S, AskNumber, Choices, Offer, Scene, Step, Viewer, Words, numbered

_SHARES = (*USUAL_SHARES, Share(1, 2), Share(1, 4))
_MOST_SHARES = 8  # each has a key
_USUAL_CONTRIBUTION = 2


class _Answers(Struct):
    """The pledges as they are saved, for the table's `question`."""

    question: int
    yes: list[int] = []
    no: list[int] = []


class Pledges(TableScene):
    """`yes` are the families that have joined so far, and `no` those that have declined on a phone."""

    name = topic = "coperacha"

    def __init__(self, flow: TableFlow, pending: d.AskPledges) -> None:
        super().__init__(flow)
        self._pending = pending
        kept, question = self.game.table.draft("pledges", _Answers), self.game.table.question
        answers = kept if kept and kept.question == question else _Answers(question)
        self.yes, self.no = set(answers.yes), set(answers.no)
        self._joined_at: dict[int, float] = {}

    def _keep(self) -> None:
        table = self.game.table
        table.keep_draft("pledges", _Answers(table.question, sorted(self.yes), sorted(self.no)))

    def answer(self, family: int, joins: bool) -> None:
        """A family's own answer, by its buzzer or a phone."""
        if joins and family not in self.yes:
            self._joined_at[family] = self.computer.clock()
        (self.no if joins else self.yes).discard(family)
        (self.yes if joins else self.no).add(family)
        self._keep()

    def _toggle(self, family: int) -> None:
        """Just after a family has joined by itself, the facilitator's press was meant to put it in too."""
        if family not in self.yes:
            self.yes.add(family)
        elif self.computer.clock() >= self._joined_at.pop(family, -math.inf) + REACTION_S:
            self.yes.remove(family)
        self._keep()

    @property
    def entering(self) -> bool:
        return bool(self.yes)

    def on_signal(self, signal: Signal) -> bool:
        if not isinstance(signal, Pressed) or signal.seat not in self._pending.families or not self.game.live:
            return False
        self.answer(signal.seat, True)
        self.session.devices.chime(f"buzz{signal.seat}")
        return True

    def _answer(self, family: int) -> Offer:
        joined = family in self.yes
        return self.offer(
            f"pledge:{family}",
            family_label(self.state, family),
            partial(self._toggle, family),
            leads=lambda command: isinstance(command, c.Pledge) and (family in command.families) != joined,
            detail=_("Yes, we are in!")
            if joined
            else _("Not this time")
            if family in self.no
            else _("Not yet"),
            number=family + 1,
            selected=joined,
        )

    def step(self, viewer: Viewer) -> Step:
        state, card, families = self.state, drawn_card(self.state), self._pending.families
        reward = _(
            "Whoever joins gets an award and {actions} actions in each of their next {turns} turns.",
            actions=numbers.DOUBLE_ACTIONS,
            turns=numbers.DOUBLE_TURNS,
        )
        printed = _("Draw a Coperacha card and read out its project, and nothing else.")
        pledge = c.Pledge(tuple(family for family in families if family in self.yes))
        done = self.offer(
            "done",
            _("Everyone has answered"),
            partial(self.flow.play, pledge),
            leads=lambda command: isinstance(command, c.Pledge) and set(command.families) == self.yes,
            default=True,
        )
        return Step(
            kicker=f"Coperacha · {family_label(state, self._pending.family)}",
            body=(
                Words(reward, "accent"),
                Words(card.project if isinstance(card, Coperacha) else printed, "card"),
                Choices(tuple(map(self._answer, sorted(families))), "row"),
            ),
            offers=(*(offer for offer in other_cards(self) if offer.id != "another" or not self.yes), done),
            note=_("To join, press your buzzer. The cost is revealed afterwards."),
        )


def _kicker(state: State, kind: CardKind, family: int) -> Text:
    return LazyText.joined(" · ", (LazyText(card_name, kind), LazyText(family_label, state, family)))


def contribution_scene(flow: TableFlow, pending: d.AskContribution) -> Scene:
    scene = AskNumber(
        flow,
        "contribution",
        (_kicker(flow.state, "coperacha", pending.family), L_("How many tokens does each family give?")),
        lambda value: flow.play(c.EnterContribution(value)),
        usual=_USUAL_CONTRIBUTION,
        leads=lambda command: isinstance(command, c.EnterContribution) and command.value,
    )
    scene.topic = "coperacha"
    return scene


def _percent(command: Command) -> int:
    exact = isinstance(command, c.EnterShare) and command.share.of(100) == command.share.floor_of(100)
    return _part(0, command) * 100 // _part(1, command) if exact else 0


def _part(place: int, command: Command) -> int:
    """The numerator or the denominator of the share that a command enters."""
    return command.share[place] if isinstance(command, c.EnterShare) else 0


class AskShare(TableScene):
    name = "share"

    def __init__(self, flow: TableFlow, pending: d.AskShare) -> None:
        super().__init__(flow)
        assert self.state.card
        self.topic = self._kind = self.state.card.kind
        self._kicker = _kicker(self.state, self._kind, pending.family)
        self._heading = self._kicker, L_("What share of the Bazar does the card give?")

    def _ask_percentage(self, flow: TableFlow) -> Scene:
        def accept(percent: int) -> None:
            flow.play(c.EnterShare(Share(percent, 100)))

        return AskNumber(flow, "share-percent", self._heading, accept, unit="%", leads=_percent)

    def _ask_numerator(self, flow: TableFlow) -> Scene:
        return AskNumber(
            flow,
            "share-numerator",
            (self._kicker, L_("The fraction's top number")),
            lambda numerator: flow.open(self._ask_denominator, numerator),
            usual=1,
            leads=partial(_part, 0),
        )

    def _ask_denominator(self, flow: TableFlow, numerator: int) -> Scene:
        def accept(denominator: int) -> None:
            if 0 < numerator <= denominator:
                flow.play(c.EnterShare(Share(numerator, denominator)))
            else:
                flow.say(L_("A share is more than nothing, and at most the whole Bazar."))

        heading = self._kicker, L_("The fraction's bottom number: {n}/…", n=numerator)
        return AskNumber(flow, "share-denominator", heading, accept, leads=partial(_part, 1))

    def _shares(self) -> list[Share]:
        """The usual ones, and then the commonest others on this edition's cards of the kind."""
        deck = self.state.edition.deck(self._kind)
        printed = Counter(Fraction(*card.share) for card in deck if isinstance(card, Reto | Coperacha))
        others = (Share(each.numerator, each.denominator) for each, _count in printed.most_common())
        return list(dict.fromkeys((*_SHARES, *others)))[:_MOST_SHARES]

    def step(self, viewer: Viewer) -> Step:
        kicker, title = map(str, self._heading)
        shares = (
            self.move(
                f"share:{number}",
                share_text(share),
                c.EnterShare(share),
                detail=value_text(share.of(self.state.bazar.value)),
            )
            for number, share in enumerate(self._shares(), 1)
        )
        others = (
            self.opens("percent", _("Another percentage"), self._ask_percentage, leads=_percent, number=9),
            self.opens(
                "fraction", _("Another fraction"), self._ask_numerator, leads=partial(_part, 0), number=10
            ),
        )
        return Step(
            kicker=kicker,
            title=title,
            body=(numbered(shares, style="tiles"),),
            offers=others,
            note=_("Prizes round up."),
        )
