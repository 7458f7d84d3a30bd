"""Questions for discussion, two a topic. Each topic lists what this game allows, the most telling first."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, permutations
from typing import get_args

from companion._i18n import _, ngettext
from companion._wording import capitalised, player_name, the_family, value_text
from companion.debrief._data import Question, Topic, minute_of
from companion.debrief._facts import Facts
from companion.debrief._learning import subject_name
from companion.engine import FAMILIES

MAX_LENGTH = 170
_PAIRS = tuple(permutations(FAMILIES, 2))


def _cooperation(facts: Facts, winner: int | None) -> Iterator[str]:
    state, dealings = facts.state, facts.dealings
    joined = [sum(with_other.coperachas for with_other in row) for row in dealings]
    asked = facts.asked.total()
    if gained := facts.common_good.total():
        least = min(facts.common_good, key=joined.__getitem__)
        if joined[least] < max(joined):
            yield _(
                "The Coperachas brought the table {tokens}, and {family} gained though they joined "
                "fewest. Is that fair?",
                tokens=value_text(gained),
                family=the_family(state, least),
            )
        else:
            yield _(
                "The Coperachas brought the table {tokens}, and all joined alike. "
                "What kept anyone from riding free?",
                tokens=value_text(gained),
            )
    for end in facts.of_kind("disbanded")[:1]:
        yield _(
            "{family} disbanded in minute {n}. Who could have kept them going, and why did it not happen?",
            family=the_family(state, end.family),
            n=minute_of(end.at_s),
        )
    for rescue in facts.of_kind("rescue")[:1]:
        yield _(
            "{family} handed {tokens} to {other} in a debt. Was it solidarity or business?",
            family=the_family(state, rescue.family),
            other=the_family(state, rescue.others[0]),
            tokens=value_text(rescue.number),
        )
    for family, other in sorted(_PAIRS, key=lambda pair: -dealings[pair[0]][pair[1]].help):
        if dealings[family][other].help >= 6 and not dealings[other][family].help:
            yield _(
                "{family} put up {tokens} for {other}, and it never went the other way. Is a favour a debt?",
                family=the_family(state, family),
                other=the_family(state, other),
                tokens=value_text(dealings[family][other].help),
            )
            break
    if winner is not None and joined[winner] >= 2 and joined[winner] == max(joined):
        yield _(
            "{family} joined {n} Coperachas and were the best team. Is it still generosity when it pays?",
            family=the_family(state, winner),
            n=joined[winner],
        )
    for family in [f for f in state.standing() if not joined[f] and asked - facts.asked[f] >= 2][:1]:
        yield _(
            "{family} joined none of the others' {n} Coperachas. What would have earned their trust?",
            family=the_family(state, family),
            n=asked - facts.asked[family],
        )
    for lonely in [prize for prize in facts.of_kind("coperacha") if not prize.others][:1]:
        yield _(
            "In minute {n} nobody joined the Coperacha of {family}. Was it the project, or who was asking?",
            family=the_family(state, lonely.family),
            n=minute_of(lonely.at_s),
        )
    for shared in [prize for prize in facts.of_kind("coperacha") if len(prize.others) == 3][:1]:
        yield _(
            "In minute {n} everyone backed {family} without knowing the cost. What made you say yes?",
            family=the_family(state, shared.family),
            n=minute_of(shared.at_s),
        )
    family, other = max(_PAIRS, key=lambda pair: dealings[pair[0]][pair[1]].trades)
    if (trades := dealings[family][other].trades) >= 2:
        yield _(
            "{family} and {other} traded {n} times. How did that trust grow, and who was left out?",
            family=the_family(state, family),
            other=the_family(state, other),
            n=trades,
        )
    if state.round >= 3 and not asked:
        yield _(
            "In {n} rounds nobody asked for a Coperacha. What makes it hard to ask for help?", n=state.round
        )
    if state.round >= 3 and not trades:
        yield _(
            "In {n} rounds no two families traded. What did the others have that you needed?", n=state.round
        )
    if facts.taxes:
        yield _(
            "Taxes put {tokens} into the Bazar. Who gained from them, and was that fair?",
            tokens=value_text(facts.taxes),
        )
    yield _("Your family had to agree on everything. How did you settle it when you did not?")
    yield _(
        "When is it worth helping a family that may beat you? Where do you face that choice outside the game?"
    )


def _competition(facts: Facts, winner: int | None) -> Iterator[str]:
    state, dealings = facts.state, facts.dealings
    wealth = facts.timeline[-1].wealth
    richest, poorest = max(FAMILIES, key=wealth.__getitem__), min(FAMILIES, key=wealth.__getitem__)
    for blow in facts.of_kind("cataclysm"):
        if blow.others:
            yield _(
                "A búnker saved what {family} had built. "
                "What do those who can protect themselves owe the rest?",
                family=the_family(state, blow.others[0]),
            )
        else:
            yield _(
                "The Cataclismo came in minute {n} and nobody had a búnker. "
                "Why does racing ahead beat taking care?",
                n=minute_of(blow.at_s),
            )
    if winner is not None and state.count(winner, "yacht"):
        received = sum(row[winner].help for row in dealings)
        if received >= 2:
            yield _(
                "{family} bought the Yate after the others put up {tokens} for them. Whose victory is it?",
                family=the_family(state, winner),
                tokens=value_text(received),
            )
    family, other = max(_PAIRS, key=lambda p: dealings[p[0]][p[1]].desafios + dealings[p[1]][p[0]].desafios)
    there, back = dealings[family][other].desafios, dealings[other][family].desafios
    if there and back and there + back >= 3:
        yield _(
            "{family} and {other} challenged each other {n} times. Who gained from the feud?",
            family=the_family(state, family),
            other=the_family(state, other),
            n=there + back,
        )
    challenged = [sum(row[family].desafios for row in dealings) for family in FAMILIES]
    if max(challenged) >= 3 and 2 * max(challenged) >= sum(challenged):
        yield _(
            "{family} were the target of {n} of the {all} Desafíos. Why them, and how did it feel?",
            family=the_family(state, challenged.index(max(challenged))),
            n=max(challenged),
            all=sum(challenged),
        )
    if wealth[richest] >= 2 * wealth[poorest] + 4:
        yield _(
            "Wealth: {family}, {most}; {other}, {least}. "
            "How much of that gap is merit, and how much is luck?",
            family=the_family(state, richest),
            other=the_family(state, poorest),
            most=wealth[richest],
            least=wealth[poorest],
        )
    if winner is not None and wealth[winner] < wealth[richest]:
        yield _(
            "{other} were richer, yet {family} were the best team. What should count as success?",
            family=the_family(state, winner),
            other=the_family(state, richest),
        )
    if (
        haul := max(facts.of_kind("reto"), key=lambda prize: prize.number, default=None)
    ) and haul.number >= 6:
        yield _(
            "{family} took {tokens} from the Bazar with one Reto. Who owns what everyone has paid into?",
            family=the_family(state, haul.family),
            tokens=value_text(haul.number),
        )
    for sale in facts.of_kind("sale")[:1]:
        yield _(
            "{family} had to sell at a loss to pay a debt. Why is it so costly to be short of money?",
            family=the_family(state, sale.family),
        )
    if state.round >= 3 and not facts.cards["desafio"]:
        yield _("In {n} rounds nobody played a Desafío. Was it peace, fear or calculation?", n=state.round)
    if facts.cards["desafio"] >= 2:
        yield _(
            "You played {n} Desafíos, which only move tokens from hand to hand. What did the town gain?",
            n=facts.cards["desafio"],
        )
    yield _("When did you begin to see the other families as rivals? What set it off?")
    yield _("If you could change one rule so that the whole town did better, which would it be?")


def _migration(facts: Facts) -> Iterator[str]:
    state, trips = facts.state, facts.trips
    chosen = [trip for trip in trips if not trip.forced]
    crossed = [trip for trip in chosen if trip.fate == "crossed"]
    if (alone := facts.lone_winner) is not None:
        yield _(
            "{player} won alone, far from home. Does the family share in that victory, or pay for it?",
            player=player_name(state, alone),
        )
        crossed = [trip for trip in crossed if trip.player != alone]
    for player, employer in [(t.player, t.employer) for t in trips if t.fate == "crossed"]:
        if employer is not None:
            yield _(
                "{player} crossed after being hired by {family}. What does a worker owe an employer?",
                player=player_name(state, player),
                family=the_family(state, employer),
            )
            break
    if forced := len(trips) - len(chosen):
        yield ngettext(
            "Losing their home put one of you on the highway. "
            "How does having to leave differ from choosing to?",
            "Losing their home put {n} of you on the highway. "
            "How does having to leave differ from choosing to?",
            forced,
        )
    for trip in [trip for trip in trips if trip.fate == "joined"][:1]:
        yield _(
            "{player} ended up living with {family}. Which family is home now, and why?",
            player=player_name(state, trip.player),
            family=the_family(state, trip.home),
        )
    for trip in [trip for trip in trips if trip.lost >= 2][:1]:
        yield _(
            "{player} lost {tokens} on the road and had to start again. Who looks after those in transit?",
            player=player_name(state, trip.player),
            tokens=value_text(trip.lost),
        )
    if (
        back := max((t for t in trips if t.fate == "home"), key=lambda t: t.value, default=None)
    ) and back.value:
        yield _(
            "{player} came home with {tokens}. Who deserves the credit: "
            "the one who left, or those who stayed?",
            player=player_name(state, back.player),
            tokens=value_text(back.value),
        )
    for trip in crossed[:1]:
        yield _(
            "{player} crossed with {tokens}. What would have made it worth coming back?",
            player=player_name(state, trip.player),
            tokens=value_text(trip.value),
        )
    for player, employer in [(t.player, t.employer) for t in trips if t.fate == "travelling"]:
        if employer is not None:
            yield capitalised(
                _(
                    "{family} hired {player}, who had no say. Who gained most from that contract?",
                    player=player_name(state, player),
                    family=the_family(state, employer),
                )
            )
            break
    if state.finished and (stranded := sum(trip.fate == "travelling" for trip in trips)):
        yield _(
            "The game ended with {n} of you still on the highway. Was the journey worth it with no arrival?",
            n=stranded,
        )
    for trip in chosen[:1]:
        yield _(
            "{player} left in minute {n} and could talk to nobody. Who decided it, and how did it feel?",
            player=player_name(state, trip.player),
            n=minute_of(trip.left_s),
        )
    if state.round >= 3 and not trips:
        yield _(
            "In {n} rounds nobody took the highway. What kept you at home: affection, fear or the sums?",
            n=state.round,
        )
    yield _("What would a town have to offer for nobody to need to leave it?")
    yield _(
        "Who in your own life left in search of something better? What did those who stayed gain and lose?"
    )


def two_a_topic(*banks: Iterable[str]) -> tuple[Question, ...]:
    """The first of each bank: cooperation's, competition's and migration's."""
    return tuple(
        Question(topic, subject_name(topic), text)
        for topic, bank in zip(get_args(Topic), banks, strict=True)
        for text in islice(bank, 2)
    )


def questions(facts: Facts, best: Sequence[int]) -> tuple[Question, ...]:
    """A question that long names make too long for the screen gives way to the next."""
    winner = best[0] if facts.state.finished and len(best) == 1 else None
    of_families = (map(capitalised, bank(facts, winner)) for bank in (_cooperation, _competition))
    banks = *of_families, _migration(facts)  # a player's name stays as typed
    return two_a_topic(*((text for text in bank if len(text) <= MAX_LENGTH) for bank in banks))
