"""The check-up on the TV: its keys, dragging across the camera's picture, its sound and its layout."""

from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from companion._i18n import _, set_language
from companion.buttons import SCANCODES, DeviceStatus
from companion.editions import builtin_edition, limits
from companion.kit import Check, SoundOutput, load_settings
from companion.screens.checkup import _checks, _sound
from tests.display.kit import SIZES, flaws
from tests.screens.lens import film, glaring, plug_in_camera
from tests.screens.pages import finish_jobs

pytestmark = pytest.mark.usefixtures("english")


def drag(desk, start, end):
    """Between two points given as shares of the camera's picture."""
    shown, ui = picture_box(desk), desk.app.compositor.ui
    start, end = ui.xy(shown.at(*start)), ui.xy(shown.at(*end))
    desk.frame(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT))
    desk.frame(pygame.Event(pygame.MOUSEMOTION, pos=end))
    desk.frame(pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT))


def buzz_with_keys(desk, letters):
    """All in one poll, which the keyboard cannot tell apart."""
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        desk.frame(*(pygame.Event(kind, key=ord(k.lower()), scancode=SCANCODES[k], mod=0) for k in letters))


def let_the_checks_finish(desk):
    desk.wait(6)
    finish_jobs(desk)


def fake_window(displays):
    return SimpleNamespace(displays=displays, shown_on=2, full=True, can_be_windowed=True, description="")


def picture_box(desk):
    return desk.control("tray").box.inset(40)


@pytest.fixture
def kit(desk):
    """On the kit's page, looking at the real computer and writing real settings."""
    desk.computer.loop.lockstep = False
    desk.choose("kit")
    yield desk
    pygame.mixer.quit()


def test_keys_pressed_together_tie(kit):
    buzz_with_keys(kit, "QM")
    assert "A tie." in kit.words()


def test_a_touch_on_a_familys_card_awaits_its_buzzer(kit):
    kit.tap("assign")
    kit.tap("family:3")
    assert "Farmers: press your buzzer" in kit.words()


def test_R4_R5_the_display_and_the_margin_have_keys(kit):
    window = kit.computer.window = fake_window([(1366, 768), (1920, 1080)])
    kit.choose("screen")
    kit.press("+", *"------", "+", "1")
    kit.tap("full-screen")
    assert (window.screen, window.margin, window.full) == (1, 2.5, False)


def test_the_sound_page_is_heard(kit):
    kit.press("f8", "3")
    assert pygame.mixer.get_busy() and "Did you hear" in kit.words()


def test_K15_with_no_sound_card_the_page_says_so(kit, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-at-all")
    kit.press("3", "r")
    assert "There is no sound." in kit.words()


@pytest.mark.parametrize("corners", [((0.2, 0.1), (0.9, 1.2)), ((0.9, 1.0), (0.2, 0.1))])
def test_the_tray_is_marked_by_dragging(kit, corners):
    plug_in_camera(kit)
    kit.tap("camera")
    film(kit, 1)
    drag(kit, *corners)
    drag(kit, (0.5, 0.5), (0.5, 0.51))  # a stray touch
    kit.wait(1)
    assert kit.computer.camera.tray == load_settings(kit.computer.data_dir)[0].tray == (0.2, 0.1, 0.9, 1.0)
    kit.tap("reset")
    kit.tap("back")
    assert kit.computer.camera.tray is load_settings(kit.computer.data_dir)[0].tray is None


def test_the_tray_is_marked_by_keyboard_and_impossible_edges_are_not_kept(kit):
    plug_in_camera(kit)
    kit.press("2")
    film(kit, 1)
    kit.press("right", "right", "down", "1", "5", "down", "8", "0", "down", "left", "3")
    assert "no room for the tray" in kit.words()
    kit.press("esc")
    assert kit.computer.camera.tray == load_settings(kit.computer.data_dir)[0].tray == (0.04, 0.15, 0.8, 0.98)


def test_the_picture_is_live_and_in_its_own_colours(kit):
    lens = plug_in_camera(kit)
    kit.press("2")
    ui = kit.app.compositor.ui
    for bgr in ((200, 90, 10), (10, 90, 200)):
        lens.picture = np.full((120, 322, 3), bgr, np.uint8)[:, :161]
        film(kit, 1)
        assert ui.surface.get_at(ui.xy(picture_box(kit).centre))[:3] == bgr[::-1]


def with_longest_names(edition):
    names = (f"{n} Proveedores de Maquinaria Monumental MM"[: limits.MAX_FAMILY_NAME] for n in range(4))
    families = tuple(replace(family, name=name) for family, name in zip(edition.families, names, strict=True))
    return replace(edition, families=families, translations=())


def tour(desk, monkeypatch):
    """Stops at each thing that the kit's pages can show."""
    desk.computer.loop.lockstep = False
    desk.press("enter", "enter", "enter")
    let_the_checks_finish(desk)
    yield "ready"
    desk.buzz(2, 0, 3)
    yield "race"
    desk.press("1")
    desk.buzz(3)
    yield "assigning"
    desk.press("enter", "enter", "enter")
    yield "assigned"
    desk.press("esc", "2")
    yield "no-camera"
    lens = plug_in_camera(desk)
    film(desk, 1)
    drag(desk, (0.1, 0.1), (0.8, 0.9))
    yield "camera"
    lens.picture = glaring(lens.dice)
    film(desk, 1)
    yield "glare"
    lens.status = "lost"
    film(desk, 1)
    yield "camera-lost"
    desk.press("esc")
    (desk.computer.data_dir / "settings.toml").write_text("pins = 3\nkeys = 4\nmuted = 5\n")
    cure = _("Use the official power supply, and give the lamps their own: low voltage ruins SD cards.")
    pad = DeviceStatus("joystick", True, "DragonRise Inc. Generic USB Joystick")
    statuses = [*desk.computer.buzzers.status(), pad]
    monkeypatch.setattr(desk.computer.buzzers, "status", lambda: statuses)
    monkeypatch.setattr(_checks, "raspberry_pi_model", lambda: "Raspberry Pi 5")
    monkeypatch.setattr(
        _checks, "check_power", lambda: Check("power", False, _("The voltage is too low."), cure)
    )
    desk.pins.press(1)
    desk.wait(0.1)
    let_the_checks_finish(desk)
    assert sum(str(control.tag).startswith("check:") for control in desk.app.compositor.controls()) == 9
    yield "faults"
    desk.press("4")
    yield "checks"
    desk.press("esc", "5")
    yield "screen"
    desk.computer.window = fake_window([(3840, 2160)] * 4)
    desk.press("-")
    yield "screens"
    name = "Altavoces (Realtek High Definition Audio con Intel Smart Sound Technology) y más"
    monkeypatch.setattr(_sound, "sound_outputs", lambda: [SoundOutput(str(n), name) for n in range(12)])
    desk.press("esc", "3")
    yield "sound"
    pygame.mixer.quit()
    desk.press("esc", "6")
    yield "bundle"
    desk.press("1")
    finish_jobs(desk)
    yield "bundle-saved"


@pytest.mark.parametrize("language", ["es", "en"])
@pytest.mark.parametrize("size", SIZES)
def test_every_page_is_clean(make_desk, monkeypatch, size, language):
    set_language(language)
    desk = make_desk(size=size, edition=with_longest_names(builtin_edition()))
    seen = set()
    for stop in tour(desk, monkeypatch):
        assert flaws(desk.app) == [], stop
        seen.add(desk.name)
    assert seen == {"kit", "buzzers", "camera", "kit-checks", "screen", "sound", "bundle", "bundle-saved"}
