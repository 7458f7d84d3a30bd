"""The print-and-play kit: which pages it has, and in what order."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from companion._i18n import _, language
from companion.engine import ROLES, Edition
from companion.paper import _board, _cards, _family_sheets, _pieces, _summary_cards
from companion.paper._cover import cover_page
from companion.paper._guide import guide_pages
from companion.paper._host_script import script_page
from companion.paper._pen import Document, Paper, Pen

_T = TypeVar("_T")
_Page = Callable[[Pen], None]


class Needs(NamedTuple):
    """What a table that has the companion lacks on paper: its `pieces`, with the board, and its `cards`.

    With neither, the kit is the host's script, the families' summary cards and the list of secrets.
    """

    pieces: bool = True
    cards: bool = False


class KitPart(NamedTuple):
    """`cut_outs` is how many things its sheets are cut into."""

    title: str
    pages: list[_Page]
    cut_outs: int = 0


def _cut_up(title: str, draw: Callable[[Sequence[_T], Pen], None], items: Sequence[_T], each: int) -> KitPart:
    pages: list[_Page] = [partial(draw, items[first : first + each]) for first in range(0, len(items), each)]
    return KitPart(title, pages, len(items))


def _board_and_pieces(edition: Edition) -> list[KitPart]:
    highway, tiles = edition.highway, [tile for tile in edition.tiles for _family in edition.families]
    return [
        KitPart(
            _("The highway"), [partial(_board.highway_page, highway, s) for s in _board.stretches(highway)]
        ),
        KitPart(_("The town's Bazar"), [partial(_board.bazar_page, _cards.card_height(edition))]),
        KitPart(
            _("Families, Hogares and Tabla de Valores"),
            [partial(_family_sheets.family_page, edition, family) for family in edition.families],
        ),
        _cut_up(_("Extensions"), _family_sheets.tiles_page, tiles, _family_sheets.TILES_PER_PAGE),
        _cut_up(_("Tokens and pieces"), _pieces.pieces_page, _pieces.pieces(edition), _pieces.PER_PAGE),
    ]


def _action_cards(edition: Edition) -> list[KitPart]:
    faces = _cards.faces(edition)
    return [
        _cut_up(_("Action cards"), partial(_cards.card_page, edition), faces, _cards.per_page(edition)),
        KitPart(_("Card backs"), [partial(_cards.backs_page, edition)] if faces else []),
    ]


def kit_parts(edition: Edition, needs: Needs | None = None) -> list[KitPart]:
    """With no `needs`, the whole kit, with which a table can play even with no screen."""
    edition, whole = edition.in_language(language()), needs is None
    needs = needs or Needs(pieces=True, cards=True)
    summaries = partial(_summary_cards.summary_page, edition)
    secrets = _cut_up(
        _("List of secrets"), _cards.secrets_page, _cards.secrets(edition), _cards.SECRETS_PER_PAGE
    )
    badges = KitPart(
        _("Role cards and badges"),
        [partial(_pieces.badges_page, edition)],
        len(edition.families) * len(ROLES),
    )
    parts = [
        *[KitPart(_("The facilitator's guide"), guide_pages(edition))] * whole,
        KitPart(_("The host's script"), [partial(script_page, edition)]),
        _cut_up(_("Summary cards"), summaries, edition.families, _summary_cards.PER_PAGE),
        *(_board_and_pieces(edition) if needs.pieces else []),
        *[badges] * whole,
        secrets._replace(cut_outs=0),
        *(_action_cards(edition) if needs.cards else []),
    ]
    parts = [part for part in parts if part.pages]
    contents, first = [], 2
    for part in parts:
        contents.append((part.title, range(first, first + len(part.pages))))
        first += len(part.pages)
    return [*[KitPart(_("Cover"), [partial(cover_page, edition, contents)])] * whole, *parts]


def kit_pdf(edition: Edition, paper: Paper = "letter", needs: Needs | None = None) -> Document:
    """The pages of `kit_parts`, in the present language."""
    spoken = edition.in_language(language())
    name = f"De par en par · {spoken.name}"
    pen = Pen(paper, name)
    for part in kit_parts(edition, needs):
        pen.bookmark(part.title)
        for page in part.pages:
            page(pen)
            pen.end_page(f"{name} · {spoken.notice}" if spoken.notice else name)
    return pen.finish()
