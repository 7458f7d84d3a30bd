"""A PDF canvas measured in points from the top left, on which text always stays in its box."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

from PIL import Image
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from companion._box import Box, Point
from companion._emblems import Rgb
from companion._i18n import _, language
from companion.paper._fonts import LEADING, TEXT, Block, fit, printable, register, width_of

Paper = Literal["letter", "a4"]
Align = Literal["left", "centre", "right"]

INK: Rgb = (43, 27, 46)
MUTED: Rgb = (104, 88, 106)
RULE: Rgb = (196, 186, 192)
CREAM: Rgb = (253, 247, 234)
WHITE: Rgb = (255, 255, 255)
ROSA: Rgb = (214, 16, 118)
TEAL: Rgb = (0, 122, 124)
MARIGOLD: Rgb = (196, 104, 0)
VIOLET: Rgb = (112, 62, 160)

# Width, height and margin. A slide is small, so that type of a page's size fills a screen.
PAGES = {"letter": (*LETTER, 36), "a4": (*A4, 36), "slide": (480, 270, 20)}
_LACKING_SHOWN = 12
_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}


def tint(colour: Rgb, strength: float) -> Rgb:
    red, green, blue = (round(255 - (255 - part) * strength) for part in colour)
    return red, green, blue


class Document(NamedTuple):
    """A finished file. A workbook's `pages` are its sheets. `lacking` is what the fonts could not draw."""

    data: bytes
    pages: int
    lacking: str = ""
    kind: Literal["pdf", "docx", "xlsx"] = "pdf"

    @property
    def warning(self) -> str:
        shown = " ".join(self.lacking[:_LACKING_SHOWN]) + (" …" if self.lacking[_LACKING_SHOWN:] else "")
        return shown and _("The font lacks these characters, which are printed as «?»: {list}", list=shown)


class Pen:
    """Draws one document. `area` is the part of a page that any printer reaches."""

    def __init__(self, paper: Paper | Literal["slide"], title: str) -> None:
        width, self._height, margin = PAGES[paper]
        self.area = Box(0, 0, width, self._height).inset(margin)
        self.title, self.page = title, 1
        self._lacking: set[str] = set()
        self._file = io.BytesIO()
        register(TEXT)
        self._canvas = Canvas(
            self._file,
            (width, self._height),
            invariant=True,
            initialFontName=TEXT,  # type: ignore[arg-type]  # the stubs take it for a number
            lang=language(),
        )
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")

    def bookmark(self, title: str) -> None:
        self._canvas.bookmarkPage(str(self.page))
        self._canvas.addOutlineEntry(title, str(self.page))

    def end_page(self, footer: str) -> None:
        name, number = Box(self.area.x, self.area.y2 + self.area.x / 4 - 1, self.area.w, 10).split(12, 1)
        self.text(name, footer, size=7, colour=MUTED)
        self.text(number, str(self.page), size=7, colour=MUTED, align="right")
        self._canvas.showPage()
        self.page += 1

    def finish(self) -> Document:
        self._canvas.save()
        return Document(self._file.getvalue(), self.page - 1, "".join(sorted(self._lacking)))

    def measure(self, text: str, width: float, font: str, size: float, height: float = 1e6) -> Block:
        return fit(printable(text, self._lacking), font, size, width, height)

    def text(
        self,
        box: Box,
        text: str,
        font: str = TEXT,
        size: float = 9,
        colour: Rgb = INK,
        align: Align = "left",
        *,
        top: bool = False,
    ) -> float:
        """Write at `size`, or smaller if need be, midway down the box or at its top. Gives the height."""
        block = self.measure(text, box.w, font, size, box.h)
        y = box.y if top else box.cy - block.height / 2
        self._canvas.setFillColorRGB(*_unit(colour))
        self._canvas.setFont(block.font, block.size)
        for number, line in enumerate(block.lines):
            x = box.x + _SHIFT[align] * (box.w - width_of(line, block.font, block.size))
            self._canvas.drawString(x, self._height - y - block.size * (number * LEADING + 0.97), line)
        return block.height

    @contextmanager
    def upside_down(self, box: Box) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.transform(-1, 0, 0, -1, 2 * box.cx, 2 * (self._height - box.cy))
        yield
        self._canvas.restoreState()

    @contextmanager
    def scaled(self, factor: float, origin: Point) -> Iterator[None]:
        """Meanwhile, lengths are multiplied by `factor`, and places are measured from `origin`."""
        self._canvas.saveState()
        self._canvas.transform(factor, 0, 0, factor, origin[0], self._height * (1 - factor) - origin[1])
        yield
        self._canvas.restoreState()

    @contextmanager
    def _style(
        self, fill: Rgb | None, stroke: Rgb | None, weight: float, dash: Sequence[float] = ()
    ) -> Iterator[dict[str, int]]:
        canvas = self._canvas
        canvas.saveState()
        if fill:
            canvas.setFillColorRGB(*_unit(fill))
        if stroke:
            canvas.setStrokeColorRGB(*_unit(stroke))
            canvas.setLineWidth(weight)
            canvas.setLineJoin(1)
            canvas.setLineCap(1)
            canvas.setDash(list(dash))
        yield {"fill": int(fill is not None), "stroke": int(stroke is not None)}
        canvas.restoreState()

    def rect(
        self,
        box: Box,
        fill: Rgb | None = None,
        stroke: Rgb | None = None,
        weight: float = 0.8,
        radius: float = 0,
        dash: Sequence[float] = (),
    ) -> None:
        with self._style(fill, stroke, weight, dash) as paint:
            self._canvas.roundRect(box.x, self._height - box.y2, box.w, box.h, radius, **paint)

    def circle(
        self,
        x: float,
        y: float,
        r: float,
        fill: Rgb | None = None,
        stroke: Rgb | None = None,
        weight: float = 0.8,
    ) -> None:
        with self._style(fill, stroke, weight) as paint:
            self._canvas.circle(x, self._height - y, r, **paint)

    def shape(
        self, points: Sequence[Point], fill: Rgb | None = None, stroke: Rgb | None = None, weight: float = 0.8
    ) -> None:
        path = self._path(points)
        path.close()
        with self._style(fill, stroke, weight) as paint:
            self._canvas.drawPath(path, **paint)

    def line(
        self, points: Sequence[Point], colour: Rgb = RULE, weight: float = 0.6, dash: Sequence[float] = ()
    ) -> None:
        with self._style(None, colour, weight, dash) as paint:
            self._canvas.drawPath(self._path(points), **paint)

    def rule(
        self, box: Box, y: float, colour: Rgb = RULE, weight: float = 0.6, dash: Sequence[float] = ()
    ) -> None:
        """A level line as wide as the box."""
        self.line([(box.x, y), (box.x2, y)], colour, weight, dash)

    def picture(self, box: Box, picture: Image.Image) -> None:
        self._canvas.drawImage(ImageReader(picture), box.x, self._height - box.y2, box.w, box.h)

    def dots(self, box: Box, rows: Sequence[Sequence[int]]) -> None:
        """Fill the box with a square matrix, such as a QR code."""
        side, path = box.w / len(rows), self._canvas.beginPath()
        for down, row in enumerate(rows):
            for across, dark in enumerate(row):
                if dark:
                    path.rect(box.x + across * side, self._height - box.y - (down + 1) * side, side, side)
        with self._style((0, 0, 0), None, 0) as paint:
            self._canvas.drawPath(path, **paint)

    def _path(self, points: Sequence[Point]) -> PDFPathObject:
        path = self._canvas.beginPath()
        for number, (x, y) in enumerate(points):
            (path.lineTo if number else path.moveTo)(round(x, 2), round(self._height - y, 2))
        return path


def _unit(colour: Rgb) -> tuple[float, float, float]:
    return colour[0] / 255, colour[1] / 255, colour[2] / 255
