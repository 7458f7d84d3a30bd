"""USB sticks, against scripts that answer as lsblk, udisksctl and diskutil do."""

import errno
import json
import os
import plistlib
import shutil
import struct
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from companion._errors import CompanionError
from companion.kit import Stick, _stick_drivers, browsed_stick, find_sticks, opened_stick, save_to_stick
from companion.screens.questions._files import on_sticks

pytestmark = pytest.mark.usefixtures("english")


def part(path, kind, point=None, label=None, size=15_600_000_000, **more):
    plain = {"tran": None, "rm": False, "mountpoints": [point]}
    return plain | {"path": path, "fstype": kind, "label": label, "size": size} | more


@pytest.fixture
def answers(monkeypatch):
    answers = {}
    monkeypatch.setattr(_stick_drivers, "output", lambda program, *words, **_: answers[program](*words))
    return answers


@pytest.fixture
def lite(tmp_path, answers, monkeypatch):
    """A stick that nothing has mounted, beside a system that itself runs from a USB disk."""
    lite = SimpleNamespace(
        folder=tmp_path / "stick", point=None, plugged=True, refuses=(), file=tmp_path / "a.pdf"
    )
    lite.folder.mkdir()
    lite.file.write_bytes(b"report")
    system = [
        part("/dev/sda1", "vfat", "/boot/firmware"),
        part("/dev/sda2", "ext4", "/"),
        part("/dev/sda3", "vfat"),
    ]

    def lsblk(*_words):
        stick = [part("/dev/sdb1", "vfat", label="EFI"), part("/dev/sdb2", "exfat", lite.point, "AÑO $(x)")]
        disks = [
            part("/dev/sda", None, tran="usb", children=system),
            part("/dev/nvme0n1", "ntfs", tran="nvme"),
            part("/dev/sdc", None, tran="usb", size=2e12, children=[part("/dev/sdc1", "ntfs", "/media/b")]),
        ]
        return json.dumps(
            {"blockdevices": disks + [part("/dev/sdb", None, tran="usb", children=stick)] * lite.plugged}
        )

    def udisksctl(verb, *words):
        assert words[-1] == "/dev/sdb2"
        if verb in lite.refuses:
            return None
        lite.point = str(lite.folder) if verb == "mount" else None
        return ""

    answers.update(lsblk=lsblk, udisksctl=udisksctl)
    monkeypatch.setattr("companion.kit._sticks.volumes", _stick_drivers.Linux)
    return lite


def test_o8_only_the_stick_is_offered_and_no_backup_drive(lite):
    assert [stick.title for stick in find_sticks()] == ["AÑO $(x) (16 GB)"]


@pytest.mark.parametrize("refuses", [(), ("unmount",)])
def test_o8_reading_leaves_a_mounted_stick_mounted_and_saving_lets_it_go(lite, refuses):
    lite.point, lite.refuses = str(lite.folder), refuses
    with browsed_stick(find_sticks()[0]) as folder:
        assert folder == lite.folder
    assert lite.point
    lite.refuses = ()
    save_to_stick(find_sticks()[0], [lite.file])
    assert lite.point is None


def test_o8_looking_for_questions_unmounts_nothing_that_was_mounted(lite):
    lite.point = str(lite.folder)
    (lite.folder / "preguntas.csv").write_bytes(b"a,b")
    (found,) = on_sticks()
    assert (found.file.read(), lite.point) == (b"a,b", str(lite.folder))


def test_o8_a_stick_that_gets_busy_can_still_be_read(lite):
    lite.refuses = ("unmount",)
    with browsed_stick(find_sticks()[0]) as folder:
        assert folder == lite.folder


def test_saving_mounts_overwrites_nothing_and_lets_go(lite):
    (stick,) = find_sticks()
    (lite.folder / "a.pdf").write_bytes(b"theirs")
    assert save_to_stick(stick, [lite.file, lite.file]) == ["a (2).pdf", "a (3).pdf"]
    assert sorted(path.read_bytes() for path in lite.folder.iterdir()) == [b"report", b"report", b"theirs"]
    assert lite.point is None
    with opened_stick(stick) as folder:
        assert folder == lite.folder


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot make a file with such a name")
def test_a_name_that_fat_cannot_hold_is_mended(lite):
    odd = lite.file.rename(lite.file.with_name("¿Mesa 1: quién?.pdf"))
    assert save_to_stick(find_sticks()[0], [odd]) == ["¿Mesa 1- quién-.pdf"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"plugged": False}, "no longer"),
        ({"refuses": ["mount"]}, "install.sh"),
        ({"refuses": ["unmount"]}, "in use"),
    ],
)
def test_it_is_never_called_safe_when_it_is_not(lite, change, words):
    (stick,) = find_sticks()
    vars(lite).update(change)
    with pytest.raises(CompanionError, match=words):
        save_to_stick(stick, [lite.file])


@pytest.mark.parametrize(
    ("number", "words"), [(errno.ENOSPC, "full"), (errno.EROFS, "unlock"), (errno.EIO, "again")]
)
def test_a_failed_copy_leaves_no_half_file(lite, monkeypatch, number, words):
    def fail(_source, copy):
        copy.write(b"rep")
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(shutil, "copyfileobj", fail)
    with pytest.raises(CompanionError, match=words):
        save_to_stick(find_sticks()[0], [lite.file])
    assert (list(lite.folder.iterdir()), lite.point) == ([], None)


@pytest.mark.parametrize("said", [None, "not json", '{"blockdevices": [{}]}'])
def test_a_missing_or_odd_lsblk_means_no_sticks(lite, answers, said):
    answers["lsblk"] = lambda *_words: said
    assert find_sticks() == []


def test_macos_lists_what_it_can_mount(answers):
    parts = [
        {"DeviceIdentifier": "disk4s1", "Content": "EFI", "Size": 200},
        {"DeviceIdentifier": "disk4s2", "Content": "DOS_FAT_32", "Size": 900, "VolumeName": "TALLER"},
    ]
    answers["diskutil"] = lambda *_: plistlib.dumps(
        {"AllDisksAndPartitions": [{"Partitions": parts}]}
    ).decode()
    assert list(_stick_drivers.MacOs().sticks()) == [Stick("TALLER", "disk4s2", 900)]


@pytest.mark.parametrize("removable", [False, True])
def test_o8_macos_leaves_a_backup_drive_alone_but_not_a_large_stick(answers, removable):
    disk = {"DeviceIdentifier": "disk5", "Size": 10**12, "MountPoint": "/Volumes/Grande"}
    said = {"list": {"AllDisksAndPartitions": [disk]}, "info": {"RemovableMedia": removable}}
    answers["diskutil"] = lambda verb, *_: plistlib.dumps(said[verb]).decode()
    assert len(list(_stick_drivers.MacOs().sticks())) == removable


def test_o8_windows_lists_sticks_that_hold_something_even_if_they_call_themselves_fixed(monkeypatch):
    usb, sata, removable, fixed = 7, 11, 2, 3
    drives = {
        "C": (fixed, usb, 128e9),  # the system
        "D": (fixed, sata, 128e9),
        "E": (removable, usb, 8e9),
        "F": (removable, usb, 0),  # a reader with no card
        "G": (fixed, usb, 64e9),
        "H": (fixed, usb, 2e12),
    }

    def describe(root, label, *_rest):
        label.value = "TALLER"
        return drives[root[0]][2]

    def query(handle, _code, _query, _length, answer, *_rest):
        struct.pack_into("<I", answer, 28, drives[chr(handle.value)][1])

    kernel = SimpleNamespace(
        GetLogicalDrives=lambda: 0b11111100,
        GetDriveTypeW=lambda root: drives[root[0]][0],
        GetVolumeInformationW=describe,
        CreateFileW=lambda name, *_rest: ord(name[-2]),
        DeviceIoControl=query,
        CloseHandle=lambda _handle: None,
    )
    monkeypatch.setenv("SYSTEMDRIVE", "C:")
    monkeypatch.setattr(shutil, "disk_usage", lambda root: SimpleNamespace(total=drives[root[0]][2]))
    titles = [stick.title for stick in _stick_drivers.Windows(kernel).sticks()]
    assert titles == ["TALLER E: (8 GB)", "TALLER G: (64 GB)"]


def test_the_stick_that_the_game_runs_from_is_never_called_safe_to_pull(monkeypatch):
    monkeypatch.setattr("sys.executable", r"e:\De par en par\python\python.exe")
    monkeypatch.setattr(_stick_drivers, "Path", Mock(side_effect=PermissionError))
    windows = _stick_drivers.Windows(None)
    assert [windows.release(Stick("", drive, 8)) for drive in ("E:", "F:")] == [False, True]
