"""Looks at each part of the kit. Nothing here changes a file, and nothing raises for a broken part."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from companion._i18n import _
from companion.buttons import DeviceStatus, GpioBuzzers, SerialBuzzers, raspberry_pi_model
from companion.kit._check import Check
from companion.kit._network import check_phones
from companion.kit._power import check_power
from companion.kit._settings_file import FILE_NAME, load_settings
from companion.kit._sound import open_sound
from companion.kit._video import picture_arrives

MOUNTS = Path("/proc/mounts")
_LEAST_FREE_MB = 50


def run_checks(data_dir: Path, camera: str | None = None, serial_port: str | None = None) -> list[Check]:
    """Check everything, which can take some seconds. It opens the devices, so no game may be holding them."""
    settings, _notices = load_settings(data_dir)
    gpio = GpioBuzzers(settings.pins, settings.lamp_pins).probe()
    box = SerialBuzzers(serial_port or settings.serial_port).probe()
    return [
        check_display(),
        check_sound(settings.sound_output),
        check_camera(camera, settings.camera),
        *check_buzzers([gpio, box] if gpio else [box]),
        check_phones(from_the_doctor=True),
        check_storage(data_dir),
        check_settings(data_dir),
        *([check_power()] if raspberry_pi_model() else []),
    ]


def check_display() -> Check:
    """Draws and reads back, as the game draws."""
    import pygame

    fix = _("Plug in a screen and switch it on; run this at the computer itself, not over SSH.")
    try:
        pygame.display.init()
        driver, sizes = pygame.display.get_driver(), pygame.display.get_desktop_sizes()
        real = bool(sizes) and not _is_a_stand_in(driver, "SDL_VIDEODRIVER")
        arrives = real and picture_arrives()
    except pygame.error as error:
        return Check("display", False, _("No screen was found ({why}).", why=error), fix)
    finally:
        pygame.display.quit()
    if not real:
        return Check("display", False, _("No screen was found ({why}).", why=driver), fix)
    if not arrives:
        detail = _("The screen opens, but what is drawn on it does not arrive ({driver}).", driver=driver)
        cure = _("On a Pi, quit the game and run hardware/pi/install.sh; on a PC, update the video driver.")
        return Check("display", False, detail, cure)
    width, height = sizes[0]
    return Check("display", True, f"{width}×{height} ({driver}).")


def check_sound(output: str | None = None) -> Check:
    """Opens `output` as the game would, but leaves an open mixer alone. It plays nothing."""
    import pygame

    fix = _("Switch on the TV or plug in speakers; every sound also shows on the screen.")
    was_open = pygame.mixer.get_init()
    try:
        opened = None if was_open else open_sound(output)
        driver = pygame.mixer.get_driver()
    except pygame.error as error:
        return Check("sound", False, _("No sound output was found ({why}).", why=error), fix)
    finally:
        if not was_open:
            pygame.mixer.quit()
    if _is_a_stand_in(driver, "SDL_AUDIODRIVER"):
        return Check("sound", False, _("No sound output was found ({why}).", why=driver), fix)
    if opened and output and opened.id != output:
        detail = _("The chosen sound output is missing; «{name}» stands in.", name=opened.name)
        return Check("sound", False, detail, _("Plug it in, or choose another in the game's menu."))
    through = f"{opened.name}, {driver}" if opened and opened.id else driver
    return Check("sound", True, _("Sound goes out through {driver}.", driver=through))


def _is_a_stand_in(driver: str, variable: str) -> bool:
    """With no device, SDL quietly picks a driver that shows or plays nothing."""
    return driver in ("offscreen", "dummy", "evdev") and os.environ.get(variable) != driver


def check_camera(camera: str | None = None, prefer: str | None = None) -> Check:
    """Really grabs a frame, so it is not for a camera that the game has open."""
    if camera == "off":
        return Check(
            "camera", False, _("The camera is switched off."), _("To use one, leave out --camera off.")
        )
    try:
        from companion.dice_vision import probe_camera

        ok, detail, fix = probe_camera(camera, prefer=prefer)
    except Exception as error:  # A broken OpenCV or numpy raises all sorts, even on import.
        detail = _("The camera cannot be used ({why}).", why=error)
        return Check(
            "camera", False, detail, _("Extract the ZIP again or, with run.py, delete the folder .venv.")
        )
    return Check("camera", ok, detail, fix or "")


def check_buzzers(statuses: Iterable[DeviceStatus]) -> list[Check]:
    """`gpio`, `serial` and, if there has been one, `joystick`."""
    keys = _("The keys work as buzzers.")
    if raspberry_pi_model():
        gpio = Check("gpio", False, _("No GPIO pins are in use."), _("List them in settings.toml."))
    else:
        gpio = Check("gpio", False, _("This computer is not a Raspberry Pi."), keys)
    box = Check("serial", False, _("No buzzer box was found."), _("If you have one, plug in its USB cable."))
    found = {status.kind: Check(status.kind, status.ok, status.detail, status.fix) for status in statuses}
    return list(({"gpio": gpio, "serial": box} | found).values())


def check_storage(data_dir: Path) -> Check:
    """Whether games can be saved in `data_dir`, judged without writing there."""
    elsewhere = _("Mend its permissions, or choose another folder with --data-dir.")
    try:
        data_dir = data_dir.absolute()
        folder = next((path for path in (data_dir, *data_dir.parents) if path.exists()), data_dir)
        writable = folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)
        free_mb = shutil.disk_usage(folder).free // 1_000_000
    except OSError:
        writable, free_mb = False, 0
    if not writable:
        return Check("storage", False, _("Games cannot be saved in {path}.", path=data_dir), elsewhere)
    detail = _("{size} MB free for {path}.", size=free_mb, path=data_dir)
    if free_mb < _LEAST_FREE_MB:
        return Check("storage", False, detail, _("Free at least {size} MB.", size=_LEAST_FREE_MB))
    if raspberry_pi_model() and _is_on_an_overlay(folder):
        return Check(
            "storage",
            False,
            _("The Pi's read-only overlay discards saved games at every restart."),
            _("Switch off «Overlay File System» in raspi-config."),
        )
    return Check("storage", True, detail)


def _is_on_an_overlay(folder: Path) -> bool:
    try:
        mounts = [line.split() for line in MOUNTS.read_text("utf-8", errors="replace").splitlines()]
    except OSError:
        return False
    kinds = {point: kind for _source, point, kind, *_rest in mounts if folder.is_relative_to(point)}
    return bool(kinds) and kinds[max(kinds, key=len)] == "overlay"


def check_settings(data_dir: Path) -> Check:
    _settings, notices = load_settings(data_dir)
    if notices:
        return Check("settings", False, " ".join(notices), _("Mend the file, or delete it to start afresh."))
    return Check("settings", True, str(data_dir / FILE_NAME))
