import os
import queue
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion._errors import CompanionError
from companion.dice_vision import DiceCamera, _devices, open_next_source, open_source, probe_camera
from companion.dice_vision._live import LiveSource
from companion.dice_vision._rpicam import JpegSplitter
from tests.dice_vision.trays import (
    EMPTY,
    PAIR,
    PAIR_AGAIN,
    eventually,
    expected,
    faces,
    noisy,
    save,
    tray,
    write_video,
)

pytestmark = pytest.mark.usefixtures("english")


class Capture:
    """A webcam that works until `fault` is set."""

    def __init__(self, fault=None):
        self.fault, self.count, self.releases = fault, 0, 0
        self.unblocked = threading.Event()

    def set(self, *_setting):
        return True

    def grab(self):
        if self.fault == "blocks":
            self.unblocked.wait()
        self.count += self.fault != "repeats"
        return self.fault != "fails"

    def retrieve(self):
        return (False, None) if self.fault == "empty" else (True, noisy(EMPTY[:64, :64], self.count))

    def release(self):
        self.releases += 1


@pytest.fixture
def live():
    made = []

    def make(*openers):
        made.append(LiveSource(lambda: [(str(n), opener) for n, opener in enumerate(openers)], patience=0.1))
        return made[-1]

    yield make
    for source in made:
        source.close()


@pytest.fixture
def no_cameras(monkeypatch, tmp_path):
    monkeypatch.setattr(_devices, "_BY_ID", tmp_path / "dev" / "v4l" / "by-id")
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_arguments: Capture("fails"))
    monkeypatch.setenv("PATH", str(tmp_path))


def becomes(source, status):
    def polled():
        source.frame(0)
        return source.status == status

    eventually(polled)


def next_frame(source):
    frames = []
    eventually(lambda: frames.append(source.frame(0)) or frames[-1] is not None)
    return frames[-1]


@pytest.mark.parametrize("fault", ["fails", "empty"])
def test_k6_a_camera_that_opens_but_gives_no_frame_is_passed_over(live, fault):
    dud = Capture(fault)
    source = live(lambda: dud, Capture)
    next_frame(source)
    assert source.name == "1"
    assert dud.releases >= 1


@pytest.mark.parametrize("error", [ValueError("numpy.dtype size changed"), ImportError("libcamera")])
def test_k7_p12_a_back_end_that_raises_is_passed_over(live, error):
    def broken():
        raise error

    source = live(broken, Capture)
    next_frame(source)
    assert source.name == "1"


def test_k8_frames_that_queue_in_the_driver_are_never_shown(live, reader):
    class Queued(Capture):
        def __init__(self):
            super().__init__()
            self.queue = queue.Queue(4)

        def grab(self):
            try:
                self.held = self.queue.get(timeout=0.02)
            except queue.Empty:
                self.held = noisy(self.scene, self.count)
                self.count += 1
            return True

        def retrieve(self):
            return True, self.held

    camera = Queued()
    camera.scene = tray(PAIR_AGAIN[:1])
    source = live(lambda: camera)
    next_frame(source)
    for _ in range(4):
        camera.queue.put(camera.scene)
    camera.scene, count = tray(PAIR), camera.count
    eventually(lambda: camera.queue.empty() and camera.count > count + 1)  # though nobody asks for a frame
    assert faces(reader.read(next_frame(source)).dice) == expected(PAIR)


@pytest.mark.parametrize("fault", ["repeats", "fails", "blocks"])
def test_k9_an_unplugged_camera_is_noticed_and_found_again(live, fault):
    plugged = [Capture()]
    source = live(lambda: plugged[-1])
    becomes(source, "ok")
    plugged[0].fault = fault
    becomes(source, "lost")
    assert DiceCamera(source, print).preview() is None
    plugged.append(Capture())
    eventually(lambda: source.frame(0) is not None and plugged[1].count > 0)
    plugged[0].unblocked.set()
    eventually(lambda: plugged[0].releases)


def test_p12_with_no_camera_nothing_is_raised_or_printed(no_cameras, capfd):
    camera = DiceCamera(open_source(None), print)
    camera.ask(1, {"red": 2})
    camera.step(0)
    assert (camera.status, camera.preview(), camera.advice()) == ("searching", None, None)
    camera.close()
    ok, detail, fix = probe_camera()
    assert (ok, detail) == (False, "No camera gives a picture.")
    assert "Plug in a USB webcam" in fix
    assert capfd.readouterr() == ("", "")


def test_a_numbered_camera_is_probed(no_cameras, monkeypatch):
    monkeypatch.setattr(cv2, "VideoCapture", lambda which, _api: Capture(None if which == 3 else "fails"))
    assert probe_camera("3") == (True, "Camera 3 gives a picture of 64×64.", None)
    assert not probe_camera("2")[0]
    with pytest.raises(CompanionError, match="0 to 99"):
        open_source("9" * 5000)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has rpicam-vid")
def test_a_pi_camera_is_read_through_rpicam_vid_which_ends_on_close(no_cameras, tmp_path, reader):
    save(tmp_path / "frame.jpg", tray(PAIR))
    program = tmp_path / "rpicam-vid"
    program.write_text(
        f"""#!{sys.executable}
import os, pathlib, sys, time
here = pathlib.Path(__file__).parent
assert "-t 0" in " ".join(sys.argv) and "mjpeg" in sys.argv
(here / "pid").write_text(str(os.getpid()))
while True:
    sys.stderr.write("chatter " * 20000)
    sys.stdout.buffer.write(b"junk" + (here / "frame.jpg").read_bytes())
    sys.stdout.flush()
    time.sleep(0.03)
"""
    )
    program.chmod(0o755)
    source = open_source(None)
    assert faces(reader.read(next_frame(source)).dice) == expected(PAIR)
    source.close()
    eventually(lambda: not os.access(f"/proc/{(tmp_path / 'pid').read_text()}", os.F_OK))


def name_of(source):
    next_frame(source)
    source.close()
    return source.name


@pytest.fixture
def windows(no_cameras, monkeypatch):
    """A laptop with its own camera, 0, and a webcam, 2."""
    monkeypatch.setattr(_devices, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(
        cv2, "VideoCapture", lambda which, _api: Capture(None if which in (0, 2) else "fails")
    )


def test_next_camera_goes_round_those_that_give_a_picture(windows):
    names = [name_of(open_source(None))]
    for _press in range(3):
        names.append(name_of(open_next_source(names[-1])))
    assert names == ["2", "0", "2", "0"]


@pytest.mark.parametrize(("remembered", "opened"), [("0", "0"), ("2", "2"), ("left at home", "2")])
def test_the_remembered_camera_is_tried_first(windows, remembered, opened):
    assert name_of(open_source(None, prefer=remembered)) == opened
    assert probe_camera(prefer=remembered)[1].startswith(f"Camera {opened} ")


@pytest.mark.parametrize(
    ("platform", "order"),
    [("win32", "FRAME_WIDTH FRAME_HEIGHT FPS FOURCC"), ("linux", "FOURCC FRAME_WIDTH FRAME_HEIGHT")],
)
def test_each_back_end_gets_its_settings_in_its_own_order(no_cameras, monkeypatch, platform, order):
    settings = []
    monkeypatch.setattr(_devices, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(Capture, "set", lambda _self, name, _value: settings.append(name))
    _devices.candidates(1)[0][1]()
    assert settings == [getattr(cv2, f"CAP_PROP_{name}") for name in order.split()]


def test_a_back_end_that_complains_on_the_terminal_is_heard_only_once(no_cameras, monkeypatch, capfd):
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: os.write(2, b"out of bound\n") and Capture("fails"))
    for _retry in range(5):
        _devices.candidates(77)[0][1]()
    os.write(2, b"ours\n")
    assert capfd.readouterr().err == "out of bound\nours\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has rpicam-vid")
@pytest.mark.parametrize(
    ("sensor", "view"),
    [
        ("imx708_wide [4608x2592 10-bit RGGB]", "--mode 2304:1296 --width 1280 --height 720"),
        ("imx219 [3280x2464]", "--mode 1640:1232 --width 1280 --height 960"),
        ("ov5647 [2592x1944 10-bit GBRG]", "--mode 1296:972 --width 1280 --height 960"),
        ("imx296 [1456x1088 10-bit]", "--mode 1456:1088 --width 1280 --height 960"),
    ],
)
def test_a_ribbon_camera_shows_its_whole_field_and_focuses_once(no_cameras, tmp_path, sensor, view):
    listing = f"Available cameras\n-----\n0 : imx477 [4056x3040] (/base/a)\n\n1 : {sensor} (/base/b)"
    program = tmp_path / "rpicam-vid"
    program.write_text(f'#!/bin/sh\n[ "$1" = --list-cameras ] && echo "{listing}" || echo "$*" > "$0.flags"')
    program.chmod(0o755)
    found = dict(_devices.candidates(None))
    assert list(found) == ["rpicam-vid", "rpicam-vid:1"]
    camera = found["rpicam-vid:1"]()
    assert not camera.grab()
    camera.release()
    flags = (tmp_path / "rpicam-vid.flags").read_text()
    assert f"--camera 1 {view}" in flags and "--autofocus-mode auto" in flags


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has rpicam-vid")
def test_a_pi_with_no_ribbon_camera_is_asked_once(no_cameras, tmp_path):
    program = tmp_path / "rpicam-vid"
    program.write_text('#!/bin/sh\necho asked >> "$0.log"; echo "No cameras available!"')
    program.chmod(0o755)
    assert _devices.candidates(None) == _devices.candidates(None) == []
    assert (tmp_path / "rpicam-vid.log").read_text() == "asked\n"


def test_a_video_plays_at_its_own_pace_and_keeps_its_last_picture(tmp_path):
    frames = [np.full((48, 64, 3), 20 * n, np.uint8) for n in range(10)]
    source = open_source(str(write_video(tmp_path / "ramp.avi", frames, rate=10)))
    shown = [round(source.frame(100 + at).mean() / 20) for at in (0, 0.05, 0.31, 0.72, 0.95, 60)]
    assert shown == [0, 0, 3, 7, 9, 9]
    source.close()
    assert source.status == "off"


def test_a_missing_or_false_video_is_refused_at_once(tmp_path):
    with pytest.raises(CompanionError, match="There is no file"):
        open_source(str(tmp_path / "gone.mp4"))
    (tmp_path / "notes.txt").write_text("FFmpeg would play this as a video.\n" * 200)
    with pytest.raises(CompanionError, match="is no video"):
        open_source(str(tmp_path / "notes.txt"))
    assert not probe_camera(str(tmp_path / "notes.txt"))[0]


stuffed = st.binary(max_size=40).map(lambda data: data.replace(b"\xff", b"\xff\0"))


@given(st.lists(st.tuples(stuffed, stuffed, st.booleans())), st.integers(1, 50))
def test_the_splitter_finds_each_whole_jpeg_wherever_the_reads_fall(parts, chunk):
    jpegs = [b"\xff\xd8" + body + (b"\xff\xd9" if whole else b"") for _junk, body, whole in parts]
    stream = b"".join(junk + jpeg for (junk, *_), jpeg in zip(parts, jpegs, strict=True))
    splitter = JpegSplitter()
    found = [jpeg for at in range(0, len(stream), chunk) for jpeg in splitter.feed(stream[at : at + chunk])]
    assert found == [jpeg for jpeg, (*_, whole) in zip(jpegs, parts, strict=True) if whole]


@given(st.lists(st.lists(st.sampled_from([b"\xff", b"\xd8", b"\xd9", b"x" * 9])).map(b"".join)))
def test_the_splitter_holds_little_and_recovers_from_any_junk(reads):
    splitter = JpegSplitter(limit=16)
    for data in reads:
        assert all(jpeg[:2] + jpeg[-2:] == b"\xff\xd8\xff\xd9" for jpeg in splitter.feed(data))
        assert len(splitter.held) <= 16
    assert splitter.feed(b"\xff\xd8ok\xff\xd9") == [b"\xff\xd8ok\xff\xd9"]


LEAVING = """
import threading, time
from companion.dice_vision import DiceCamera, _threads
from companion.dice_vision._live import LiveSource

class Slow:
    status = "ok"
    def grab(self, *_now):
        busy.set()
        time.sleep(0.5)
        print("came back", flush=True)
    frame = grab
    release = close = lambda self: None

_threads._AT_ONCE_S, busy = 0, threading.Event()
{start}
busy.wait()
camera.close()
"""


@pytest.mark.parametrize(
    "start",
    [
        "camera = DiceCamera(Slow(), print); camera.start()",
        "camera = LiveSource(lambda: [('slow', Slow)]); camera.frame(0)",
    ],
)
def test_the_program_does_not_end_under_a_thread_that_is_still_in_opencv(start):
    """It would abort, and a Pi's service would start the game again after «Quit»."""
    command = [sys.executable, "-c", LEAVING.format(start=start)]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "came back\n"), done.stderr
