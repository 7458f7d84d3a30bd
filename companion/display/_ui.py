"""Widgets. Drawing one also enters it in `controls`, so only what is shown can be pressed."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from companion._box import Box
from companion._emblems import FILL, ON_FILL, RESOURCES, Rgb
from companion._signs import sign
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._canvas import Canvas
from companion.display._controls import Choice, Control, key_label
from companion.engine import Tokens
from companion.ui import Number, Pick, Purse

GAP = 14
_CAP = 44
_INK_ON = {FILL[colour]: ink for colour, ink in ON_FILL.items()}


class Ui(Canvas):
    def __init__(self, surface: pygame.Surface, height: float = theme.HEIGHT) -> None:
        super().__init__(surface, height)
        self.controls: list[Control] = []
        self._focus: int | None = None
        self._enter_follows_focus = False

    def begin(self, focus: int | None = None, enter_follows_focus: bool = False) -> None:
        self.controls = []
        self._focus, self._enter_follows_focus = focus, enter_follows_focus

    def add(self, control: Control) -> bool:
        """Enter a control; tells whether it has the focus."""
        self.controls.append(control)
        return self._focus == len(self.controls) - 1

    def _cap_width(self, key: str) -> float:
        return max(_CAP, self.width(key_label(key), theme.NOTE, "heavy") + 16) if key else 0

    def keycap(self, box: Box, key: str, colour: Rgb = theme.INK, ink: Rgb = theme.WHITE) -> Box:
        """Draw a key at the left of `box`; gives what is left."""
        cap, rest = box.left(self._cap_width(key), 10)
        cap = cap.middle(cap.w, _CAP)
        self.panel(cap, colour, 10)
        self.text(key_label(key), cap, theme.NOTE, ink, "centre", face="heavy")
        return rest

    def _plate(self, box: Box, choice: Choice, focusable: bool = True) -> tuple[bool, Rgb, Rgb]:
        """A button's ground. Gives whether Enter presses it, and the colours of its label and its detail."""
        focused = self.add(
            Control(box, choice.action, choice.key, choice.tag, choice.default, focusable=focusable)
        )
        hot = focused or (choice.default and not self._enter_follows_focus)
        if choice.selected:
            fill, edge = theme.TEAL, theme.ROSA if hot else theme.INK
        elif choice.dimmed:
            fill, edge = theme.SAND, theme.ROSA if hot else theme.SAND
        else:
            fill, edge = (theme.ROSA, theme.INK) if hot else (choice.colour, theme.EDGE)
        face = box.inset(3).bottom(4)[1]
        self.panel(box, edge, 16, under=face)
        self.panel(face, fill, 13)
        if fill in (theme.TEAL, theme.ROSA):
            return hot, theme.WHITE, theme.WHITE
        return hot, theme.MUTED if choice.dimmed else _INK_ON.get(fill, theme.INK), theme.MUTED

    def _keys(self, box: Box, choice: Choice, hot: bool, ink: Rgb) -> Box:
        key = choice.key or ("enter" if choice.default and hot else "")
        if key:
            box = self.keycap(
                box, key, *((theme.WHITE, theme.INK) if ink == theme.WHITE else (ink, theme.WHITE))
            )
        if hot and key != "enter" and box.w > 150:  # in a narrower button the label needs the room
            mark, box = box.right(30, 4)
            self.picture((art.sign, "enter", ink), mark.centre, 30)
        return box

    def button(self, box: Box, choice: Choice, size: int = theme.BODY, *, focusable: bool = True) -> None:
        """Key, picture, label and detail in a row."""
        hot, ink, soft = self._plate(box, choice, focusable)
        inner = box.inset(14, 4).bottom(2)[1]
        if size > theme.HEADLINE and len(choice.key) == 1:  # the room calls an option by its number
            number, inner = inner.left(96, 14)
            self.panel(number.middle(96, 110), ink, 20)
            digit = theme.INK if ink == theme.WHITE else theme.WHITE
            self.text(choice.key, number, 80, digit, "centre", face="title")
        else:
            inner = self._keys(inner, choice, hot, ink)
        if choice.picture:
            side = min(inner.h - 10, 64 if size < theme.LARGE else 96, max(36, inner.w * size / 380))
            spot, inner = inner.left(side, 12)
            self.picture(choice.picture, spot.centre, side)
        if choice.detail:
            below, inner = inner.bottom(max(30, inner.h * 0.48))
            self.text(choice.detail, below, 42 if size > 42 else theme.NOTE, soft, top=True, narrow=size > 42)
        beside = choice.key or choice.picture
        self.text(
            choice.label, inner, size, ink, "left" if beside else "centre", narrow=size <= theme.HEADLINE
        )

    def key(self, box: Box, choice: Choice, size: int = theme.BODY) -> None:
        """A button whose label is its own key, as on a number pad."""
        ink = self._plate(box, choice)[1]
        self.text(choice.label, box.inset(4).bottom(2)[1], size, ink, "centre", face="heavy")

    def token_key(self, box: Box, choice: Choice, resource: str) -> None:
        """A button that adds one token."""
        self._plate(box, choice)
        spot = self.keycap(box.inset(10, 4).bottom(2)[1].middle(104, box.h), choice.key)
        self.picture((art.token, resource), spot.centre, 46)

    def tile(self, box: Box, choice: Choice, size: int = theme.BODY) -> None:
        """A tall button: picture, label and detail one above the other."""
        hot, ink, soft = self._plate(box, choice)
        head, rest = box.inset(12, 10).top(min(150, box.h * (0.36 if choice.detail else 0.5)))
        self._keys(head.top(_CAP)[0], choice, hot, ink)
        if choice.picture:
            self.picture(choice.picture, head.centre, head.h - 4)
        label, detail = rest.top(rest.h * 0.4 if choice.detail else rest.h)
        self.text(choice.label, label, size, ink, "centre", face="heavy")
        self.text(choice.detail, detail, 32, soft, "centre", top=True)

    def footer(self, box: Box, choices: Sequence[Choice], note: str = "") -> None:
        """Buttons as wide as their labels, against the right edge, with a note in the room left over."""
        widths = [
            self.width(choice.label, 32)
            + self._cap_width(choice.key or "enter" * choice.default)
            + 76
            + 64 * bool(choice.picture)
            for choice in choices
        ]
        shrink = min(
            1, (box.w - min(420, box.w * 0.3) * bool(note) - GAP * len(choices)) / max(1, sum(widths))
        )
        row, rest = box.right(sum(widths) * shrink + GAP * (len(choices) - 1), GAP)
        for width, choice in zip(widths, choices, strict=True):
            cell, row = row.left(width * shrink, GAP)
            self.button(cell, choice, 32)
        self.text(note, rest, theme.BODY, theme.MUTED)

    def _stepper(self, control: Control, signs: tuple[str, str]) -> Box:
        """A frame with a button at each end; gives the room between them."""
        assert control.adjust
        box, focused = control.box, self.add(control)
        self.framed(box, theme.WHITE, theme.ROSA if focused else theme.EDGE, 5 if focused else 3)
        end = min(64, box.w * 0.22)
        less, inner = box.left(end)
        more, inner = inner.right(end)
        for spot, name, step in ((less, signs[0], -1), (more, signs[1], 1)):
            self.add(Control(spot, partial(control.adjust, step), tag=(control.tag, step), focusable=False))
            self.picture((art.sign, name, theme.ROSA), spot.centre, 32)
        return inner.inset(0, 5)

    def number(
        self, box: Box, field: Number, put: Callable[[int], object], sideways: bool, tag: object
    ) -> None:
        most = field.most or field.high

        def adjust(by: int) -> None:
            put(min(field.high, max(field.low, field.value + by * field.step)))

        def digit(typed: int, goes_on: bool) -> None:
            longer = field.value * 10 + typed
            put(longer if goes_on and 0 <= longer <= most else min(typed, most))

        control = Control(box, tag=tag, adjust=adjust, digit=digit, sideways=sideways)
        self.text(field.shown or str(field.value), self._stepper(control, ("minus", "plus")), align="centre")

    def pick(self, box: Box, field: Pick, put: Callable[[int], object], sideways: bool) -> None:
        def adjust(by: int) -> None:
            put((field.value + by) % len(field.options))

        control = Control(box, tag=field.id, adjust=adjust, sideways=sideways)
        self.text(field.options[field.value], self._stepper(control, ("left", "right")), 32, align="centre")

    def purse(self, box: Box, field: Purse, put: Callable[[Tokens], object]) -> None:
        def put_one(resource: str, count: int) -> None:
            put(Tokens(*field.value)._replace(**{resource: count}))

        for cell, name, count in zip(box.columns(len(RESOURCES), 8), RESOURCES, field.value, strict=True):
            number = Number("", "", count, 0, field.most, shown=f"{count} {sign('token', name)}")
            self.number(cell, number, partial(put_one, name), False, (field.id, name))

    def bunting(self, box: Box) -> None:
        """Papel picado across the top of `box`."""
        count = int(box.w / (box.h * 1.32))
        self.line(box.at(0, 0.02), box.at(1, 0.02), theme.LILAC, 2)
        for n, cell in enumerate(box.columns(count)):
            self.picture((art.flag, theme.BUNTING[n % len(theme.BUNTING)]), cell.centre, box.h * 1.36)
