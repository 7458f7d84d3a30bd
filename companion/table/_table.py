"""A game in progress: its moves, its clocks, undo, and the journal that keeps them."""

import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self, TypeVar

import msgspec
from msgspec.structs import replace

from companion._errors import CompanionError
from companion._i18n import _
from companion._wording import refusal_text
from companion.engine import (
    MAX_NAME,
    Command,
    Edition,
    Reason,
    Refusal,
    State,
    commands,
    events,
    play,
)
from companion.table._clocks import Alert, TableClocks, counting, wound
from companion.table._file import VERSION, file_of
from companion.table._format import Contents, Marker, SavedGame, as_json, game_at, read_contents
from companion.table._guesses import guesses_on, settles, with_guess
from companion.table._history import (
    Dropped,
    Guesses,
    Move,
    Row,
    dropped_from,
    line_to,
    names_in,
    renamed,
    states_along,
)
from companion.table._journal import Journal
from companion.table._own_files import Shelving
from companion.table._record import (
    Commitment,
    Details,
    MarkedMoment,
    Renaming,
    WorkshopRecord,
    back_in_place,
    no_later_than,
    one_line,
    tidied,
    with_commitment,
    with_people,
)

_SAVE_CLOCKS_EVERY_S = 3.0

_Clock = Callable[[], float]
_T = TypeVar("_T")


class Table(TableClocks):
    """Make one with `begin` or `reopen`, call `tick` every frame, and `close` it at the end.

    `ticket` changes with the pending decision, and once a move has been made with it; an input that carries
    an older one is dropped.
    """

    def __init__(self, edition: Edition, clock: _Clock, journal: Journal | None) -> None:
        super().__init__(clock)
        self.ticket, self.closed = 0, False
        self._journal = journal
        self._rows: dict[int, Row] = {}
        self._line: list[Row] = []
        self._states = [State(edition)]
        self._position = 0
        self._workshop = WorkshopRecord()
        self._drafts: dict[str, object] = {}
        self._last_id = self._receipt = 0
        self._clocks_saved_at = self._now
        self._clocks_at_tip: tuple[float, float] | None = None

    @classmethod
    def begin(
        cls,
        edition: Edition,
        start: commands.Start,
        path: Path | None = None,
        *,
        clock: _Clock = time.monotonic,
        shelving: Shelving | None = None,
    ) -> Self:
        """A new game, saved to `path` if there is one. Raises `CompanionError` if `start` is refused."""
        if isinstance(refusal := play(State(edition), start), Refusal):
            raise CompanionError(refusal_text(State(edition), refusal))
        if path and not shelving and os.path.isfile(path):  # noqa: PTH113 (never raises)
            raise FileExistsError(path)
        table = cls(edition, clock, Journal(path, edition, shelving) if path else None)
        table.play(start)
        return table

    @classmethod
    def reopen(cls, path: Path, *, clock: _Clock = time.monotonic) -> Self:
        """A saved game, where it stood, paused. Raises `CompanionError`."""
        return cls._resume(read_contents(path), path, clock, None)

    @classmethod
    def _resume(cls, saved: Contents, path: Path, clock: _Clock, shelving: Shelving | None) -> Self:
        edition = saved.states[0].edition
        table = cls(edition, clock, Journal(path, edition, shelving, saved))
        table._rows = saved.rows
        table._line, table._states, table._position = saved.line, saved.states, saved.position
        table._last_id, table._workshop, table._drafts = saved.texts.rows[-1][0], saved.workshop, saved.drafts
        table.played_s, table.room_s = saved.marker.at_s, saved.marker.room_s
        table._turn_s, table._step_s = saved.marker.turn_s, saved.marker.step_s
        table.paused = True
        return table

    def close(self) -> None:
        was_closed, self.closed = self.closed, True
        if self._journal and not was_closed:
            if not self.state.finished:
                self._save()
            self._journal.close()

    # Moves

    @property
    def state(self) -> State:
        return self._states[self._position]

    @property
    def position(self) -> int:
        """How many moves are in force, the set-up included."""
        return self._position

    @property
    def length(self) -> int:
        """`position`, plus the moves that can be redone."""
        return len(self._line)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(row.move for row in self._line[: self._position])

    @property
    def game(self) -> SavedGame:
        """What `read_save` would give, even if saving is failing."""
        return game_at(self._rows, self._line[: self._position], self.state, self._workshop, VERSION)

    def move(self, number: int) -> tuple[State, Move, State]:
        """The move of that number, from 1 to `length`, between the states before and after it."""
        return self._states[number - 1], self._line[number - 1].move, self._states[number]

    def play(self, command: Command, ticket: int | None = None) -> Refusal | None:
        """Make a move, or say why not. A move sets paused clocks going again, unless it is a correction."""
        if ticket not in (None, self.ticket):
            return Refusal(Reason.NOT_NOW)
        self._run_clocks(self._clock())
        refusal = self._make(command)
        if not refusal and ticket == self.ticket:
            self.ticket += 1  # a trade leaves the decision as it was, and must not be made twice
        if not refusal and not isinstance(command, commands.Correct):
            self.paused = False
        return refusal

    def buzz(self, family: int, ticket: int, at: float) -> Refusal | None:
        """A buzzer's press, judged by the moment `at` which it was made and not by when it was noticed."""
        if ticket != self.ticket or self.paused:
            return Refusal(Reason.NOT_NOW)
        self._run_clocks(at)
        if counting(self.state) == "answer" and self._step_s <= 0:
            return Refusal(Reason.CLOCK_STOPPED)
        return self._make(commands.Buzz(family))

    def _make(self, command: Command, automatic: bool = False) -> Refusal | None:
        if isinstance(outcome := play(self.state, command), Refusal):
            return outcome
        state, happened = outcome
        guesses = self.guesses if settles(happened, state.pending) else None
        guesses = guesses and replace(guesses, closed=True)
        move = Move(happened, round(self.played_s, 2), self._turn_s, self._step_s, automatic, guesses)
        self._last_id += 1
        row = Row(self._last_id, self._line[self._position - 1].id if self._position else 0, move)
        if self._position < len(self._line):
            self._keep(no_later_than(self._workshop, self._position))
        self._rows[row.id] = row
        self._line[self._position :] = [row]
        self._states[self._position + 1 :] = [state]
        self._position += 1
        self._turn_s, self._step_s = wound(move, state)
        self.ticket += any(isinstance(event, events.Asked) for event in happened)
        self._receipt = self._save(row)
        return None

    def undo(self) -> bool:
        return self.jump(self._position - 1)

    def redo(self) -> bool:
        return self.jump(self._position + 1)

    def jump(self, position: int) -> bool:
        """Stand after that many moves, paused, with the turn and answer clocks as they were then."""
        if not 1 <= position <= len(self._line) or position == self._position:
            return False
        self.pause()
        if self._position == len(self._line):
            self._clocks_at_tip = self._turn_s, self._step_s
        following = self._line[position].move if position < len(self._line) else None
        # Before a clock's own move its time was zero, which would only make the same move again.
        if following and not following.automatic:
            self._turn_s, self._step_s = following.turn_s, following.step_s
        elif not following and self._clocks_at_tip:
            self._turn_s, self._step_s = self._clocks_at_tip
        else:
            self._turn_s, self._step_s = wound(self._line[position - 1].move, self._states[position])
        self._position = position
        self.ticket += 1
        self._receipt = self._save()
        return True

    @property
    def dropped(self) -> list[Dropped]:
        """The lines that were undone and then played over, newest first."""
        return dropped_from(self._rows, self._line)

    def bring_back(self, dropped: Dropped) -> None:
        """Stand at the end of a dropped line, paused. The moves that had taken its place are dropped."""
        self.pause()
        self._line = line_to(self._rows, dropped.tip)
        self._states, self._position = states_along(self.state.edition, self._line), len(self._line)
        self._turn_s, self._step_s = wound(self._line[-1].move, self.state)
        self._clocks_at_tip = None
        self.ticket += 1
        times = [row.move.at_s for row in self._line]
        next_row = self._rows.get(dropped.tip + 1)
        left_at = next_row.move.at_s if next_row else self.played_s
        self._workshop = back_in_place(self._workshop, dropped.shared, times, left_at)
        self._receipt = self._save(workshop=self._workshop)

    # The workshop. Each change is saved at once; a text that is too long raises `CompanionError`.

    @property
    def workshop(self) -> WorkshopRecord:
        """No moment lies past `position`."""
        return no_later_than(self._workshop, self._position)

    def describe(self, details: Details) -> None:
        self._keep(replace(self._workshop, details=tidied(details)))

    def amend(self, **changes: object) -> None:
        """Set the record's `polls` or `remarks`."""
        self._keep(replace(self._workshop, **changes))

    def mark(self, note: str = "") -> int:
        """Mark this moment, and give its place in `workshop.moments`."""
        moments = self._workshop.moments
        if len(moments) >= WorkshopRecord.MOST_MOMENTS:
            raise CompanionError(
                _("A game holds {limit} marked moments; remove one first.", limit=WorkshopRecord.MOST_MOMENTS)
            )
        now = MarkedMoment(
            self._position, self.state.round, round(self.played_s, 2), one_line(note, MarkedMoment.LONGEST)
        )
        self._keep(replace(self._workshop, moments=(*moments, now)))
        return len(moments)

    def annotate(self, moment: int, note: str, *, private: bool = False) -> None:
        moments = list(self._workshop.moments)
        moments[moment] = replace(moments[moment], note=one_line(note, MarkedMoment.LONGEST), private=private)
        self._keep(replace(self._workshop, moments=tuple(moments)))

    def unmark(self, moment: int) -> None:
        moments = list(self._workshop.moments)
        del moments[moment]
        self._keep(replace(self._workshop, moments=tuple(moments)))

    def commit(self, text: str, family: int, player: int | None = None) -> None:
        """Set a family's closing line, or one player's. An empty one removes it."""
        line = Commitment(one_line(text, Commitment.LONGEST), family, player)
        self._keep(with_commitment(self._workshop, line))

    def meet(self, *names: str) -> None:
        """Remember names that are not the players', so that a report without names can strike them out."""
        self._keep(with_people(self._workshop, names))

    def rename(self, player: int, name: str) -> None:
        """Give a player this name in every move so far. It is no move itself, so undo leaves it alone."""
        name = one_line(name, MAX_NAME)
        if self.state.players[player].name == name:
            return
        former = [was for number, was in names_in(self._rows) if number == player]
        renaming = Renaming(player, name, self._last_id)
        self._rows = renamed(self._rows, renaming)
        self._line = [self._rows[row.id] for row in self._line]
        self._states = states_along(self.state.edition, self._line)
        renamings = (*self._workshop.renamings, renaming)
        self._keep(replace(with_people(self._workshop, former), renamings=renamings))

    def _keep(self, workshop: WorkshopRecord) -> None:
        if workshop != self._workshop:
            self._workshop = workshop
            self._receipt = self._save(workshop=workshop)

    # Drafts: what people have entered and is not yet a move. Undo leaves them alone.

    @property
    def question(self) -> int:
        """The id of the move that put the pending decision. Unlike `ticket`, it outlasts a restart."""
        rows = reversed(self._line[: self._position])
        return next((row.id for row in rows if any(isinstance(e, events.Asked) for e in row.move.events)), 0)

    def draft(self, key: str, type_: type[_T]) -> _T | None:
        """A new copy of what is kept under `key`; None if there is nothing of that type."""
        try:
            return msgspec.json.decode(as_json(self._drafts[key]), type=type_)
        except (KeyError, msgspec.ValidationError):
            return None

    def keep_draft(self, key: str, value: object) -> None:
        """Save `value` at once, if it differs from the one kept. None removes it."""
        drafts = {**self._drafts, key: msgspec.json.decode(as_json(value))}
        if value is None:
            del drafts[key]
        if drafts != self._drafts:
            self._drafts = drafts
            self._receipt = self._save(drafts=drafts)

    @property
    def guesses(self) -> Guesses | None:
        """Those on the Desafío that is being answered. They are a draft, and no viewer may be shown them."""
        return guesses_on(self.state, self._rows, self.draft("guesses", Guesses))

    def guess(self, player: int, option: int) -> bool:
        """False if that player may not guess that now."""
        if guesses := with_guess(self.state, self.guesses, player, option):
            self.keep_draft("guesses", guesses)
        return bool(guesses)

    # What the clocks play and save

    def leave_room_in(self, seconds: float | None) -> None:
        """Set or drop a deadline that runs through pauses; play stops `DEBRIEF_S` before it."""
        self.room_s = seconds
        self._receipt = self._save()

    def tick(self) -> Sequence[Alert]:
        """Bring the clocks up to now, and make the move that one of them calls for."""
        self._run_clocks(self._clock())
        if self.game_running and (expired := self._expired()):
            self._make(expired, automatic=True)
        moving = self.game_running or (self.room_s is not None and not self.state.finished)
        if moving and self._now - self._clocks_saved_at >= _SAVE_CLOCKS_EVERY_S:
            self._save()
        alerts, self._alerts = self._alerts, []
        return alerts

    # Saving

    @property
    def path(self) -> Path | None:
        """It changes if another game turns out to have it, as when a drive comes back."""
        return self._journal.path if self._journal else None

    @property
    def save_error(self) -> str | None:
        """Why saving is failing, for as long as it is."""
        return self._journal.error if self._journal else None

    @property
    def unsaved(self) -> bool:
        """Whether saving is failing, and no other place took the game either."""
        return bool(self._journal and self._journal.lost)

    def saved(self, timeout: float | None = 0) -> bool:
        """Whether all but the running clocks is on the disk, or `save_error` says why not."""
        return self._journal is None or self._journal.wait(self._receipt, timeout)

    def as_file(self) -> bytes:
        """A copy to take elsewhere, even while saving fails. Only for a game that has a `path`."""
        assert self._journal
        return file_of(self._journal.texts().for_travel())

    def on_saved(self, wake: Callable[[], object]) -> None:
        """Have `wake` called, from another thread, after each write."""
        if self._journal:
            self._journal.on_written = wake

    def _save(
        self,
        row: Row | None = None,
        workshop: WorkshopRecord | None = None,
        drafts: dict[str, object] | None = None,
    ) -> int:
        self._clocks_saved_at = self._now
        if self._journal is None:
            return 0
        head, tip = self._line[self._position - 1].id, self._line[-1].id
        return self._journal.record(
            Marker(head, tip, self.played_s, self._turn_s, self._step_s, self.room_s), row, workshop, drafts
        )
