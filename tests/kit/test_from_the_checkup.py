"""The doctor and the help bundle, run from the check-up. Both ask pygame about the screen and the sound."""

import threading
import zipfile

import pytest
from msgspec.structs import replace

from companion._errors import CompanionError
from companion.engine import commands
from companion.kit import Stick, run_checks
from companion.screens import _sticks
from companion.screens.checkup import _bundle
from companion.table import Shelf
from companion.ui import FACILITATOR
from tests.screens.pages import Pages, finish_jobs


@pytest.fixture
def room(tmp_path, english):
    room = Pages(tmp_path)
    yield room
    room.controller.close()


@pytest.fixture
def kit(room):
    room.computer.loop.lockstep = False
    room.take("kit")
    return room


def test_the_checks_are_the_doctors(kit):
    finish_jobs(kit)
    doctors = run_checks(kit.computer.data_dir, camera="off", serial_port="off")
    shown = [part.id for part in kit.step().parts() if getattr(part, "id", "").startswith("check:")]
    assert shown == [f"check:{check.name}" for check in doctors if check.name != "phones"]
    kit.take("check:serial", FACILITATOR)
    assert "No buzzer box was found." in kit.words(FACILITATOR) and "plug in its USB cable" in kit.words()


def test_the_bundle_is_saved_on_this_computer_without_the_players_names(room, monkeypatch):
    opened, folder = [], room.computer.data_dir
    monkeypatch.setattr(_bundle, "can_open_files", lambda: True)
    monkeypatch.setattr(_bundle, "open_path", opened.append)
    room.computer.shelf = Shelf(folder / "saves")
    players = room.begin().state.players
    room.do(commands.Correct(players=(replace(players[0], name="Xóchitl"), *players[1:])))
    room.computer.loop.lockstep = False
    (folder / "companion.log").write_text("Xóchitl's turn failed\n", "utf-8")
    room.take("menu kit")
    finish_jobs(room)
    room.take("bundle computer")
    finish_jobs(room)
    with zipfile.ZipFile(folder / "de-par-en-par-ayuda.zip") as bundle:
        everything = b"".join(map(bundle.read, bundle.namelist())).decode()
    assert all(f'"name": "{check}"' in everything for check in ("display", "storage", "phones"))
    assert "Xóchitl" not in everything and "Done. The file is" in room.words()
    room.take("back open")
    finish_jobs(room)
    assert opened == [folder]


def test_a_slow_stick_holds_nothing_up_and_its_fault_is_shown(kit, monkeypatch):
    answer, copied = threading.Event(), []

    def save(stick, files):
        answer.wait(20)
        copied.extend(zipfile.is_zipfile(file) for file in files)
        if len(copied) == 1:
            raise CompanionError("The USB stick is full.")
        return ["ayuda (2).zip"]

    monkeypatch.setattr(_sticks, "find_sticks", lambda: [Stick("KINGSTON", "/dev/sda1", 16 * 10**9, None)])
    monkeypatch.setattr(_bundle, "save_to_stick", save)
    kit.take("bundle stick")
    assert "Leave the USB stick in" in kit.words() and kit.part("stick") is None
    answer.set()
    finish_jobs(kit)
    assert "The USB stick is full." in kit.words()
    kit.take("retry")
    finish_jobs(kit)
    assert "ayuda (2).zip. The USB stick is safe to pull." in kit.words() and copied == [True, True]
