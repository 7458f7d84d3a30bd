"""The debrief's slides as a 16:9 PDF, to show where the companion is not. They are those of the TV."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from companion import _palette as palette
from companion._box import Box, Point
from companion._emblems import Rgb
from companion._i18n import _
from companion._pen import Paint
from companion.debrief import (
    SLIDE_FIGURES,
    Debrief,
    Slide,
    SlideLine,
    debrief_slides,
    game_slides,
    learning,
    listed_slides,
    poll_slide,
)
from companion.paper import _art as art
from companion.paper import _report_drawings as drawings
from companion.paper._fonts import BLACK, BOLD, TITLE, width_of
from companion.paper._pen import INK, MUTED, TEAL, Align, Document, Pen
from companion.ui import Figure, Words

_TV_UNIT = 1 / 4  # in points
_FONTS = {"text": BOLD, "heavy": BLACK}


class _PicturePen:
    """A `companion._pen.Pen`: it draws in a square that runs from -1 to 1 both ways."""

    def __init__(self, pen: Pen) -> None:
        self._pen = pen

    def disc(self, colour: Paint, x: float, y: float, radius: float) -> None:
        self._pen.circle(x, y, radius, colour[:3])

    def shape(
        self, colour: Paint, points: Iterable[Point], scale: float = 1, x: float = 0, y: float = 0
    ) -> None:
        self._pen.shape(art.placed(points, x, y, scale), colour[:3])

    def slab(
        self, colour: Rgb, left: float, top: float, right: float, bottom: float, radius: float = 0
    ) -> None:
        self._pen.rect(Box(left, top, right - left, bottom - top), colour, radius=radius)

    def stroke(self, colour: Rgb, points: Sequence[Point], width: float) -> None:
        self._pen.line(points, colour, width)


class _SlideCanvas:
    """A `SlideCanvas`, for a pen that is scaled to the TV's units."""

    def __init__(self, pen: Pen) -> None:
        self._pen = pen

    def panel(self, box: Box, colour: Rgb, radius: float) -> None:
        self._pen.rect(box, colour, radius=min(radius, box.w / 2))

    def shape(self, points: Sequence[Point], colour: Rgb) -> None:
        self._pen.shape(points, colour)

    def line(self, start: Point, end: Point, colour: Rgb) -> None:
        self._pen.line([start, end], colour, 3)

    def steps(self, corners: Sequence[Point], colour: Rgb, width: float) -> None:
        self._pen.line(corners, colour, width)

    def picture(self, picture: tuple[Any, ...], centre: Point, side: float) -> None:
        with self._pen.scaled(side / 2, centre):
            picture[0](_PicturePen(self._pen), *picture[1:])

    def width(self, text: str, size: int, face: str) -> float:
        return width_of(text, _FONTS[face], size) + 4

    def shared_size(self, texts: Sequence[str], boxes: Sequence[Box], largest: int) -> int:
        pairs = zip(texts, boxes, strict=True)
        return int(min(self._pen.measure(text, box.w, BOLD, largest, box.h - 16).size for text, box in pairs))

    def text(
        self,
        text: str,
        box: Box,
        size: int,
        colour: Rgb = INK,
        align: Align = "left",
        *,
        face: str = "text",
        narrow: bool = False,
    ) -> None:
        self._pen.text(box, text, _FONTS[face], size, colour, align)


def _opening(pen: Pen, debrief: Debrief) -> None:
    flags, rest = pen.area.top(34, 14)
    art.papel_picado(pen, flags, 12)
    title, rest = rest.top(76, 4)
    pen.text(title, debrief.details.title or _("How the game went"), TITLE, 32, align="centre")
    size, about = rest.top(18, 10)
    pen.text(size, f"De par en par · {drawings.size_text(debrief)}", BOLD, 12, TEAL, "centre")
    lines = "\n".join(f"{label}: {value}" for label, value in debrief.about)
    pen.text(about, lines, size=11, colour=MUTED, align="centre", top=True)


def _slides(debrief: Debrief) -> Iterator[Slide]:
    """First the results, which on the TV come before the debrief."""
    yield Slide("result", _("Who won") if debrief.finished else _("How it stands"), ())
    yield Slide("points", _("Points, term by term"), (), drawings.points_hint(debrief))
    for slide in debrief_slides([debrief], game_slides(debrief, with_notes=True)):
        if slide.name != "closing":
            yield slide
        elif not debrief.commitments:
            yield from listed_slides("closing", _("To close"), [SlideLine(slide.title)])
    if (learned := learning([debrief])).stances:
        polls = poll_slide(learned)
        yield polls._replace(body=(*polls.body, Words(learned.turnout)))


def _draw_body(pen: Pen, box: Box, slide: Slide) -> None:
    """Its figure gets the room that the words above and below leave."""
    for place, block in enumerate(slide.body):
        if isinstance(block, Words):
            strip, box = box.bottom(24, 4) if place else box.top(52, 4)
            pen.text(strip, block.text, BOLD, 11, align="centre" if place else "left")
    for block in slide.body:
        if isinstance(block, Figure):
            with pen.scaled(_TV_UNIT, (box.x, box.y)):
                area = Box(0, 0, box.w / _TV_UNIT, box.h / _TV_UNIT)
                SLIDE_FIGURES[block.name](_SlideCanvas(pen), area, block.data)


def slides_pdf(debrief: Debrief) -> Document:
    title = drawings.running_title(debrief)
    pen = Pen("slide", title)
    _opening(pen, debrief)
    pen.end_page("")
    for slide in _slides(debrief):
        pen.bookmark(slide.title)
        pen.rect(pen.area.inset(-pen.area.x), palette.PAPER)
        heading, rest = pen.area.top(22)
        hint, body = rest.top(12 if slide.hint else 0, 6)
        pen.text(heading, slide.title, TITLE, 17, palette.ROSA)
        pen.text(hint, slide.hint, BOLD, 8.5, MUTED)
        _draw_body(pen, body, slide)
        if slide.name == "result":
            headline, rest = body.inset(20, 12).top(100, 6)
            pen.text(headline, debrief.result[0], TITLE, 24, align="centre")
            pen.text(rest, "\n".join(debrief.result[1:]), BOLD, 14, align="centre", top=True)
        elif slide.name == "points":
            drawings.points_table(pen, debrief, body)
        pen.end_page(title)
    return pen.finish()
