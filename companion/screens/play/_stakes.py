"""What a choice would lead to, in two short lines. The engine works it out."""

from collections.abc import Callable

from companion._i18n import _
from companion._signs import crest, family_label, pawn
from companion._wording import member_name, points_label, points_text, value_text
from companion.engine import Command, Stakes, State, decisions, stakes
from companion.ui import Words

_Naming = Callable[[State, int], str]


def _changes(state: State, found: Stakes, name: _Naming, joint: str) -> str:
    changes: dict[int, list[str]] = {}
    for family, before, after in found.points:
        changes.setdefault(family, []).append(f"{points_text(before)} → {points_label(after)}")
    for family, before, after in found.tokens:
        changes.setdefault(family, []).append(f"{before} → {value_text(int(after))}")
    name = name if len(changes) == 1 else crest
    line = joint.join(f"{name(state, family)}: {joint.join(parts)}" for family, parts in changes.items())
    return line or _("Nobody's points change")


def _winners(state: State, result: decisions.Result, name: _Naming) -> str:
    if result.overall == "individual" and result.individual is not None:
        player = f"{pawn(state, result.individual)} {member_name(state, result.individual)}"
        return _("If it ended so, {player} would win", player=player)
    if len(result.team) == 1:
        return _("If it ended so, {family} would win", family=name(state, result.team[0]))
    return _("If it ended so, a tie: {who}", who=" ".join(crest(state, family) for family in result.team))


def stakes_lines(state: State, command: Command, name: _Naming = crest, joint: str = " · ") -> list[str]:
    """What families gain or lose by it, and who would then win. Nothing if it is not legal."""
    found = stakes(state, command)
    return [_changes(state, found, name, joint), _winners(state, found.result, name)] if found else []


def stakes_shown(state: State, command: Command, joint: str = " · ") -> list[Words]:
    """For where there is room for the families' names."""
    lines = stakes_lines(state, command, family_label, joint)
    return [Words(lines[0]), Words(lines[1], "accent")] if lines else []
