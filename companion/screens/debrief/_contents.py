"""Which of a debrief's slides Next goes through, and the list that leads to the others."""

from collections.abc import Callable, Sequence
from functools import partial

from companion._i18n import _
from companion.debrief import Slide
from companion.ui import Flow, Listing, Offer, Step, Viewer, shortened

Subject = tuple[bool, str]


def subject_of(slide: Slide) -> Subject:
    """The same for all parts of a long slide, and for the slides of lines that answer it."""
    return bool(slide.about), slide.about or slide.name


class Route:
    """The slides that Next goes through: an `optional` one only once `added`, or with the `whole` deck."""

    def __init__(self) -> None:
        self.added: set[Subject] = set()
        self.whole = False

    def takes(self, slide: Slide) -> bool:
        return self.whole or not slide.optional or subject_of(slide) in self.added


class Contents(Listing):
    name = "slides"
    per_page = 9

    def __init__(
        self, flow: Flow, route: Route, deck: Callable[[], Sequence[Slide]], go_to: Callable[[Slide], None]
    ) -> None:
        super().__init__(flow)
        self._route, self._deck, self._go_to = route, deck, go_to

    def _entry(self, _index: int, slide: Slide) -> Offer:
        id_ = f"{'talk' if slide.about else 'slide'}:{slide.name}"
        choose, taken = partial(self._go_to, slide), self._route.takes(slide)
        return self.closes(id_, shortened(slide.title, 60), choose, selected=taken)

    def step(self, viewer: Viewer) -> Step:
        firsts: dict[Subject, Slide] = {}
        for slide in self._deck():
            firsts.setdefault(subject_of(slide), slide)
        label = _("Only the main ones") if self._route.whole else _("Go through them all")
        return self.listed(
            [*firsts.values()],
            self._entry,
            _("Contents"),
            _("The ticked ones come as you go on. Choose any to show it now."),
            self.closes("all", label, partial(setattr, self._route, "whole", not self._route.whole)),
        )
