"""The editor's pages for the families' cards and for the clocks."""

from functools import partial

from companion._i18n import N_, _
from companion._signs import sign
from companion._wording import resource_name
from companion.editions import limits
from companion.engine import COLOURS, numbers
from companion.screens.editions._page import DraftPage
from companion.ui import Group, Step, Viewer

# A field of `Clocks`, its label, the seconds in its unit, and its largest value.
_CLOCKS = (
    ("game_s", N_("The game lasts, in minutes"), 60, 600),
    ("turn_s", N_("A turn, in seconds"), 1, 3600),
    ("answer_s", N_("Answering a Desafío, in seconds"), 1, 3600),
    ("claim_s", N_("Claiming a turn, in seconds"), 1, 3600),
    ("reto_s", N_("A Reto familiar, in seconds"), 1, 3600),
)
_CATACLYSM = (N_("The Cataclismo: earliest card"), N_("The Cataclismo: latest card"))
_LATEST_CARD = 999


def _keys_note(viewer: Viewer) -> str:
    return _("Tab or the arrows move; digits, + and − change a number.") if viewer.role == "audience" else ""


class FamilyCards(DraftPage):
    name = "editor-families"

    def _card(self, n: int) -> Group:
        draft, family = self.draft, self.draft.edition.families[n]
        colours = [(colour, f"{sign('token', colour)} {resource_name(colour)}") for colour in COLOURS]
        rename, recolour = partial(draft.rename_family, n), partial(draft.recolour_family, n)
        fields = (
            self.name_field(f"family-name:{n}", _("Name"), family.name, limits.MAX_FAMILY_NAME, rename),
            self.pick(f"colour:{n}", _("Colour"), colours, family.colour, recolour),
            self.purse(
                f"tokens:{n}",
                "",
                family.tokens,
                limits.MAX_AMOUNT,
                lambda t: draft.change_family(n, tokens=t),
            ),
        )
        return Group(fields, title=f"{sign('crest', family.colour)} {family.name}", colour=family.colour)

    def step(self, viewer: Viewer) -> Step:
        return Step(
            title=_("The families"),
            kicker=_(
                "Name, colour, and the tokens on its card. Each also gets {n} of its own colour.",
                n=numbers.STARTING_TOKENS,
            ),
            body=tuple(Group((self._card(n), self._card(n + 1)), (1, 1)) for n in (0, 2)),
            offers=(self.done(),),
            note=_keys_note(viewer),
        )


class ClockSettings(DraftPage):
    name = "editor-clocks"

    def step(self, viewer: Viewer) -> Step:
        draft, clocks, fields = self.draft, self.draft.edition.clocks, []
        for clock, label, unit, most in _CLOCKS:
            value, put = round(getattr(clocks, clock) / unit), partial(draft.set_clock, clock, unit)
            fields.append(self.number(clock, _(label), value, (5, most), put, step=5))
        for end, label in enumerate(_CATACLYSM):
            value, put = draft.edition.cataclysm[end], partial(draft.set_cataclysm, end)
            fields.append(self.number(f"cataclysm:{end}", _(label), value, (1, _LATEST_CARD), put))
        return Step(
            title=_("The clocks"),
            kicker=_("The two lines on the Cataclismo apply only to cards on the screen."),
            body=tuple(fields),
            offers=(self.done(),),
            note=_keys_note(viewer),
        )
