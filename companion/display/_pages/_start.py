"""The first screen, and the list of past games."""

import re
import time
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion._errors import CompanionError
from companion._i18n import _, language
from companion._wording import clock_text, winner_lines
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._board import save_warning
from companion.display._box import Box
from companion.display._controls import Action, Choice
from companion.display._dialogs import AreYouSure, ListPage
from companion.display._editor import EditionsPage
from companion.display._kit import KitPage
from companion.display._pages._setup import SetUpPage
from companion.display._screen import Page
from companion.display._teaching import IntroPage
from companion.display._ui import GAP, Ui
from companion.engine import COLOURS, decisions
from companion.kit import can_shut_down, shut_down
from companion.table import SavedGame, read_save

if TYPE_CHECKING:
    from companion.display._app import App

_can_shut_down = cache(can_shut_down)


def reopen(app: "App", path: Path) -> None:
    """Put a saved game on the table, from its spare copy if it is damaged."""
    notices: list[str] = []
    try:
        app.open_game(app.room.shelf.reopen(path, notices))
    except CompanionError as error:
        return app.say(notices[0] if notices else str(error))
    notice = notices[0] if notices else None
    assert app.game
    if notice or not app.game.state.finished:
        app.say(notice or _("The game is back where it stood, paused. Press Space to go on."))
    return None


def _switch_off(app: "App") -> None:
    app.close_game()
    try:
        shut_down()
    except CompanionError as error:
        app.say(str(error))


def leave(app: "App", proceed: Action, question: str = "", detail: str = "") -> None:
    """Leave the game, after the question if there is one, and never without a warning if it is unsaved."""
    if app.game and save_warning(app.game):
        question = _("Leave with the game unsaved?")
        detail = _("The last moves are not on the disk, and may be lost. Free some space first, if you can.")
    if question:
        app.push(AreYouSure(app, question, detail, proceed))
    else:
        proceed()


def leaving_choices(app: "App") -> list[Choice]:
    question = _("Quit?") if app.game and not app.game.state.finished else ""
    quit_ = partial(leave, app, app.quit, question, _("The game stays saved") + ".")
    choices = [Choice(_("Quit"), quit_, "s", tag="quit")]
    if not app.room.lockstep and _can_shut_down():
        detail = _("Everything is saved. Pull the plug once the green light has stopped.")
        switch_off = partial(leave, app, partial(_switch_off, app), _("Switch the computer off?"), detail)
        choices.append(Choice(_("Switch off"), switch_off, "a", tag="switch off"))
    return choices


def language_choice(app: "App") -> Choice:
    return Choice("English" if language() == "es" else "Español", app.switch_language, "f4")


def _describe(game: SavedGame) -> str:
    state = game.state
    if isinstance(state.pending, decisions.Over):
        return winner_lines(state, state.pending.result)[0]
    return _(
        "{players} players, round {round}, minute {time}",
        players=len(state.players),
        round=max(1, state.round),
        time=clock_text(game.moves[-1].at_s),
    )


class StartPage(Page):
    name = "start"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._notices, app.room.notices = app.room.notices, []
        self._unfinished = app.room.shelf.unfinished(self._notices)

    def _draw_title(self, ui: Ui, box: Box) -> None:
        doors, rest = box.top(380)
        ui.picture((art.gate,), doors.at(0.5, 0.56), 290)
        for colour, across in zip(COLOURS, (0.08, 0.22, 0.78, 0.92), strict=True):
            ui.picture((art.crest, colour), doors.at(across, 0.8), 110)
        title, rest = rest.top(170)
        ui.text("De par en par", title, 128, theme.MARIGOLD, "centre", face="title")
        line, rest = rest.top(70, 16)
        ui.text(_("The game of the collaborative economy"), line, 42, theme.WHITE, "centre")
        if self._notices:
            ui.panel(rest, theme.MARIGOLD)
            ui.text(" ".join(self._notices), rest.inset(20, 10), theme.NOTE)
        else:
            edition = self.app.room.edition.in_language(language())
            ui.text(
                f"{edition.name}\n{edition.notice}".strip(),
                rest.inset(40, 20),
                theme.NOTE,
                theme.LILAC,
                "centre",
                top=True,
            )

    def draw(self, ui: Ui) -> None:
        app = self.app
        ui.bunting(Box(20, 8, 1880, 96))
        self._draw_title(ui, Box(60, 140, 1000, 900))
        sheet = Box(1110, 150, 750, 890)
        ui.panel(sheet, theme.PAPER, 28)
        choices = [
            Choice(
                _("New game"), lambda: app.push(SetUpPage(app)), "1", default=not self._unfinished, tag="new"
            ),
            Choice(_("How to play, in 3 minutes"), lambda: app.push(IntroPage(app)), "2", tag="intro"),
            Choice(_("Past games"), lambda: app.push(PastGamesPage(app)), "3", tag="past"),
            Choice(_("Buzzers and camera"), lambda: app.push(KitPage(app)), "4", tag="kit"),
            Choice(
                _("Editions: the values in your box"),
                lambda: app.push(EditionsPage(app)),
                "5",
                tag="editions",
            ),
        ]
        if self._unfinished:
            path, game = self._unfinished
            choices.insert(
                0,
                Choice(
                    _("Resume the game"),
                    partial(reopen, app, path),
                    "c",
                    _describe(game),
                    default=True,
                    tag="resume",
                ),
            )
        foot, body = sheet.inset(28).bottom(76, GAP * 2)
        ui.buttons(body, choices, size=42)
        others = [language_choice(app), *leaving_choices(app)]
        ui.buttons(foot, others, len(others), 32)


class PastGamesPage(ListPage):
    name = "past-games"
    per_page = 7

    def __init__(self, app: "App") -> None:
        self._paths = app.room.shelf.paths()
        self._read: dict[Path, tuple[str, SavedGame] | str] = {}
        super().__init__(app, len(self._paths))

    def entry(self, number: int, key: str) -> Choice:
        path = self._paths[number]
        if path not in self._read:
            try:
                game = read_save(path)
                self._read[path] = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime)), game
            except (CompanionError, OSError) as error:
                self._read[path] = str(error).replace(str(path), path.name)
        found = self._read[path]
        name = re.sub(r"^game-0*", _("Game") + " ", path.stem)
        label, detail = (
            (name, found) if isinstance(found, str) else (f"{name} · {found[0]}", _describe(found[1]))
        )
        return Choice(
            label,
            partial(reopen, self.app, path),
            key,
            detail,
            default=number == self.cursor,
            dimmed=isinstance(found, str),
            tag=path,
        )

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, _("Past games"), _("Open one to go on with it, or to see its debrief."))
        if not self.count:
            ui.text(_("No game has been saved yet."), body, theme.LARGE, theme.MUTED, "centre")
        self.draw_list(ui, body, foot)
