"""Which key does which offer.

During play the keys are digits, and a few letters from the middle of the keyboard, away from the buzzers'.
A presenter's clicker sends F5, Esc, B, a full stop and the page keys, so none of those makes a move at once.
"""

from collections.abc import Sequence

from companion.display._controls import DIGITS, LIST_KEYS
from companion.ui import Line, Offer, Step

TOOLS = {
    "space": "pause",
    "f1": "rule",
    "f2": "correct",
    "f3": "history",
    "f4": "language",
    "f5": "ask-to-undo",
    "f6": "redo",
    "f7": "last-round",
    "f8": "mute",
    "f9": "anyway",
    "f10": "mark",
    "ctrl+z": "undo",
    "ctrl+y": "redo",
    "ctrl+k": "console",
}
NEXT_SCREEN = "f12"
_FIXED = {
    **{tool: key for key, tool in TOOLS.items()},
    "back": "esc",
    "menu": "esc",
    "erase": "backspace",
    "previous": "pageup",
    "next": "pagedown",
    "roll": "r",
    "outcome": "t",
    "trade": "t",
    "lacking:0": "f",
    "lacking:1": "g",
    "resume": "c",
    "quit": "s",
    "switch-off": "a",
    "home": "i",
    "new": "n",
    "draft": "d",
    "questions": "t",
    "remove-tile": "x",
    "empty-highway": "x",
    "half": "/",
    "shortcut": "r",
    "next-square": "space",
    "hold": "space",
    "keep": "g",
    "smaller": "-",
    "larger": "+",
    "full-screen": "f11",
}
_MIDDLE = "ertyuidfghcv"
# These buy at one press, so none of them answers a card (A to D), rolls (R) or names a result (T).
SHELF_KEYS = "eyuifghv"
_LETTERS = LIST_KEYS[len(DIGITS) :]
# By what the ids begin with.
_IN_TURN = {"room": _MIDDLE, "tab": _LETTERS, "subject": LIST_KEYS[2:], "change": "cefgh", "doubt": "efgh"}


def key_of(tool: str) -> str:
    return _FIXED[tool]


def keys_for(step: Step, buzzers: Sequence[str]) -> dict[str, str]:
    """By offer's id. An offer with no key is reached with Tab, the arrows or the pointer.

    A key that has been given to one of the `buzzers` never reaches the screen, so no offer gets it.
    """
    offers = [part for part in step.parts() if isinstance(part, Offer)]
    keys: dict[str, str] = {f"buzzer {key}": key.lower() for key in buzzers}

    def give(offer: Offer | Line, candidates: str | list[str]) -> None:
        if offer.id not in keys and (key := next((k for k in candidates if k not in keys.values()), None)):
            keys[offer.id] = key

    numbered = list(DIGITS + (SHELF_KEYS if step.name == "market" else _MIDDLE))
    for offer in offers:
        if offer.number:
            give(offer, numbered[offer.number - 1 : offer.number])
        elif offer.id in _FIXED and not (offer.default and offer.id == "next"):
            give(offer, [_FIXED[offer.id]])
    for line in step.parts():
        if isinstance(line, Line) and line.replaced:
            give(line, "acde" if line.id.startswith("family") else "n")
    for offer in offers:
        kind, indexed, _index = offer.id.partition(":")
        if kind in _IN_TURN:
            give(offer, _IN_TURN[kind])
        elif step.page and not (indexed or offer.default or offer.number or step.entry):
            give(offer, [letter for letter in offer.id + _LETTERS if letter in _LETTERS])
    return keys
