"""The call to the family whose turn is next, in its colour from edge to edge."""

from companion._box import Box
from companion._emblems import FILL, ON_FILL
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._controls import Choice, Control
from companion.display._ui import GAP, Ui
from companion.ui import Step


def draw_next_turn(ui: Ui, stage: Box, step: Step, colour: str, buzz: Choice) -> None:
    ink = ON_FILL[colour]
    ui.panel(stage, FILL[colour], 24)
    plate, words = stage.inset(36, 30).left(400, 40)
    ui.panel(plate, theme.INK if colour == "white" else theme.PAPER, 40)
    ui.panel(plate.inset(4), theme.PAPER, 36)
    ui.picture((art.buzzer, colour), plate.centre, 320)
    ui.add(Control(plate, buzz.action, focusable=False))
    kicker, words = words.top(52)
    ui.text(step.kicker, kicker, 42, ink)
    foot, title = words.bottom(96, GAP)
    ui.text(step.title.replace(": ", ":\n"), title, 96, ink, face="heavy")
    button, note = foot.right(520, GAP)
    ui.button(button, buzz, 32)
    ui.text(step.note, note, theme.NOTE, ink)
