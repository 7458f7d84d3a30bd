"""Whether a command is legal, and what follows from it. Every change goes through here."""

# Importing a module of rules enters them in RULES.
from companion.engine import _contests, _coperacha, _corrections, _highway, _market, _setup  # noqa: F401
from companion.engine._draft import RULES, Draft, Rule
from companion.engine._refusals import NOT_NOW, Reason, Refusal, outside
from companion.engine._state import State
from companion.engine._tokens import MAX_TOKENS
from companion.engine.commands import Anyway, Buy, Command, Hire, Send, TimeUp, Trade
from companion.engine.decisions import Over, SetUp
from companion.engine.events import Event, Overruled


def _rule_for(state: State, command: Command) -> Rule | Refusal:
    waiting, kind = type(state.pending), type(command)
    # The game's clock runs out the same way whatever is pending.
    game_clock = type(command) is TimeUp and command.clock == "game"
    found = None if game_clock else RULES.get((waiting, kind))
    if found is None and waiting is not Over and waiting is not SetUp:
        found = RULES.get((object, kind))
    return found or (Refusal(Reason.GAME_OVER) if waiting is Over else NOT_NOW)


def _largest_heap(command: Buy | Trade | Send | Hire) -> int:
    if isinstance(command, Trade):
        return max(*command.first.tokens, *command.second.tokens)
    return max(command.fee) if isinstance(command, Hire) else 0


def check(state: State, command: Command) -> Refusal | None:
    """Why the command is not legal now, or None if it is."""
    if type(command) is Anyway:
        if not isinstance(command.command, Buy | Trade | Send | Hire):
            return NOT_NOW
        refusal = check(state, command.command)
        if refusal and refusal.can_overrule:
            return outside(_largest_heap(command.command), 0, MAX_TOKENS)
        return refusal
    found = _rule_for(state, command)
    if isinstance(found, Refusal):
        return found
    return found.check(state, state.pending, command) if found.check else None


def play(state: State, command: Command) -> tuple[State, tuple[Event, ...]] | Refusal:
    """The state that a command leads to and the events on the way, or why it is refused."""
    anyway = type(command) is Anyway
    if type(command) is Anyway:
        if refusal := check(state, command):
            return refusal
        command = command.command
    found = _rule_for(state, command)
    if isinstance(found, Refusal):
        return found
    draft = Draft(state)
    if found.check and (refusal := found.check(state, state.pending, command)):
        if not anyway:
            return refusal
        draft.overruled = True
        draft.emit(Overruled(refusal.reason.value))
    found.perform(draft, state.pending, command)
    return draft.state, tuple(draft.events)
