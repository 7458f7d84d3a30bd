"""Scenes and blocks that serve several questions."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from companion._i18n import L_, Text, _
from companion.ui._flow import Flow, Leads, Scene
from companion.ui._step import Block, Choices, Group, Offer, Step, Viewer, Words

_T = TypeVar("_T")
Heading = tuple[Text, Text]  # the kicker and the title
_MOST_DIGITS = 3


class AskNumber(Scene):
    """Until a digit is typed, the answer is `usual`. `leads` gives the number that a command calls for."""

    page = False

    def __init__(
        self,
        flow: Flow,
        name: str,
        heading: Heading,
        accept: Callable[[int], object],
        *,
        usual: int | None = None,
        unit: str = "",
        leads: Leads = lambda _command: None,
    ) -> None:
        super().__init__(flow)
        self.name, self._heading, self._accept = name, heading, accept
        self._usual, self._unit, self._leads = usual, unit, leads
        self._typed = ""

    @property
    def entering(self) -> bool:
        return super().entering or bool(self._typed)

    def _enter(self) -> None:
        value, self._typed = int(self._typed) if self._typed else self._usual, ""
        if value is None:
            self.flow.say(L_("Type the number first."))
        else:
            self._accept(value)

    def step(self, viewer: Viewer) -> Step:
        kicker, title = map(str, self._heading)
        entry = self.line(
            "number",
            self._unit,
            self._typed,
            _MOST_DIGITS,
            self.setter("_typed"),
            leads=lambda command: (
                (wanted := self._leads(command)) and str(wanted) != self._typed and str(wanted)
            ),
            digits=True,
            placeholder="?" if self._usual is None else str(self._usual),
        )
        accept = self.offer("accept", _("Accept"), self._enter, leads=self._leads, default=True)
        ways_back = () if self is self.flow.root else (self.back(),)
        return Step(kicker=kicker, title=title, entry=entry, offers=(*ways_back, accept))


class AskText(Scene):
    """`accept` is called once the scene has closed."""

    name = "text"

    def __init__(
        self, flow: Flow, title: Text, text: str, limit: int, accept: Callable[[str], object], hint: Text = ""
    ) -> None:
        super().__init__(flow)
        self._title, self._text, self._limit, self._accept, self._hint = title, text, limit, accept, hint
        self._was = text

    def step(self, viewer: Viewer) -> Step:
        return Step(
            kicker=str(self._hint),
            title=str(self._title),
            entry=self.line("text", "", self._text, self._limit, self.setter("_text")),
            offers=(
                self.discard(self._text.strip() not in ("", self._was)),
                self.closes("accept", _("Accept"), lambda: self._accept(self._text.strip()), default=True),
            ),
        )


class Listing(Scene):
    """A list of any length, a screenful at a time."""

    page = True  # at a table too
    per_page = 8
    in_view = 0  # the index of any item that is shown

    def listed(
        self,
        items: Sequence[_T],
        entry: Callable[[int, _T], Offer],
        title: str,
        kicker: str,
        *others: Offer,
        empty: str = "",
    ) -> Step:
        """`entry` makes the offer for an item and its index. It is called only for those in view."""
        size, turn = self.per_page, self.setter("in_view")
        pages = max(1, -(-len(items) // size))
        page = max(0, min(pages - 1, self.in_view // size))
        first = self.in_view = page * size
        entries = [entry(index, item) for index, item in enumerate(items[first : first + size], first)]
        turning = (
            self.offer("previous", _("Previous"), partial(turn, first - size), dimmed=page == 0),
            self.offer("next", _("Next"), partial(turn, first + size), dimmed=page == pages - 1),
        )
        return Step(
            kicker=kicker,
            title=title,
            body=(numbered(entries, columns=1, rows=size) if entries else Words(empty, "card"),),
            offers=(*others, *(turning if pages > 1 else ()), self.back()),
            note=_("Page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else "",
        )


def numbered(offers: Iterable[Offer], **looks: Any) -> Choices:
    """Choices that the room calls by number, from 1."""
    return Choices(tuple(replace(offer, number=n) for n, offer in enumerate(offers, 1)), **looks)


def side_by_side(blocks: Iterable[Block]) -> Group:
    """In columns of one width."""
    columns = tuple(blocks)
    return Group(columns, (1,) * len(columns))


def clipped(text: str, most: int) -> str:
    """Cut at any letter."""
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def shortened(text: str, most: int) -> str:
    """Cut after a word."""
    return text if len(text) <= most else text[:most].rsplit(" ", 1)[0] + " …"
