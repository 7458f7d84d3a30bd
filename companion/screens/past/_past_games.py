"""The saved games: putting one back on the table, sending it, deleting it, choosing some to compare."""

import datetime
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from companion._errors import CompanionError
from companion._i18n import L_, LazyText, _, ngettext
from companion._wording import clock_text, winner_lines
from companion.computer import ComputerFlow, ComputerScene
from companion.debrief import date_text
from companion.engine import decisions
from companion.screens._leaving import leave
from companion.screens.debrief import (
    DetailsPage,
    SaveOrSend,
    delete_reports,
    details_gist,
    folder_for,
    game_exports,
    title_of,
)
from companion.screens.past._comparing import compare
from companion.screens.past._importing import ImportGames
from companion.table import Details, SavedGame, Shelf
from companion.ui import (
    Action,
    Choices,
    JobResult,
    Listing,
    Offer,
    ResultPage,
    Scene,
    Step,
    Viewer,
    Words,
    numbered,
    shortened,
)
from companion.workshop import Workshops

_GAMES_A_PAGE = 7


def _warning(flow: ComputerFlow, notices: list[str]) -> Scene:
    return ResultPage(flow, JobResult("mended", L_("Before you go on"), "\n".join(notices), "flag"))


def reopen(workshops: Workshops, path: Path, *, resuming: bool = False) -> None:
    """Put a saved game on the table. If its spare copy had to be used, a page says so."""
    leave(workshops, partial(_reopen, workshops, path, resuming))


def _reopen(workshops: Workshops, path: Path, resuming: bool) -> None:
    computer, notices = workshops.computer, list[str]()
    try:
        workshops.reopen(path, notices, resuming=resuming)
    except CompanionError as error:
        return workshops.flow.say(notices[0] if notices else str(error))
    flow, notices, computer.notices = workshops.flow, [*computer.notices, *notices], []
    if notices:
        flow.soon(partial(flow.open, _warning, notices))
    elif not flow.state.finished and not workshops.opened.several:
        flow.say(L_("The game is back where it stood, paused. Any move sets the clock going."), brief=True)
    return None


def describe(game: SavedGame) -> str:
    state = game.state
    if isinstance(state.pending, decisions.Over):
        return winner_lines(state, state.pending.result)[0]
    return _(
        "{players} players, round {round}, minute {time}",
        players=len(state.players),
        round=max(1, state.round),
        time=clock_text(game.moves[-1].at_s),
    )


def _read(shelf: Shelf, path: Path) -> SavedGame | None:
    try:
        return shelf.read(path)
    except CompanionError:
        return None


def _label(path: Path, game: SavedGame | None) -> str:
    """A game with no details goes by the day on which its file last changed."""
    gist = details_gist(game.workshop.details) if game else ""
    with suppress(OSError, ValueError):
        gist = gist or date_text(datetime.date.fromtimestamp(path.stat().st_mtime))
    return shortened(" · ".join(filter(None, (title_of(path), gist))), 80)


class _ConfirmDelete(ComputerScene):
    """Deleting cannot be undone, so here Enter goes back."""

    name = "delete-game"

    def __init__(self, flow: ComputerFlow, workshops: Workshops, path: Path, game: SavedGame | None) -> None:
        super().__init__(flow)
        self._workshops = workshops
        self._path, self._game = path, game

    def _delete(self) -> None:
        try:
            self.computer.shelf.delete(self._path)
        except CompanionError as error:
            return self.flow.say(str(error))
        delete_reports(self.computer, self._path)
        self._workshops.forget(self._path.name)
        self.flow.pop()
        return self.flow.say(L_("{game} has been deleted.", game=LazyText(title_of, self._path)))

    def step(self, viewer: Viewer) -> Step:
        warning = _(
            "Its names and notes, its spare copy and its reports on this computer are deleted, and this "
            "cannot be undone. Copies on a USB stick or elsewhere stay."
        )
        return Step(
            kicker=_label(self._path, self._game),
            title=_("Delete this game for good?"),
            body=(Words(warning, "card"),),
            offers=(
                self.closes("delete", _("Delete it"), self._delete),
                self.back(_("Keep it"), default=True),
            ),
        )


class _PastGame(ComputerScene):
    name = "past-game"

    def __init__(self, flow: ComputerFlow, workshops: Workshops, path: Path, changed: Action) -> None:
        super().__init__(flow)
        self._workshops = workshops
        self._path, self._changed = path, changed
        self._game = _read(self.computer.shelf, path)

    def _saved(self) -> SavedGame:
        assert self._game
        return self._game

    def _describe(self, details: Details) -> None:
        notices: list[str] = []
        try:
            self._game = self.computer.shelf.describe(self._path, details, notices)
        except CompanionError as error:
            notices.append(str(error))
        if notices:
            self.flow.open(_warning, notices)
        self._changed()

    def _details(self, flow: ComputerFlow) -> Scene:
        return DetailsPage(flow, lambda: self._saved().workshop.details, self._describe)

    def _sending(self, flow: ComputerFlow) -> Scene:
        computer, path, game = self.computer, self._path, self._saved()
        exports = partial(game_exports, path, game, partial(computer.shelf.as_file, path))
        return SaveOrSend(flow, LazyText(_label, path, game), folder_for(computer, path), exports)

    def _send(self) -> None:
        notices = self._workshops.close_old_polls()
        self._game = _read(self.computer.shelf, self._path) or self._game
        self.flow.open(self._sending)
        if notices:
            self.flow.open(_warning, notices)

    def _why_unreadable(self) -> str:
        if self._path in self.computer.shelf.lost():
            return _("Only damaged copies of this game are left. They may still hold people's names.")
        try:
            return describe(self.computer.shelf.read(self._path))
        except CompanionError as error:
            return str(error).replace(str(self._path), self._path.name)

    def step(self, viewer: Viewer) -> Step:
        game, path = self._game, self._path
        detail = _("With its spare copy and its reports")
        delete = self.opens(
            "delete", _("Delete"), _ConfirmDelete, self._workshops, path, game, detail=detail, number=4
        )
        if not game:
            body = (Words(self._why_unreadable(), "card"), Choices((delete,), "row"))
            return Step(title=title_of(path), body=body, offers=(self.back(default=True),))
        onward = _("See the results and the debrief") if game.state.finished else _("Go on with it")
        files = _("The report, the slides or the saved game")
        details = _("Title, client, table, facilitator and date")
        offers = (
            self.offer("open", onward, partial(reopen, self._workshops, path), default=True),
            self.offer("report", _("Save or send"), self._send, detail=files),
            self.opens("details", _("Details"), self._details, detail=details),
            delete,
        )
        return Step(
            kicker=shortened(describe(game), 100),
            title=shortened(_label(path, game), 60),
            body=(numbered(offers, columns=1),),
            offers=(self.back(),),
        )


class _GameList(Listing, ComputerScene):
    """Only the games of the page in view are held in memory."""

    per_page = _GAMES_A_PAGE

    def __init__(self, flow: ComputerFlow, workshops: Workshops) -> None:
        super().__init__(flow)
        self._workshops = workshops
        self.paths: list[Path] = []
        self.read = lru_cache(_GAMES_A_PAGE)(partial(_read, self.computer.shelf))

    def show(self, paths: list[Path]) -> None:
        if paths != self.paths:
            self.paths = paths
            self.read.cache_clear()

    def game_offer(self, path: Path, act: Action, *, selected: bool = False) -> Offer:
        game = self.read(path)
        detail = shortened(describe(game), 100) if game else _("It cannot be read")
        return self.offer(f"game:{path.stem}", _label(path, game), act, detail=detail, selected=selected)


class _ChooseToCompare(_GameList):
    name = "choose-games"

    def __init__(self, flow: ComputerFlow, workshops: Workshops) -> None:
        super().__init__(flow, workshops)
        self._chosen: set[Path] = set()

    def _entry(self, _index: int, path: Path) -> Offer:
        toggle = partial(self._chosen.symmetric_difference_update, {path})
        return self.game_offer(path, toggle, selected=path in self._chosen)

    def _compare(self) -> None:
        if len(self._chosen) < 2:
            self.flow.say(L_("Choose at least two games."))
        else:
            if notices := self._workshops.close_old_polls():
                self.flow.say(" ".join(notices))
            compare(self.flow, [path for path in reversed(self.paths) if path in self._chosen])

    def step(self, viewer: Viewer) -> Step:
        self.show(self.computer.shelf.paths())
        count = len(self._chosen)
        return self.listed(
            self.paths,
            self._entry,
            _("Which games do we compare?"),
            ngettext("{n} is chosen.", "{n} are chosen.", count) if count else _("Choose two or more."),
            self.offer("compare", _("Compare"), self._compare, default=count > 1, dimmed=count < 2),
        )


class PastGames(_GameList):
    name = "past-games"

    def _entry(self, _index: int, path: Path) -> Offer:
        return self.game_offer(
            path, partial(self.flow.open, _PastGame, self._workshops, path, self.read.cache_clear)
        )

    def step(self, viewer: Viewer) -> Step:
        games = self.computer.shelf.paths()
        self.show(games + self.computer.shelf.lost())
        comparing = (
            [self.opens("compare", _("Compare"), _ChooseToCompare, self._workshops)] if len(games) > 1 else []
        )
        return self.listed(
            self.paths,
            self._entry,
            _("Past games"),
            _("Choose one to go on with it, send its report or delete it."),
            self.opens("bring-in", _("Bring games in"), ImportGames),
            *comparing,
            empty=_("No game has been saved yet."),
        )
