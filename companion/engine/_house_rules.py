"""The switches of set-up. Each is declared here alone, with its words; screens and reports loop over them."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple, get_type_hints

from msgspec import Struct
from msgspec.structs import fields, replace

Value = str | int | bool | None


def N_(message: str) -> str:
    """Mark a string for the catalogue. The engine translates nothing, as that reads files."""
    return message


class HouseRule(NamedTuple):
    """One field of `HouseRules`. `rule` is its ID in the rulings, and `choices` are the values to offer.

    `name`, `purpose`, `detail` and the words for a value are English, and are the keys of their translations.
    `detail` says how to play the rule where its values' words do not; it may name any of `numbers` in braces.
    """

    rule: str
    name: str
    purpose: str
    choices: Mapping[Value, str]
    detail: str = ""
    field: str = ""
    default: Value = None

    @property
    def values(self) -> tuple[Value, ...]:
        return tuple(self.choices)

    def words(self, value: Value) -> str:
        """`{n}` in them stands for the value. A number that is not on offer has the last one's words."""
        return self.choices.get(value) or self.choices[self.values[-1]]

    def of(self, rules: "HouseRules") -> Value:
        value: Value = getattr(rules, self.field)
        return value

    def set(self, rules: "HouseRules", value: Value) -> "HouseRules":
        return replace(rules, **{self.field: value})


class HouseRules(Struct, frozen=True):
    """Chosen at set-up, and saved with the game. `HOUSE_RULES` describes each field."""

    turn_order: Annotated[
        Literal["seating", "first_to_buzz"],
        HouseRule(
            "T2",
            N_("Who plays next?"),
            N_("Racing for the turn wakes up a quiet group."),
            {"seating": N_("Round the table, in order"), "first_to_buzz": N_("The first family to buzz")},
        ),
    ] = "seating"
    market: Annotated[
        Literal["everyone", "active_only"],
        HouseRule(
            "T5",
            N_("Who may buy in a turn?"),
            N_("With one buyer, markets are shorter and houses grow more slowly."),
            {"everyone": N_("Every family"), "active_only": N_("Only the family whose turn it is")},
        ),
    ] = "everyone"
    strict_clock: Annotated[
        bool,
        HouseRule(
            "T7",
            N_("When a turn's time runs out"),
            N_("A strict clock keeps a talkative group on time."),
            {False: N_("It rings, and you decide"), True: N_("The turn passes by itself")},
        ),
    ] = False
    individual_winner: Annotated[
        Literal["richest", "first"],
        HouseRule(
            "E4",
            N_("Of those who cross, who wins?"),
            N_("The rulebook says both; the second makes the highway a race."),
            {"richest": N_("Whoever carries the most"), "first": N_("Whoever crosses first")},
        ),
    ] = "richest"
    own_cards: Annotated[
        bool,
        HouseRule(
            "S7",
            N_("Which cards?"),
            N_("With printed cards, you type in the verdicts and the numbers."),
            {False: N_("On the screen"), True: N_("Our own printed cards")},
        ),
    ] = False
    first_seat: Annotated[
        Literal["fixed", "rotating"],
        HouseRule(
            "T9",
            N_("Who opens each round?"),
            N_("For talking about privilege: whoever opens finds the taxes fresh in the Bazar."),
            {"fixed": N_("Always the same family"), "rotating": N_("The next family each time")},
            N_("After each round's tax, the Estado token passes one seat on, and that family opens."),
        ),
    ] = "fixed"
    gift_cap: Annotated[
        int | None,
        HouseRule(
            "T10",
            N_("How much may be given away?"),
            N_("For talking about cartels: a cap stops two families from pooling everything."),
            {None: N_("No cap"), **dict.fromkeys((2, 4), N_("{n} a round"))},
            N_(
                "In one round, what a family hands over in trades may exceed what it gets by the cap "
                "at most; rooms count at their price."
            ),
        ),
    ] = None
    common_good: Annotated[
        bool,
        HouseRule(
            "C11",
            N_("Who gains from a Coperacha?"),
            N_("For talking about the commons: all gain by each family that joins, even those that did not."),
            {False: N_("The family that asks"), True: N_("Every family too")},
            N_(
                "After a Coperacha, every standing family, whether it joined or not, takes "
                "tokens from the bank: {COMMON_GOOD} for each family that joined."
            ),
        ),
    ] = False
    no_tokens: Annotated[
        bool,
        HouseRule(
            "R3",
            N_("Which tokens?"),
            N_("With no tokens to count and pass, nobody is a cashier."),
            {False: N_("Real ones, on the table"), True: N_("No tokens: only on the screen")},
        ),
    ] = False


_HINTS = get_type_hints(HouseRules, include_extras=True)
HOUSE_RULES: tuple[HouseRule, ...] = tuple(
    _HINTS[field.name].__metadata__[0]._replace(field=field.name, default=field.default)
    for field in fields(HouseRules)
)
