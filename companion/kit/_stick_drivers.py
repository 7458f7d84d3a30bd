"""How each operating system lists, mounts and lets go of a USB stick."""

import ctypes
import json
import os
import plistlib
import shutil
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

from companion.kit._programs import output

_PATIENCE_S = 120  # A cheap stick can take this long to write out what it was given.
_LARGEST_FIXED = 300e9  # bytes; a disk that calls itself fixed and is larger is someone's backup drive


@dataclass(frozen=True)
class Stick:
    """A USB stick or memory card. `size` is in bytes; `folder` is None while it is not mounted."""

    name: str
    device: str
    size: int
    folder: Path | None = None

    @property
    def title(self) -> str:
        size = f"{self.size / 1e9:.0f} GB" if self.size >= 1e9 else f"{self.size / 1e6:.0f} MB"
        return f"{self.name or 'USB'} ({size})"


class Linux:
    """Through udisks, which desktops use too. On Lite, the installer's polkit rule lets us."""

    _KINDS = ("vfat", "exfat", "ntfs", "ext2", "ext3", "ext4", "btrfs", "f2fs", "udf")
    _SYSTEM = frozenset(("/", "/boot", "/boot/efi", "/boot/firmware", "/home", "[SWAP]"))

    def sticks(self) -> Iterator[Stick]:
        columns = "NAME,PATH,LABEL,FSTYPE,SIZE,TRAN,RM,MOUNTPOINTS"
        listing = output("lsblk", "--json", "--bytes", "--output", columns) or "{}"
        for disk in json.loads(listing).get("blockdevices", ()):
            parts = list(self._parts(disk))
            runs_the_system = any(self._SYSTEM.intersection(part["mountpoints"]) for part in parts)
            is_stick = disk["rm"] or (disk["tran"] == "usb" and disk["size"] <= _LARGEST_FIXED)
            if runs_the_system or not is_stick:
                continue
            for part in parts:
                if part["fstype"] in self._KINDS and part["label"] != "EFI":
                    folder = next((Path(point) for point in part["mountpoints"] if point), None)
                    yield Stick(part["label"] or "", part["path"], part["size"], folder)

    def _parts(self, device: dict[str, Any]) -> Iterator[dict[str, Any]]:
        yield device
        for child in device.get("children", ()):
            yield from self._parts(child)

    def _udisks(self, verb: str, stick: Stick) -> bool:
        command = ("udisksctl", verb, "--no-user-interaction", "--block-device", stick.device)
        return output(*command, timeout_s=_PATIENCE_S) is not None

    def mount(self, stick: Stick) -> None:
        self._udisks("mount", stick)

    def release(self, stick: Stick) -> bool:
        return self._udisks("unmount", stick)


class MacOs:
    _KINDS = ("DOS_FAT_16", "DOS_FAT_32", "Windows_FAT_16", "Windows_FAT_32", "Windows_NTFS")

    def sticks(self) -> Iterator[Stick]:
        listing = output("diskutil", "list", "-plist", "external", "physical")
        for disk in plistlib.loads(listing.encode())["AllDisksAndPartitions"] if listing else ():
            if disk.get("Size", 0) > _LARGEST_FIXED and not self._is_removable(disk["DeviceIdentifier"]):
                continue
            for part in disk.get("Partitions") or [disk]:
                point = part.get("MountPoint")
                if point or part.get("Content") in (*self._KINDS, "Microsoft Basic Data", "Apple_HFS"):
                    folder = Path(point) if point else None
                    yield Stick(part.get("VolumeName", ""), part["DeviceIdentifier"], part["Size"], folder)

    def _is_removable(self, disk: str) -> bool:
        described = output("diskutil", "info", "-plist", disk)
        return bool(described and plistlib.loads(described.encode()).get("RemovableMedia"))

    def mount(self, stick: Stick) -> None:
        output("diskutil", "mount", stick.device, timeout_s=_PATIENCE_S)

    def release(self, stick: Stick) -> bool:
        return output("diskutil", "unmount", stick.device, timeout_s=_PATIENCE_S) is not None


class Windows:
    """Windows mounts a stick by itself and by default caches no writes to it, so a flush is enough."""

    _REMOVABLE, _FIXED = 2, 3
    _QUERY_PROPERTY, _BUS_TYPE_AT, _USB = 0x2D1400, 28, 7

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel

    def sticks(self) -> Iterator[Stick]:
        present = self._kernel.GetLogicalDrives()
        for drive in (f"{chr(ord('A') + bit)}:" for bit in range(26) if present >> bit & 1):
            root, label = f"{drive}\\", ctypes.create_unicode_buffer(261)
            kind = self._kernel.GetDriveTypeW(root)
            if kind != self._REMOVABLE and not (kind == self._FIXED and self._is_fixed_stick(drive)):
                continue
            # This fails for a card reader with no card in it.
            if self._kernel.GetVolumeInformationW(root, label, len(label), None, None, None, None, 0):
                yield Stick(
                    f"{label.value} {drive}".strip(), drive, shutil.disk_usage(root).total, Path(root)
                )

    def _is_fixed_stick(self, drive: str) -> bool:
        """Some sticks call themselves fixed disks."""
        if drive == os.environ.get("SYSTEMDRIVE") or self._bus(drive) != self._USB:
            return False
        with suppress(OSError):  # as when it is locked
            return shutil.disk_usage(f"{drive}\\").total <= _LARGEST_FIXED
        return False

    def _bus(self, drive: str) -> int:
        """0 if Windows does not say. Opened with no access, a drive answers any user."""
        shared, existing = 3, 3
        self._kernel.CreateFileW.restype = ctypes.c_void_p
        handle = ctypes.c_void_p(
            self._kernel.CreateFileW(rf"\\.\{drive}", 0, shared, None, existing, 0, None)
        )
        query, answer, size = bytes(12), ctypes.create_string_buffer(1024), ctypes.c_uint32()
        self._kernel.DeviceIoControl(
            handle, self._QUERY_PROPERTY, query, len(query), answer, len(answer), ctypes.byref(size), None
        )
        self._kernel.CloseHandle(handle)
        return int(struct.unpack_from("<I", answer.raw, self._BUS_TYPE_AT)[0])

    def mount(self, stick: Stick) -> None:
        pass

    def release(self, stick: Stick) -> bool:
        with suppress(OSError), Path(rf"\\.\{stick.device}").open("rb+", buffering=0) as volume:
            os.fsync(volume.fileno())
        return PureWindowsPath(sys.executable).drive.upper() != stick.device  # The game may run from it.


def volumes() -> Linux | MacOs | Windows:
    """Each lists its `sticks`, can `mount` one, and can `release` it, which is true once it can be pulled."""
    if sys.platform == "win32":
        return Windows(ctypes.windll.kernel32)
    return MacOs() if sys.platform == "darwin" else Linux()
