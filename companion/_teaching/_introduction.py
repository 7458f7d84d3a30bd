"""What the introduction says: a headline, and a few words under each illustration."""

from typing import NamedTuple

from companion._i18n import _, ngettext
from companion._teaching._facts import duration_text, minutes_of, tile_of
from companion._wording import signed_points, spoken, value_text
from companion.engine import State, numbers


class IntroSlide(NamedTuple):
    """`captions` are by the name of their illustration."""

    headline: str
    captions: dict[str, str]


def _scoring(state: State) -> dict[str, str]:
    """E3, with the edition's own points for what is built."""
    worth = sorted({tile.points for tile in state.edition.tiles if tile.kind != "yacht"} - {0}) or [0]
    built = (
        signed_points(worth[0])
        if len(worth) == 1
        else _("{low} to {high}", low=signed_points(worth[0]), high=signed_points(worth[-1]))
    )
    return {
        "rooms": _("Each thing you build: {points}", points=built),
        "award": _(
            "An award: {award}. A hire: {hire}",
            award=signed_points(numbers.AWARD_POINTS),
            hire=signed_points(numbers.HIRE_POINTS),
        ),
        "leaving": _(
            "Someone away: {away}. Crossed: {crossed}",
            away=signed_points(numbers.TRAVELLING_POINTS),
            crossed=signed_points(numbers.CROSSED_POINTS),
        ),
    }


def intro_slides(state: State) -> list[IntroSlide]:
    edition = state.edition
    clocks, highway, taller = edition.clocks, edition.highway, tile_of(state, "workshop")
    building = {"rooms": _("Tokens buy rooms")}
    if taller and not taller.needs_rooms:
        building["taller"] = _("A Taller makes Coltán")
    elif taller:
        building["taller"] = ngettext(
            "With {n} room, a Taller: it makes Coltán",
            "With {n} rooms, a Taller: it makes Coltán",
            taller.needs_rooms,
        )
    building["yacht"] = _("With the house complete, the Yate")
    # A double-barrelled name takes two lines, so that all four can be large.
    families: dict[str, str] = {
        card.colour: card.name.replace("-", "-\n", 1) for card in spoken(state).families
    }
    first = state.rules.individual_winner == "first"
    return [
        IntroSlide(_("You are four families in one town"), families),
        IntroSlide(_("Build your house, and buy the Yate"), building),
        IntroSlide(
            _("On your turn: one action, then the market"),
            {
                "turn": _("Buzz, and agree within {time}", time=duration_text(clocks.turn_s)),
                "cards": _("One card, departure or hire"),
                "trade": _("Then buy, and trade with anyone"),
            },
        ),
        IntroSlide(
            _("Desafío: win tokens from another family"),
            {
                "rivals": _("Pick a rival; dice pick who answers"),
                "desafio": _(
                    "Rival right in {n} s? They take {tokens}",
                    n=clocks.answer_s,
                    tokens=value_text(numbers.DESAFIO_PRIZE),
                ),
                "rebote": _("Wrong? Your rebote, for {tokens}", tokens=value_text(numbers.REBOTE_PRIZE)),
            },
        ),
        IntroSlide(
            _("Reto familiar: win from the Bazar"),
            {
                "tax": _("Your taxes fill the Bazar"),
                "riddle": _("Pass a test as a family"),
                "reto": _("Win part of the Bazar, or all of it"),
            },
        ),
        IntroSlide(
            _("Coperacha: ask the others for help"),
            {
                "project": _("Will you join? The cost is a secret"),
                "coperacha": _("Each yes pays; the asker collects"),
                "award": _("Helping earns an award and double actions"),
            },
        ),
        IntroSlide(
            _("A son or a daughter may take the highway"),
            {
                "leaving": _("You leave, and talk to nobody"),
                "moving": _("Throw the dice and gather tokens"),
                "hire": _("In the red zone, others can hire you"),
            },
        ),
        IntroSlide(
            _("At square {n}: come home, or cross?", n=highway.last),
            {
                "homecoming": _("First home in a round? The whole Bazar for your family"),
                "gate": _("If you cross, you stop playing, and may win alone"),
            },
        ),
        IntroSlide(
            _("Things can go wrong"),
            {
                "debt": _("Cannot pay? You sell, or the family disbands"),
                "cataclysm": _("Only a búnker saves a house from the Cataclismo"),
            },
        ),
        IntroSlide(_("What scores points"), _scoring(state)),
        IntroSlide(
            ngettext("You have {n} minute. Who wins?", "You have {n} minutes. Who wins?", minutes_of(state)),
            {
                "yacht": _("The family that buys the Yate"),
                "alone": _("No Yate? The first to cross") if first else _("No Yate? The richest to cross"),
                "points": _("Nobody crossed? The family with most points"),
            },
        ),
    ]
