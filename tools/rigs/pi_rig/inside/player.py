"""The demo's bots, with hands that reach the game from outside the machine."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import pygame

from companion.engine import decisions, state_hash
from companion.rehearsal import Demo
from companion.ui import REACTION_S

_PATIENCE_S = 600
_NAMES = {"enter": "ret", "space": "spc", "pageup": "pgup", "pagedown": "pgdn"}
# Where a Latin American keyboard has them, by the names of a US one.
_ACUTE, _DIAERESIS = ["bracket_left"], ["shift", "bracket_left"]
_SPANISH = {
    **{letter: [_ACUTE, [plain]] for letter, plain in zip("áéíóú", "aeiou", strict=True)},
    **{letter: [_ACUTE, ["shift", plain]] for letter, plain in zip("ÁÍÓÚ", "aiou", strict=True)},
    "ü": [_DIAERESIS, ["u"]],
    "Ü": [_DIAERESIS, ["shift", "u"]],
    "ñ": [["semicolon"]],
    "Ñ": [["shift", "semicolon"]],
    "É": [["caps_lock"], _ACUTE, ["e"], ["caps_lock"]],
    "¿": [["equal"]],
    "¡": [["shift", "equal"]],
}
_CHORDS = (
    *("ctrl+alt+f2", "alt+f3", "alt+left", "alt+right", "ctrl+alt+delete", "ctrl+alt+backspace"),
    *("ctrl+c", "ctrl+z", "ctrl+s", "ctrl+backslash", "alt+print+b"),
)


class Hands:
    def __init__(self, link: Any) -> None:
        self.link, self.app = link, link.app
        self.keys = self.buzzes = self.turns_claimed = 0
        self._last_key = ""

    def until(self, what: str, ready: Callable[[], object]) -> None:
        deadline = time.monotonic() + _PATIENCE_S
        self.link.until(lambda: ready() or time.monotonic() > deadline)
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}, at «{self.app.tv.view.step.name}»")

    def wait(self, seconds: float) -> None:
        """Never longer than the game needs to take the next input as meant."""
        if seconds > 0:
            end = time.monotonic() + min(seconds, REACTION_S + 0.1)
            self.until("time to pass", lambda: time.monotonic() > end)

    def chords(self, *chords: Sequence[str]) -> None:
        events, wanted = self.link.events, sum(map(len, chords))
        events.clear()
        for chord in chords:
            self.link.ask("chord", chord)
        self.until(f"the keys {chords}", lambda: sum(e.type == pygame.KEYUP for e in events) >= wanted)

    def press(self, *keys: str) -> None:
        for key in keys:
            if key in ("enter", self._last_key) and key != "tab":
                self.wait(0.4)  # or the game takes it for a double press
            self.keys, self._last_key = self.keys + 1, key
            self.chords([_NAMES.get(part, part) for part in key.split("+")])
            self.until("the move to be saved", lambda: not self.app._events)
            self.wait(0.01)

    def buzz(self, *seats: int) -> None:
        """One after another, until one of them has made a move."""
        table = self.app.controller.table
        if table.paused:
            self.press("space")
        position, claiming = table.position, isinstance(table.state.pending, decisions.ClaimTurn)
        for seat in seats:
            for down in (True, False):
                self.link.ask("buzzer", seat, down)
                self.wait(0.4)
            self.wait(0.2)
            self.buzzes += 1
            if table.position != position:
                self.turns_claimed += claiming and table.state.pending.family == seat
                return

    def throw(self, dice: Sequence[tuple[str, int]]) -> bool:
        return False


class Player:
    """Each public method is an order that the rig can give."""

    def __init__(self, link: Any) -> None:
        self._link, self._hands = link, Hands(link)
        self._app, self._demo = link.app, Demo(self._hands, 1)

    def _choose(self, *offers: str) -> None:
        for offer in offers:
            self._hands.wait(REACTION_S)
            self._demo.choose(offer)

    def picture(self, name: str) -> None:
        app = self._app
        self._hands.until("things to stop moving", lambda: not (app.moving or app.compositor.behind))
        self._link.show()
        self._link.ask("picture", name, self._link.samples())

    def wait_for_gpio(self) -> None:
        buzzers = self._app.computer.buzzers
        self._hands.until("GPIO", lambda: any(each.kind == "gpio" and each.ok for each in buzzers.status()))

    def look_at_the_camera(self) -> None:
        room = self._app.computer
        self._hands.until("the camera", lambda: room.camera and room.camera.status == "ok")
        self._choose("menu", "kit", "camera")
        self._hands.until("its picture", lambda: self._app.control("tray"))
        self.picture("camera")
        self._hands.press("esc")
        self._choose("back", "back")

    def try_to_leave(self) -> str:
        """Every chord that means something to a console; gives the step that the game is at afterwards."""
        for chord in _CHORDS:
            self._link.ask("chord", chord.split("+"))
            self._hands.wait(0.3)
        self._hands.wait(1)
        return str(self._demo.step.name)

    def set_up(self) -> list[str]:
        """Eight players who race for each turn. Gives the name that was typed, and the one that arrived."""
        hands, demo = self._hands, self._demo
        self._choose("new")
        self._go_on(lambda: demo.step.name == "set-up")
        hands.press("8")
        self._choose("house-rules")
        hands.press("right")
        self._choose("back")
        self._go_on(lambda: self._app.control("names"))
        self._choose("names")
        for strokes in _SPANISH.values():
            hands.chords(*strokes)
        arrived = demo.step.entry.value
        self._choose("accept", "back")
        self.picture("names")
        self._go_on(lambda: self._app.controller.table)
        return ["".join(_SPANISH), arrived]

    def _go_on(self, there: Callable[[], object]) -> None:
        for _page in range(10):
            if there():
                return
            self._choose("continue" if self._app.control("continue") else "accept")
        raise LookupError(f"set-up does not get past «{self._demo.step.name}»")

    def play(self, turns: int | None) -> dict[str, object]:
        """To the start of that turn, or to the results. The second round is announced as the last."""
        demo = self._demo
        while not demo.state.finished and (turns is None or demo.family_turns < turns):
            if demo.state.round > 1 and not demo.state.last_round:
                self._hands.press("f7")
            demo.play_one()
            self._link.show()
            self._link.ask("note", f"move {demo.table.position}: {demo.step.name}")
        while demo.state.finished and demo.step.name != "results":
            self._choose("next")
        return self.report()

    def report(self) -> dict[str, object]:
        hands, table, view = self._hands, self._demo.table, self._app.tv.view
        return {
            "step": view.step.name,
            "moves": table.position,
            "shown": state_hash(view.board.state),
            "paused": table.paused,
            "finished": table.state.finished,
            "keys": hands.keys,
            "buzzes": hands.buzzes,
            "turns_claimed": hands.turns_claimed,
        }

    def save_report(self) -> str:
        self._choose("report", "stick")
        self._hands.until("the report", lambda: self._demo.step.name != "working")
        self.picture("stick")
        outcome = self._demo.step.name
        self._choose("back", "back")
        return str(outcome)

    def _switch_hotspot(self, on: bool) -> None:
        network = self._app.computer.network
        self._choose("options", "hotspot")
        self._hands.until(
            "the Wi-Fi", lambda: any(each.kind == "hotspot" for each in network.addresses) == on
        )
        self._choose("back")

    def start_hotspot(self) -> list[str]:
        """Gives the texts of the two codes on the screen: the Wi-Fi's and the page's."""
        self._choose("menu", "phones")
        self._switch_hotspot(True)
        self.picture("hotspot")
        return [code.blocks[0].data for code in self._demo.step.body[0].blocks[:2]]

    def stop_hotspot(self) -> None:
        self._switch_hotspot(False)
        self._choose("back", "back")

    def ask_to(self, offer: str) -> str:
        """Something in the menu that ends the game's process, short of confirming it."""
        self._choose("menu", offer)
        self._hands.wait(REACTION_S)
        return str(self._demo.step.name)
