"""The band under the picture in a practice round: what has been tried, what happens, and what to press."""

from collections.abc import Sequence
from functools import partial

from companion._box import Box
from companion._i18n import _
from companion._signs import sign
from companion.display import _theme as theme
from companion.display._compositor import Region
from companion.display._keys import key_of, keys_for
from companion.display._ui import GAP, Ui
from companion.session import Advice, View

_BAND = Box(20, theme.HEIGHT + 4, 1880, 250)


def key_for(view: View, advice: Advice, buzzers: Sequence[str] = ()) -> str:
    if not (offer := advice.press):
        return ""
    if offer in view.tools:
        return key_of(offer.id)
    return "enter" if offer.default else keys_for(view.step, buzzers).get(offer.id, "")


def _column(ui: Ui, box: Box, heading: str) -> Box:
    line, rest = box.top(36)
    ui.text(heading, line, theme.NOTE, theme.TEAL, face="heavy")
    return rest


def _draw(advice: Advice, key: str, ui: Ui) -> None:
    ui.panel(_BAND, theme.TEAL, 20)
    line, body = _BAND.inset(12, 8).top(46, 6)
    title, ticks = line.inset(12, 0).left(330)
    ui.text(_("Practice round"), title, 32, theme.WHITE, face="heavy")
    for (name, done), cell in zip(advice.lessons, ticks.columns(len(advice.lessons), 8), strict=True):
        ui.panel(cell.inset(0, 2), theme.MARIGOLD if done else theme.PAPER, 12)
        ui.text(f"{sign('yes')} {name}" if done else name, cell.inset(8, 2), theme.NOTE, align="centre")
    ui.panel(body, theme.PAPER, 14)
    press, words = body.inset(20, 8).right(400, 2 * GAP)
    happens, say = words.columns(2, 2 * GAP) if advice.say else (words, None)
    ui.text(advice.happens, _column(ui, happens, _("What happens")), 42, top=True)
    if say:
        ui.text(advice.say, _column(ui, say, _("Tell the room")), 42, theme.ROSA, top=True)
    if advice.press:
        press = _column(ui, press, _("Press") if key else _("Click"))
        ui.panel(press, theme.MARIGOLD, 14)
        press = ui.keycap(press.inset(14, 6), key) if key else press.inset(14, 6)
        ui.text("" if advice.press.label == key else advice.press.label, press, 32, face="heavy")


def advice_regions(view: View, buzzers: Sequence[str]) -> list[Region]:
    if not (advice := view.advice):
        return []
    key = key_for(view, advice, buzzers)
    return [Region("advice", _BAND, (advice, key, view.language), partial(_draw, advice, key))]
