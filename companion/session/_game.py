"""A table's game as the room sees it: each move once it is on the disk, and its pauses."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from companion._i18n import L_, Ln_, Text, _
from companion.buttons import Margin, Won
from companion.engine import Event, Refusal, State, commands, propose_swaps
from companion.engine import decisions as d
from companion.engine import events as ev
from companion.session._story import story_of
from companion.table import Dropped, Settled, Table, settled_desafios
from companion.ui import Loop

if TYPE_CHECKING:
    from companion.dice_vision import Throw

_DISK_WAIT_S = 0.004  # what one frame can spare
_DISK_STALL_S = 1.5
_MOST_DROPPED_UNASKED = 10
# A move of nothing but these leaves the room at the same question, with its entries standing.
_ASIDES = (
    ev.Asked,
    ev.Built,
    ev.ClockSet,
    ev.ColtanBroken,
    ev.Corrected,
    ev.LastRoundCalled,
    ev.LengthSet,
    ev.Overruled,
    ev.TimeRanOut,
    ev.TokensMoved,
    ev.Traded,
)


class Change(NamedTuple):
    """`events` are those of a move just made; after an undo or a jump there are none."""

    same_question: bool
    events: Sequence[Event]


def _same_question(before: State, happened: Sequence[Event], after: State) -> bool:
    first, second = before.pending, after.pending
    alike = first == second or (
        isinstance(first, d.Market) and isinstance(second, d.Market) and first.family == second.family
    )
    return alike and all(isinstance(event, _ASIDES) for event in happened)


class Game:
    """`state` and `position` are those shown, which follow the table once a move is on the disk.

    `settled` are the Desafíos that have been shown to their end.
    """

    def __init__(self, table: Table, loop: Loop) -> None:
        self.table = table
        self._state = table.state
        self.position = table.position
        self.margin: Won | Margin | None = None
        self.camera_throw: Throw | None = None  # the one that made the last move
        self.throw_undone: Throw | None = None
        self.shown_at: float | None = None  # when the last move was, unless it was reached by a jump
        self.watching = False  # whether the room is being shown the last move
        self.holding = self.stepped_back = self.typed_throw = False
        self._loop = loop
        self._followed = table.ticket, table.position
        self._jumped = self._disk_stalled = self._resume_after_hold = False
        self._waiting_since: float | None = None
        self._break_at: int | None = None
        self._went_on_at: int | None = None
        self._bringing_back: Dropped | None = None
        self._swaps: tuple[State | None, list[commands.Swap]] = None, []
        self.settled: list[Settled] = settled_desafios(table.state.edition, table.moves)

    @property
    def _behind(self) -> bool:
        return self._followed != (self.table.ticket, self.table.position)

    @property
    def state(self) -> State:
        if not self._behind:
            self._state = self.table.state  # a player can be renamed without a move
        return self._state

    @property
    def swaps(self) -> list[commands.Swap]:
        """Those that the open market offers, worked out once for all who are shown them."""
        if self._swaps[0] is not self.state:
            self._swaps = self.state, propose_swaps(self.state)
        return self._swaps[1]

    def summary(self, number: int) -> str:
        before, move, after = self.table.move(number)
        return " ".join(story_of(before, move.events, after, undone=number > self.position))

    def save_warning(self) -> str:
        if self.table.save_error:
            return _("NOT SAVING: free or check the disk, and keep the computer on.")
        return _("The disk is slow: the last moves are not saved yet.") if self._disk_stalled else ""

    def jump(self, position: int) -> None:
        if self.table.jump(position):
            self._resume_after_hold, self._jumped = False, True

    def bring_back(self, dropped: Dropped) -> None:
        """It waits for `follow`: the move that is shown may be no part of that line."""
        self._bringing_back = dropped

    def buzz(self, won: Won) -> Refusal | None:
        """A buzz ends the pause that follows an undo or a resume."""
        paused = self.table.paused
        self.table.pause(not self.live)
        if refusal := self.table.buzz(won.seat, won.ticket, won.at):
            self.table.pause(paused)
        else:
            self.margin, self.camera_throw = won, None
        return refusal

    # Pauses

    def toggle_pause(self) -> None:
        """It cannot set the game going while `asks_first` would ask."""
        if self._dropping:
            return
        self.table.pause(not self.table.paused)
        self._break_at = self.table.ticket if self.table.paused else None
        self._went_on_at = self.table.ticket

    @property
    def waiting(self) -> bool:
        """After more than one step back, only the facilitator goes on: the next move drops those undone."""
        return self.table.length - self.table.position > 1 and self._went_on_at != self.table.ticket

    @property
    def _dropping(self) -> bool:
        return self.waiting and self.table.length - self.table.position > _MOST_DROPPED_UNASKED

    def asks_first(
        self, confirm: Callable[[Text, Text, Callable[[], object]], object], proceed: Callable[[], object]
    ) -> bool:
        """True if going on from here would drop many moves. Then `confirm` asks, and a yes will `proceed`."""
        count, ticket = self.table.length - self.table.position, self.table.ticket

        def agree() -> None:
            self._went_on_at = ticket
            proceed()

        if asking := self._dropping:
            confirm(
                Ln_("Go on from here, and drop {n} move?", "Go on from here, and drop {n} moves?", count),
                L_("They were undone. To keep them, go back and choose the last one in History."),
                agree,
            )
        return asking

    def why_not_live(self) -> str:
        if self.waiting:
            return _("The facilitator has gone back some moves. Wait until the game goes on.")
        if self.holding:
            return _("One moment: look at the TV, and then try again.")
        return _("One moment: eyes on the screen.") if self.watching else _("The game is paused.")

    @property
    def live(self) -> bool:
        """Buzzes and throws count in the pause after an undo or a resume, but not in a break or a hold."""
        on_break = self.table.paused and self._break_at == self.table.ticket
        return not (self.holding or on_break or self.waiting)

    def hold(self, holding: bool) -> None:
        if holding and not self.holding:
            self._resume_after_hold = not self.table.paused
            self.table.pause()
        elif self.holding and not holding and self._resume_after_hold:
            self.table.pause(False)
        self.holding = holding

    # Following the table

    def on_disk(self, now: float) -> bool:
        """False while a move, a draft or a note is on its way to the disk, unless that takes too long."""
        if self.table.saved(None if self._loop.lockstep else 0 if self._disk_stalled else _DISK_WAIT_S):
            self._waiting_since, self._disk_stalled = None, False
            return True
        self._waiting_since = now if self._waiting_since is None else self._waiting_since
        self._disk_stalled = self._disk_stalled or now - self._waiting_since >= _DISK_STALL_S
        return self._disk_stalled

    @property
    def writing(self) -> bool:
        """While this is true, no view may be made anew: it could confirm what a power cut would lose."""
        return not (self._disk_stalled or self.table.saved(None if self._loop.lockstep else 0))

    def follow(self, now: float) -> Change | None:
        """Show the table as it stands; None if it is shown already."""
        table = self.table
        dropped, self._bringing_back = self._bringing_back, None
        if dropped:
            table.bring_back(dropped)
            table.saved(None if self._loop.lockstep else _DISK_STALL_S)
            self._resume_after_hold, self._jumped = False, True
        if not self._behind:
            return None
        self._followed = table.ticket, table.position
        steps, fresh, self._jumped = table.position - self.position, not self._jumped, False
        steps = 0 if dropped else steps
        before, move, after = table.move(table.position + (steps == -1))
        self._state, self.position = table.state, table.position
        if steps < 0 and not fresh:  # the whole game need not be gone through for an undo
            self.settled = [each for each in self.settled if each.move <= table.position]
        elif steps != 1 or not fresh or any(isinstance(event, ev.Answered) for event in move.events):
            self.settled = settled_desafios(table.state.edition, table.moves)
        self.stepped_back, self.shown_at = steps == -1, now if fresh else None
        if not fresh:
            self.throw_undone, self.camera_throw = self.camera_throw if steps == -1 else None, None
        if self.margin and self.margin.ticket + 1 != table.ticket:
            self.margin = None
        return Change(
            abs(steps) == 1 and _same_question(before, move.events, after), move.events if fresh else ()
        )
