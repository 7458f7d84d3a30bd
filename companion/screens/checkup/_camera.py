"""The camera's live picture, and the part of it that is the tray."""

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING

from companion._i18n import L_, N_, _
from companion.computer import ComputerFlow, ComputerScene
from companion.screens.checkup._checks import camera_finding
from companion.ui import Block, Choices, Figure, Group, Step, Viewer, Words

if TYPE_CHECKING:
    from companion.dice_vision import DiceCamera

_KEEP_AFTER_S = 1.0  # so that a drag, or a run of key presses, is one write
_WHOLE = (0, 0, 100, 100)
_SMALLEST = 5
_EDGE_NAMES = (N_("Left edge"), N_("Top edge"), N_("Right edge"), N_("Bottom edge"))

# Left, top, right and bottom, in hundredths of the picture.
Edges = tuple[int, ...]


def _is_a_tray(edges: Edges) -> bool:
    left, top, right, bottom = edges
    return min(right - left, bottom - top) >= _SMALLEST


class AimCamera(ComputerScene):
    """While a number is being typed, the edges may be no rectangle; the camera keeps the last that was."""

    name = "camera"

    def __init__(self, flow: ComputerFlow) -> None:
        super().__init__(flow)
        self._tray = self.computer.settings.tray
        self._edges: Edges = tuple(round(edge * 100) for edge in self._tray) if self._tray else _WHOLE
        self._changed_at = float("-inf")
        self._switching_from: str | None = None

    def tick(self, now: float) -> None:
        if now - self._changed_at >= _KEEP_AFTER_S:
            self.on_leave()
        if (
            self._switching_from
            and (camera := self.computer.camera)
            and camera.status == "ok"
            and camera.name
        ):
            self.computer.change_settings(camera=camera.name)
            if camera.name == self._switching_from:
                self.flow.say(L_("No other camera gives a picture."))
            else:
                self._mark(_WHOLE)  # The tray was marked on another view.
            self._switching_from = None

    def on_leave(self) -> None:
        if self._tray != self.computer.settings.tray:
            self.computer.change_settings(tray=self._tray)

    def watch(self) -> Hashable:
        camera = self.computer.camera
        return camera and (camera.preview() is None, camera.advice(), camera.status)

    def _next_camera(self, camera: "DiceCamera") -> None:
        from companion.dice_vision import open_next_source

        if not self._switching_from:  # A second press, for want of patience, must not skip one.
            self._switching_from = camera.name
            camera.switch(open_next_source(camera.name))

    def _toggle_keeping(self) -> None:
        self.computer.change_settings(keep_corrections=not self.computer.settings.keep_corrections)
        if self.computer.settings.keep_corrections:
            self.flow.say(
                L_("When you correct a reading, its photo is kept (100 at most), only for «Get help».")
            )

    def _mark(self, edges: Edges) -> None:
        self._edges = edges
        if _is_a_tray(edges):
            left, top, right, bottom = (edge / 100 for edge in edges)
            self._tray = None if edges == _WHOLE else (left, top, right, bottom)
            self._changed_at = self.computer.clock()
            if self.computer.camera:
                self.computer.camera.tray = self._tray

    def _move_edge(self, edge: int, to: int) -> None:
        self._mark((*self._edges[:edge], to, *self._edges[edge + 1 :]))

    def _beside_the_picture(self, camera: "DiceCamera") -> Group:
        warning = camera.advice() if _is_a_tray(self._edges) else _("Those edges leave no room for the tray.")
        ready = _("The camera is ready. Put some dice in the tray to check their size.")
        edges = (
            self.number(
                f"edge:{n}", _(name), at, (0, 100), partial(self._move_edge, n), shown=f"{at} %", step=2
            )
            for n, (name, at) in enumerate(zip(_EDGE_NAMES, self._edges, strict=True))
        )
        keeping = self.computer.settings.keep_corrections
        label = _("Keep corrected throws: yes") if keeping else _("Keep corrected throws: no")
        keep = self.offer("keep", label, self._toggle_keeping, selected=keeping)
        return Group(
            (Words(warning or ready, "alert" if warning else "large"), *edges, Choices((keep,), "row"))
        )

    def _no_picture(self) -> tuple[Block, ...]:
        check = camera_finding(self.computer.camera).check
        why = _("Waiting for the picture…") if check.ok else check.detail
        why = _("Looking for the next camera…") if self._switching_from else why
        return Figure("picture", ("die", "red", "5")), Words(why, "card"), Words(check.fix, "caption")

    def step(self, viewer: Viewer) -> Step:
        camera, offers = self.computer.camera, [self.done()]
        if self._edges != _WHOLE:
            offers.insert(0, self.offer("reset", _("Use the whole picture"), partial(self._mark, _WHOLE)))
        if not camera or camera.preview() is None:
            about = _("A camera above the tray reads the dice. It is optional.")
            return Step(title=_("Camera"), kicker=about, body=self._no_picture(), offers=tuple(offers))
        if camera.name:
            offers.insert(0, self.offer("camera", _("Next camera"), partial(self._next_camera, camera)))
        picture = Figure("camera", (camera.preview, self._edges), _("The camera's picture is on the TV."))
        on_tv = viewer.role == "audience"
        return Step(
            title=_("Camera"),
            kicker=_("Drag across the tray: only dice inside it are read.") if on_tv else "",
            body=(Group((picture, self._beside_the_picture(camera)), (2, 1)),),
            offers=tuple(offers),
            note=_("↑ ↓ choose a line, and ← → change it.") if on_tv else "",
        )
