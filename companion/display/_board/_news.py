"""The strip above the prompt: the last move and its tokens, beside the button that undoes it; or a notice."""

from typing import TYPE_CHECKING

from companion._i18n import _
from companion._wording import family_name, narrate
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._board._header import save_warning
from companion.display._box import Box
from companion.display._controls import Choice
from companion.display._screen import crest
from companion.display._text import heap, inline, milliseconds
from companion.display._ui import Ui
from companion.engine import Account, State, events

if TYPE_CHECKING:
    from companion.display._app import App
    from companion.display._game import Game

_GLUE = "\N{NO-BREAK SPACE}"


def content(game: "Game") -> object:
    return game.position, game.state, game.table.paused, game.app.notice, game.margin


def _holder(state: State, account: Account) -> str:
    if account.kind == "family":
        return crest(state, account.index)
    if account.kind == "traveller":
        return inline(art.pawn, state.edition.families[state.players[account.index].family].colour)
    return inline(art.stall) if account.kind == "bazar" else _("Bank")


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


def _last_move(game: "Game", box: Box, ui: Ui) -> None:
    before, move, after = game.table.move(game.position)
    transfers = [
        f"{_holder(after, moved.source)} → {_holder(after, moved.target)}: {heap(moved.tokens)}".replace(
            " ", _GLUE
        )
        for moved in move.events
        if isinstance(moved, events.TokensMoved)
    ]
    if transfers and game.position == game.table.length:
        needed = ui.width("     ".join(transfers), theme.BODY)
        tray, box = box.right(min(box.w * 0.6, needed + 40), 12)
        ui.panel(tray, theme.SAND, 12)
        tray = tray.inset(12, 2)
        ui.text(_as_many_as_fit(ui, transfers, "     ", tray), tray, theme.BODY, align="centre")
    story = narrate(before, move.events, after, transfers=False) + _margin(game)
    ui.text(_as_many_as_fit(ui, story, " ", box), box, 32, theme.WHITE)


def _notice(ui: Ui, box: Box, text: str, remedy: Choice | None) -> None:
    ui.panel(box, theme.MARIGOLD, 16)
    inner = box.inset(16, 4)
    if remedy:
        button, inner = inner.right(300, 12)
        ui.button(button.inset(0, 2), remedy, theme.NOTE)
    ui.text(text, inner, theme.BODY)


def draw(game: "Game", box: Box, ui: Ui) -> None:
    if notice := game.app.notice:
        return _notice(ui, box, notice.text, notice.remedy)
    ui.panel(box, theme.DUSK, 16)
    button, inner = box.inset(16, 5).right(190, 12)
    ui.button(button.inset(0, 4), Choice(_("Undo"), game.undo, "f5", dimmed=game.position == 1), theme.SMALL)
    if game.position < game.table.length:
        button, inner = inner.right(190, 12)
        ui.button(button.inset(0, 4), Choice(_("Redo"), game.redo, "f6"), theme.SMALL)
        undone, inner = inner.right(inner.w / 2, 12)
        ui.panel(undone, theme.MARIGOLD, 12)
        before, move, after = game.table.move(game.position + 1)
        parts = [_("Undone:"), *narrate(before, move.events, after, transfers=False)]
        ui.text(_as_many_as_fit(ui, parts, " ", undone.inset(12, 0)), undone.inset(12, 0), theme.NOTE)
    return _last_move(game, inner, ui)


def page_notice(ui: Ui, app: "App") -> None:
    """On a full page, a notice hangs over the bunting."""
    if text := app.notice.text if app.notice else save_warning(app.game) if app.game else None:
        _notice(ui, Box(40, 4, 1840, 66), text, None)
