"""The top line: round, whose turn, time left, pace, devices and the main buttons."""

from typing import TYPE_CHECKING, NamedTuple

from companion._i18n import N_, _, ngettext
from companion._wording import clock_text
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._box import Box
from companion.display._controls import Choice
from companion.display._screen import family_label, player_label
from companion.display._text import inline
from companion.display._ui import Ui
from companion.engine import State, decisions
from companion.table import rounds_that_fit

if TYPE_CHECKING:
    from companion.display._game import Game

_DEVICES = {"gpio": N_("Buzzers"), "serial": N_("Box"), "joystick": "USB", "camera": N_("Camera")}


class Header(NamedTuple):
    state: State
    left: str
    muted: bool
    devices: tuple[tuple[str, bool], ...]
    warning: str | None


def save_warning(game: "Game") -> str | None:
    if game.table.save_error:
        return _("NOT SAVING: free or check the disk, and keep the computer on.")
    return _("The disk is slow: the last moves are not saved yet.") if game.disk_stalled else None


def content(game: "Game") -> Header:
    room = game.app.room
    devices: list[tuple[str, bool]] = [(status.kind, status.ok) for status in room.buzzers.status()]
    if room.camera and room.camera.status in ("ok", "lost"):
        devices.append(("camera", room.camera.status == "ok"))
    left = clock_text(max(0, game.table.game_left))
    return Header(game.state, left, room.settings.muted, tuple(devices), save_warning(game))


def _turn(state: State) -> str:
    pending = state.pending
    if not state.round:
        return _("Opening throw")
    round_ = _("Round {n}", n=state.round)
    if isinstance(pending, decisions.Travel | decisions.Gate | decisions.Shortcut):
        return f"{round_} · {player_label(state, pending.player)}"
    if isinstance(pending, decisions.ClaimTurn):
        return (
            f"{round_} · {family_label(state, pending.families[0])}" if len(pending.families) == 1 else round_
        )
    taxing = isinstance(pending, decisions.Settle | decisions.Debt) and pending.cause == "tax"
    return round_ if taxing or not state.played else f"{round_} · {family_label(state, state.played[-1])}"


def _pace(game: "Game") -> str:
    if game.state.last_round:
        return _("Last round")
    if game.state.time_up:
        return _("Finish this, and the game ends")
    rounds = rounds_that_fit(game.table)
    if rounds is None:
        return ""
    if rounds == 0:
        return _("No other round fits (F7: call the last)")
    return ngettext("{n} more round fits", "{n} more rounds fit", rounds)


def draw_buttons(game: "Game", box: Box, ui: Ui) -> None:
    app = game.app
    pause = _("Play") if game.table.paused else _("Pause")
    first, others = box.left(212, 8)
    ui.button(first, Choice(pause, game.toggle_pause, "space"), theme.SMALL)
    rule, menu = others.columns(2, 8)
    ui.button(rule, Choice(_("Rule"), lambda: app.input.press("f1"), "f1"), theme.SMALL)
    ui.button(menu, Choice(_("Menu"), app.open_menu, "esc"), theme.SMALL)


def draw(game: "Game", header: Header, box: Box, ui: Ui) -> None:
    turn, rest = box.left(620, 14)
    ui.text(_turn(header.state), turn, theme.BODY, theme.WHITE, face="heavy")
    clock, rest = rest.left(140, 8)
    ui.text(header.left, clock, 42, theme.MARIGOLD, "right", face="heavy")
    if header.warning:
        ui.panel(rest, theme.ALARM, 12)
        return ui.text(header.warning, rest.inset(10, 0), theme.SMALL, theme.WHITE, "centre")
    marks = [
        inline(art.badge, *(("yes", theme.LEAF) if ok else ("no", theme.ALARM))) + _(_DEVICES[kind])
        for kind, ok in header.devices
    ]
    if header.muted:
        marks.append(inline(art.badge, "no", theme.ALARM) + _("Sound"))
    lines = [line for line in (_pace(game), "  ".join(marks)) if line]
    for row, line in zip(rest.inset(8, 0).rows(len(lines)), lines, strict=True):
        ui.text(line, row, theme.NOTE, theme.LILAC)
    return None
