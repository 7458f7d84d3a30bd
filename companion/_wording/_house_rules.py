"""The house rules, in the present language."""

from companion._i18n import _
from companion.engine import HOUSE_RULES, HouseRule, HouseRules, numbers


def rule_name(rule: HouseRule) -> str:
    return _(rule.name)


def rule_purpose(rule: HouseRule) -> str:
    return _(rule.purpose)


def rule_detail(rule: HouseRule) -> str:
    """How to play it once it is switched on; empty where the value's words say it all."""
    return rule.detail and _(rule.detail, **vars(numbers))


def rule_value(rule: HouseRule, value: str | int | None) -> str:
    return _(rule.words(value), n=value)


def rule_line(rule: HouseRule, rules: HouseRules) -> str:
    """The rule's name, and how it is set."""
    name = rule_name(rule)
    return f"{name}{'' if name.endswith('?') else ':'} {rule_value(rule, rule.of(rules))}"


def rules_in_force(rules: HouseRules) -> list[str]:
    """A line for each switch that is not at its default."""
    return [rule_line(rule, rules) for rule in HOUSE_RULES if rule.of(rules) != rule.default]
