"""Which display shows the game, and the margin that a cropping TV needs. The TV adds a test pattern."""

from collections.abc import Hashable
from functools import partial

from companion._i18n import _
from companion.computer import ComputerScene, Window
from companion.ui import Block, Choices, Group, Step, Viewer, Words, numbered

_STEP, _MOST = 0.5, 15.0  # per cent
_MOST_DISPLAYS = 4


class ScreenSettings(ComputerScene):
    """Every change shows, and is kept, at once."""

    name = "screen"

    def watch(self) -> Hashable:
        window = self.computer.window
        return (window.shown_on, window.full, tuple(window.displays)) if window else None

    def _move(self, window: Window, screen: int) -> None:
        window.screen = screen
        self.computer.change_settings(screen=screen)

    def _widen_margin(self, by: float) -> None:
        margin = min(_MOST, max(0.0, round(self.computer.settings.margin + by, 2)))
        self.computer.change_settings(margin=margin)
        if self.computer.window:
            self.computer.window.margin = margin

    def _displays(self, window: Window) -> Block:
        if len(window.displays) < 2:
            return Words(
                _("There is only one. To use a TV as well, plug it in and extend the desktop to it."), "note"
            )
        offers = (
            self.offer(
                f"display:{n}",
                _("Screen {n}", n=n),
                partial(self._move, window, n),
                detail=f"{w}×{h}",
                selected=n == window.shown_on,
            )
            for n, (w, h) in enumerate(window.displays[:_MOST_DISPLAYS], 1)
        )
        return numbered(offers, style="row")

    def step(self, viewer: Viewer) -> Step:
        window, margin = self.computer.window, self.computer.settings.margin
        smaller = self.offer(
            "smaller", _("Smaller"), partial(self._widen_margin, _STEP), dimmed=margin >= _MOST
        )
        larger = self.offer("larger", _("Larger"), partial(self._widen_margin, -_STEP), dimmed=not margin)
        shown = Words(_("Margin: {n} %", n=format(margin, "g")), "caption")
        body: list[Block] = [
            Words(_("Can you see the yellow frame on all four sides?"), "heading"),
            Words(_("If the TV cuts it off, make the picture smaller until all of it shows."), "note"),
            Group((Choices((smaller,), "row"), shown, Choices((larger,), "row")), (1, 1, 1)),
        ]
        offers, note = [self.done()], ""
        if window and (window.can_be_windowed or len(window.displays) > 1):
            body += [Words(""), Words(_("Which screen shows the game?"), "heading"), self._displays(window)]
            note = _("F12 moves the game to the next screen at any time.")
        if window and window.can_be_windowed:
            label = _("In a window") if window.full else _("Full screen")
            offers.insert(
                0, self.offer("full-screen", label, partial(setattr, window, "full", not window.full))
            )
        return Step(title=_("Screen"), body=tuple(body), offers=tuple(offers), note=note)
