"""The ideas that link a game to real life: what the group did, what that means, and a Mexican example.

`docs/printing.md` has the address of each example's source.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from companion._i18n import _, ngettext
from companion._wording import value_text
from companion.debrief._facts import Facts
from companion.engine import FAMILIES
from companion.engine import events as ev


@dataclass(frozen=True)
class Idea:
    """`name` is the same in every language. `did` holds only figures of this group's own moves."""

    name: str
    title: str
    did: str
    meaning: str
    example: str
    source: str
    question: str

    @property
    def lines(self) -> tuple[tuple[str, str], ...]:
        """All but the question, each under its label."""
        example = f"{self.example} ({self.source})"
        return (_("In the game"), self.did), (_("The idea"), self.meaning), (_("In Mexico"), example)


def conduct(facts: Facts) -> Counter[str]:
    """The counts that the ideas are told from. Those of several tables add up. Corrections are left out."""
    counts = Counter[str]()
    for move in facts.moves:
        moved = [e for e in move.events if isinstance(e, ev.TokensMoved) and e.cause != "correction"]
        for event in moved:
            value, into = event.tokens.value, event.target.kind == "bazar"
            counts["filled"] += value * into
            counts["put"] += value * (into and event.source.kind == "family")
            counts["took"] += value * (event.source.kind == "bazar")
        givers = {event.source for event in moved if event.cause == "trade" and event.tokens.value}
        for trade in (event for event in move.events if isinstance(event, ev.Traded)):
            sides = ((trade.first, trade.first_rooms), (trade.second, trade.second_rooms))
            counts["swaps"] += all(rooms or any(g.index == side for g in givers) for side, rooms in sides)
    # What a correction put there was not seen to go in.
    counts["filled"] = max(counts["filled"], counts["took"] + facts.state.bazar.value)
    gave = [sum(each.contributed for each in row) for row in facts.dealings]
    got = [sum(row[family].contributed for row in facts.dealings) for family in FAMILIES]
    riders = [family for family in FAMILIES if got[family] > gave[family]]
    dealings = [each for row in facts.dealings for each in row]
    back = [trip for trip in facts.trips if trip.fate in ("home", "joined")]
    counts.update(
        coperachas=facts.asked.total(),
        invitations=facts.invitations,
        yeses=sum(each.coperachas for each in dealings),
        contributed=sum(gave),
        families=len(FAMILIES),
        riders=len(riders),
        riders_gave=sum(gave[family] for family in riders),
        riders_got=sum(got[family] for family in riders),
        journeys=len(facts.trips),
        returns=len(back),
        brought=sum(trip.value for trip in back),
        crossings=sum(trip.fate == "crossed" for trip in facts.trips),
    )
    return counts


def _crowdfunding(did: Counter[str]) -> Idea:
    return Idea(
        "crowdfunding",
        _("The Coperacha is crowdfunding"),
        ngettext(
            "There was {n} Coperacha. Other families said yes {yeses} of {all} times, and paid {tokens}.",
            "There were {n} Coperachas. Other families said yes {yeses} of {all} times, and paid {tokens}.",
            did["coperachas"],
            yeses=did["yeses"],
            all=did["invitations"],
            tokens=value_text(did["contributed"]),
        ),
        _("Many people each put in a little for one project. The collaborative economy runs on that trust."),
        _(
            "After Hurricane Otis hit Guerrero in 2023, relatives, friends and foundations collected online "
            "to rebuild homes and buy food and medicine."
        ),
        "El Economista, 2023",
        _("What project at your work or school would others chip in for, and what would make them trust it?"),
    )


def _commons(did: Counter[str]) -> Idea:
    return Idea(
        "commons",
        _("The Bazar is a commons"),
        _(
            "{filled} went into the Bazar, {put} of them out of the families' pockets. They took {took} out.",
            filled=value_text(did["filled"]),
            put=did["put"],
            took=did["took"],
        ),
        _(
            "A commons belongs to all, and what one takes is gone for the rest. It lasts if "
            "its users agree on rules."
        ),
        _(
            "In Oaxaca, the communities of Ixtepeji and Yavesía own their forests in common, and decide how "
            "to use them by «usos y costumbres»."
        ),
        "R. E. Mitchell, Desacatos 27, 2008",
        _("What does everyone use at your work or school? Who looks after it, and who sets the rules?"),
    )


def _free_riding(did: Counter[str]) -> Idea:
    return Idea(
        "free-riding",
        _("Free riding: who pays for what all use?"),
        ngettext(
            "{n} of the {all} families was backed with {got} in its Coperachas, and put {gave} into others'.",
            "{n} of the {all} families were backed with {got} in their Coperachas, "
            "and put {gave} into others'.",
            did["riders"],
            all=did["families"],
            gave=did["riders_gave"],
            got=value_text(did["riders_got"]),
        ),
        _(
            "A free rider enjoys what others pay for. Not everyone who takes more is one: some "
            "need it, or earn it."
        ),
        _(
            "A study found that in Nuevo Laredo, Piedras Negras and Ciudad Acuña, 40% to 60% of homes "
            "did not pay for their water on time."
        ),
        "Aguilar Benítez & Saphores, 2009",
        _("In your team, who carries more than their share? When is that fair, and when is it not?"),
    )


def _trade(did: Counter[str]) -> Idea:
    return Idea(
        "trade",
        _("A trade can leave both better off"),
        ngettext(
            "There was {n} trade in which both sides gave something.",
            "There were {n} trades in which both sides gave something.",
            did["swaps"],
        ),
        _(
            "Gains from trade: nothing new is made, but what one side has to spare may be just "
            "what the other lacks."
        ),
        _(
            "Every Tuesday in Santiago Tianguistenco, State of Mexico, people barter for the week's food "
            "with sticks of firewood, and no cash."
        ),
        "El Heraldo de México, 2022",
        _("What does your team have to spare that another needs, and what could you ask for in return?"),
    )


def _migration(did: Counter[str]) -> Idea:
    lines = [ngettext("There was {n} journey.", "There were {n} journeys.", did["journeys"])]
    if did["returns"]:
        brought = value_text(did["brought"])
        lines.append(
            ngettext(
                "{n} ended at home, bringing {tokens}.",
                "{n} ended at home, bringing {tokens}.",
                did["returns"],
                tokens=brought,
            )
        )
    else:
        lines.append(_("Nobody came back."))
    if did["crossings"]:
        lines.append(ngettext("{n} person crossed.", "{n} people crossed.", did["crossings"]))
    return Idea(
        "remittances",
        _("The highway is migration"),
        " ".join(lines),
        _(
            "A family may bet on one who leaves. What they send home is a remittance; the cost "
            "is their absence."
        ),
        _(
            "From January to March 2023, Mexico received almost 14 billion dollars in remittances, "
            "according to the Banco de México."
        ),
        "La Jornada, 2023",
        _("When someone leaves your team or school, what is lost, and what could come back with them?"),
    )


def ideas(did: Counter[str]) -> Iterator[Idea]:
    """Only those that this group's game gave a case of."""
    cases = (
        (_crowdfunding, did["yeses"]),
        (_commons, did["put"] and did["took"]),
        (_free_riding, did["riders"]),
        (_trade, did["swaps"]),
        (_migration, did["journeys"]),
    )
    return (idea(did) for idea, happened in cases if happened)
