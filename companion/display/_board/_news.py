"""The strip above the stage: the last move and its tokens, beside the button that undoes it; or a notice."""

from collections.abc import Mapping, Sequence

from companion._box import Box
from companion.display import _theme as theme
from companion.display._controls import Choice
from companion.display._ui import Ui
from companion.session import Board, News
from companion.ui import Notice

_BUTTON = 236
PAGE_NOTICE = Box(40, 4, 1840, 66)


def _as_many_as_fit(ui: Ui, parts: Sequence[str], joint: str, box: Box) -> str:
    """What is left out can be read in the history."""
    for count in range(len(parts), 0, -1):
        text = joint.join(parts[:count]) + ("" if count == len(parts) else " …")
        if not ui.fit(text, box, theme.SMALL).clipped:
            return text
    words = parts[0].split(" ") if parts else []
    return _as_many_as_fit(ui, words, " ", box) if len(words) > 1 else "".join(words)


def _tray(ui: Ui, box: Box, phrases: Sequence[str]) -> Box:
    """Draw the tokens to move at the right of `box`; gives what is left."""
    tray, rest = box.right(min(box.w * 0.6, ui.width("     ".join(phrases), theme.BODY) + 40), 12)
    ui.panel(tray, theme.SAND, 12)
    tray = tray.inset(12, 2)
    ui.text(_as_many_as_fit(ui, phrases, "     ", tray), tray, theme.BODY, align="centre")
    return rest


def _undone(ui: Ui, box: Box, news: News) -> None:
    ui.panel(box, theme.MARIGOLD, 12)
    if news.transfers:
        box = _tray(ui, box.inset(4), news.transfers)
    ui.text(_as_many_as_fit(ui, news.story, " ", box.inset(12, 0)), box.inset(12, 0), theme.NOTE)


def _last_move(ui: Ui, box: Box, news: News, notice: Notice | None) -> None:
    if news.transfers:
        box = _tray(ui, box, news.transfers)
    if notice:
        ui.panel(box, theme.MARIGOLD, 12)
        return ui.text(_as_many_as_fit(ui, [notice.text], " ", box.inset(12, 0)), box.inset(12, 0), 32)
    return ui.text(_as_many_as_fit(ui, news.story, " ", box), box, theme.BODY, theme.WHITE)


def _notice(ui: Ui, box: Box, text: str, remedy: Choice | None) -> None:
    ui.panel(box, theme.MARIGOLD, 16)
    inner = box.inset(16, 4)
    if remedy:
        button, inner = inner.right(400, 12)
        ui.button(button.inset(0, 2), remedy, theme.NOTE)
    ui.text(text, inner, theme.BODY)


def draw(board: Board, notice: Notice | None, tools: Mapping[str, Choice], box: Box, ui: Ui) -> None:
    # A stray key or buzz must not hide the tokens to move.
    if notice and (not notice.brief or board.undone):
        return _notice(ui, box, notice.text, tools.get("anyway"))
    ui.panel(box, theme.DUSK, 16)
    button, inner = box.inset(16, 5).right(_BUTTON, 12)
    ui.button(button.inset(0, 4), tools["undo"], theme.SMALL)
    if board.undone:
        button, inner = inner.right(_BUTTON, 12)
        ui.button(button.inset(0, 4), tools["redo"], theme.SMALL)
        return _undone(ui, inner, board.undone)
    return _last_move(ui, inner, board.news, notice)


def page_notice(ui: Ui, text: str) -> None:
    """On a full page, a notice hangs over the bunting."""
    _notice(ui, PAGE_NOTICE, text, None)
