"""Moments, which fill the TV: a still backdrop with the step's buttons, and a frame of things that move."""

from collections.abc import Callable, Sequence

from companion._box import Box
from companion.display import _theme as theme
from companion.display._canvas import Canvas
from companion.display._controls import Choice
from companion.display._moments import _backdrops as backdrops
from companion.display._moments import _cards, _houses, _podium, _travels
from companion.display._moments._frame import Frame, glide
from companion.display._ui import GAP, Ui
from companion.session import Moment
from companion.ui import Figure, Group, Step, Words

__all__ = ["Frame", "draw_backdrop", "lay_out", "moment_of", "moving"]

_DOORS_S = 0.45
_CONFETTI_ENDS_S = 2.0  # after the end of a moment that waits
_WORDS = backdrops.FOOT.inset(60, 12).left(1520)[0]
_MIDDLE = backdrops.FOOT.inset(340, 12)
_SETS: dict[str, tuple[Callable[[Ui], None], Callable[[Frame, Moment], None]]] = {
    "meeting": (backdrops.town, _houses.families),
    "reveal": (backdrops.fiesta, _cards.answer),
    "missed": (backdrops.fiesta, _cards.rebote),
    "cost": (backdrops.fiesta, _cards.cost),
    "departure": (backdrops.day, _travels.departure),
    "hired": (backdrops.red_zone, _travels.hire),
    "homecoming": (backdrops.sunset, _travels.homecoming),
    "crossed": (backdrops.gate, _travels.crossing),
    "first-taller": (backdrops.day, _houses.taller),
    "cataclysm": (backdrops.volcano, _houses.cataclysm),
    "disbanded": (backdrops.sunset, _houses.disbanded),
    "last-round": (backdrops.fiesta, _houses.last_round),
    "yacht": (backdrops.sea, _houses.yacht),
    "podium": (backdrops.fiesta, _podium.podium),
}


def moment_of(step: Step) -> Moment | None:
    match step.body:
        case (Group((Figure("moment", Moment() as moment), *_)), *_):
            return moment
    return None


def moving(moment: Moment, now: float) -> bool:
    return not moment.calm and now < moment.began + moment.seconds + _CONFETTI_ENDS_S


def draw_backdrop(ui: Ui, step: Step, moment: Moment, buttons: Sequence[Choice]) -> None:
    """The step's words, after its first block, go under the moment's own."""
    _SETS[moment.kind][0](ui)
    words, extra = _WORDS, " ".join(block.text for block in step.body[1:] if isinstance(block, Words))
    if extra:
        tray, words = words.bottom(76, 4)
        ui.panel(tray, theme.SAND, 16)
        ui.text(extra, tray.inset(16, 2), theme.LARGE)
    if moment.kind not in ("reveal", "missed", "podium"):  # whose detail has its own time and place
        short = ui.width(moment.detail, theme.HEADLINE) < _MIDDLE.w and not extra
        ui.text(moment.detail, _MIDDLE if short else words, theme.HEADLINE, theme.WHITE, "centre")
    cells = Box(1600, 900, 290, 160).rows(2, GAP)
    for cell, choice in zip(reversed(cells), reversed(buttons), strict=False):
        ui.button(cell, choice, theme.NOTE)


def _doors(frame: Frame) -> None:
    """Every moment opens as the game's two doors do: wide."""
    shut = round(16 * (1 - glide(frame.along(0, _DOORS_S))))
    for n, slat in enumerate(Box(0, 0, theme.WIDTH, theme.HEIGHT).columns(32)):
        if (from_side := min(n, 31 - n)) < shut:
            frame.slat(slat, theme.ROSA if from_side == shut - 1 else theme.NIGHT)


def lay_out(frame: Frame | None, canvas: Canvas, moment: Moment, now: float) -> Frame:
    """The moment at that time. `frame` is the one before, whose pictures are used again."""
    frame = frame if frame and frame.canvas is canvas else Frame(canvas)
    frame.begin(max(0, now - moment.began), still=not moving(moment, now))
    _SETS[moment.kind][1](frame, moment)
    _doors(frame)
    return frame
