"""The report as a page on a phone, whose browser may hold a download back behind a warning."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion._errors import CompanionError
from companion._i18n import _, language, speaking
from companion.debrief import Debrief
from companion.ui import Block, Flow, Group, Scene, Step, Viewer, Words

if TYPE_CHECKING:
    from companion.paper import Grid, Passage


def _blocks(item: "Passage | Grid") -> Iterator[Block]:
    """A phone is too narrow for a table, which is given row by row."""
    from companion.paper import Passage

    if isinstance(item, Passage):
        text = f"{item.lead}: {item.text}" if item.lead else item.text
        yield Words(text, "note" if item.kind == "note" else "heading" if item.kind == "heading" else "plain")
    else:
        yield from [Words(item.head[0], "heading")] * bool(item.head[0])
        for first, *cells in item.rows:
            named = (f"{title}: {cell}" for title, cell in zip(item.head[1:], cells, strict=True) if cell)
            yield from (Words(first), Words(" · ".join(named), "note"))


def report_page(tables: Sequence[Debrief]) -> tuple[Block, ...]:
    """Slow."""
    from companion.paper import outline

    return tuple(
        Group(tuple(block for item in section.items for block in _blocks(item)), title=section.title)
        for section in outline(tables)
    )


class ReportPage(Scene):
    """`make` is slow, and is called on another thread for each language that the page is read in."""

    name = "reading"
    private = True

    def __init__(self, flow: Flow, make: Callable[[], tuple[Block, ...]]) -> None:
        super().__init__(flow)
        self._make = make
        self._pages: dict[str, tuple[Block, ...]] = {}

    def _made(self, code: str) -> tuple[Block, ...]:
        with speaking(code):
            try:
                return self._make()
            except CompanionError:
                return (
                    Words(_("That game can no longer be read. Ask the facilitator for its report."), "card"),
                )

    def step(self, viewer: Viewer) -> Step:
        if (code := language()) not in self._pages:
            self._pages[code] = (Words(_("One moment"), "card"),)
            self.flow.in_background(partial(self._made, code), partial(self._pages.__setitem__, code))
        return Step(body=self._pages[code], offers=(self.back(),))
