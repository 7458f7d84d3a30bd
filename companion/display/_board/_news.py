"""The strip above the prompt: the last move and its tokens, beside the button that undoes it; or a notice."""

from typing import TYPE_CHECKING

from companion._i18n import _
from companion._wording import family_name, narrate
from companion.display import _theme as theme
from companion.display._board._header import save_warning
from companion.display._box import Box
from companion.display._controls import Choice
from companion.display._screen import transfers
from companion.display._text import milliseconds
from companion.display._ui import Ui

if TYPE_CHECKING:
    from companion.display._app import App
    from companion.display._game import Game


def content(game: "Game") -> object:
    return game.position, game.state, game.table.paused, game.app.notice, game.margin, game.stepped_back


def _margin(game: "Game") -> list[str]:
    margin = game.margin
    if not margin or margin.runner_up is None or margin.margin_ms is None:
        return []
    rival = family_name(game.state, margin.runner_up)
    if not margin.margin_ms:
        return [_("A tie with {rival}, settled by taking turns.", rival=rival)]
    return [_("They beat {rival} by {ms} ms.", rival=rival, ms=milliseconds(margin.margin_ms))]


def _as_many_as_fit(ui: Ui, parts: list[str], joint: str, box: Box) -> str:
    """What is left out can be read in the history."""
    for count in range(len(parts), 0, -1):
        text = joint.join(parts[:count]) + ("" if count == len(parts) else " …")
        if not ui.fit(text, box, theme.SMALL).clipped:
            return text
    words = parts[0].split(" ") if parts else []
    return _as_many_as_fit(ui, words, " ", box) if len(words) > 1 else "".join(words)


def _tray(ui: Ui, box: Box, phrases: list[str]) -> Box:
    """Draw the tokens to move at the right of `box`; gives what is left."""
    tray, rest = box.right(min(box.w * 0.6, ui.width("     ".join(phrases), theme.BODY) + 40), 12)
    ui.panel(tray, theme.SAND, 12)
    tray = tray.inset(12, 2)
    ui.text(_as_many_as_fit(ui, phrases, "     ", tray), tray, theme.BODY, align="centre")
    return rest


def _undone(game: "Game", box: Box, ui: Ui) -> None:
    before, move, after = game.table.move(game.position + 1)
    ui.panel(box, theme.MARIGOLD, 12)
    if game.stepped_back and (phrases := transfers(after, move.events, back=True)):
        box = _tray(ui, box.inset(4), phrases)
    parts = [_("Undone:"), *narrate(before, move.events, after, transfers=False)]
    ui.text(_as_many_as_fit(ui, parts, " ", box.inset(12, 0)), box.inset(12, 0), theme.NOTE)


def _last_move(game: "Game", box: Box, ui: Ui) -> None:
    before, move, after = game.table.move(game.position)
    if (phrases := transfers(after, move.events)) and game.position == game.table.length:
        box = _tray(ui, box, phrases)
    if notice := game.app.notice:
        ui.panel(box, theme.MARIGOLD, 12)
        return ui.text(_as_many_as_fit(ui, [notice.text], " ", box.inset(12, 0)), box.inset(12, 0), 32)
    story = narrate(before, move.events, after, transfers=False) + _margin(game)
    return ui.text(_as_many_as_fit(ui, story, " ", box), box, 32, theme.WHITE)


def _notice(ui: Ui, box: Box, text: str, remedy: Choice | None) -> None:
    ui.panel(box, theme.MARIGOLD, 16)
    inner = box.inset(16, 4)
    if remedy:
        button, inner = inner.right(300, 12)
        ui.button(button.inset(0, 2), remedy, theme.NOTE)
    ui.text(text, inner, theme.BODY)


def draw(game: "Game", box: Box, ui: Ui) -> None:
    # A stray key or buzz must not hide the tokens to move.
    if (notice := game.app.notice) and (not notice.brief or game.position < game.table.length):
        return _notice(ui, box, notice.text, notice.remedy)
    ui.panel(box, theme.DUSK, 16)
    button, inner = box.inset(16, 5).right(190, 12)
    ui.button(button.inset(0, 4), Choice(_("Undo"), game.undo, "f5", dimmed=game.position == 1), theme.SMALL)
    if game.position < game.table.length:
        button, inner = inner.right(190, 12)
        ui.button(button.inset(0, 4), Choice(_("Redo"), game.redo, "f6"), theme.SMALL)
        undone, inner = inner.right(inner.w * 0.62, 12)
        _undone(game, undone, ui)
    return _last_move(game, inner, ui)


def page_notice(ui: Ui, app: "App") -> None:
    """On a full page, a notice hangs over the bunting."""
    if text := app.notice.text if app.notice else save_warning(app.game) if app.game else None:
        _notice(ui, Box(40, 4, 1840, 66), text, None)
