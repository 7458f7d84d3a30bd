"""The one place where inputs are applied and clocks tick."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol
from weakref import WeakKeyDictionary

from companion._i18n import L_, Text, speaking
from companion.buttons import Signal
from companion.computer import Computer, ComputerFlow
from companion.engine import Command
from companion.session import BUZZ, LAMPS_OFF, Pulse, Session, TableFlow, TableScreens, View
from companion.table import Table
from companion.ui import Action, Field, File, Offer, Outcome, Reaction, Scene, Viewer, accepted, objection
from companion.workshop._register import Guest
from companion.workshop._requests import Requests
from companion.workshop._views import BuiltView, Views, Visit
from companion.workshop._workshops import Workshops

if TYPE_CHECKING:
    from companion.dice_vision import Throw

_log = logging.getLogger(__name__)
_NEVER_LATE = "close-window"


class Screens(TableScreens, Protocol):
    """Which scene each flow shows. The package `screens` provides it."""

    def front(self, flow: ComputerFlow) -> None:
        """Give the flow its first screen if it has none, and the workshop its draw."""

    def visitor(self, flow: ComputerFlow, phone: str) -> None:
        """Start the flow of a phone that has no seat from the scene that it needs."""

    def room(self) -> None:
        """Put over the tables whatever holds them all."""

    def tools(self, scene: Scene, viewer: Viewer) -> list[Offer]:
        """What the facilitator can do whatever is being asked."""

    def fallback(self, flow: TableFlow) -> Scene:
        """For when a decision's own scene keeps failing."""

    def resume(self, path: Path) -> None:
        """Open a saved game, and say what was wrong with it."""


class _Applied(NamedTuple):
    """A post whose sender has yet to be told. `before` is how its flow's step id began."""

    viewer: Viewer
    before: str
    result: Outcome
    outcome: "Future[Outcome]"


class Controller:
    """All that the TV, the phones and the bots talk to. `screens.start` makes one.

        step = controller.view(viewer).step
        controller.post(viewer, step.id, step.offers[0].id)
        controller.advance(computer.clock())

    `post` may be called from any thread, and all else from the one that calls `advance`.
    """

    def __init__(self, computer: Computer, screens: Callable[[Workshops, Requests], Screens]) -> None:
        self.computer, self.workshops = computer, Workshops(computer)
        self.requests = Requests(self.workshops)
        self._screens = screens(self.workshops, self.requests)
        self._views = Views(self.workshops, self._screens.tools)
        self._visitors: dict[str, ComputerFlow] = {}
        self._visits = 0
        self._unanswered: _Applied | None = None
        self._settled_at: object = None
        self._failed_on: WeakKeyDictionary[ComputerFlow, int | None] = WeakKeyDictionary()
        self._register_failed = False
        computer.loop.tell, computer.on_throw = self.say, self._take_throw
        self._settle()
        self._reaction = Reaction(self.workshops.tv.scene)

    @property
    def writing(self) -> bool:
        """While something is on its way to the disk, views stay as they were."""
        tables, file = self.workshops.tables, self.workshops.file
        return bool(self._unanswered or file.writing or any(session.game.writing for session in tables))

    @property
    def table(self) -> Table | None:
        """The one on the TV, secrets and all: for whoever drives or measures a game, not for a viewer."""
        return self.workshops.shown.game.table if self.workshops.shown else None

    def viewer(self, phone: str, language: str = "") -> Viewer:
        return self.workshops.viewer(phone, language)

    def refresh(self) -> None:
        """Call after changing the computer or a workshop from outside."""
        self._do(self.computer.touch)
        self.computer.loop.wake()

    def make_facilitator(self, phone: str) -> None:
        self.workshops.admit(phone, Guest(facilitator=True))
        self.say(L_("A phone has used the facilitator's link."))
        self.refresh()

    def say(self, text: Text, *, brief: bool = False) -> None:
        """Tell the facilitator something. A `brief` notice gives way to any other."""
        (self.workshops.tv.mention if brief else self.workshops.tv.say)(text)

    def resume(self, path: Path) -> None:
        """Put a saved game on the table."""
        self._do(partial(self._screens.resume, path))

    def close(self) -> None:
        self._do(self.workshops.flow.scene.on_leave)
        for session in self.workshops.tables:
            session.game.table.close()
            session.devices.use_the_computers(False)
        self.workshops.follow_saves()
        self.workshops.file.close()
        self._answer()

    # Views

    def _flow(self, viewer: Viewer) -> ComputerFlow:
        if shared := self.workshops.flow_of(viewer):
            return shared
        phone = viewer.seat
        if (session := self.workshops.opened.table_of(phone)) and phone in session.flows:
            return session.flows[phone]
        if phone not in self._visitors:
            self._forget_visitors()
            self._visitors[phone] = Visit(self.computer, self._visited)
            self._screens.visitor(self._visitors[phone], phone)
        return self._visitors[phone]

    def _visited(self) -> None:
        """What a visitor changes for others is in the draw, or in the file that `_settle` follows."""
        self._visits += 1
        if self.workshops.today.draw:
            self.computer.touch()

    def _forget_visitors(self) -> None:
        known, opened = self.computer.network.known, self.workshops.opened
        self._visitors = {
            phone: flow
            for phone, flow in self._visitors.items()
            if phone in known and not opened.table_of(phone) and self.viewer(phone).role == "player"
        }

    def revision(self, viewer: Viewer) -> tuple[int, ...]:
        """It changes whenever that viewer's view may have, in more than its pulse."""
        return self._views.revision(self._flow(viewer))

    @property
    def stamp(self) -> object:
        """It changes whenever any view or pulse may have."""
        return self._revisions(), [session.devices.pulse for session in self.workshops.tables]

    def pulse(self, viewer: Viewer) -> Pulse | None:
        if not isinstance(flow := self._flow(viewer), TableFlow):
            return None
        devices = flow.session.devices
        if not devices.pulse:
            devices.beat(self.computer.clock())
        return devices.pulse

    def view(self, viewer: Viewer) -> View:
        """The same object, for as long as nothing in it has changed."""
        held = self._views.last.get(viewer) if self.writing else None
        return self._views.with_pulse(viewer, held or self._build(viewer), self.pulse(viewer))

    def _build(self, viewer: Viewer, tries: int = 2) -> BuiltView:
        try:
            built = self._views.built(viewer, self._flow(viewer))
        except Exception:
            if not tries:
                raise
            self.recover(viewer)
            return self._build(viewer, tries - 1)
        if viewer.role != "screen" and self._flow(viewer) is self.workshops.tv:
            self._reaction.shown = built.view.step
        return built

    def ways(self, viewer: Viewer, command: Command) -> list[tuple[str, object]]:
        """The posts that bring this viewer nearer to a command: each a part's id, and a field's value."""
        built = self._build(viewer)
        return [
            (part.id, None if isinstance(part, Offer) else wanted)
            for part in built.view.step.parts()
            if isinstance(part, Offer | Field)
            and (leads := built.bound[part.id].leads)
            and (wanted := leads(command))
        ]

    # Inputs

    def post(
        self, viewer: Viewer, step_id: str, part: str, value: object = None, *, follows: bool = False
    ) -> "Future[Outcome]":
        """Queue an offer, or a field's value. The outcome comes once what it did is on the disk.

        It is `late` unless that step is still the viewer's and the part still means the same. One that
        `follows` was made without waiting, so the viewer's own inputs since that step do not make it late.
        """
        outcome: Future[Outcome] = Future()

        def apply() -> None:
            result: Outcome = "refused"
            before = ""
            try:
                before = self._views.stem(viewer, self._flow(viewer))
                with speaking(viewer.language or self.computer.language, room=self.computer.language):
                    result = self._apply(viewer, step_id, part, value, follows)
            except Exception:
                self.recover(viewer)
            finally:
                self._unanswered = _Applied(viewer, before, result, outcome)

        self.computer.loop.put(apply)
        return outcome

    def _answer(self) -> None:
        if not self._unanswered:
            return
        (viewer, before, result, outcome), self._unanswered = self._unanswered, None
        if (flow := self._flow(viewer)).scenes and result not in ("late", "refused"):
            self._views.offered.took(viewer, before, self._views.stem(viewer, flow))
        if outcome.set_running_or_notify_cancel():
            outcome.set_result(result)

    def _apply(self, viewer: Viewer, step_id: str, id_: str, value: object, follows: bool) -> Outcome:
        if viewer.role == "screen" or (viewer.seat and viewer != self.viewer(viewer.seat, viewer.language)):
            return "refused"
        flow, built, now = self._flow(viewer), self._build(viewer), self.computer.clock()
        step = built.view.step
        part = next((p for p in step.parts() if isinstance(p, Offer | Field) and p.id == id_), None)
        in_time = self._views.offered.in_time(viewer, step_id, step, id_, value, follows=follows)
        if not in_time and id_ != _NEVER_LATE:
            return "late"
        if part is None and id_ not in built.tools:
            return "refused"
        if part and flow is self.workshops.tv and self._reaction.too_soon(viewer.role, step, part, now):
            flow.mention(L_("The screen had just changed. Look, and press again."))
            return "late"
        arguments = [accepted(part, value)] if isinstance(part, Field) else []
        if id_ == BUZZ:
            arguments = [value if isinstance(value, float) else now]
        if arguments == [None]:
            if isinstance(part, Field) and (why := objection(part, value)):
                flow.say(why)
            return "refused"
        self._reaction.actor, flow.notice = viewer.role, None
        flow.uses += not arguments
        flow.touch()
        flow.used_by(viewer)
        result = (built.bound if part else built.tools)[id_].act(*arguments)
        return result if isinstance(result, File) else "done"

    def _signal(self, session: Session | None, signal: Signal, counted: bool) -> None:
        self._reaction.actor = ""
        if session in self.workshops.tables:
            with self._apart(session):
                session.devices.apply(signal, counted)
        elif not self.workshops.tables:
            self.workshops.front.offer_signal(signal)

    def _take_throw(self, throw: "Throw") -> None:
        self._reaction.actor = ""
        for session in self.workshops.tables:
            if session.devices.wired:
                with self._apart(session):
                    session.take_throw(throw)

    # Every frame

    def advance(self, now: float) -> bool:
        """Apply what has come in, each input to the step that the one before it left.

        False while something is on its way to the disk, and the views still show what was before it.
        """
        workshops, queue = self.workshops, self.computer.loop.queue
        listening: list[Session | None] = [*workshops.tables] or [None]
        for session in listening:
            for signal in (session.devices.buzzers if session else self.computer.buzzers).step(now):
                counted = bool(session and session.devices.acknowledge(signal, now))
                queue.append(partial(self._signal, session, signal, counted))
        while (in_step := self._follow(now)) and queue:
            self._do(queue.popleft())
        if in_step:
            self._reaction.actor = ""
            self._do(partial(self._tick, now))
            for session in workshops.tables:
                self._do(partial(session.tick, now), session)
            in_step = self._follow(now)
        for session in workshops.tables:
            with self._apart(session):
                if in_step:
                    session.devices.listen(now)
                session.devices.beat(now)
        if not workshops.tables:
            self.computer.buzzers.set_lamps(workshops.front.lamps() or LAMPS_OFF)
        return in_step

    @contextmanager
    def _apart(self, session: Session | None) -> Iterator[None]:
        """A bug in here stops no other table."""
        try:
            yield
        except Exception:
            self.recover(session=session)

    def _do(self, work: Action, session: Session | None = None) -> None:
        with self._apart(session), speaking(self.computer.language):
            work()
            self._settle()

    def _revisions(self) -> tuple[int, ...]:
        return self.computer.revision, self._visits, *(session.revision for session in self.workshops.tables)

    def _settle(self) -> None:
        """Give everyone their seat, and each flow its scene. It costs nothing while nothing has changed."""
        workshops = self.workshops
        if self._settled_at == self._revisions():
            return
        self._screens.front(workshops.front)
        workshops.follow_saves()
        self.requests.follow(workshops.seat_people())
        workshops.opened.polls.follow()
        if workshops.file.save():
            self.computer.touch()
        self._forget_visitors()
        for phone, flow in self._visitors.items():
            self._screens.visitor(flow, phone)
        for session in workshops.tables:
            with self._apart(session):
                session.settle(self._screens)
        self._settled_at = self._revisions()
        self._screens.room()

    def _follow(self, now: float) -> bool:
        """Show what has reached the disk; false if something has not."""
        workshops = self.workshops
        workshops.file.catch_up()
        if not all([session.game.on_disk(now) for session in workshops.tables]):  # noqa: C419 (each is timed)
            return False
        for session in workshops.tables:
            if change := session.game.follow(now):
                self._do(partial(session.show, change, self._screens), session)
            session.game.hold(any(scene.page or scene.holds_clocks for scene in session.host.scenes))
        if workshops.file.writing:
            return False
        self._reaction.follow(workshops.tv.scene, now)
        self._answer()
        return True

    def _tick(self, now: float) -> None:
        workshops = self.workshops
        for flow in (
            *([workshops.front] if workshops.flow is workshops.front else []),
            *self._visitors.values(),
        ):
            flow.tick(now)
        if workshops.file.failed != self._register_failed:
            self._register_failed = workshops.file.failed
            self.computer.touch()

    def recover(self, viewer: Viewer | None = None, session: Session | None = None) -> None:
        """Call while handling a bug: go back to the last move or, if that fails too, to a plain list."""
        if self.computer.loop.lockstep:
            raise
        _log.exception("A step failed")
        if viewer and viewer.role == "player":
            self._flow(viewer).clear()
            self._flow(viewer).open(Scene)
            return
        flow = session.host if session else self._flow(viewer) if viewer else self.workshops.tv
        position = flow.game.position if isinstance(flow, TableFlow) else None
        again, self._failed_on[flow] = self._failed_on.get(flow) == position, position
        flow.clear()
        flow.say(L_("Something went wrong on that screen. Nothing is lost."))
        try:
            if not isinstance(flow, TableFlow):
                self._settle()
            elif not again:
                flow.session.settle(self._screens)
        except Exception:
            _log.exception("The step could not be made")
        if not flow.scenes:
            flow.push(self._screens.fallback(flow) if isinstance(flow, TableFlow) else Scene(flow))
