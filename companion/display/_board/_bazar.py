"""The Bazar: a market stall whose stacks grow."""

from companion._box import Box
from companion._emblems import FILL, RESOURCES
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._ui import Ui
from companion.engine import Tokens

_STACK = 9


def draw(tokens: Tokens, box: Box, ui: Ui) -> None:
    ui.panel(box, theme.PAPER, 24)
    awning, rest = box.inset(12, 10).top(30)
    for n, stripe in enumerate(awning.columns(9)):
        colour = theme.MARIGOLD if n % 2 else theme.ROSA
        ui.panel(stripe, colour, 15)
        ui.panel(stripe.top(16)[0], colour, 0)
    line, rest = rest.top(98)
    name, total = line.inset(6, 0).left(140)
    ui.text("Bazar", name, theme.LARGE, theme.ROSA, face="title")
    ui.text(str(tokens.value), total, 80, align="right", face="heavy", narrow=True)
    counter, shelf = rest.bottom(42)
    ui.panel(counter, theme.CLAY, 10)
    rise = (shelf.h - 46) / _STACK
    for name_, count, stack, label in zip(
        RESOURCES, tokens, shelf.columns(5), counter.columns(5), strict=True
    ):
        ui.text(str(count), label, 32, theme.WHITE, "centre", face="heavy")
        under = min(max(0, count - 1), _STACK)
        x, floor = stack.at(0.5, 1)
        for n in range(under):
            ui.framed(Box(x - 24, floor - 3 - (n + 1) * rise, 48, rise + 3), FILL[name_], theme.INK, 1.5, 4)
        lift = 22 * ui.scale / ui.scale_y
        if count:
            ui.picture((art.token, name_), (x, floor - under * rise - lift - 2), 44)
        else:
            ui.picture((art.symbol, name_, theme.EDGE), (x, floor - lift), 30)
