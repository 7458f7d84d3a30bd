"""«What will you do differently?»: one line from each family or player."""

from functools import partial

from companion._i18n import L_, LazyText, _, ngettext
from companion._signs import colour_of
from companion._wording import family_name, member_name
from companion.engine import FAMILIES, State
from companion.session import TableFlow, TableScene
from companion.table import Commitment
from companion.ui import AskText, Choices, Listing, Offer, Step, Viewer, numbered, shortened

_SHOWN = 100


def _members(state: State, family: int) -> list[int]:
    return [n for n, player in enumerate(state.players) if player.family == family]


class _FamilyLines(Listing, TableScene):
    name = "closing-family"
    per_page = 6

    def __init__(self, flow: TableFlow, family: int) -> None:
        super().__init__(flow)
        self._family = family

    def _entry(self, index: int, player: int | None) -> Offer:
        state, table, family = self.state, self.game.table, self._family
        text = table.workshop.commitment(family, player)
        who = LazyText(family_name, state, family) if player is None else LazyText(member_name, state, player)
        keep = partial(table.commit, family=family, player=player)
        asking = L_("What will you do differently?"), text, Commitment.LONGEST, keep, who
        label = _("The whole family") if player is None else str(who)
        return self.opens(f"line:{index}", label, AskText, *asking, detail=shortened(text, _SHOWN) or "—")

    def step(self, viewer: Viewer) -> Step:
        hint = _("One line for the family, or one for each person.")
        speakers = [None, *_members(self.state, self._family)]
        return self.listed(speakers, self._entry, family_name(self.state, self._family), hint)


def _family_offer(scene: TableScene, family: int) -> Offer:
    state, workshop = scene.state, scene.game.table.workshop
    written = sum(bool(workshop.commitment(family, player)) for player in _members(state, family))
    counted = ngettext("{n} person has answered", "{n} people have answered", written) if written else ""
    detail = " · ".join(filter(None, (shortened(workshop.commitment(family), _SHOWN - 30), counted)))
    return scene.opens(
        f"family:{family}",
        family_name(state, family),
        partial(_FamilyLines, family=family),
        detail=detail or _("No answer yet"),
        picture=("crest", colour_of(state, family)),
    )


def closing_body(scene: TableScene) -> Choices:
    return numbered((_family_offer(scene, family) for family in FAMILIES), columns=1)


class ClosingLines(TableScene):
    name = "closing"
    page = True

    def step(self, viewer: Viewer) -> Step:
        return Step(
            kicker=_("One line from each family or person. It goes in the report."),
            title=_("What will you do differently?"),
            body=(closing_body(self),),
            offers=(self.done(),),
        )
