"""The speed and memory figures, measured on the real code paths: 1920×1080, 16 players, mid-game."""

import math
import subprocess
import sys
import threading
import time
import tracemalloc
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

import pygame
from msgspec.structs import replace

from companion.buttons import Buzzers, MockBuzzerPins
from companion.dice_vision import DiceCamera, SimulatedTray
from companion.display._app import App
from companion.display._controls import KEY_CODES
from companion.display._pages._start import reopen
from companion.display._room import Room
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
from companion.simulation._bots import BotTable
from companion.simulation._demo import Demo
from companion.simulation._demo_rig import Rig
from companion.table import Shelf, Table

_SIZE = (1920, 1080)
_GAME_MOVES = 350  # a little more than 90 minutes hold
_MID_GAME_MOVES = 150
_FRAME_S = 1 / 60

# The real start-up, which reports its first frame and stops there.
_FIRST_FRAME = """
import os, sys
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame
flip = pygame.display.flip
pygame.display.flip = lambda: (flip(), print("shown", flush=True), os._exit(0))
from companion.cli import main
main(["--data-dir", sys.argv[1]])
"""


def _p99_ms(seconds: Sequence[float]) -> float:
    return round(1000 * sorted(seconds)[math.ceil(0.99 * len(seconds)) - 1], 2)


def _next_move(bots: BotTable, state: State) -> Command:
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


def _saved_game(shelf: Shelf, moves: int) -> Path:
    """A game of that many moves or just over, standing at a claim."""
    edition, rng = builtin_edition(), Random(1)
    bots = BotTable(rng)
    start = replace(
        shuffled_start(edition, deal_players(MAX_PLAYERS, rng), rng), cataclysm_at=edition.cataclysm[1]
    )
    with closing(shelf.begin(edition, start)) as table:
        while table.position < moves or not isinstance(table.state.pending, decisions.ClaimTurn):
            table.play(_next_move(bots, table.state))
        assert table.path
        return table.path


def _start_s(data_dir: Path, runs: int) -> float:
    times = []
    for _run in range(runs):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", _FIRST_FRAME, str(data_dir)], check=True, capture_output=True)
        times.append(time.perf_counter() - began)
    return round(median(times), 3)


def _frames(surface: pygame.Surface, folder: Path, moves: int) -> tuple[list[float], list[float]]:
    """Seconds to draw and show a demo's frames, animated at 60 a second; and its new prompts alone."""
    rig = Rig(surface, folder, builtin_edition(), 1)
    app, redraw = rig.app, rig.app.redraw
    frames: list[float] = []
    prompts: list[float] = []
    drawing, revision = 0.0, app.revision

    def timed_redraw() -> None:
        nonlocal drawing
        began = time.perf_counter()
        redraw()
        drawing += time.perf_counter() - began

    def count_frame() -> None:
        nonlocal drawing, revision
        if rig.changed:
            began = time.perf_counter()
            pygame.display.update(rig.changed)
            frames.append(drawing + time.perf_counter() - began)
            if revision != app.revision:
                prompts.append(frames[-1])
        drawing, revision = 0, app.revision

    with closing(rig):
        demo = Demo(rig, 1)
        demo.set_up(MAX_PLAYERS)
        app.redraw = timed_redraw  # type: ignore[method-assign]
        rig.observers.append(count_frame)
        while app.game and app.game.position < moves and not demo.state.finished:
            demo.play_one()
            while app.game.effects.moving(rig.now):
                rig.wait(_FRAME_S)
    return frames, prompts


class _Live:
    """The app on the real clock, with its threads, mock pins and a camera on a simulated tray."""

    def __init__(self, surface: pygame.Surface, shelf: Shelf) -> None:
        self.pins, tray = MockBuzzerPins(), SimulatedTray(1)
        self.room = Room(shelf.folder, shelf, builtin_edition(), Buzzers([self.pins.device]))
        camera = self.room.camera = DiceCamera(tray, self.room.throws.append)
        camera.ask(0, dict.fromkeys(COLOURS, 8))
        camera.step(0)
        tray.throw([(colour, 1 + n % 6) for colour in COLOURS for n in range(8)])
        for frame in range(20):
            camera.step(frame / 15)
        camera.start()
        self.app = App(surface, self.room)

    def close(self) -> None:
        assert self.room.camera
        self.room.camera.close()
        self.room.buzzers.close()

    def resume(self, path: Path) -> float:
        self.app.close_game()
        self.app.step()
        began = time.perf_counter()
        reopen(self.app, path)
        self.app.step()
        pygame.display.flip()
        return time.perf_counter() - began

    def undo(self) -> float:
        """From the key to the frame, the write to the disk included."""
        game = self.app.game
        assert game
        position, began = game.position, time.perf_counter()
        self.app.step([_key("f5")])
        return self._until_shown(position) - began

    def undo_unseen(self) -> float:
        """The same without the screen: until the step back is on the disk."""
        assert self.app.game
        table, began = self.app.game.table, time.perf_counter()
        table.undo()
        table.saved(None)
        return time.perf_counter() - began

    def _until_shown(self, old_position: int) -> float:
        while self.app.game and self.app.game.position == old_position:
            self.app.step()
        pygame.display.flip()
        return time.perf_counter()

    def move_ms(self, path: Path, count: int) -> float:
        """The mean time to make, save and show a move at the end of that game."""
        self.resume(path)
        game, bots = self.app.game, BotTable(Random(1))
        assert game
        began = time.perf_counter()
        for _move in range(count):
            position = game.position
            game.play(_next_move(bots, game.state))
            self._until_shown(position)
        return round(1000 * (time.perf_counter() - began) / count, 2)

    def buzzes(self, count: int) -> list[float]:
        """From a pin's edge to the frame with its flash, while `App.run` runs as in a game."""
        app, game, shown = self.app, self.app.game, threading.Event()
        assert game and isinstance(game.state.pending, decisions.ClaimTurn)
        seat, claim, times = game.state.pending.families[0], game.position, list[float]()
        pressed_at = 0.0

        def show(changed: list[pygame.Rect]) -> None:
            pygame.display.update(changed)
            if not shown.is_set() and app.flashes.get(seat, 0) > pressed_at > 0:
                times.append(time.monotonic() - pressed_at)
                shown.set()

        def press_again_and_again() -> None:
            nonlocal pressed_at
            for _press in range(count):
                pygame.event.post(_key("space"))
                time.sleep(0.05 + _press % 7 / 500)
                pressed_at = time.monotonic()
                shown.clear()
                self.pins.press(seat)
                shown.wait(2)
                self.pins.release(seat)
                _until(lambda: game.position > claim)
                pygame.event.post(_key("f5"))
                _until(lambda: game.position == claim)
                app.flashes.clear()
            app.quit()

        self._run_beside(press_again_and_again, show)
        return times

    def idle_percent(self, seconds: float) -> float:
        share = 0.0

        def watch() -> None:
            nonlocal share
            pygame.event.post(_key("enter"))  # claims the turn, whose clock then runs
            time.sleep(1.5)
            cpu, wall = time.process_time(), time.perf_counter()
            time.sleep(seconds)
            share = (time.process_time() - cpu) / (time.perf_counter() - wall)
            self.app.quit()

        self._run_beside(watch, pygame.display.update)
        return round(100 * share, 2)

    def _run_beside(self, script: Callable[[], None], show: Callable[[list[pygame.Rect]], object]) -> None:
        thread = threading.Thread(target=script, daemon=True)
        self.app.running = True
        self.app.speaker.connect(0)
        thread.start()
        self.app.run(show)
        thread.join()


def _key(name: str) -> pygame.Event:
    return pygame.Event(pygame.KEYDOWN, key=KEY_CODES[name])


def _until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 2
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.005)


def _peak_memory_mb() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return round(peak / (1 << 20 if sys.platform == "darwin" else 1 << 10), 1)


def measure(folder: Path, *, quick: bool = False) -> dict[str, float | None]:
    """Every figure, with scratch saves in `folder`. `quick` takes too few samples to quote."""
    samples = 3 if quick else 200
    surface, shelf = pygame.display.set_mode(_SIZE), Shelf(folder / "saves")
    very_long, mid_game, whole = (
        _saved_game(shelf, n) for n in (10 * _GAME_MOVES, _MID_GAME_MOVES, _GAME_MOVES)
    )
    start_s = _start_s(folder, 1 if quick else 5)
    frames, prompts = _frames(surface, folder / "demo", 8 if quick else _GAME_MOVES)
    with closing(_Live(surface, shelf)) as live:
        resumes = [live.resume(whole) for _run in range(5)]
        undos = [live.undo() for _undo in range(samples)]
        live.resume(_saved_game(shelf, _GAME_MOVES))
        undos_unseen = [live.undo_unseen() for _undo in range(samples)]
        live.resume(mid_game)
        buzzes = live.buzzes(samples)
        idle = live.idle_percent(0.2 if quick else 10)
        moves = [live.move_ms(path, samples) for path in (_saved_game(shelf, _GAME_MOVES), very_long)]
        live.app.close_game()
    return {
        "start_s": start_s,
        "frame_ms_p99": _p99_ms(frames),
        "buzz_to_frame_ms_p99": _p99_ms(buzzes),
        "undo_ms_p99": _p99_ms(undos),
        "resume_ms": round(1000 * median(resumes), 1),
        "idle_cpu_percent": idle,
        "rss_mb": _peak_memory_mb(),
        "new_prompt_ms_p99": _p99_ms(prompts),
        "undo_saved_ms_p99": _p99_ms(undos_unseen),
        "move_ms": moves[0],
        "long_game_move_ms": moves[1],
        "long_game_history_mb": _held_mb(very_long),
    }
