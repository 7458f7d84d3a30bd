"""The installed command in a real X window, driven by real key presses and clicks."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import pytest
from PIL import ImageGrab

from companion._errors import CompanionError
from companion.display import _theme as theme
from companion.engine import decisions as d
from companion.kit import load_settings
from companion.table import read_save

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)
THIEF = "import pygame, time; pygame.display.set_mode((8, 8)); time.sleep(99)"  # of the focus


class Screen:
    """An X server with a screen of each size."""

    def __init__(self, stack, sizes, folder):
        self._stack, self._folder = stack, folder
        screens = [word for n, size in enumerate(sizes) for word in ("-screen", str(n), f"{size}x24")]
        server = self.spawn(["Xvfb", "-displayfd", "1", *screens, "-nolisten", "tcp", "-noreset"])
        self.display = f":{int(server.stdout.readline())}"
        (folder / "cv2.py").write_text("raise ImportError('no OpenCV here')")
        self.env = {
            **os.environ,
            "DISPLAY": self.display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_VIDEO_X11_WMCLASS": "companion",
            "PYTHONPATH": os.pathsep.join([str(folder), os.environ.get("PYTHONPATH", "")]),
        }

    def spawn(self, command, **options):
        process = self._stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, **options))
        self._stack.callback(process.terminate)
        return process

    def launch(self, *flags):
        command = [sys.executable, "-m", "companion", "--data-dir", self._folder, *flags]
        companion = self.spawn(
            [*command, "--serial", self._folder / "no-box"], env=self.env, stderr=subprocess.PIPE
        )
        self.do("search", "--sync", "--onlyvisible", "--class", "companion")
        return companion

    def script(self, source):
        """Run Python on this display; gives the process, whose output can be read by lines."""
        process = self.spawn([sys.executable, "-u", "-c", source], env=self.env, encoding="utf-8")
        self._stack.callback(process.kill)  # SDL turns the politer signal into an event.
        return process

    def picture(self, screen=0):
        return ImageGrab.grab(xdisplay=f"{self.display}.{screen}")

    def lit(self, screen=0):
        """The size of what is not X's own black."""
        left, top, right, bottom = self.picture(screen).getbbox() or (0, 0, 0, 0)
        return right - left, bottom - top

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
        raise AssertionError(f"{action} never had its effect on {game and game.state.pending}")

    def move(self, *action):
        """Only Enter and clicks may come to nothing: they close an announcement, or fall in its shadow."""
        before, every = len(self.game.moves), 20 if {"Return", "click"} & set(action) else 1200
        return self.repeat(*action, until=lambda game: len(game.moves) != before, every=every).state

    def go_on(self, option):
        """Enter; or, where the choice is the players' and nothing is suggested, that option."""
        before = len(self.game.moves)
        for key in ["Return", "Return", option] * 20:
            time.sleep(0.4)
            self.do("key", key)
            for _look in range(10):
                time.sleep(0.05)
                if (game := self.game) and len(game.moves) != before:
                    return game.state
        raise AssertionError(f"no key answers {game and game.state.pending}")


def eventually(condition):
    limit = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < limit, "it never happened"
        time.sleep(0.1)


def quits_quietly(companion):
    companion.terminate()
    return (companion.wait(), companion.stderr.read()) == (0, b"")


@pytest.fixture
def open_screen(tmp_path):
    with ExitStack() as stack:
        yield lambda *sizes: Screen(stack, sizes, tmp_path)


def test_P12_with_no_camera_library_a_game_is_played_killed_resumed_and_finished(open_screen):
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
    assert isinstance(screen.move("mousemove", "1180", "456", "click", "1").pending, d.Market)
    state = screen.move("key", "Return")
    while not state.finished:
        if isinstance(state.pending, d.ClaimTurn):
            state = screen.move("key", "qpzm"[state.pending.families[0]])
        elif isinstance(state.pending, d.ChooseAction):
            state = screen.go_on("6")
        else:
            state = screen.go_on("1")
    assert state.pending.result.ending == "last_round"
    assert quits_quietly(companion)


def test_R4_the_game_fills_the_external_display_and_a_key_moves_it_for_good(open_screen, tmp_path):
    laptop, tv = (800, 600), (1280, 720)
    screen = open_screen("800x600", "1280x720")
    companion = screen.launch()
    eventually(lambda: (screen.lit(0), screen.lit(1)) == ((0, 0), tv))
    screen.do("key", "F12")
    eventually(lambda: (screen.lit(0), screen.lit(1)) == (laptop, (0, 0)))
    assert quits_quietly(companion) and load_settings(tmp_path)[0].screen == 1
    eventually(lambda: screen.lit(0) == (0, 0))
    for flags, shown in (((), (laptop, (0, 0))), (("--screen", "2"), ((0, 0), tv))):
        companion = screen.launch(*flags)
        eventually(lambda shown=shown: (screen.lit(0), screen.lit(1)) == shown)
        assert quits_quietly(companion)


def test_R5_R6_R7_the_margin_stays_plain_chords_make_no_move_and_a_lost_focus_is_announced(open_screen):
    screen = open_screen("1280x720")
    companion = screen.launch("--margin", "5")
    screen.repeat("key", "Return", until=lambda game: isinstance(game.state.pending, d.ChooseAction))
    moves = len(screen.game.moves)
    band = screen.picture()
    assert len(band.getcolors(1 << 20)) > 100
    band.paste(theme.NIGHT, (64, 36, 1216, 684))
    assert band.getcolors() == [(1280 * 720, theme.NIGHT)]

    time.sleep(1.6)  # Sooner, any key might be dropped as meant for the question before.
    screen.do("key", "--delay", "400", "alt+6", "ctrl+6", "super+6", "ctrl+Return", "super+Return")
    for chord, size in (("alt+Return", (1088, 612)), ("F11", (1280, 720))):
        screen.do("key", chord)
        eventually(lambda size=size: screen.lit() == size)
    assert len(screen.game.moves) == moves

    def notice_shows():
        colours = {
            colour: count for count, colour in screen.picture().crop((0, 0, 1280, 160)).getcolors(1 << 20)
        }
        return colours.get(theme.MARIGOLD, 0) > 5000

    assert not notice_shows()
    thief = screen.script(THIEF)
    eventually(notice_shows)
    thief.kill()
    thief.wait()
    screen.do("search", "--onlyvisible", "--class", "companion", "windowfocus", "--sync")
    eventually(lambda: not notice_shows())
    assert isinstance(screen.move("key", "6").pending, d.Market)
    assert quits_quietly(companion)


LISTENER = """
import time
import pygame
from companion.buttons import Buzzers
from companion.display._controls import key_name
from companion.display._window import Window, start_video

start_video()
window, buzzers = Window(), Buzzers()
print(*buzzers.key_names)
while True:
    for event in buzzers.handle_pygame(window.events(), time.monotonic()):
        if event.type == pygame.KEYDOWN:
            print(key_name(event))
    for signal in buzzers.step(time.monotonic()):
        print("seat", signal.seat)
    time.sleep(0.002)
"""


@pytest.mark.skipif(not shutil.which("setxkbmap"), reason="needs setxkbmap")
@pytest.mark.parametrize("layout", ["fr", "de", "es", "latam"])
def test_R1_keys_do_what_their_markings_say(open_screen, layout):
    screen = open_screen("640x480")
    screen.do("key", "Shift_L")  # X gives xdotool's keyboard its own layout at its first key.
    subprocess.run(["setxkbmap", layout], env=screen.env, check=True)
    heard = screen.script(LISTENER).stdout
    buzzers = heard.readline().lower().split()
    top_row = map(str, range(10, 20))  # X's numbers for the places of those keys

    def press(key):
        screen.do("key", key)
        return heard.readline().strip()

    assert [press(letter) for letter in "abcdwy"] == [*"abcdwy"]
    assert [press(place) for place in top_row] == [*"1234567890"]
    assert [press(letter) for letter in buzzers] == [f"seat {seat}" for seat in range(4)]
    assert press("24") == ("a" if layout == "fr" else "seat 0"), "the layout was not in force"


UNFOCUSED_PAD = """
import ctypes, pathlib, time
import pygame
from companion.buttons import Buzzers
from companion.buttons._joystick import JoystickBuzzers
from companion.display._window import Window, start_video

def wait_for(condition):
    limit, seats = time.monotonic() + 60, []
    while not condition(seats) and time.monotonic() < limit:
        buzzers.handle_pygame(window.events(), time.monotonic())
        seats += [signal.seat for signal in buzzers.step(time.monotonic())]
        time.sleep(0.01)
    return seats

start_video()
window, buzzers = Window(), Buzzers([JoystickBuzzers()])
buzzers.start()
sdl = ctypes.CDLL(next(w for w in pathlib.Path("/proc/self/maps").read_text().split() if "/libSDL2-" in w))
sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtual(0, 2, 12, 0)))
wait_for(lambda seats: buzzers.status())
window.full = False
window.events()
print("reopened")
wait_for(lambda seats: not window.focused)
sdl.SDL_JoystickSetVirtualButton(pad, 2, 1)
print(window.focused, *wait_for(bool))
"""


def test_R6_a_joystick_outlives_a_new_window_and_buzzes_without_the_focus(open_screen):
    screen = open_screen("640x480")
    said = screen.script(UNFOCUSED_PAD).stdout
    assert said.readline() == "reopened\n"
    screen.script(THIEF)
    assert said.readline() == "False 2\n"


def test_K14_a_4k_television_is_drawn_on_at_1080p(open_screen):
    script = (
        "from companion.display._window import Window, start_video;"
        "start_video(); print(Window().surface.get_size())"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], env=open_screen("3840x2160").env, capture_output=True
    )
    assert (done.stdout.strip(), done.stderr) == (b"(1920, 1080)", b"")


@pytest.mark.parametrize(("driver", "setting"), [("x11", b"0"), ("offscreen", b"0"), ("dummy", b"None")])
def test_the_window_is_copied_without_opengl_only_by_drivers_that_can(open_screen, driver, setting):
    script = (
        "import os, pygame; from companion.display._window import Window, start_video;"
        "start_video(); Window(windowed=True); pygame.display.flip();"
        "print(os.environ.get('SDL_FRAMEBUFFER_ACCELERATION'))"
    )
    env = {**open_screen("1024x768").env, "SDL_VIDEODRIVER": driver}
    env.pop("SDL_FRAMEBUFFER_ACCELERATION", None)
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True)
    assert (done.stdout.strip(), done.stderr) == (setting, b"")
