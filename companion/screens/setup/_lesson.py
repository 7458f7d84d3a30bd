"""What the rulebook teaches about cooperating, and the house rule that turns it round."""

from collections.abc import Callable

from companion._i18n import _
from companion.computer import ComputerFlow, ComputerScene
from companion.engine import HouseRules
from companion.ui import Pick, Step, Viewer, Words


def lesson_gist(rules: HouseRules) -> str:
    """For the set-up page, which the players may be watching: it does not tell them how to play."""
    return _("With the common good rule") if rules.common_good else _("Choose what the game teaches")


class Lesson(ComputerScene):
    """`switch` makes the field for rule C11."""

    name = "lesson"

    def __init__(self, flow: ComputerFlow, switch: Callable[[ComputerScene], Pick]) -> None:
        super().__init__(flow)
        self._switch = switch

    def step(self, viewer: Viewer) -> Step:
        rulebook = _(
            "By the rulebook, a table where everyone joins every Coperacha ends poorer than one where "
            "nobody does: a Coperacha takes time, and only moves tokens about."
        )
        remedy = _(
            "With the common good rule, the bank gives every family a token for each one that joins. "
            "Then the table that cooperates ends richer, and saying no still tempts."
        )
        return Step(
            kicker=_("From games that bots played. With people, or your own edition, it may differ."),
            title=_("Does cooperating pay?"),
            body=(Words(rulebook), Words(remedy), self._switch(self)),
            offers=(self.done(),),
        )
