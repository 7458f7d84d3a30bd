"""Going back and forth among the moves. Taking back a game's ending, or a seat, is asked about first."""

from functools import partial

from companion._i18n import L_, LazyText, Text, _, ngettext
from companion._wording import clock_text
from companion.session import TableFlow, TableScene
from companion.table import Dropped
from companion.ui import Action, Listing, Offer, Step, Viewer, shortened

_LONGEST = 260
_GIST = 80


def _go(flow: TableFlow, position: int) -> None:
    game = flow.game
    game.jump(position)
    if game.waiting:
        flow.say(L_("The players wait until you make a move or press Play."), brief=True)


def _takes_back_a_seat(flow: TableFlow, position: int) -> bool:
    """At one table of several: whoever came or left may have a place at another."""
    now, then = (
        [player.place == "absent" for player in state.players]
        for state in (flow.state, flow.game.table.move(position)[2])
    )
    return bool(flow.session.number) and position < flow.game.position and now != then


def _ask_first(flow: TableFlow, position: int, go: Action, loss: Text) -> None:
    """`go` takes back the moves after `position`; `loss` says what becomes of a finished game's result."""
    if flow.game.state.finished:
        go = partial(flow.confirm, L_("Reopen the finished game?"), loss, go)
    if not _takes_back_a_seat(flow, position):
        go()
    elif flow.actor.role == "host":
        flow.say(L_("Someone came or left at that move. Ask the facilitator to undo it, or use Correct."))
    else:
        apart = L_("The other tables do not follow. To move someone back, use «Who sits where».")
        flow.confirm(L_("Undo a change of players?"), apart, go)


def jump(flow: TableFlow, position: int) -> None:
    loss = L_("Its result is taken back, and is lost if another move is then made. Redo brings it back.")
    _ask_first(flow, position, partial(_go, flow, position), loss)


def undo(flow: TableFlow) -> None:
    if (position := flow.game.position) == 1:
        flow.say(L_("There is nothing to undo."))
    else:
        jump(flow, position - 1)


def ask_to_undo(flow: TableFlow) -> None:
    """For a key that a presenter's clicker sends too."""
    game = flow.game
    if game.position == 1 or game.state.finished:
        undo(flow)
    else:
        flow.confirm(L_("Undo the last move?"), LazyText(game.summary, game.position), partial(undo, flow))


def redo(flow: TableFlow) -> None:
    game = flow.game
    if game.position == game.table.length:
        flow.say(L_("There is nothing to redo."))
    else:
        _go(flow, game.position + 1)


def toggle_pause(flow: TableFlow) -> None:
    game = flow.game
    if not game.asks_first(flow.confirm, game.toggle_pause):
        game.toggle_pause()


class _DroppedLines(Listing, TableScene):
    """Bringing one back drops the moves that took its place, which then wait here in their turn."""

    name = "dropped-moves"

    def _entry(self, _index: int, line: Dropped) -> Offer:
        loss = L_("Its result is taken back, and waits among the dropped moves.")
        return self.offer(
            f"line:{line.tip}",
            ngettext(
                "{n} move, as far as minute {time}",
                "{n} moves, as far as minute {time}",
                line.length,
                time=clock_text(line.at_s),
            ),
            partial(_ask_first, self.flow, line.shared, partial(self.game.bring_back, line), loss),
            detail=_("After: {move}", move=shortened(self.game.summary(line.shared), _GIST)),
        )

    def step(self, viewer: Viewer) -> Step:
        return self.listed(
            self.game.table.dropped,
            self._entry,
            _("Dropped moves"),
            _("Choose the ones to bring back. Those made in their place will wait here."),
        )


class History(Listing, TableScene):
    """Every move, newest first. Choosing one puts the game just after it."""

    name = "history"
    per_page = 9

    def __init__(self, flow: TableFlow) -> None:
        super().__init__(flow)
        self.in_view = self.game.table.length - self.game.position

    def _entry(self, _index: int, move: int) -> Offer:
        game = self.game
        undone, present = move > game.position, move == game.position
        parts = [
            clock_text(game.table.move(move)[1].at_s),
            _("undone") * undone,
            shortened(game.summary(move), _LONGEST),
        ]
        return self.offer(
            f"move:{move}",
            " · ".join(filter(None, parts)),
            self.flow.pop if present else partial(jump, self.flow, move),
            dimmed=undone,
            selected=present,
        )

    def step(self, viewer: Viewer) -> Step:
        dropped = (
            [self.opens("dropped", _("Dropped moves"), _DroppedLines)] if self.game.table.dropped else []
        )
        return self.listed(
            range(self.game.table.length, 0, -1),
            self._entry,
            _("History"),
            _("Choose the last move that was right: the game goes back to just after it."),
            *dropped,
        )
