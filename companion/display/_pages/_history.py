"""Every move, newest first. Choosing one puts the game just after it."""

from functools import partial
from typing import TYPE_CHECKING

from companion._i18n import _
from companion._wording import clock_text
from companion.display import _theme as theme
from companion.display._controls import Choice
from companion.display._dialogs import ListPage
from companion.display._ui import Ui

if TYPE_CHECKING:
    from companion.display._app import App

_LONGEST = 260


class HistoryPage(ListPage):
    name = "history"
    per_page = 9

    def __init__(self, app: "App") -> None:
        assert app.game
        length = app.game.table.length
        super().__init__(app, length, length - app.game.position)

    def _go(self, move: int) -> None:
        if move == self.game.position:
            self.back()
        self.game.jump(move)

    def entry(self, number: int, key: str) -> Choice:
        game, move = self.game, self.count - number
        story = game.summary(move)
        story = story if len(story) <= _LONGEST else story[:_LONGEST].rsplit(" ", 1)[0] + " …"
        undone = move > game.position
        label = " · ".join(
            [clock_text(game.table.move(move)[1].at_s), *([_("undone")] if undone else []), story]
        )
        return Choice(
            label,
            partial(self._go, move),
            key,
            default=number == self.cursor,
            dimmed=undone,
            selected=move == game.position,
            tag=("move", move),
        )

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(
            ui, _("History"), _("Choose the last move that was right: the game goes back to just after it.")
        )
        self.draw_list(ui, body, foot, size=theme.NOTE)
