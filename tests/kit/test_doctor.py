import binascii
import itertools
import json
import os
import shutil
import sys
import threading
from types import SimpleNamespace

import cv2
import numpy as np
import pygame
import pytest
from gpiozero.pins.mock import MockFactory

from companion.buttons import Buzzers, MockBuzzerPins
from companion.buttons._gpio import GpioBuzzers
from companion.buttons._serial import SerialBuzzers
from companion.kit import check_buzzers, check_sound, check_storage, summary
from companion.kit._doctor import check_camera, check_display

needs_pty = pytest.mark.skipif(os.name != "posix", reason="needs a pty")


@pytest.fixture(autouse=True)
def _no_window():
    pygame.quit()
    yield
    pygame.quit()


@pytest.fixture
def doctor(cli, tmp_path):
    def run(*arguments):
        status, out, err = cli(
            "doctor", "--json", "--camera", "off", "--data-dir", tmp_path / "data", *arguments
        )
        assert err == ""
        report = json.loads(out)
        return status, report, {check["name"]: check for check in report["checks"]}

    return run


def test_a_pc_with_no_kit_can_play_and_each_missing_part_has_its_cure(doctor, tmp_path, monkeypatch):
    monkeypatch.setattr("companion._addresses.addresses", list)
    status, report, checks = doctor()
    assert (status, report["playable"]) == (0, True)
    assert {name: check["ok"] for name, check in checks.items()} == {
        **dict.fromkeys(["display", "sound", "storage", "settings"], True),
        **dict.fromkeys(["camera", "gpio", "serial", "phones"], False),
    }
    for check in checks.values():
        assert list(check) == ["name", "ok", "detail", "fix"]
        assert check["detail"] and bool(check["fix"]) != check["ok"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("language", "words"), [("es", "Se puede jugar"), ("en", "A game can be played")])
def test_the_report_for_people_ends_with_the_verdict(cli, tmp_path, language, words):
    status, out, _err = cli(
        "doctor", "--lang", language, "--camera", "off", "--data-dir", tmp_path / "[/red]"
    )
    assert status == 0 and out.splitlines()[-1].startswith(words)


def test_no_screen_means_no_game(doctor, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    status, report, checks = doctor("--lang", "en")
    assert (status, report["playable"], checks["display"]["ok"]) == (1, False, False)
    assert "cannot be played" in report["summary"]


def test_sdls_silent_fallback_is_no_screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver,offscreen")
    assert not check_display().ok


def test_K15_no_sound_card_is_only_a_note(doctor, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    status, _report, checks = doctor()
    assert (status, checks["sound"]["ok"]) == (0, False)


def test_the_camera_check_really_grabs_a_frame(tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "good.avi"), cv2.VideoWriter_fourcc(*"MJPG"), 10, (320, 240))
    for seed in range(5):
        video.write(np.random.default_rng(seed).integers(0, 255, (240, 320, 3), dtype=np.uint8))
    video.release()
    (tmp_path / "empty.avi").touch()
    assert [check_camera(str(tmp_path / name)).ok for name in ("good.avi", "empty.avi")] == [True, False]


def test_K7_a_camera_library_that_fails_to_load_is_a_finding(monkeypatch):
    monkeypatch.setitem(sys.modules, "companion.dice_vision", None)
    check = check_camera()
    assert not check.ok and ".venv" in check.fix


def test_a_running_games_window_sound_and_devices_are_left_open():
    pygame.init()
    window = pygame.display.set_mode((64, 64))
    buzzers = Buzzers([MockBuzzerPins().device])
    checks = [check_sound(), *check_buzzers(buzzers.status())]
    assert [check.name for check in checks if not check.ok] == ["serial"]
    assert pygame.display.get_surface() is window and pygame.mixer.get_init() and buzzers.status()[0].ok


def test_what_the_doctor_opened_it_closes():
    assert check_display().ok and check_sound().ok
    assert not pygame.display.get_init() and not pygame.mixer.get_init()


def test_damaged_settings_are_named_and_left_as_they_are(doctor, tmp_path):
    (tmp_path / "data").mkdir()
    (file := tmp_path / "data/settings.toml").write_text("\n\npins = [")
    status, _report, checks = doctor()
    assert status == 0 and "línea 3" in checks["settings"]["detail"]
    assert (list(file.parent.iterdir()), file.read_text()) == ([file], "\n\npins = [")


def test_a_button_wired_to_its_nc_terminal_is_named(english):
    factory = MockFactory()
    grounded = factory.pin(16)
    grounded.drive_high = grounded.drive_low
    status = GpioBuzzers(pin_factory=factory).probe()
    assert (status.ok, status.detail) == (False, "Held down: button on GPIO 16.")


@needs_pty
def test_a_pi_also_has_its_power_checked(pi, program, doctor, tmp_path, monkeypatch):
    program("vcgencmd", "echo throttled=0x50005")
    monkeypatch.setitem(sys.modules, "lgpio", None)
    monkeypatch.setattr("companion.kit._doctor.MOUNTS", tmp_path / "no-mounts")
    status, report, checks = doctor("--lang", "en")
    assert (status, checks["power"]["ok"], checks["gpio"]["ok"]) == (0, False, False)
    assert "power supply" in report["summary"] and "install.sh" in checks["gpio"]["fix"]


@pytest.fixture
def pty():
    master, slave = os.openpty()
    yield master, os.ttyname(slave)
    os.close(slave)
    os.close(master)


@needs_pty
def test_a_box_that_answers_passes(doctor, pty, monkeypatch):
    master, port = pty

    def answer():
        while b"?" not in os.read(master, 100):
            pass
        os.write(master, b"DPEP 1*%04X\n" % binascii.crc_hqx(b"DPEP 1", 0xFFFF))

    monkeypatch.setattr("companion.buttons._box_connection.HANDSHAKE_S", 60)
    threading.Thread(target=answer, daemon=True).start()
    check = doctor("--serial", port)[2]["serial"]
    assert check["ok"] and port in check["detail"]


@needs_pty
@pytest.mark.parametrize("named", [True, False])
def test_an_arduino_with_no_firmware_is_told_so(pty, monkeypatch, named):
    listed = [SimpleNamespace(device=pty[1], vid=0x2341, pid=0x43)]
    monkeypatch.setattr(sys.modules["serial.tools.list_ports"], "comports", lambda: listed)
    status = SerialBuzzers(pty[1] if named else None, clock=itertools.count().__next__).probe()
    assert not status.ok and pty[1] in status.detail and "box.ino" in status.fix


def test_storage_that_cannot_take_a_save_fails_but_stops_no_game(tmp_path, monkeypatch, english):
    (tmp_path / "file").touch()
    blocked = check_storage(tmp_path / "file/data")
    assert not blocked.ok and summary([blocked]) == "A game can be played, but it may not be saved."
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: SimpleNamespace(free=3_000_000))
    assert check_storage(tmp_path).fix == "Free at least 50 MB."


@needs_pty
@pytest.mark.parametrize("own_disk", [True, False])
def test_a_pis_read_only_overlay_is_noticed(pi, tmp_path, monkeypatch, own_disk):
    mounts = "overlayroot / overlay rw 0 0\n" + f"/dev/sda1 {tmp_path} ext4 rw 0 0\n" * own_disk
    (tmp_path / "mounts").write_text(mounts)
    monkeypatch.setattr("companion.kit._doctor.MOUNTS", tmp_path / "mounts")
    assert check_storage(tmp_path / "data").ok == own_disk


def test_camera_off_is_not_taken_for_a_files_name(cli, tmp_path):
    status, out, _err = cli("doctor", "--lang", "en", "--camera", "off", "--data-dir", tmp_path)
    assert (status, "The camera is switched off." in out) == (0, True)
