"""A move while it is being worked out, and the table of who handles which command."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from companion.engine._apply import EFFECTS
from companion.engine._refusals import NO_SUCH_CHOICE, Reason, Refusal
from companion.engine._state import FAMILIES, State
from companion.engine._tokens import BANK, NOTHING, Account, Cause, Tokens
from companion.engine.decisions import Decision
from companion.engine.events import Asked, ColtanBroken, Event, TokensMoved

_D = TypeVar("_D")
_C = TypeVar("_C")


class Draft:
    """Collects a move's events, and keeps `state` in step with them."""

    __slots__ = ("events", "overruled", "state")

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[Event] = []
        self.overruled = False

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = EFFECTS[type(event)](self.state, event)

    def ask(self, decision: Decision) -> None:
        self.events.append(Asked(decision))
        self.state = replace(self.state, pending=decision)

    def transfer(self, source: Account, target: Account, tokens: Tokens, cause: Cause) -> None:
        """Move tokens, breaking the source's Coltán where its colours fall short (R2)."""
        if tokens == NOTHING:
            return
        if source.kind != "bank":
            if self.overruled:
                self.transfer(BANK, source, self.state.holding(source).lacking(tokens), "correction")
            if breaks := self.state.holding(source).breaks_for(tokens):
                self.emit(ColtanBroken(source, breaks))
        self.emit(TokensMoved(source, target, tokens, cause))


class Rule(NamedTuple):
    check: Callable[[State, Any, Any], Refusal | None] | None
    perform: Callable[[Draft, Any, Any], None]


RULES: dict[tuple[type, type], Rule] = {}


def rule(
    decision: type[_D], command: type[_C], check: Callable[[State, _D, _C], Refusal | None] | None = None
) -> Callable[[Callable[[Draft, _D, _C], None]], Callable[[Draft, Any, _C], None]]:
    """Declare that `command` answers `decision` whenever `check` finds nothing. `object` is any decision."""

    def register(perform: Callable[[Draft, _D, _C], None]) -> Callable[[Draft, _D, _C], None]:
        RULES[decision, command] = Rule(check, perform)
        return perform

    return register


def not_standing(state: State, family: int) -> Refusal | None:
    if family not in FAMILIES:
        return NO_SUCH_CHOICE
    return None if state.families[family].standing else Refusal(Reason.DISBANDED, family)


def lacks(state: State, account: Account, tokens: Tokens) -> Refusal | None:
    """A refusal if the account cannot hand over these tokens. Its `family` is None for the Bazar."""
    held = state.holding(account)
    if held.covers(tokens):
        return None
    family = account.index if account.kind == "family" else None
    return Refusal(Reason.LACKS_TOKENS, family, tokens=held.lacking(tokens))


def not_worth(tokens: Tokens, value: int) -> Refusal | None:
    if min(tokens) < 0:
        return NO_SUCH_CHOICE
    return None if tokens.value == value else Refusal(Reason.WRONG_VALUE, numbers=(value, tokens.value))
