"""Building each viewer's view, once for each change that concerns it."""

import secrets
from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from companion._i18n import _, speaking
from companion.computer import Computer, ComputerFlow
from companion.engine import Edition
from companion.session import Board, News, Pulse, Session, TableFlow, View, board_of, without_cards
from companion.ui import Action, Binding, Notice, Offer, Offered, Scene, Viewer
from companion.workshop._card_on_phones import with_the_card
from companion.workshop._workshops import Workshops

_VIEWERS_KEPT = 512
_REMEDIES = ("anyway", "phones")


class BuiltView(NamedTuple):
    """A view without its pulse, and what its parts do."""

    view: View
    bound: dict[str, Binding]
    tools: dict[str, Binding]
    revision: object


class Visit(ComputerFlow):
    """The flow of a phone with no seat. What it does there has no other phone's view built again."""

    def __init__(self, computer: Computer, stir: Action) -> None:
        super().__init__(computer)
        self.revision, self._stir, self.touch = 0, stir, self._touch

    def _touch(self) -> None:
        self.revision = next(self.loop.serials)
        self._stir()


class Views:
    def __init__(self, workshops: Workshops, tools: Callable[[Scene, Viewer], list[Offer]]) -> None:
        self._workshops, self._tools = workshops, tools
        self._run = secrets.token_hex(3)  # so that a step's id does not come round again after a restart
        self.offered = Offered()
        self.last: dict[Viewer, BuiltView] = {}
        self._pulsing: dict[Viewer, View] = {}
        self._boards: WeakKeyDictionary[Session, dict[str, tuple[object, Board]]] = WeakKeyDictionary()
        self._cardless: WeakKeyDictionary[Session, Edition] = WeakKeyDictionary()

    def revision(self, flow: ComputerFlow) -> tuple[int, ...]:
        """It changes whenever that flow's step may have. The room's follows every table."""
        if isinstance(flow, TableFlow):
            return flow.computer.revision, flow.session.revision
        if isinstance(flow, Visit):
            return flow.computer.revision, -2, flow.revision
        return flow.computer.revision, -1, *(session.revision for session in self._workshops.tables)

    def stem(self, viewer: Viewer, flow: ComputerFlow) -> str:
        """How the id of a viewer's step now begins."""
        return f"{self._run}.{flow.shown_to(viewer).serial}.{flow.uses}"

    def built(self, viewer: Viewer, flow: ComputerFlow) -> BuiltView:
        if viewer not in self.last or self.last[viewer].revision != self.revision(flow):
            if len(self.last) > _VIEWERS_KEPT:
                self.last, self._pulsing = {}, {}
            language = viewer.language or flow.computer.language
            with speaking(language, room=flow.computer.language):
                self.last[viewer] = self._build(viewer, flow, language)
        return self.last[viewer]

    def with_pulse(self, viewer: Viewer, built: BuiltView, pulse: Pulse | None) -> View:
        """A board that is held while its table closes keeps the pulse that it had."""
        view = self._pulsing.get(viewer)
        pulse = (pulse or (view.pulse if view else None)) if built.view.board else None
        if view is None or view.pulse is not pulse or view.step is not built.view.step:
            view = self._pulsing[viewer] = replace(built.view, pulse=pulse)
        return view

    def _board(self, flow: TableFlow, language: str) -> Board:
        session, revision = flow.session, self.revision(flow)
        if session not in self._boards:
            self._boards[session], self._cardless[session] = {}, without_cards(flow.state.edition)
        boards = self._boards[session]
        if language not in boards or boards[language][0] != revision:
            board = board_of(session.game, self._cardless[session], session.traveller)
            if session.in_suspense:
                board = replace(board, news=News(()))
            if session.number:
                board = replace(board, turn=_("Table {n}", n=session.number) + f" · {board.turn}")
            boards[language] = revision, board
        return boards[language][1]

    def _build(self, viewer: Viewer, flow: ComputerFlow, language: str) -> BuiltView:
        scene, revision = flow.shown_to(viewer), self.revision(flow)
        hosting = viewer.role not in ("player", "screen")
        scene.bound = {}
        step = scene.step(viewer.to_scenes)
        if viewer.role == "player" and isinstance(flow, TableFlow) and not flow.session.has_screen:
            step = with_the_card(step, flow.state) if scene is flow.root else step
        bound, scene.bound = scene.bound, {}
        offers = tuple(self._tools(scene, viewer)) if hosting else ()
        step = replace(
            step,
            id=f"{self.stem(viewer, flow)}.{self.offered.look(step, offers)}",
            scene=f"{self._run}.{scene.serial}",
            depth=len(flow.scenes) - 1,
            name=step.name or scene.name,
            topic=flow.topic,
            page=scene.page,
            holds_clocks=scene.page or scene.holds_clocks,
        )
        remedy = next((offer for offer in offers if offer.id in _REMEDIES), None)
        notice = Notice(str(flow.notice.text), remedy, flow.notice.brief) if flow.notice else None
        warning = self._workshops.save_warning() if hosting else ""
        if viewer.role == "player":
            warning = self._workshops.players_save_warning(flow)
        board = self._board(flow, language) if isinstance(flow, TableFlow) else None
        if viewer.role == "player" and isinstance(flow, TableFlow) and flow.session.in_suspense:
            board = None  # its clock would tell whether a rebote follows
        view = View(language, step, offers, notice, warning, board)
        if isinstance(flow, TableFlow) and flow.session.coach:
            view = flow.session.coach.coached(view, bound, viewer)
        return BuiltView(view, bound, scene.bound, revision)
