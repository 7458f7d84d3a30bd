"""Laying a step's blocks out. Each asks for a height; those that can stretch share what is left over."""

import math
import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from companion._box import Box
from companion._emblems import FILL, ON_FILL, Rgb
from companion._signs import FIRST, SIGN, SIGNS
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._canvas import Align
from companion.display._controls import Choice, Control
from companion.display._keys import keys_for
from companion.display._steps._figures import FIGURES, LIVE_FIGURES
from companion.display._text import LINE_HEIGHT, Face
from companion.display._tv import Tv
from companion.display._ui import GAP, Ui
from companion.ui import (
    Block,
    Choices,
    Figure,
    Group,
    Hand,
    Line,
    Number,
    Offer,
    Pick,
    Purse,
    Rows,
    Step,
    Transfer,
    Upload,
    Words,
)

_ROW = 76
_HINT = 34
_HEAD = 76
_BETWEEN = 8
_LONG = 200  # characters, from which words ask for no more room than small type needs
_LINE = 90  # the most characters of a line that its button shows


class _Tone(NamedTuple):
    size: int
    ink: Rgb = theme.INK
    face: Face = "text"
    align: Align = "left"
    ground: Rgb | None = None
    stretches: bool = False


_TONES = {
    "plain": _Tone(theme.BODY),
    "note": _Tone(32, theme.MUTED),
    "accent": _Tone(32, theme.ROSA),
    "heading": _Tone(theme.HEADLINE, face="heavy"),
    "large": _Tone(theme.LARGE, stretches=True),
    "caption": _Tone(42, face="heavy", align="centre"),
    "card": _Tone(theme.HEADLINE, face="heavy", align="centre", stretches=True),
    "headline": _Tone(68, theme.ROSA, "heavy", stretches=True),
    "grim": _Tone(96, theme.ALARM, "heavy", stretches=True),
    "banner": _Tone(68, theme.WHITE, "heavy", ground=theme.TEAL),
    "alert": _Tone(theme.HEADLINE, face="heavy", align="centre", ground=theme.MARIGOLD, stretches=True),
    "secret": _Tone(theme.LARGE, face="heavy", align="centre", ground=theme.MARIGOLD),
}
_LARGER = {
    "card": 96,
    "alert": 96,
    "plain": theme.LARGE,
    "accent": theme.BODY,
    "secret": theme.HEADLINE,
}  # on a card


def _columns(choices: Choices) -> int:
    count = len(choices.offers)
    if choices.columns or choices.style != "buttons":
        return choices.columns or max(1, count)
    return 3 if count <= 9 else 4 if count <= 12 else 6


def _rows(choices: Choices) -> int:
    return max(1, choices.rows, math.ceil(len(choices.offers) / _columns(choices)))


def _cells(box: Box, widths: Sequence[int], gap: float = GAP) -> list[Box]:
    cells, unit = [], (box.w - gap * (len(widths) - 1)) / max(1, sum(widths))
    for width in widths:
        cell, box = box.left(width * unit, gap)
        cells.append(cell)
    return cells


class Blocks:
    """`post` takes an offer's id, or a field's and its value. `edit` opens a line for typing."""

    def __init__(
        self, ui: Ui, tv: Tv, step: Step, post: Callable[..., object], edit: Callable[[Line], object]
    ) -> None:
        self._ui, self._tv, self._keys = (
            ui,
            tv,
            keys_for(step, tv.controller.computer.buzzers.key_names),
        )
        self._post, self._edit = post, edit
        self._shelves = step.name == "market"  # the fewer who can buy, the taller their rows
        self._focus = tv.view.board.focus if tv.view.board and not step.page else ""
        self._large = self._focus == "card"

    def _colour(self, offer: Offer) -> Rgb:
        if offer.id.startswith("shop:"):
            return FILL[offer.picture[1]]
        return (
            theme.WALLS[offer.number - 1] if self._large and offer.id.startswith("option:") else theme.WHITE
        )

    def choice(self, offer: Offer) -> Choice:
        return Choice(
            offer.label,
            partial(self._post, offer.id),
            self._keys.get(offer.id, ""),
            offer.detail,
            offer.default,
            offer.dimmed,
            offer.selected,
            art.painted(offer.picture) if offer.picture else None,
            offer.id,
            self._colour(offer),
        )

    # Heights

    def _size(self, words: Words) -> int:
        size = _TONES[words.tone].size
        return (
            min(_LARGER.get(words.tone, size), 96 if len(words.text) < 110 else 80) if self._large else size
        )

    def _text_height(self, text: str, size: int, width: float) -> float:
        lines = sum(
            math.ceil(max(1, self._ui.width(part, size)) / max(1, width)) for part in text.split("\n")
        )
        return lines * size * LINE_HEIGHT

    def _wish(self, block: Block, width: float) -> tuple[float, bool]:
        """The height that a block asks for, and whether it can use more."""
        match block:
            case Words(tone="banner"):
                return 226, False
            case Words():
                tone, largest = _TONES[block.tone], theme.LARGE if len(block.text) < _LONG else 32
                height = self._text_height(block.text, min(self._size(block), largest), width * 0.95)
                return height + (28 if tone.ground or tone.stretches else 6), tone.stretches
            case Choices(style="row"):
                detailed = any(offer.detail for offer in block.offers)
                return _ROW + (64 if self._large else 14) * detailed, detailed and self._shelves
            case Choices(style="buttons"):
                room = width / _columns(block) - 110
                tallest = max((self._text_height(offer.label, 32, room) for offer in block.offers), default=0)
                return _rows(block) * (max(tallest, 38) + 36), True
            case Group(widths=()):
                wishes = [self._wish(part, width) for part in block.blocks]
                height = sum(wish + _BETWEEN for wish, _more in wishes) + _HEAD * bool(block.title)
                return height - _BETWEEN, bool(block.title) or any(more for _wish, more in wishes)
            case Group():
                cells = _cells(Box(0, 0, width, 0), block.widths)
                wishes = [self._wish(part, cell.w) for part, cell in zip(block.blocks, cells, strict=True)]
                height = max((wish for wish, _more in wishes), default=0) + _HEAD * bool(block.title)
                return height, any(more for _wish, more in wishes)
            case Rows():
                return 60 * len(block.rows), True
            case Pick(hint=hint):
                return _ROW + _HINT * bool(hint), False
            case Number() | Line() | Purse():
                return _ROW, False
            case Upload():
                return 44, False
            case Transfer():
                return _ROW, True
        return 240, True

    def column(self, box: Box, blocks: Sequence[Block]) -> None:
        """Several transfers stand side by side, where each can be drawn large."""
        if len(lines := tuple(block for block in blocks if isinstance(block, Transfer))) > 1:
            blocks = [Group(lines, (1,) * len(lines)), *(block for block in blocks if block not in lines)]
        wishes = [self._wish(block, box.w) for block in blocks]
        room = box.h - _BETWEEN * (len(blocks) - 1)
        fixed = sum(height for height, stretches in wishes if not stretches)
        elastic = sum(height for height, stretches in wishes if stretches)
        # What stretches also gives way first, down to a little over half of what it asked for.
        stretch = max(0.6, (room - fixed) / elastic) if elastic else 1
        squeeze = min(1, room / max(1, fixed + elastic * stretch))
        for block, (height, stretches) in zip(blocks, wishes, strict=True):
            cell, box = box.top(height * (stretch if stretches else 1) * squeeze, _BETWEEN)
            self._draw(cell, block)

    # Drawing

    def _draw(self, box: Box, block: Block, alone: bool = True) -> None:
        match block:
            case Words():
                self._words(box, block)
            case Choices():
                self._choices(box, block)
            case Figure(name, data) | Group((Figure(name, data), *_), ()) if name in LIVE_FIGURES:
                LIVE_FIGURES[name](self._ui, box, data, self._tv)
            case Group():
                self._group(box, block)
            case Hand():
                self._hand(box.middle(860 if self._focus == "road" else 480, box.h), block)
            case Transfer():
                self._transfer(box.middle(box.w, 290) if alone else box, block, alone)
            case Rows():
                self._table(box, block)
            case Figure():
                FIGURES[block.name](self._ui, box, block.data)
            case Upload():
                self._ui.text(block.label, box, 32, theme.MUTED)
            case _:
                self._field(box, block, alone and bool(block.label))

    def _words(self, box: Box, words: Words) -> None:
        ui, tone = self._ui, _TONES[words.tone]
        if tone.ground:
            ui.panel(box, tone.ground, 20)
            box = box.inset(24, 6)
        if words.picture:
            spot, box = box.left(min(box.h, 200), 24)
            if tone.ground:
                ui.panel(spot.middle(spot.w - 10, spot.w - 10), theme.PAPER, 30)
            ui.picture(art.painted(words.picture), spot.centre, spot.w * 0.78)
        first, more, rest = words.text.partition("\n")
        if more and words.tone == "banner":
            line, box = box.bottom(56)
            ui.text(rest, line, 42, tone.ink)
        ui.text(
            first if words.tone == "banner" else words.text,
            box,
            self._size(words),
            tone.ink,
            tone.align,
            face=tone.face,
        )

    def row(self, box: Box, offers: Sequence[Offer], columns: int = 0) -> None:
        """An offer that is only a token, or only its own key, is drawn as a key."""
        ui, cells = self._ui, box.columns(max(columns, len(offers)), 6)
        tall = 96 if self._shelves else 120
        for cell, offer in zip(cells, offers, strict=False):
            choice = self.choice(offer)
            if not offer.label and offer.picture:
                ui.token_key(cell, choice, offer.picture[1])
            elif len(offer.label) == 1 and choice.key:
                ui.key(cell, choice)
            else:
                ui.button(cell, choice, theme.LARGE if cell.h > tall else 32 if cell.w > 400 else theme.NOTE)

    def _choices(self, box: Box, block: Choices) -> None:
        ui, columns, rows = self._ui, _columns(block), _rows(block)
        if block.style == "row":
            self.row(box.middle(box.w, 170) if self._shelves else box, block.offers, columns)
        elif block.style == "tiles":
            size = theme.HEADLINE if len(block.offers) <= 2 else 42
            cells = box.middle(len(block.offers) * 520, 400).columns(len(block.offers), GAP)
            for cell, offer in zip(cells, block.offers, strict=True):
                ui.tile(cell, self.choice(offer), size)
        else:
            tallest = max(200 if self._large else 150, self._wish(block, box.w)[0] / rows * 1.3)
            cells = box.grid(rows * columns, columns, GAP if box.h > 110 * rows else 6, tallest)
            for cell, offer in zip(cells, block.offers, strict=False):
                size = (
                    42
                    if cell.w > 600 and not block.rows
                    else theme.BODY
                    if cell.w > 500 and cell.h > 90
                    else 32
                )
                size = 68 if self._large and size == 42 else size
                # A tab has its key, and must not stand between the focus and the fields.
                ui.button(cell, self.choice(offer), size, focusable=not offer.id.startswith("tab:"))

    def _group(self, box: Box, group: Group) -> None:
        ui = self._ui
        if group.title:
            ui.framed(
                box, theme.WHITE, theme.ROSA if group.marked else theme.EDGE, 6 if group.marked else 2, 18
            )
            head, box = box.inset(8).top(_HEAD - 10, 6)
            ui.framed(head, FILL.get(group.colour, theme.SAND), theme.EDGE, 2, 12)
            ink = ON_FILL.get(group.colour, theme.INK)
            ui.text(group.title, head.inset(10, 2), theme.BODY, ink, "centre", face="heavy")
        if not group.widths:
            self.column(box, group.blocks)
            return
        for block, cell in zip(group.blocks, _cells(box, group.widths), strict=True):
            self._draw(cell, block, alone=False)

    def _hand(self, box: Box, hand: Hand) -> None:
        """Whose dice, the dice, and their colour or their total. A traveller's stand in one row, unnamed."""
        ui, complete, across = self._ui, len(hand.faces) == hand.dice, min(hand.dice, 4)
        ui.framed(box, theme.WHITE, theme.ROSA if hand.awaited else theme.EDGE, 5 if hand.awaited else 3)
        if self._focus == "road":
            line, tray = box.inset(20, 12).right(box.w * 0.3)
        else:
            label, rest = box.inset(10, 6).top(120 if self._large else 60)
            ui.text(hand.label, label, theme.LARGE, align="centre", face="heavy")
            line, tray = rest.bottom(116 if self._large else 58)
        size, ink = (128, theme.INK) if complete else (theme.LARGE, theme.MUTED)
        ui.text(hand.caption, line, size, ink, "centre", face="heavy")
        side = min(
            150 if self._large else 210, tray.w / across - 10, tray.h / math.ceil(hand.dice / across) - 4
        )
        spots = tray.middle(across * (side + 10), tray.h).grid(hand.dice, across)
        for face, spot in zip_longest(hand.faces, spots):
            ui.picture((art.die, hand.colour, face), spot.centre, side)

    def _transfer(self, box: Box, transfer: Transfer, alone: bool) -> None:
        ui, offer, tall = self._ui, transfer.offer, box.h > 100
        chosen = bool(offer and offer.selected)
        ui.framed(box, theme.WHITE, theme.ROSA if chosen else theme.EDGE, 5 if chosen else 3)
        if offer:
            ui.add(Control(box, partial(self._post, offer.id), tag=offer.id, focusable=False))
        if not alone:
            self._upright(box.inset(12, 8), transfer)
            return
        size = theme.LARGE if tall else theme.BODY
        source, rest = box.inset(20, 4).left(400)
        target, middle = rest.right(400)
        if box.h > 180:
            self._holder(source, transfer.source)
            self._holder(target, transfer.target)
        else:
            ui.text(transfer.source, source, size)
            ui.text(transfer.target, target, size, align="right")
        if transfer.note:
            note, middle = middle.bottom(44) if tall else middle.right(220)
            ui.text(transfer.note, note, theme.NOTE, theme.MUTED, "centre")
        before, middle = middle.left(70)
        after, middle = middle.right(70)
        for arrow in (before, after):
            ui.text("→", arrow, 68 if tall else 42, align="centre", face="heavy")
        ui.text(transfer.tokens, middle, 128 if tall else 42, align="centre", face="heavy")

    def _upright(self, box: Box, transfer: Transfer) -> None:
        """One of several, from the top down: the family, its tokens, and the Bazar or the bank."""
        ui, source, target = self._ui, transfer.source, transfer.target
        family, other = (source, f"→ {target}") if SIGN.match(source) else (target, f"{source} →")
        head, box = box.top(box.h * 0.38)
        foot, box = box.bottom(60)
        ui.text(family, head, theme.LARGE, align="centre", face="heavy", narrow=True)
        ui.text(transfer.tokens, box, 96, align="centre", face="heavy")
        ui.text(f"{other}  {transfer.note}".strip(), foot, theme.BODY, theme.MUTED, "centre")

    def _holder(self, box: Box, label: str) -> None:
        """The sign that a label begins with, large, over its name. Only the bank has none."""
        signed = SIGN.match(label)
        name, spot = box.inset(0, 6).bottom(box.h * 0.36)
        picture = art.painted(SIGNS[ord(label[0]) - FIRST] if signed else ("bank",))
        self._ui.picture(picture, spot.centre, spot.h - 10)
        self._ui.text(label[bool(signed) :].strip(), name, theme.LARGE, align="centre", face="heavy")

    def _table(self, box: Box, table: Rows) -> None:
        ui, size = self._ui, theme.BODY if box.w > 600 else 32
        for number, (texts, row) in enumerate(zip(table.rows, box.rows(len(table.rows), 4, 90), strict=True)):
            last = table.total and number == len(table.rows) - 1
            ui.panel(row, theme.MARIGOLD if last else theme.SAND if number % 2 else theme.WHITE, 10)
            cells = _cells(row.inset(14, 0), table.widths or (1,) * len(texts), 8)
            for place, (text, cell) in enumerate(zip(texts, cells, strict=True)):
                right = place == len(texts) - 1 > 0 and (table.total or len(set(table.widths[1:])) > 1)
                face: Face = "heavy" if last or not place else "text"
                ui.text(
                    text,
                    cell,
                    theme.LARGE if last and place else size,
                    align="right" if right else "left",
                    face=face,
                )

    def _field(self, box: Box, field: Number | Pick | Line | Purse, sideways: bool) -> None:
        ui, put = self._ui, partial(self._post, field.id)
        if isinstance(field, Pick) and field.hint:
            hint, box = box.bottom(_HINT)
            ui.text(field.hint, hint, theme.NOTE, theme.MUTED, top=True)
        if field.label:
            label, box = box.left(box.w * 0.38, GAP)
            ui.text(field.label, label, 32)
        match field:
            case Number():
                ui.number(box, field, put, sideways, field.id)
            case Pick():
                ui.pick(box, field, put, sideways)
            case Purse():
                ui.purse(box, field, put)
            case Line():
                shown = textwrap.shorten(field.value, _LINE, placeholder=" …") or field.placeholder or "…"
                edit = Choice(shown, partial(self._edit, field), self._keys.get(field.id, ""), tag=field.id)
                ui.button(box, edit, 32)
