"""The check-up, through views and offers, with mock pins and stand-ins for the camera, window and speaker."""

import threading
from types import SimpleNamespace

import cv2
import pytest

from companion import dice_vision
from companion.buttons import Buzzers, MockBuzzerPins, Pressed
from companion.kit import Check, SoundOutput, load_settings
from companion.screens.checkup import _checks, _sound
from companion.ui import FACILITATOR
from tests.screens.lens import Lens, film, glaring, plug_in_camera
from tests.screens.pages import finish_jobs


@pytest.fixture
def kit(room):
    """On the check-up, looking at the real computer and writing real settings."""
    room.computer.loop.lockstep = False
    room.take("kit")
    return room


def kept(room):
    return load_settings(room.computer.data_dir)[0]


def race(room, *seats, apart_s):
    for seat in seats:
        room.pins.press(seat)
        room.wait(apart_s)
    room.wait(0.06)
    for seat in seats:
        room.pins.release(seat)
    room.wait(0.06)


def test_a_pc_with_no_kit_is_told_it_can_play_and_goes_on_to_the_game(room):
    room.computer.buzzers, room.computer.loop.lockstep = Buzzers(clock=room.clock), False
    room.take("new continue continue")
    finish_jobs(room)
    assert room.name == "kit" and room.part("continue").default
    assert "Ready to play. No kit is needed" in room.words()
    room.computer.loop.lockstep = True
    room.take("back continue continue")
    assert len(room.state.players) == 12


def test_a_hung_disk_does_not_hold_up_the_screen_and_its_fault_shows_later(room, monkeypatch):
    answer, asked = threading.Event(), []

    def slow(data_dir):
        asked.append(data_dir)
        answer.wait(20)
        return Check("storage", False, "0 MB free.", "Free at least 50 MB.")

    monkeypatch.setattr(_checks, "check_storage", slow)
    room.computer.loop.lockstep = False
    room.take("kit details")
    room.wait(20)
    assert "Checking…" in room.words() and len(asked) <= 1
    room.take("back")
    answer.set()
    finish_jobs(room)
    assert "it may not be saved" in room.words() and "Free at least 50 MB." in room.words()


def test_a_race_shows_who_won_and_by_how_much(kit):
    race(kit, 3, 0, 1, apart_s=0.012)
    assert "Farmers: first by 12 ms." in kit.words() and "+24 ms" in kit.words(FACILITATOR)
    assert [kit.pins.lit(seat) for seat in range(4)] == [True, True, False, True]
    kit.wait(2)
    race(kit, 0, 3, apart_s=0.001)
    assert "Financiers: first by 1.0 ms." in kit.words() and "+24 ms" not in kit.words()
    kit.post("back")
    assert kit.name == "start" and not any(map(kit.pins.lit, range(4)))


def test_presses_at_one_instant_tie(kit):
    race(kit, 0, 3, apart_s=0)
    assert "A tie." in kit.words()


def test_a_stuck_button_is_flagged_until_it_is_freed(kit):
    kit.pins.press(2)
    kit.wait(0.1)
    kit.wait(4)
    assert "Stuck" not in kit.words()
    kit.wait(2)
    assert "Stuck" in kit.words()
    kit.pins.release(2)
    kit.wait(0.1)
    assert "Stuck" not in kit.words()


def test_trying_the_buzzers_from_the_menu_makes_no_move(room):
    position = room.begin(turn_order="first_to_buzz").table.position
    room.take("menu kit")
    race(room, 1, 2, apart_s=0.008)
    assert "first by 8.0 ms" in room.words()
    room.take("back back")
    assert (room.table.position, room.table.paused) == (position, False)


def test_buzzers_wired_in_any_order_are_assigned_and_kept(kit):
    kit.take("assign")
    for pin in (2, 0, 3, 1):
        kit.buzz(pin)
    assert "That is all" in kit.words()
    kit.take("back")
    assert kit.name == "kit"
    pins = MockBuzzerPins(kit.clock)
    tomorrow = Buzzers([pins.device], clock=kit.clock)
    tomorrow.assignments = kept(kit).assignments
    pins.press(2)
    assert tomorrow.step(kit.now + 0.1) == [Pressed(0, kit.now)]
    tomorrow.close()


def test_a_family_cannot_take_anothers_buzzer(kit):
    kit.take("assign")
    kit.buzz(2)
    kit.wait(2)
    kit.buzz(2)
    assert "already belongs to Financiers" in kit.words()
    kit.take("skip")
    kit.buzz(0)
    kit.take("back")
    kit.buzz(1)  # Nobody is being waited for any more.
    assert kept(kit).assignments == ("gpio:2", "", "gpio:0", "")
    kit.take("assign reset family:3")
    assert kept(kit).assignments == ("",) * 4 and "Farmers: press your buzzer" in kit.words()


def mark_tray(room, *edges):
    for n, edge in enumerate(edges):
        room.put(f"edge:{n}", edge, FACILITATOR)


def test_the_tray_is_marked_from_the_remote_and_impossible_edges_are_not_kept(kit):
    plug_in_camera(kit)
    kit.take("camera", FACILITATOR)
    film(kit, 1)
    mark_tray(kit, 4, 15, 80, 98)
    kit.put("edge:3", 3)
    assert "no room for the tray" in kit.words()
    kit.take("back")
    assert kit.computer.camera.tray == kept(kit).tray == (0.04, 0.15, 0.8, 0.98)
    kit.take("camera reset")
    kit.controller.close()
    assert kit.computer.camera.tray is kept(kit).tray is None


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda picture: picture, "The camera is ready"),
        (lambda picture: picture // 8, "Too dark"),
        (glaring, "Glare"),
        (
            lambda picture: cv2.resize(picture, None, fx=0.42, fy=0.42, interpolation=cv2.INTER_AREA),
            "camera closer",
        ),
    ],
)
def test_advice_on_the_picture(kit, spoil, advice):
    lens = plug_in_camera(kit)
    lens.picture = spoil(lens.dice)
    kit.take("camera")
    film(kit)
    assert advice in kit.words()


def test_a_camera_that_is_unplugged_says_so_and_the_tray_is_kept(kit):
    lens = plug_in_camera(kit)
    kit.take("camera")
    film(kit, 1)
    mark_tray(kit, 2)
    lens.status, lens.picture = "lost", None
    film(kit, 1)
    assert "The picture has stopped." in kit.words()
    kit.take("back")
    assert "Check its cable" in kit.words() and kept(kit).tray == (0.02, 0, 1, 1)


@pytest.mark.parametrize(("names", "tray"), [("ab", None), ("a", (0.1, 0.1, 0.9, 0.9))])
def test_next_camera_is_remembered_once_its_picture_shows(kit, monkeypatch, names, tray):
    asked = []

    def open_next(after):
        asked.append(after)
        lens = Lens()
        lens.name = names[-1]
        return lens

    monkeypatch.setattr(dice_vision, "open_next_source", open_next)
    plug_in_camera(kit).name = "a"
    kit.take("camera")
    film(kit, 1)
    mark_tray(kit, 10, 10, 90, 90)
    kit.take("camera")
    assert kit.post("camera") == "refused"
    assert "Looking for the next camera" in kit.words() and kept(kit).camera is None
    film(kit)
    assert ("No other camera" in kit.words()) == (names == "a")
    assert (asked, kept(kit).camera, kept(kit).tray) == (["a"], names[-1], tray)


def test_corrected_throws_are_kept_only_once_that_is_switched_on(kit):
    plug_in_camera(kit)
    kit.take("camera")
    film(kit, 1)
    assert not kept(kit).keep_corrections
    kit.take("keep")
    assert kept(kit).keep_corrections and "100 at most" in kit.words()
    kit.take("keep")
    assert not kept(kit).keep_corrections


def test_R4_R5_the_display_and_the_margin_are_chosen_from_the_remote(kit):
    window = kit.computer.window = SimpleNamespace(
        displays=[(1366, 768), (1920, 1080)], shown_on=2, full=True, can_be_windowed=True, description=""
    )
    kit.take("screen larger" + " smaller" * 6 + " larger display:1 full-screen", FACILITATOR)
    assert (window.screen, window.margin, window.full) == (1, 2.5, False)
    assert (kept(kit).screen, kept(kit).margin) == (1, 2.5) and "Margin: 2.5 %" in kit.words()
    kit.take("smaller " * 30)
    assert kept(kit).margin == 15
    window.displays.pop()
    kit.wait()
    assert "There is only one" in kit.words()


def test_the_sound_page_unmutes_plays_and_remembers_the_output(kit, monkeypatch):
    tv = SoundOutput("tv", "The TV")
    monkeypatch.setattr(_sound, "sound_outputs", lambda: [tv, SoundOutput("headset", "A headset")])
    monkeypatch.setattr(_checks, "check_sound", lambda: Check("sound", True, ""))
    tried = []
    kit.computer.speaker = SimpleNamespace(output=tv, choose=tried.append)  # The headset does not open.
    kit.take("mute sound")
    assert (
        list(kit.controller.computer.sounds) == ["fanfare"]
        and not kept(kit).muted
        and kept(kit).sound_output is None
    )
    kit.take("output:2")
    assert (
        len(kit.controller.computer.sounds) == 2
        and kept(kit).sound_output == "tv"
        and "Did you hear" in kit.words()
    )
    kit.take("output:3")
    assert "The chosen output does not answer." in kit.words()
    kit.take("output:1")
    assert kept(kit).sound_output is None and tried == [None, "headset", None]
    kit.computer.speaker.output = None
    kit.take("replay")
    assert "There is no sound." in kit.words()
