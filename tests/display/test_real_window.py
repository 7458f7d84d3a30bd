"""The installed command in a real X window, driven by real key presses and clicks."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import pytest

from companion._errors import CompanionError
from companion.engine import decisions as d
from companion.table import read_save

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


class Screen:
    def __init__(self, stack, size, folder):
        self._stack, self._folder = stack, folder
        server = self.spawn(["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp"])
        display = f":{int(server.stdout.readline())}"
        self.env = {
            **os.environ,
            "DISPLAY": display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_VIDEO_X11_WMCLASS": "companion",
        }

    def spawn(self, command, **options):
        process = self._stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, **options))
        self._stack.callback(process.terminate)
        return process

    def launch(self):
        command = [sys.executable, "-m", "companion", "--camera", "off", "--data-dir", self._folder]
        companion = self.spawn(
            [*command, "--serial", self._folder / "no-box"], env=self.env, stderr=subprocess.PIPE
        )
        self.do("search", "--sync", "--onlyvisible", "--class", "companion", "windowfocus", "--sync")
        return companion

    def do(self, *arguments):
        subprocess.run(["xdotool", *arguments], env=self.env, check=True, capture_output=True, timeout=60)

    @property
    def game(self):
        with suppress(CompanionError):
            return read_save(self._folder / "saves" / "game-0001.sqlite")

    def repeat(self, *action, until, every=20):
        """Do it, and again after so many looks, until the saved game meets the condition."""
        for look in range(1200):
            if look % every == 0:
                time.sleep(0.4)
                self.do(*action)
            time.sleep(0.05)
            if (game := self.game) and until(game):
                return game
        raise AssertionError(f"{action} never had its effect")

    def move(self, *action):
        """Only Enter and clicks may come to nothing: they close an announcement, or fall in its shadow."""
        before, every = len(self.game.moves), 20 if {"Return", "click"} & set(action) else 1200
        return self.repeat(*action, until=lambda game: len(game.moves) != before, every=every).state


@pytest.fixture
def open_screen(tmp_path):
    with ExitStack() as stack:
        yield lambda size: Screen(stack, size, tmp_path)


def test_a_game_is_played_killed_resumed_and_finished(open_screen):
    screen = open_screen("1280x720")
    companion = screen.launch()
    screen.repeat("key", "Return", until=lambda game: game.state.round == 1)
    screen.do("key", "space")
    companion.send_signal(signal.SIGKILL)
    companion.wait()
    stood = screen.game.state

    companion = screen.launch()
    assert screen.game.state == stood
    screen.repeat("key", "Return", until=lambda game: isinstance(game.state.pending, d.ChooseAction))
    assert isinstance(screen.move("key", "6").pending, d.Market)
    assert isinstance(screen.move("key", "ctrl+z").pending, d.ChooseAction)
    assert screen.move("key", "F7").last_round
    assert isinstance(screen.move("mousemove", "1180", "412", "click", "1").pending, d.Market)
    state = screen.move("key", "Return")
    while not state.finished:
        if isinstance(state.pending, d.ClaimTurn):
            state = screen.move("key", "qpzm"[state.pending.families[0]])
        else:
            state = screen.move("key", "Return")
    assert state.pending.result.ending == "last_round"
    companion.terminate()
    assert (companion.wait(), companion.stderr.read()) == (0, b"")


def test_K14_a_4k_television_is_drawn_on_at_1080p(open_screen):
    script = (
        "from companion.display._window import open_window, start_video;"
        "start_video(); print(open_window(windowed=False).get_size())"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], env=open_screen("3840x2160").env, capture_output=True
    )
    assert (done.stdout.strip(), done.stderr) == (b"(1920, 1080)", b"")


@pytest.mark.parametrize(("driver", "setting"), [("x11", b"0"), ("offscreen", b"0"), ("dummy", b"None")])
def test_the_window_is_copied_without_opengl_only_by_drivers_that_can(open_screen, driver, setting):
    script = (
        "import os, pygame; from companion.display._window import open_window, start_video;"
        "start_video(); open_window(windowed=True); pygame.display.flip();"
        "print(os.environ.get('SDL_FRAMEBUFFER_ACCELERATION'))"
    )
    env = {**open_screen("1024x768").env, "SDL_VIDEODRIVER": driver}
    env.pop("SDL_FRAMEBUFFER_ACCELERATION", None)
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True)
    assert (done.stdout.strip(), done.stderr) == (setting, b"")
