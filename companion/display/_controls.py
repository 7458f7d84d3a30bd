"""What can be pressed on the screen, and how keys find it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pygame

from companion._box import Box, Point
from companion._emblems import Rgb
from companion._i18n import N_, _
from companion._palette import WHITE
from companion.display._art import Picture

Action = Callable[[], object]

DIGITS = "1234567890"
# Keys for long lists. The buzzers' letters (Q, P, Z, M) are left out, and B, which clickers send.
LIST_KEYS = DIGITS + "acdefghijklnorstuvwxy"

KEY_CODES: dict[str, int] = {
    **{character: ord(character) for character in DIGITS + "abcdefghijklmnopqrstuvwxyz+-/"},
    **{f"f{n}": getattr(pygame, f"K_F{n}") for n in range(1, 13)},
    "enter": pygame.K_RETURN,
    "esc": pygame.K_ESCAPE,
    "space": pygame.K_SPACE,
    "backspace": pygame.K_BACKSPACE,
    "tab": pygame.K_TAB,
    "up": pygame.K_UP,
    "down": pygame.K_DOWN,
    "left": pygame.K_LEFT,
    "right": pygame.K_RIGHT,
    "pageup": pygame.K_PAGEUP,
    "pagedown": pygame.K_PAGEDOWN,
}
_NAMES = {
    **{code: name for name, code in KEY_CODES.items()},
    **{getattr(pygame, f"K_KP{digit}"): digit for digit in DIGITS},
    pygame.K_KP_ENTER: "enter",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
    pygame.K_KP_DIVIDE: "/",
    pygame.K_DELETE: "backspace",
}
_LABELS = {"space": N_("Space"), "pageup": N_("PgUp"), "pagedown": N_("PgDn"), "backspace": N_("Del")}
_TOP_ROW = dict(enumerate(DIGITS, pygame.KSCAN_1))  # by place, as a French keyboard needs Shift for them
_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def key_name(event: pygame.Event) -> str | None:
    """Our name for a key, or None for those that mean nothing alone, such as Shift."""
    name, mod, typed = _NAMES.get(event.key), getattr(event, "mod", 0), getattr(event, "unicode", "")
    if mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI | pygame.KMOD_ALT):
        return f"ctrl+{name}" if name in ("z", "y", "k") and not mod & pygame.KMOD_ALT else None
    digit = _TOP_ROW.get(getattr(event, "scancode", 0))
    if typed in ("+", "-", "/") and (not digit or mod & pygame.KMOD_SHIFT):
        return str(typed)
    return digit or name


def key_events(key: str) -> list[pygame.Event]:
    """What a keyboard sends for a tap on a key of ours, such as "enter" or "ctrl+z"."""
    code, mod = KEY_CODES[key.removeprefix("ctrl+")], pygame.KMOD_LCTRL * key.startswith("ctrl+")
    return [
        pygame.Event(kind, key=code, mod=mod, scancode=0, unicode="")
        for kind in (pygame.KEYDOWN, pygame.KEYUP)
    ]


def key_label(key: str) -> str:
    return _(_LABELS[key]) if key in _LABELS else key.title()


@dataclass(frozen=True)
class Choice:
    """A button. A `dimmed` one can still be pressed, so that its action can say why not.

    `tag` is what it stands for, such as an offer's id; the demo and the tests find buttons by it.
    """

    label: str
    action: Action
    key: str = ""
    detail: str = ""
    default: bool = False
    dimmed: bool = False
    selected: bool = False
    picture: Picture | None = None
    tag: object = None
    colour: Rgb = WHITE


@dataclass(frozen=True)
class Control:
    """A place that answers to a click and to a key. `adjust` takes ±1, and `digit` a typed digit.

    On a `sideways` control the left and right arrows adjust; elsewhere they move the focus.
    """

    box: Box
    action: Action | None = None
    key: str = ""
    tag: object = None
    default: bool = False
    adjust: Callable[[int], object] | None = None
    digit: Callable[[int, bool], object] | None = None
    sideways: bool = False
    focusable: bool = True
    drag: Callable[[Point, Point], object] | None = None


def neighbour(controls: Sequence[Control], focus: int | None, key: str) -> int | None:
    """Where Tab or an arrow takes the focus."""
    stops = [n for n, control in enumerate(controls) if control.focusable]
    if focus not in stops:
        focus = next((n for n in stops if controls[n].default), None)
    if focus is None:
        return stops[0] if stops else None
    place = stops.index(focus)
    if key == "tab":
        return stops[(place + 1) % len(stops)]
    here, (dx, dy) = controls[focus].box, _DIRECTIONS[key]

    def distance(n: int) -> tuple[float, float]:
        there = controls[n].box
        across, down = there.centre[0] - here.centre[0], there.centre[1] - here.centre[1]
        gap_x, gap_y = abs(across) - (here.w + there.w) / 2, abs(down) - (here.h + there.h) / 2
        ahead, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
        if across * dx + down * dy <= 0 or ahead < -1:
            return float("inf"), 0
        return ahead + 2 * max(0, aside), abs(across) + abs(down)

    nearest = min(stops, key=distance)
    return nearest if distance(nearest)[0] < float("inf") else stops[(place + dx + dy) % len(stops)]
