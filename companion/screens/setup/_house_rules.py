"""The plan for the next game, and the pages that choose its house rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from msgspec.structs import replace

from companion._i18n import _
from companion._wording import rule_name, rule_purpose, rule_value
from companion.computer import ComputerFlow, ComputerScene
from companion.engine import HOUSE_RULES, HouseRule, HouseRules
from companion.table import Details
from companion.ui import Pick, Step, Viewer, Words

_RULES_A_PAGE = 7
# Set-up itself asks about these: they say what is on the table, and the edition may leave no choice of cards.
CARDS, TOKENS = (rule for rule in HOUSE_RULES if rule.field in ("own_cards", "no_tokens"))
_COMMON_GOOD = next(rule for rule in HOUSE_RULES if rule.field == "common_good")


@dataclass
class Plan:
    """How the next game is to be played. `changes` are the rules that are a table's own, by its number."""

    rules: HouseRules
    minutes: int = 0
    under_way: bool = False
    details: Details = field(default_factory=Details)
    changes: dict[int, dict[str, Any]] = field(default_factory=dict)

    def rules_at(self, table: int) -> HouseRules:
        return replace(self.rules, **self.changes.get(table, {}))


def rule_field(
    scene: ComputerScene, plan: Plan, rule: HouseRule, hint: str = "", values: Sequence[Any] = ()
) -> Pick:
    def put(value: Any) -> None:
        plan.rules = rule.set(plan.rules, value)

    options = [(value, rule_value(rule, value)) for value in values or rule.values]
    return scene.pick(rule.field, rule_name(rule), options, rule.of(plan.rules), put, hint)


class HouseRulesPage(ComputerScene):
    """The house rules, each with what it is for."""

    name = "house-rules"

    def __init__(self, flow: ComputerFlow, plan: Plan) -> None:
        super().__init__(flow)
        self._plan, self._first = plan, 0

    def step(self, viewer: Viewer) -> Step:
        rules = [rule for rule in HOUSE_RULES if rule not in (CARDS, TOKENS)]
        following = self._first + _RULES_A_PAGE if self._first + _RULES_A_PAGE < len(rules) else 0
        more = self.offer("next", _("More rules"), partial(setattr, self, "_first", following))
        return Step(
            kicker=_("As they first stand, they are the rulebook's."),
            title=_("House rules"),
            body=tuple(
                rule_field(self, self._plan, rule, rule_purpose(rule))
                for rule in rules[self._first :][:_RULES_A_PAGE]
            ),
            offers=(*([more] if len(rules) > _RULES_A_PAGE else []), self.done()),
        )


class CommonGoodPage(HouseRulesPage):
    """What the rulebook teaches about cooperating, and the house rule that turns it round (C11)."""

    name = "lesson"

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
            body=(Words(rulebook), Words(remedy), rule_field(self, self._plan, _COMMON_GOOD)),
            offers=(self.done(),),
        )
