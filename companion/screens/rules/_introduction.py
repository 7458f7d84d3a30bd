"""The introduction runs by itself, and then waits on its last slide."""

from functools import partial

from companion._i18n import _
from companion._teaching import intro_slides
from companion.computer import ComputerFlow, ComputerScene
from companion.ui import Figure, Step, Viewer

LENGTH_S = 180.0
_SLEEP_S = 5.0  # a longer gap between frames is a computer that slept
_TOO_SOON_S = 0.35  # a press so soon after a slide has turned by itself was meant for the one before


class Introduction(ComputerScene):
    name = "intro"

    def __init__(self, flow: ComputerFlow) -> None:
        super().__init__(flow)
        self._slide, self._count = 0, len(intro_slides(self.state))
        self._each_s = LENGTH_S / self._count
        self._began = self._ticked = self.computer.clock()
        self._held_at: float | None = None
        self._turned_itself_at = float("-inf")

    def _turn(self, by: int) -> None:
        now = self.computer.clock()
        if by > 0 and now - self._turned_itself_at < _TOO_SOON_S:
            return
        if self._slide + by == self._count:
            self.flow.close(self)
        self._slide, self._began = max(0, self._slide + by), now
        self._held_at = None if self._held_at is None else now

    def _hold(self) -> None:
        if self._held_at is None:
            self._held_at = self.computer.clock()
        else:
            self._began, self._held_at = self._began + self.computer.clock() - self._held_at, None

    def tick(self, now: float) -> None:
        passed, self._ticked = now - self._ticked, now
        if self._held_at is not None:
            return
        if passed > _SLEEP_S:
            self._began = min(now, self._began + passed)
        if now - self._began >= self._each_s and self._slide < self._count - 1:
            self._slide, self._began, self._turned_itself_at = (
                self._slide + 1,
                self._began + self._each_s,
                now,
            )

    def watch(self) -> float:
        return self._began

    def step(self, viewer: Viewer) -> Step:
        slide, held = intro_slides(self.state)[self._slide], self._held_at is not None
        timing = self._began, self._held_at, self._each_s
        figure = Figure(
            "intro",
            (slide, self._slide, self._count, timing),
            "\n".join(slide.captions.values()).replace("-\n", "-"),
        )
        onward = _("Finish") if self._slide == self._count - 1 else _("Next")
        return Step(
            title="" if viewer.role == "audience" else slide.headline,
            body=(figure,),
            offers=(
                self.back(_("Close")),
                self.offer("hold", _("Play") if held else _("Pause"), self._hold, selected=held),
                self.offer("previous", _("Previous"), partial(self._turn, -1), dimmed=not self._slide),
                self.offer("next", onward, partial(self._turn, 1), default=True),
            ),
            note=f"{self._slide + 1} / {self._count}",
        )
