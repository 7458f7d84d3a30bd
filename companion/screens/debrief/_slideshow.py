"""Slides, one after another."""

from collections.abc import Sequence
from functools import partial

from companion._i18n import _
from companion.debrief import Slide
from companion.ui import Offer, Scene, Step


class Slideshow(Scene):
    page = True  # at a table too
    _place = 0

    def _turn(self, by: int) -> None:
        self._place = max(0, self._place + by)

    def place_in(self, deck: Sequence[Slide]) -> tuple[Slide, bool]:
        """The slide in view, and whether it is the last."""
        self._place = min(self._place, len(deck) - 1)
        return deck[self._place], self._place == len(deck) - 1

    def shown(self, slide: Slide, count: int, *others: Offer) -> Step:
        last = self._place == count - 1
        turning = (
            self.offer("previous", _("Previous"), partial(self._turn, -1), dimmed=not self._place),
            # It keeps its place on the last slide, so that one tap too many does nothing.
            self.offer("next", _("Next"), partial(self._turn, not last), default=not last, dimmed=last),
        )
        return Step(
            name=f"{self.name}-{slide.name}",
            kicker=slide.hint,
            title=slide.title,
            body=slide.body,
            offers=(*others, *turning),
            note=f"{self._place + 1} / {count}",
        )
