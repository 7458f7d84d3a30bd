"""How the debrief's slides are drawn, on the TV and in the PDF alike, in the units of a 1920×1080 screen."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from companion import _palette as palette
from companion import _pictures as pictures
from companion._box import Box, Point
from companion._emblems import FILL, Rgb
from companion._i18n import _
from companion.debrief._data import Dealings, Debrief, Score
from companion.debrief._plot import Plot

# A painter of `companion._pictures`, and its arguments.
Painting = tuple[Any, ...]
# A bar's label, how full it is, its figure, and whether it stands out.
Bar = tuple[str, float, str, bool]
# A grid's row: its title, its cells, and how full each cell is if they are numbers.
GridRow = tuple[str, Sequence[str], Sequence[float]]

_LARGE, _LABEL, _SMALL = 58, 42, 32
_BADGE = 56


class SlideLine(NamedTuple):
    """One card of a list. A `picture` or a `number` goes before the label, and `fate` after the text."""

    text: str
    label: str = ""
    picture: Painting = ()
    number: int = 0
    fate: tuple[Painting, str] | None = None


class SlideCanvas(Protocol):
    """What a slide is drawn on. Text shrinks to fit its box."""

    def panel(self, box: Box, colour: Rgb, radius: float) -> None: ...

    def shape(self, points: Sequence[Point], colour: Rgb) -> None: ...

    def line(self, start: Point, end: Point, colour: Rgb) -> None: ...

    def steps(self, corners: Sequence[Point], colour: Rgb, width: float) -> None: ...

    def picture(self, picture: Painting, centre: Point, side: float) -> None: ...

    def width(self, text: str, size: int, face: Literal["text", "heavy"]) -> float: ...

    def shared_size(self, texts: Sequence[str], boxes: Sequence[Box], largest: int) -> int: ...

    def text(
        self,
        text: str,
        box: Box,
        size: int,
        colour: Rgb = palette.INK,
        align: Literal["left", "centre", "right"] = "left",
        *,
        face: Literal["text", "heavy"] = "text",
        narrow: bool = False,
    ) -> None: ...


def _cards(canvas: SlideCanvas, body: Box, count: int, tallest: float) -> list[Box]:
    rows = body.middle(body.w, count * tallest).rows(count, 10)
    for row in rows:
        canvas.panel(row, palette.WHITE, 18)
    return [row.inset(20, 4) for row in rows]


def _badge(canvas: SlideCanvas, centre: Point, number: int) -> None:
    canvas.picture((pictures.symbol, "white", palette.ROSA), centre, _BADGE / 0.68)
    box = Box(centre[0] - 20, centre[1] - 26, 40, 52)
    canvas.text(str(number), box, 36, palette.WHITE, "centre", face="heavy")


def _fill(canvas: SlideCanvas, track: Box, fullness: float, stands_out: bool) -> None:
    if (width := fullness * track.w) >= 4:
        canvas.panel(track.left(width)[0], palette.MARIGOLD if stands_out else palette.MEADOW, 14)


def _draw_lines(canvas: SlideCanvas, body: Box, lines: Sequence[SlideLine]) -> None:
    """All the texts have one size."""
    marked = (
        canvas.width(line.label, _LABEL, "heavy") + 100 for line in lines if line.picture or line.number
    )
    label_w = min(480, max([300, *marked]))
    cards = _cards(canvas, body, len(lines), 370)
    boxes = [
        card.left(label_w + 24 if line.label else 0)[1].right(236 if line.fate else 0)[1]
        for line, card in zip(lines, cards, strict=True)
    ]
    size = canvas.shared_size([line.text for line in lines], boxes, _LARGE)
    for line, card, words in zip(lines, cards, boxes, strict=True):
        mark, label = card.left(label_w)[0].left(82 if line.picture or line.number else 0)
        if line.picture:
            canvas.picture(line.picture, (mark.x + 36, mark.cy), 72)
        elif line.number:
            _badge(canvas, (mark.x + 36, mark.cy), line.number)
        canvas.text(line.label, label, _LABEL, palette.INK if line.picture else palette.ROSA, face="heavy")
        canvas.text(line.text, words, size)
        if line.fate:
            caption, mark = card.right(220)[0].middle(220, 140).bottom(44)
            canvas.picture(line.fate[0], mark.centre, 88)
            canvas.text(line.fate[1], caption, _SMALL, palette.TEAL, "centre", face="heavy", narrow=True)


def _draw_bars(canvas: SlideCanvas, body: Box, groups: Sequence[tuple[str, Sequence[Bar]]]) -> None:
    """Each group has its title, if any, on its left."""
    cards = _cards(canvas, body, len(groups), body.h)
    titles = [card.left(card.w * 0.42)[0] for card in cards]
    size = canvas.shared_size([title for title, _bars in groups], titles, _LABEL)
    for (title, bars), card, words in zip(groups, cards, titles, strict=True):
        canvas.text(title, words, size)
        rows = card.left(words.w + 24 if title else 0)[1].inset(0, 6).middle(card.w, 138 * len(bars))
        for (label, fullness, figure, stands_out), row in zip(bars, rows.rows(len(bars), 8), strict=True):
            name, track = row.left(190 if title else 620, 16)
            canvas.text(label, name, _LABEL, face="heavy" if stands_out else "text")
            canvas.panel(track, palette.SAND, 14)
            _fill(canvas, track, fullness, stands_out)
            canvas.text(figure, track.inset(16, 0), _LABEL, face="heavy")


def _draw_grid(canvas: SlideCanvas, body: Box, grid: tuple[Sequence[str], Sequence[GridRow]]) -> None:
    labels, measures = grid
    head, *rows = body.rows(len(measures) + 1, 6, 130)
    for label, cell in zip(labels, head.left(420, 8)[1].columns(len(labels), 8), strict=True):
        canvas.panel(cell, palette.TEAL, 14)
        canvas.text(label, cell.inset(10, 2), _LABEL, palette.WHITE, "centre", face="heavy")
    for (title, texts, shares), row in zip(measures, rows, strict=True):
        name, rest = row.left(420, 8)
        canvas.text(title, name, 36, face="heavy")
        for n, (text, cell) in enumerate(zip(texts, rest.columns(len(texts), 8), strict=True)):
            canvas.panel(cell, palette.WHITE, 14)
            if shares:
                _fill(canvas, cell, shares[n], shares[n] == 1)
                canvas.text(text, cell.inset(16, 2), _LARGE, face="heavy")
            else:
                canvas.text(text, cell.inset(16, 2), _SMALL)


def _dealt(canvas: SlideCanvas, cell: Box, taker: Score, dealings: Dealings, most: int) -> None:
    """What the row's family did for `taker`. The game's largest help stands out."""
    ground, ink = (palette.TEAL, palette.WHITE) if dealings.help == most else (palette.MEADOW, palette.INK)
    if not dealings.help:
        ground, ink = palette.WHITE, palette.MUTED
    canvas.panel(cell, ground, 18)
    mark, words = cell.inset(12, 6).left(122, 12)
    canvas.text("→", mark.left(42)[0], _LABEL, ink, face="heavy", narrow=True)
    canvas.picture((pictures.crest, taker.colour), mark.right(72)[0].centre, 72)
    details = dealings.cooperation if dealings.help or dealings.exchanged else []
    amount, rest = words.middle(words.w, 72 + 40 * len(details)).top(72)
    canvas.text(dealings.gist, amount, _LARGE if dealings.help else _LABEL, ink, face="heavy", narrow=True)
    canvas.text("\n".join(details), rest, _SMALL, ink)


def _draw_help(canvas: SlideCanvas, body: Box, story: Debrief) -> None:
    scores, most = story.scores, max(dealings.help for row in story.dealings for dealings in row)
    for giver, row in enumerate(body.rows(len(scores), 10)):
        label, rest = row.left(480, 14)
        mark, words = label.left(84, 12)
        one_line = canvas.width(scores[giver].name, _LABEL, "heavy") <= words.w
        sums, name = words.middle(words.w, 100 if one_line else 148).bottom(44)
        canvas.picture((pictures.crest, scores[giver].colour), mark.centre, 84)
        canvas.text(scores[giver].name, name, _LABEL, face="heavy")
        gave = sum(dealings.help for dealings in story.dealings[giver])
        got = sum(others[giver].help for others in story.dealings)
        canvas.text(_("gave {gave}, backed with {got}", gave=gave, got=got), sums, _SMALL, palette.MUTED)
        takers = [taker for taker in range(len(scores)) if taker != giver]
        for taker, cell in zip(takers, rest.columns(len(takers), 10), strict=True):
            _dealt(canvas, cell, scores[taker], story.dealings[giver][taker], most)


def _axes(canvas: SlideCanvas, box: Box, plot: Plot) -> None:
    canvas.panel(box, palette.WHITE, 0)
    for value in plot.values:
        y = plot.at(0, value)[1]
        canvas.panel(Box(box.x, y - 1, box.w, 3), palette.SAND if value else palette.EDGE, 0)
        canvas.text(str(value), Box(box.x - 92, y - 22, 80, 44), _SMALL, palette.MUTED, "right")
    for minute in plot.minutes:
        label = Box(plot.at(minute * 60, 0)[0] - 55, box.y2 + 20, 110, 44)
        canvas.text(str(minute) if minute else _("min"), label, _SMALL, palette.MUTED, "centre")


def _legend(canvas: SlideCanvas, box: Box, story: Debrief) -> None:
    """Richest first, as the lines end."""
    ranked, gone = sorted(story.scores, key=lambda score: -score.wealth), _("Disbanded")
    entries: list[tuple[Painting, str, int, Rgb]] = [
        ((pictures.token, s.colour), s.name if s.standing else f"{s.name}\n({gone})", s.wealth, palette.WHITE)
        for s in ranked
    ]
    entries.append(((pictures.stall,), "Bazar", story.timeline[-1].bazar, palette.LILAC))
    for (picture, name, value, ground), row in zip(entries, box.rows(len(entries), 10), strict=True):
        canvas.panel(row, ground, 16)
        mark, words = row.inset(12, 6).left(56, 10)
        canvas.picture(picture, mark.centre, 56)
        number, label = words.right(96, 6)
        canvas.text(name, label, _SMALL)
        canvas.text(str(value), number, _LARGE, align="right", face="heavy", narrow=True)


def _draw_wealth(canvas: SlideCanvas, body: Box, story: Debrief) -> None:
    legend, area = body.right(450, 48)
    box = area.left(88)[1].top(76)[1].bottom(62)[1]
    plot = Plot(box, story)
    _axes(canvas, box, plot)
    canvas.shape(plot.bazar_area(), palette.LILAC)
    for number, (x, place) in enumerate(plot.turning_points(_BADGE + 6), 1):
        canvas.panel(Box(x - 1.5, box.y, 3, box.h), palette.ROSA, 0)
        canvas.line((x, box.y), (place, box.y - 24), palette.ROSA)
        _badge(canvas, (place, box.y - 46), number)
    for values, score in zip(plot.wealth, story.scores, strict=True):
        canvas.steps(plot.steps(values), palette.INK, 12)  # an edge, so that the white family's line shows
        canvas.steps(plot.steps(values), FILL[score.colour], 8)
    for family, score in enumerate(story.scores):
        for point in (*plot.symbols(family), plot.end(plot.wealth[family])):
            canvas.picture((pictures.token, score.colour), point, 44)
    _legend(canvas, legend, story)


SLIDE_FIGURES: dict[str, Callable[[SlideCanvas, Box, Any], None]] = {
    "debrief-lines": _draw_lines,
    "debrief-bars": _draw_bars,
    "debrief-grid": _draw_grid,
    "debrief-help": _draw_help,
    "debrief-wealth": _draw_wealth,
    # The name of an illustration, which only the TV draws, and the lines beside it.
    "debrief-illustrated": lambda canvas, body, data: _draw_lines(canvas, body, data[1]),
}
