"""One zip file with what someone far away needs to find a fault, and no people's names."""

import dataclasses
import io
import json
import os
import platform
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from companion._causes import cause_of
from companion._errors import CompanionError
from companion._files import write_atomically
from companion._i18n import _
from companion.buttons import raspberry_pi_model
from companion.kit._censor import Censor
from companion.kit._check import Check
from companion.kit._clock import clock_is_trusted
from companion.kit._programs import output
from companion.kit._settings_file import load_settings
from companion.kit._sound import sound_outputs
from companion.kit._sticks import find_sticks

_MOST_LOG_BYTES = 1_000_000
_MOST_PICTURE_BYTES = 25_000_000
_VARIABLES = ("SDL_", "AUDIODEV", "DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "LANG")
_LINUX_DEVICES = ("dev/dri/*", "dev/gpiochip*", "dev/video*", "dev/ttyACM*", "dev/ttyUSB*")
_LINUX_FACTS = (
    "sys/class/drm/*/status",
    "sys/class/video4linux/*/name",
    "sys/class/input/input*/name",
    "sys/bus/usb/devices/*/product",
    "proc/asound/cards",
    "etc/default/keyboard",
    "etc/os-release",
)


def write_bundle(out: Path, data_dir: Path, checks: Iterable[Check]) -> None:
    """Takes some seconds. Saves stay out, as they hold names. Raises `CompanionError`."""
    if out.suffix.lower() != ".zip":
        raise CompanionError(_("The bundle is a zip file; give it a name that ends in .zip."))
    censor = Censor(data_dir)
    records = {
        "versions.json": _versions(),
        "devices.json": _devices(),
        "checks.json": [dataclasses.asdict(check) for check in checks],
        "settings.json": dataclasses.asdict(load_settings(data_dir)[0]),
    }
    files: dict[str, str | bytes] = {
        name: json.dumps(_censored(record, censor), indent=1, ensure_ascii=False)
        for name, record in records.items()
    }
    files |= {name: censor.log(log) for name, log in _logs(data_dir)}
    pictures = dict(_pictures(data_dir / "corrections"))
    about = [_("Versions, devices, checks, settings and the log. It holds no saved game and no names.")]
    if pictures:
        about.append(_("The folder «corrections» holds pictures of the dice tray, with the right values."))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, content in {"README.txt": "\n".join(about) + "\n", **files, **pictures}.items():
            entry = zipfile.ZipInfo(name)  # undated, as a Pi's date may be one that zip cannot hold
            data = content.encode(errors="replace") if isinstance(content, str) else content
            bundle.writestr(entry, data, zipfile.ZIP_DEFLATED)
    try:
        write_atomically(out, packed.getvalue())
    except OSError as error:
        raise CompanionError(
            _("{path} cannot be written ({why}); choose another folder.", path=out, why=cause_of(error))
        ) from error


def _censored(value: object, censor: Censor) -> object:
    if isinstance(value, dict):
        return {key: _censored(item, censor) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_censored(item, censor) for item in value]
    return value if value is None or isinstance(value, int | float) else censor.text(str(value))


def _versions() -> dict[str, object]:
    from importlib.metadata import distributions

    import pygame

    return {
        "made": datetime.now().astimezone().isoformat(timespec="seconds"),
        "clock_is_trusted": clock_is_trusted(),
        "commit": (output("git", "-C", str(Path(__file__).parent), "rev-parse", "HEAD") or "").strip(),
        "python": sys.version,
        "system": platform.platform(),
        "raspberry_pi": raspberry_pi_model(),
        "sdl": ".".join(map(str, pygame.get_sdl_version())),
        "packages": dict(sorted((str(package.name), package.version) for package in distributions())),
    }


def _devices() -> dict[str, object]:
    import pygame

    from companion._addresses import addresses

    devices: dict[str, object] = {
        "displays": pygame.display.get_desktop_sizes() if pygame.display.get_init() else None,
        "sound_outputs": [speaker.id or speaker.name for speaker in sound_outputs()],
        "usb_sticks": [f"{stick.device}, {stick.size} B" for stick in find_sticks()],
        "networks": [f"{address.adapter}: {address.kind}" for address in addresses()],
        "environment": {name: value for name, value in os.environ.items() if name.startswith(_VARIABLES)},
    }
    with suppress(ImportError, AttributeError, OSError):  # pyserial's list does not load everywhere.
        from serial.tools.list_ports import comports

        devices["serial_ports"] = [f"{port.device}: {port.description}" for port in comports() if port.vid]
    if sys.platform == "linux":
        nodes = (node for pattern in _LINUX_DEVICES for node in sorted(Path("/").glob(pattern)))
        devices["may_use"] = {str(node): os.access(node, os.R_OK | os.W_OK) for node in nodes}
        for path in (path for pattern in _LINUX_FACTS for path in sorted(Path("/").glob(pattern))):
            with suppress(OSError):
                devices[str(path)] = path.read_text("utf-8", errors="replace").strip()
    return devices


def _logs(data_dir: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(data_dir.glob("companion.log*")):
        with suppress(OSError), path.open("rb") as log:
            if path.stat().st_size > _MOST_LOG_BYTES:
                log.seek(-_MOST_LOG_BYTES, os.SEEK_END)
                log.readline()  # Half a line could hold half a name.
            yield path.name, log.read(_MOST_LOG_BYTES).decode(errors="replace")
    journal = ("journalctl", "--identifier=de-par-en-par", "--lines=500", "--output=cat", "--quiet")
    if raspberry_pi_model() and (said := output(*journal)):
        yield "service.log", said


def _pictures(folder: Path) -> Iterator[tuple[str, bytes]]:
    room = _MOST_PICTURE_BYTES
    for path in sorted(folder.glob("*"), reverse=True):
        with suppress(OSError):
            if path.suffix in (".jpg", ".json") and (room := room - path.stat().st_size) >= 0:
                yield f"{folder.name}/{path.name}", path.read_bytes()
