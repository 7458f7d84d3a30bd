"""The speed and memory figures, measured on the real code paths: 1920×1080, 16 players, mid-game."""

import ctypes
import gc
import json
import math
import os
import subprocess
import sys
import threading
import time
import tracemalloc
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, nullcontext
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import pygame
from msgspec.structs import replace

from companion.buttons import Buzzers, MockBuzzerPins
from companion.computer import Computer
from companion.dice_vision import DiceCamera, SimulatedTray
from companion.display import App, Window, key_events
from companion.editions import builtin_edition
from companion.engine import (
    COLOURS,
    MAX_PLAYERS,
    Command,
    State,
    Tokens,
    commands,
    deal_players,
    decisions,
    shuffled_start,
)
from companion.phones import Phone
from companion.rehearsal._crowd import crowd
from companion.rehearsal._demo import Demo
from companion.rehearsal._on_phones import PhoneRig, serve
from companion.screens import start
from companion.session import BUZZ
from companion.simulation import BotTable
from companion.table import Shelf, Table

SIZE = (1920, 1080)
_GAME_MOVES = 350  # a little more than 90 minutes hold
MID_GAME_MOVES = 150
_FRAME_S = 1 / 60
_COMPARED = 40
_BETWEEN_KEYS_S = 0.1  # as quick as a finger; meanwhile the journal tidies up after the last write

# The real start-up, which reports its first frame and stops there.
_FIRST_FRAME = """
import os, sys
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame
update = pygame.display.update
pygame.display.update = lambda areas: (update(areas), print("shown", flush=True), os._exit(0))
from companion.cli import main
main(["--data-dir", sys.argv[1]])
"""


_ROOM = "import pathlib, sys; from companion.rehearsal._bench_room import report; "
_ROOM += "report(pathlib.Path(sys.argv[1]), int(sys.argv[2]))"


def p99_ms(seconds: Sequence[float]) -> float:
    return round(1000 * sorted(seconds)[math.ceil(0.99 * len(seconds)) - 1], 2)


def next_move(bots: BotTable, state: State) -> Command:
    """A bot's move, in a game that must go on for ever: nobody buys the Yate or runs out of tokens."""
    if isinstance(state.pending, decisions.Debt):
        refilled = [
            replace(family, tokens=family.tokens.plus(Tokens(9, 9, 9, 9))) for family in state.families
        ]
        return commands.Correct(families=tuple(refilled))
    command = bots.choose(state, 0)
    if isinstance(command, commands.Buy) and state.edition.tiles[command.tile].kind == "yacht":
        return commands.CloseMarket()
    return command


def _held_mb(path: Path) -> float:
    """The memory that a game's whole history takes."""
    tracemalloc.start()
    with closing(Table.reopen(path)):
        held = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
    return round(held / (1 << 20), 2)


def saved_game(shelf: Shelf, moves: int, seed: int = 1) -> Path:
    """A game of that many moves or just over, standing at a claim."""
    edition, rng = builtin_edition(), Random(seed)
    bots = BotTable(rng)
    start = replace(
        shuffled_start(edition, deal_players(MAX_PLAYERS, rng), rng), cataclysm_at=edition.cataclysm[1]
    )
    with closing(shelf.begin(edition, start)) as table:
        while table.position < moves or not isinstance(table.state.pending, decisions.ClaimTurn):
            table.play(next_move(bots, table.state))
        assert table.path
        return table.path


def _seconds(command: Sequence[str]) -> float:
    began = time.perf_counter()
    # Python keeps what it has compiled, unless this variable says otherwise.
    subprocess.run(
        command, check=True, capture_output=True, env={**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    )
    return time.perf_counter() - began


def _start_s(data_dir: Path, runs: int) -> float:
    command = [sys.executable, "-c", _FIRST_FRAME, str(data_dir)]
    return round(median(_seconds(command) for _run in range(runs)), 3)


def _compare_s(folder: Path, games: int) -> float:
    """The whole command, from launching Python, for the slower of its two kinds of file."""
    shelf = Shelf(folder / "compared")
    saves = [saved_game(shelf, _GAME_MOVES, seed) for seed in range(games)]
    command = [sys.executable, "-m", "companion", "compare", *map(str, saves), "--out"]
    return round(max(_seconds([*command, str(folder / f"tables.{kind}")]) for kind in ("pdf", "xlsx")), 2)


def _frames(
    window: Window, folder: Path, moves: int, *, phones: bool = False
) -> tuple[list[float], list[float]]:
    """Seconds to draw and show a demo's frames, animated at 60 a second; and its new prompts alone."""
    rig = PhoneRig(window, folder, builtin_edition(), 1, paced=True)
    app, redraw = rig.app, rig.app.redraw
    frames: list[float] = []
    prompts: list[float] = []
    drawing, scene = 0.0, ""

    def timed_redraw(*, animate: bool = True) -> None:
        nonlocal drawing
        began = time.perf_counter()
        redraw(animate=animate)
        drawing += time.perf_counter() - began

    def count_frame() -> None:
        nonlocal drawing, scene
        if rig.changed:
            began = time.perf_counter()
            window.show(rig.changed)
            frames.append(drawing + time.perf_counter() - began)
            if scene != app.tv.view.step.scene:
                prompts.append(frames[-1])
        drawing, scene = 0, app.tv.view.step.scene

    with closing(rig), ExitStack() as stack:
        demo = Demo(rig, 1)
        demo.set_up(MAX_PLAYERS)
        if phones:
            rig.phones = serve(app.controller)
            stack.enter_context(crowd(app.controller, rig.phones, MAX_PLAYERS, partial(rig.wait, _FRAME_S)))
        app.redraw = timed_redraw  # type: ignore[method-assign]
        rig.observers.append(count_frame)
        moves += demo.table.position
        while demo.table.position < moves and not demo.state.finished:
            demo.play_one()
            while app.moving:
                rig.wait(_FRAME_S)
    # aiohttp caches a closed server's handlers, through which this screen and camera would add to the next.
    rig.computer.camera = None
    vars(rig).clear()
    return frames, prompts


class Live:
    """The app on the real clock, with its threads, mock pins and a camera on a simulated tray."""

    def __init__(self, window: Window, shelf: Shelf) -> None:
        self.pins, tray = MockBuzzerPins(), SimulatedTray(1)
        self.computer = Computer(shelf.folder, shelf, builtin_edition(), Buzzers([self.pins.device]))
        camera = self.computer.camera = DiceCamera(tray, self.computer.report_throw)
        camera.ask(0, dict.fromkeys(COLOURS, 8))
        camera.step(0)
        tray.throw([(colour, 1 + n % 6) for colour in COLOURS for n in range(8)])
        for frame in range(20):
            camera.step(frame / 15)
        camera.start()
        self.window, self.controller = window, start(self.computer)
        self.app = App(window, self.controller)
        gc.freeze()  # as `App.run` does

    @property
    def table(self) -> Table:
        assert self.controller.table
        return self.controller.table

    def close(self) -> None:
        assert self.computer.camera
        self.app.close()
        self.computer.camera.close()
        self.computer.buzzers.close()

    def resume(self, path: Path) -> float:
        self.controller.workshops.close_tables()
        began = time.perf_counter()
        self.controller.resume(path)
        self._until_shown()
        return time.perf_counter() - began

    def _until_shown(self, events: Sequence[pygame.Event] = ()) -> None:
        tv, before = self.app.tv, self.app.tv.view.board
        changed = self.app.step(events)
        while (tv.view.board or before) is before or self.app.compositor.behind or not self.table.saved():
            self.table.saved(None)  # sleeps, as the real loop does, so that the writer's thread can run
            changed += self.app.step()
        self.window.show(changed)

    def undo(self) -> float:
        """From the key to the whole picture, the write to the disk included."""
        time.sleep(_BETWEEN_KEYS_S)
        began = time.perf_counter()
        self._until_shown(key_events("ctrl+z"))
        return time.perf_counter() - began

    def undos_in_play(self, count: int) -> list[float]:
        """Each of that many moves is made and shown, taken back, and made again."""
        bots, times = BotTable(Random(1)), []
        for _move in range(count):
            self.table.play(next_move(bots, self.table.state))
            self._until_shown()
            times.append(self.undo())
            self._until_shown(key_events("ctrl+y"))
        return times

    def undo_unseen(self) -> float:
        """The same without the screen: until the step back is on the disk."""
        began = time.perf_counter()
        self.table.undo()
        self.table.saved(None)
        return time.perf_counter() - began

    def move_ms(self, path: Path, count: int) -> float:
        """The mean time to make, save and show a move at the end of that game."""
        self.resume(path)
        bots, began = BotTable(Random(1)), time.perf_counter()
        for _move in range(count):
            self.table.play(next_move(bots, self.table.state))
            self._until_shown()
        return round(1000 * (time.perf_counter() - began) / count, 2)

    def taps(self, count: int) -> list[float]:
        """`buzzes`, from a phone's tap, with seventeen phones connected."""

        def frame() -> None:
            with phones.frame():
                self.window.show(self.app.step())
            time.sleep(0.01)

        with (
            closing(serve(self.controller)) as phones,
            crowd(self.controller, phones, MAX_PLAYERS, frame) as handsets,
        ):
            state = self.table.state
            assert isinstance(state.pending, decisions.ClaimTurn)
            cookie = handsets[1 + state.at_home(state.pending.families[0])[0]].cookie
            self.app.around_frame = phones.frame
            try:
                return self.buzzes(count, partial(Phone, phones.url, cookie=cookie))
            finally:
                self.app.around_frame = nullcontext

    def buzzes(self, count: int, connect: Callable[[], Phone] | None = None) -> list[float]:
        """From a pin's edge to the frame with its flash, while `App.run` runs as in a game."""
        table, seen, times = self.table, threading.Event(), list[float]()
        assert isinstance(table.state.pending, decisions.ClaimTurn)
        seat, claim, pressed_at = table.state.pending.families[0], table.position, 0.0

        def flashing() -> bool:
            pulse = self.app.tv.view.pulse
            return pulse is not None and seat in pulse.flashing

        def shown() -> None:
            if pressed_at and not seen.is_set() and flashing():
                times.append(time.perf_counter() - pressed_at)
                seen.set()

        def press_again_and_again() -> None:
            nonlocal pressed_at
            phone = connect() if connect else None
            for press in range(count):
                _until(lambda: not flashing())
                time.sleep(0.02 + press % 7 / 500)
                if phone:
                    phone.look()
                seen.clear()
                pressed_at = time.perf_counter()
                phone.act(BUZZ) if phone else self.pins.press(seat)
                seen.wait(2)
                self.pins.release(seat)
                _until(lambda: table.position > claim)
                _tap("ctrl+z")
                _until(lambda: table.position == claim)
                pressed_at = 0.0
            if phone:
                phone.close()

        self._run_beside(press_again_and_again, shown)
        return times

    def idle_percent(self, seconds: float) -> float:
        share = 0.0

        def watch() -> None:
            nonlocal share
            _tap("enter")  # claims the turn, whose clock then runs
            time.sleep(1.5)
            cpu, wall = time.process_time(), time.perf_counter()
            time.sleep(seconds)
            _until(lambda: time.process_time() > cpu)  # Windows counts it in steps of 16 ms
            share = (time.process_time() - cpu) / (time.perf_counter() - wall)

        self._run_beside(watch, lambda: None)
        return round(100 * share, 2)

    def _run_beside(self, script: Callable[[], None], shown: Callable[[], object]) -> None:
        def run() -> None:
            try:
                script()
            finally:
                self.app.running = False

        thread = threading.Thread(target=run, daemon=True)
        self.app.running = True
        self.app.tv.speaker.connect(0)
        thread.start()
        self.app.run(shown)
        thread.join()


def _tap(key: str) -> None:
    for event in key_events(key):
        pygame.event.post(event)


def _until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 2
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.005)


def peak_memory_mb() -> float:
    if sys.platform == "win32":
        counters = (ctypes.c_size_t * 9)()  # PROCESS_MEMORY_COUNTERS, whose second word is the peak
        ctypes.windll.kernel32.K32GetProcessMemoryInfo(ctypes.c_void_p(-1), counters, ctypes.sizeof(counters))
        return round(int(counters[1]) / (1 << 20), 1)
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return round(peak / (1 << 20 if sys.platform == "darwin" else 1 << 10), 1)


def _room_figures(folder: Path, samples: int) -> dict[str, float]:
    command = [sys.executable, "-c", _ROOM, str(folder), str(samples)]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return dict(json.loads(printed.splitlines()[-1]))


def measure(folder: Path, *, quick: bool = False) -> dict[str, float]:
    """Every figure, with scratch saves in `folder`. `quick` takes too few samples to quote."""
    samples = 3 if quick else 200
    room = _room_figures(folder / "room", 2 * samples)  # first, as a child inherits its parent's peak memory
    window, shelf = Window(size=SIZE), Shelf(folder / "saves")
    very_long, mid_game, whole = (
        saved_game(shelf, n) for n in (10 * _GAME_MOVES, MID_GAME_MOVES, _GAME_MOVES)
    )
    start_s = _start_s(folder, 1 if quick else 5)
    frames, prompts = _frames(window, folder / "demo", 8 if quick else _GAME_MOVES)
    gc.collect()  # a game has one screen and one camera, so those of the part before are let go
    with_phones, _prompts = _frames(window, folder / "demo", 8 if quick else _GAME_MOVES, phones=True)
    gc.collect()
    with closing(Live(window, shelf)) as live:
        resumes = [live.resume(whole) for _run in range(5)]
        undos_far = [live.undo() for _undo in range(samples)]
        undos = live.undos_in_play(samples)
        live.resume(saved_game(shelf, _GAME_MOVES))
        undos_unseen = [live.undo_unseen() for _undo in range(samples)]
        live.resume(mid_game)
        buzzes = live.buzzes(samples)
        taps = live.taps(samples)
        idle = live.idle_percent(0.2 if quick else 10)
        moves = [live.move_ms(path, samples) for path in (saved_game(shelf, _GAME_MOVES), very_long)]
    return {
        "start_s": start_s,
        "frame_ms_p99": p99_ms(frames),
        "buzz_to_frame_ms_p99": p99_ms(buzzes),
        "tap_to_frame_ms_p99": p99_ms(taps),
        "frame_with_phones_ms_p99": p99_ms(with_phones),
        "undo_ms_p99": p99_ms(undos),
        "resume_ms": round(1000 * median(resumes), 1),
        "idle_cpu_percent": idle,
        "rss_mb": peak_memory_mb(),
        "new_prompt_ms_p99": p99_ms(prompts),
        "undo_far_ms_p99": p99_ms(undos_far),
        "undo_saved_ms_p99": p99_ms(undos_unseen),
        "move_ms": moves[0],
        "long_game_move_ms": moves[1],
        "long_game_history_mb": _held_mb(very_long),
        "compare_40_s": _compare_s(folder, 2 if quick else _COMPARED),
        **room,
    }
