"""The settings, and what each may be. Each is declared once, for the reader and for the commented file."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from companion._i18n import DEFAULT_LANGUAGE, LANGUAGES, N_, _
from companion.buttons import (
    DEFAULT_KEYS,
    DEFAULT_LAMP_PINS,
    DEFAULT_PINS,
    SCANCODES,
    Buzzers,
    GpioBuzzers,
    JoystickBuzzers,
    KeyBuzzers,
    SerialBuzzers,
    is_button,
)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What one table keeps from game to game. Change it with `dataclasses.replace`."""

    language: str = DEFAULT_LANGUAGE
    muted: bool = False
    calm: bool = False
    edition: str | None = None
    pins: tuple[int, ...] = DEFAULT_PINS
    lamp_pins: tuple[int, ...] = DEFAULT_LAMP_PINS
    keys: tuple[str, ...] = DEFAULT_KEYS
    serial_port: str | None = None
    assignments: tuple[str, ...] = ("", "", "", "")
    tray: tuple[float, float, float, float] | None = None
    screen: int | None = None
    margin: float = 0.0
    camera: str | None = None
    sound_output: str | None = None
    phones: bool = False
    phones_address: str | None = None
    phones_buzz_only: bool = False
    keep_corrections: bool = False


class Unusable(Exception):
    """A value from the file that its setting cannot take."""


def _require(condition: bool) -> None:
    if not condition:
        raise Unusable


def _four_or_none(value: Any, *kinds: type) -> tuple[Any, ...]:
    _require(type(value) is list and len(value) in (0, 4) and all(type(item) in kinds for item in value))
    return tuple(value)


def _text(value: Any) -> str | None:
    _require(type(value) is str and "\0" not in value)
    return str(value) or None


def _language(value: Any) -> str:
    code = (_text(value) or "").strip().lower()
    _require(code in LANGUAGES)
    return code


def _switch(value: Any) -> bool:
    _require(type(value) is bool)
    return bool(value)


def _pins(value: Any) -> tuple[int, ...]:
    pins = _four_or_none(value, int)
    _require(len(set(pins)) == len(pins) and all(2 <= pin <= 27 for pin in pins))
    return pins


def _keys(value: Any) -> tuple[str, ...]:
    keys = tuple(key.strip().upper() for key in _four_or_none(value, str))
    _require(len(SCANCODES.keys() & keys) == 4)
    return keys


def _assignments(value: Any) -> tuple[str, ...]:
    buttons = _four_or_none(value, str) or Settings.assignments
    given = [button for button in buttons if button]
    _require(len(set(given)) == len(given) and all(map(is_button, given)))
    return buttons


def _tray(value: Any) -> tuple[float, ...] | None:
    edges = _four_or_none(value, int, float)
    left, top, right, bottom = edges or (0, 0, 1, 1)
    _require(0 <= left < right <= 1 and 0 <= top < bottom <= 1)
    return tuple(map(float, edges)) or None


def _screen(value: Any) -> int | None:
    _require(type(value) is int and 0 <= value <= 99)
    return int(value) or None


def _margin(value: Any) -> float:
    _require(type(value) in (int, float) and 0 <= value <= 15)
    return float(value)


class Rule(NamedTuple):
    read: Callable[[Any], object]
    wanted: str
    unset: object = ""  # How the file spells None.

    def explained(self) -> str:
        return _(self.wanted, languages=", ".join(f'"{code}"' for code in LANGUAGES))


RULES = {
    "language": Rule(_language, N_("one of {languages}")),
    "muted": Rule(_switch, N_("true or false")),
    "calm": Rule(_switch, N_("true or false")),
    "edition": Rule(_text, N_('an edition\'s folder in quotes, or "" for the built-in edition')),
    "pins": Rule(_pins, N_("four different GPIO (BCM) numbers from 2 to 27, or [] for none")),
    "lamp_pins": Rule(_pins, N_("four different GPIO (BCM) numbers from 2 to 27, or [] for none")),
    "keys": Rule(_keys, N_('four different keys, such as ["Q", "P", "Z", "M"]')),
    "serial_port": Rule(_text, N_('the buzzer box\'s port in quotes, "" to search for it, or "off"')),
    "assignments": Rule(_assignments, N_("what the buzzer screen wrote, or [] for wiring order")),
    "tray": Rule(_tray, N_("what the camera screen wrote, or [] for the whole picture"), unset=()),
    "screen": Rule(_screen, N_("the number of the display to fill, from 1, or 0 for the usual one"), unset=0),
    "margin": Rule(_margin, N_("a percentage from 0 to 15, to leave blank around the picture")),
    "camera": Rule(_text, N_('the camera\'s name in quotes, or "" for the usual one')),
    "sound_output": Rule(_text, N_('the sound output\'s name in quotes, or "" for the usual one')),
    "phones": Rule(_switch, N_("true or false")),
    "phones_address": Rule(_text, N_('this computer\'s network address in quotes, or "" to find it')),
    "phones_buzz_only": Rule(_switch, N_("true or false")),
    "keep_corrections": Rule(_switch, N_("true or false")),
}


def buzzers_for(settings: Settings, serial_port: str | None = None) -> Buzzers:
    """Whatever buzzers this computer has, now or later. `serial_port` overrides the settings."""
    wired = GpioBuzzers(settings.pins, settings.lamp_pins), SerialBuzzers(serial_port or settings.serial_port)
    buzzers = Buzzers([*wired, JoystickBuzzers(), KeyBuzzers(settings.keys)])
    buzzers.assignments = settings.assignments
    return buzzers
