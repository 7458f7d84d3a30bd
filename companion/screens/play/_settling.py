"""The payment that the game is waiting for. Each family may choose its own line's colours on a phone."""

import math

from msgspec import Struct
from msgspec.structs import replace

from companion._i18n import LazyText, _, ngettext
from companion._signs import sign
from companion._wording import drawn_card, payment_name, rounding_text, share_words, the_families, value_text
from companion.engine import (
    Coperacha,
    Refusal,
    Reto,
    State,
    Tokens,
    check,
    leaves_a_choice,
    numbers,
    propose,
)
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.screens.play._payments import Handful, Payment
from companion.session import TableFlow
from companion.ui import Step, Transfer, Viewer, Words

# With no tokens: how long the proposal is shown before it pays itself.
SHOWN_S = 3  # where no other colours are possible
CHOOSING_S = 8
ON_PHONES_S = 15
_TOPICS = {"contribution": "coperacha", "common_good": "coperacha", "bonus": "hire"}
_DRAFT = "colours"


class _Colours(Struct):
    """As they are saved for the table's `question`: each changed line's resources, and the lines agreed."""

    question: int
    changed: dict[int, list[int]] = {}
    agreed: list[int] = []


def _kicker(state: State, pending: d.Settle) -> str:
    name, card = payment_name(pending.cause), drawn_card(state)
    if pending.cause in ("reto", "coperacha") and isinstance(card, Reto | Coperacha):
        return f"{name} · {rounding_text(card.share, state.bazar.value)}"
    return f"{name} · " + _("rounded down") if pending.cause == "cataclysm" else name


def _title(state: State, pending: d.Settle) -> str:
    tokens = value_text(pending.dues[0].value)
    hires = [player.employer for player in state.players].count(pending.dues[0].chooser)
    return {
        "tax": _("End of the round: each family pays {tokens}", tokens=tokens),
        "desafio": _("Right! The winners take {tokens} of their choice", tokens=tokens),
        "reto": _("Reto passed! Take {tokens} from the Bazar", tokens=tokens),
        "contribution": _("Each family that joined gives {tokens}", tokens=tokens),
        "coperacha": _("The project takes {tokens} from the Bazar", tokens=tokens),
        "common_good": _("The project helps everyone: each family gets {tokens}", tokens=tokens),
        "bonus": ngettext(
            "Your hire earns you {tokens} more", "Your hires earn you {tokens} more", hires, tokens=tokens
        ),
        "cataclysm": _("Each family loses {share} of its tokens", share=share_words(numbers.CATACLYSM_SHARE)),
    }[pending.cause]


class Settling(Payment):
    """It is paid when the facilitator says so, or when every family has agreed to its line.

    With no tokens it also pays itself after a few seconds, unless someone is still changing colours.
    """

    def __init__(self, flow: TableFlow, pending: d.Settle) -> None:
        topic = _TOPICS.get(pending.cause, pending.cause)
        heading = LazyText(_kicker, flow.state, pending), LazyText(_title, flow.state, pending)
        super().__init__(flow, f"pay-{pending.cause}", topic, heading, pending.dues, c.Pay)
        kept = self.game.table.draft(_DRAFT, _Colours)
        kept = kept if kept and kept.question == self.game.table.question else _Colours(0)
        self.altered.update((row, Handful(units)) for row, units in kept.changed.items())
        self._agreed = set(kept.agreed)
        self._shown_at = self.game.table.played_s

    def row_of(self, family: int) -> int:
        return next(row for row, due in enumerate(self.dues) if due.chooser == family)

    def leaves_a_choice(self, row: int) -> bool:
        return leaves_a_choice(self.state, self.dues[row])

    def has_agreed(self, row: int) -> bool:
        """A trade or a correction may since have taken the colours that it chose."""
        return row in self._agreed and not self._refusal(row, self.handful(row).tokens)

    def on_change(self, row: int | None) -> None:
        rows, session = set(range(len(self.dues))) if row is None else {row}, self.session
        self._agreed -= rows
        self._shown_at = self.game.table.played_s
        self.flow.outdate()
        for phone, flow in session.flows.items():
            if any(self.dues[n].chooser == self.state.players[session.seats[phone]].family for n in rows):
                flow.outdate()
        self._keep()

    def _keep(self) -> None:
        changed = {row: handful.units for row, handful in self.altered.items()}
        colours = _Colours(self.game.table.question, changed, sorted(self._agreed))
        self.game.table.keep_draft(_DRAFT, colours if changed or self._agreed else None)

    def on_played(self) -> None:
        self.game.table.keep_draft(_DRAFT, None)

    def _refusal(self, row: int, tokens: Tokens) -> Refusal | None:
        """Why that line cannot be paid so, whatever the others choose."""
        lines = (tokens if n == row else propose(self.state, due) for n, due in enumerate(self.dues))
        return check(self.state, c.Pay(tuple(lines)))

    def add_for_family(self, row: int, resource: int, flow: TableFlow) -> None:
        """A phone is told at once of a colour that is not there, so it can never spoil the payment."""
        trial = Handful(self.handful(row).units)
        trial.add(resource)
        if refusal := self._refusal(row, trial.tokens):
            flow.refuse(refusal)
        else:
            self.add(row, resource, flow)

    def agree(self, row: int, flow: TableFlow) -> None:
        if refusal := self._refusal(row, self.handful(row).tokens):
            flow.refuse(refusal)
            return
        self._agreed.add(row)
        self._keep()
        if all(map(self.has_agreed, range(len(self.dues)))):
            self.flow.play(self.command())

    def _seconds_left(self) -> int | None:
        """None unless it is going to pay itself."""
        table = self.game.table
        if not self.state.rules.no_tokens or table.paused or self.row:
            return None
        if not all(map(self.has_agreed, self.altered)):
            return None
        open_ = [due for row, due in enumerate(self.dues) if row not in self._agreed]
        choosers = [due.chooser for due in open_ if leaves_a_choice(self.state, due)]
        players = (player for family in choosers for player in self.state.at_home(family))
        on_phones = not self.computer.settings.phones_buzz_only and any(
            map(self.session.has_live_phone, players)
        )
        allowed = ON_PHONES_S if on_phones else CHOOSING_S if choosers else SHOWN_S
        return max(0, math.ceil(self._shown_at + allowed - table.played_s))

    def countdown(self) -> str:
        return "" if (left := self._seconds_left()) is None else _("It is paid in {n} s.", n=left)

    def watch(self) -> int | None:
        return self._seconds_left()

    def tick(self, now: float) -> None:
        if self._seconds_left() == 0:
            self.flow.play(self.command())

    def transfer(self, row: int) -> Transfer:
        line = super().transfer(row)
        return replace(line, note=f"{sign('yes')} {line.note}".strip()) if self.has_agreed(row) else line

    def remarks(self) -> list[Words]:
        """The awards are handed out as soon as a Coperacha has been collected."""
        card = self.state.card
        if self.name != "pay-coperacha" or not card or not card.contributors:
            return []
        text = _(
            "Then an award each for {families}: {actions} actions in each of their next {turns} turns.",
            families=the_families(self.state, card.contributors),
            actions=numbers.DOUBLE_ACTIONS,
            turns=numbers.DOUBLE_TURNS,
        )
        return [Words(text, "plain", ("award",))]

    def step(self, viewer: Viewer) -> Step:
        step = super().step(viewer)
        if not (countdown := self.countdown()):
            return step
        choice = any(map(self.leaves_a_choice, range(len(self.dues))))
        return replace(step, note=f"{countdown} {step.note}" if choice else countdown)
