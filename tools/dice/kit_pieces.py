"""The printed kit's own tokens, markers and tiles, cut from its PDF, to drop in a tray. Needs pdftoppm."""

import subprocess
from functools import cache

import cv2
import numpy as np

from companion.editions import builtin_edition
from companion.paper import _art, _family_sheets, _pieces
from companion.paper._pen import Pen
from tools.dice import props
from tools.dice.raytrace import Solid

_PIXELS_PER_POINT = 2
_DIE_POINTS = 45.4  # a die of 16 mm


def _cut_out(draw_page):
    """The cells between the cut marks of one page, in linear light."""
    pen, cells, cut_marks = Pen("letter", ""), [], _art.cut_marks
    _art.cut_marks = lambda _pen, marked: cells.extend(marked)
    try:
        draw_page(pen)
    finally:
        _art.cut_marks = cut_marks
    pen.end_page("")
    command = ["pdftoppm", "-r", str(72 * _PIXELS_PER_POINT), "-"]
    ppm = subprocess.run(command, input=pen.finish().data, capture_output=True, check=True).stdout
    page = (cv2.imdecode(np.frombuffer(ppm, np.uint8), cv2.IMREAD_COLOR) / np.float32(255)) ** 2.2
    edges = np.array([(cell.x, cell.y, cell.x2, cell.y2) for cell in cells]) * _PIXELS_PER_POINT
    return [page[top:bottom, left:right] for left, top, right, bottom in edges.round().astype(int)]


@cache
def _artwork():
    """The pieces, as often as the kit prints each; and the tiles."""
    edition = builtin_edition()
    every, step = _pieces.pieces(edition), _pieces.PER_PAGE
    pages = (every[first : first + step] for first in range(0, len(every), step))
    pieces = [
        art for page in pages for art in _cut_out(lambda pen, page=page: _pieces.pieces_page(page, pen))
    ]
    return pieces, _cut_out(lambda pen: _family_sheets.tiles_page(edition.tiles, pen))


def kit_piece(rng, x, y):
    """A blank solid, of paper or glued to card, and what is printed on it."""
    pieces, tiles = _artwork()
    art = rng.choice(tiles if rng.random() < 0.25 else pieces)
    edge = _PIXELS_PER_POINT * _DIE_POINTS * rng.uniform(0.8, 1.2)
    half = (art.shape[1] / edge / 2, art.shape[0] / edge / 2, rng.uniform(0.015, 0.08))
    look = {"colour": props.linear((rng.uniform(0.85, 1),) * 3), "gloss": rng.uniform(0, 0.4)}
    return Solid(np.array([x, y, half[2]]), props.turned(rng.uniform(0, 7)), half, 0.012, **look), art


def print_on(light, showing, view, solid, art):
    """Multiply the `light` by `art` wherever the solid is `showing`."""
    corners = np.array([(-1, 1, 1), (1, 1, 1), (1, -1, 1), (-1, -1, 1)]) * solid.half
    seen = view.project(solid.centre + corners @ solid.axes, showing.shape).astype(np.float32)
    height, width = art.shape[:2]
    warp = cv2.getPerspectiveTransform(np.float32([(0, 0), (width, 0), (width, height), (0, height)]), seen)
    soft = cv2.GaussianBlur(art, (0, 0), 0.4 * width / np.linalg.norm(seen[1] - seen[0]))
    light[showing] *= cv2.warpPerspective(soft, warp, showing.shape[::-1], borderValue=(1, 1, 1))[showing]
