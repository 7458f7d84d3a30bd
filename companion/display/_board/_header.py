"""The top line: round, whose turn, time left, pace, devices and the main buttons."""

from collections.abc import Mapping
from typing import NamedTuple

from companion._box import Box
from companion._i18n import N_, _
from companion._signs import sign
from companion._wording import clock_text
from companion.display import _theme as theme
from companion.display._controls import Choice
from companion.display._ui import Ui

_DEVICES = {
    "gpio": N_("Buzzers"),
    "serial": N_("Box"),
    "joystick": "USB",
    "camera": N_("Camera"),
    "phones": N_("Phones"),
}


class Header(NamedTuple):
    turn: str
    pace: str
    seconds: int
    muted: bool
    devices: tuple[tuple[str, bool], ...]
    warning: str


def draw_buttons(tools: Mapping[str, Choice], box: Box, ui: Ui) -> None:
    first, others = box.left(212, 8)
    for cell, id_ in zip((first, *others.columns(2, 8)), ("pause", "rule", "menu"), strict=True):
        if id_ in tools:
            ui.button(cell, tools[id_], theme.SMALL)


def draw(header: Header, box: Box, ui: Ui) -> None:
    turn, rest = box.left(620, 14)
    ui.text(header.turn, turn, theme.BODY, theme.WHITE, face="heavy")
    clock, rest = rest.left(140, 8)
    ui.text(clock_text(header.seconds), clock, 42, theme.MARIGOLD, "right", face="heavy")
    if header.warning:
        ui.panel(rest, theme.ALARM, 12)
        return ui.text(header.warning, rest.inset(10, 0), theme.SMALL, theme.WHITE, "centre")
    marks = [sign("yes" if ok else "no") + _(_DEVICES[kind]) for kind, ok in header.devices]
    if header.muted:
        marks.append(sign("no") + _("Sound"))
    lines = [line for line in (header.pace, "  ".join(marks)) if line]
    for row, line in zip(rest.inset(8, 0).rows(len(lines)), lines, strict=True):
        ui.text(line, row, theme.NOTE, theme.LILAC)
    return None
