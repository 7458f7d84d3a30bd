"""The rules of the highway, and of how a game goes wrong and ends. The numbers are the game's own."""

from companion._i18n import N_, _, ngettext
from companion._teaching._facts import minutes_of, tile_of
from companion._teaching._topic import OnPaper, OnScreen, Ours, Sentence, Topic
from companion._wording import (
    points_label,
    points_text,
    rule_detail,
    rule_line,
    rule_purpose,
    share_words,
    tokens_text,
    value_text,
)
from companion.engine import HOUSE_RULES, State, TileKind, numbers

_MOST_EXPLAINED = 3


def _leaving(_state: State) -> list[Sentence]:
    return [
        _("A family may send a son or a daughter to look for tokens on the highway."),
        _("A traveller talks to nobody, and moves right after the family's turn."),
        OnScreen(
            _(
                "While away, each one counts {points} for the family.",
                points=points_label(numbers.TRAVELLING_POINTS),
            )
        ),
        Ours(_("They set out from the Bazar with nothing, and someone must stay at home.")),
        OnPaper(_("Their figure goes on square 0. Give them something to watch for.")),
    ]


def _moving(state: State) -> list[Sentence]:
    return [
        _(
            "Throw {dice} dice {times} times, and move the total. The gate is on square {n}.",
            dice=numbers.PAIR,
            times=numbers.THROWS_A_MOVE,
            n=state.edition.highway.last,
        ),
        _("Land on tokens and they are yours. Squares that you pass give nothing."),
        _("Land on a Regreso al Bazar and you may come home at once."),
        Ours(_("The squares work the same on the way back.")),
    ]


def _gate(state: State) -> list[Sentence]:
    return [
        _("At square {n} you choose: cross to the nuevo mundo, or turn back.", n=state.edition.highway.last),
        _(
            "Crossing ends your game. You keep your haul, and count {points} for your family.",
            points=points_label(numbers.CROSSED_POINTS),
        ),
        OnScreen(
            Ours(_("Of those who cross, the first is the individual winner."))
            if state.rules.individual_winner == "first"
            else Ours(_("Of those who cross, the richest is the individual winner (§1 rather than §7c)."))
        ),
        Ours(_("If you turn back, the steps left over count towards home.")),
        OnPaper(
            _(
                "Passing a square at either end counts as reaching it. Whoever turns back takes a "
                "«homeward» marker."
            )
        ),
    ]


def _homecoming(_state: State) -> list[Sentence]:
    return [
        _("You can walk back to the Bazar, or come home at once from a Regreso al Bazar."),
        _("The first one home in a round brings their haul and the whole Bazar."),
        _(
            "Anyone else in that round brings their haul and {tokens}.",
            tokens=tokens_text(numbers.LATE_HOMECOMING),
        ),
        _("Someone who was hired takes it all to the family that hired them."),
    ]


def _hire(state: State) -> list[Sentence]:
    first, last = state.edition.highway.red_zone
    return [
        _(
            "You may hire another family's traveller who is outbound in the red zone ({first} to {last}).",
            first=first,
            last=last,
        ),
        _(
            "You pay the Bazar {share} of your tokens, and at least {n}.",
            share=share_words(numbers.FEE_SHARE),
            n=numbers.MIN_FEE,
        ),
        _(
            "While they travel, each card you win pays {tokens} more. If they return, they join you.",
            tokens=value_text(numbers.HIRE_BONUS),
        ),
        Ours(_("If they cross, the fee is lost. Nobody has two employers.")),
        OnPaper(
            _(
                "The employer's «under contract» marker goes under the figure. The bank pays the extra "
                "tokens, for a Desafío, a Reto or a Coperacha."
            )
        ),
    ]


def _debt(_state: State) -> list[Sentence]:
    return [
        _("A family that cannot pay a tax, a Coperacha or a lost Desafío has to sell what it built."),
        Ours(
            _(
                "The bank gives {share} of the price, rooms first. A trade or a gift can save you too.",
                share=share_words(numbers.RESALE_SHARE),
            )
        ),
        _("With nothing left to sell, the family disbands: all take the highway, and can only cross."),
        OnPaper(
            _(
                "In debt it may not trade at a loss. If it disbands it hands over what it has, and its "
                "hires go free. Its people move when its turn would come, and cannot be hired."
            )
        ),
    ]


def _cataclysm(_state: State) -> list[Sentence]:
    return [
        _(
            "One card is the Cataclismo. Every family loses {share} of its tokens.",
            share=share_words(numbers.CATACLYSM_SHARE),
        ),
        _("Those with no búnker also lose all they built."),
        _("Travellers lose their haul and start the highway again."),
        Ours(_("It uses up the action, and may not come at all.")),
        OnScreen(Ours(_("On the screen it never comes in the first round."))),
        OnPaper(_("Warn everyone of it at the start.")),
    ]


def _time(state: State) -> list[Sentence]:
    return [
        ngettext(
            "The game lasts {n} minute, unless somebody buys the Yate first.",
            "The game lasts {n} minutes, unless somebody buys the Yate first.",
            minutes_of(state),
        ),
        Ours(_("Pauses do not count. When time is up, the card or move under way is finished.")),
        OnScreen(
            Ours(
                _(
                    "A last round, once announced, is played to its end whatever the clock says, "
                    "and has no tax."
                )
            )
        ),
    ]


def _end(state: State) -> list[Sentence]:
    return [
        _("The family that buys the Yate wins, and the game ends there."),
        Ours(_("With no Yate, whoever crossed first to the nuevo mundo wins."))
        if state.rules.individual_winner == "first"
        else _("With no Yate, whoever crossed to the nuevo mundo with most tokens wins."),
        _("If nobody crossed either, the family with most points wins."),
        Ours(_("Families that tie share the win. A disbanded one wins only if none stands.")),
        OnPaper(_("Fill in the score sheet on the cover.")),
        OnPaper(
            _(
                "Keep time to talk: who helped whom, who competed, who left, and why. Close by asking "
                "each family what it will do differently."
            )
        ),
    ]


def _points(state: State) -> list[Sentence]:
    def worth(kind: TileKind) -> str:
        points = sorted({tile.points for tile in state.edition.tiles if tile.kind == kind}) or [0]
        return "–".join(map(points_text, sorted({points[0], points[-1]})))

    return [
        _("Each room: +{room}. The Taller: +{taller}.", room=worth("room"), taller=worth("workshop")),
        _(
            "Each award: +{award}. Each hire: +{hire}.",
            award=points_text(numbers.AWARD_POINTS),
            hire=points_text(numbers.HIRE_POINTS),
        ),
        _(
            "Each of your own on the highway: {away}. Each who crossed: {crossed}.",
            away=points_text(numbers.TRAVELLING_POINTS),
            crossed=points_text(numbers.CROSSED_POINTS),
        ),
        Ours(_("A hire counts while travelling, and after joining you.")),
        *([Ours(_("The búnker: +{n}.", n=worth("bunker")))] if tile_of(state, "bunker") else []),
    ]


def _house_rules(state: State) -> list[Sentence]:
    changed = [rule for rule in HOUSE_RULES if rule.of(state.rules) != rule.default]
    lines: list[Sentence] = []
    for rule in changed:
        how = (rule_detail(rule) or rule_purpose(rule)) if len(changed) <= _MOST_EXPLAINED else ""
        lines.append(Ours(f"{rule_line(rule, state.rules)}. {how}".strip()))
    return lines or [_("None is in force. They are chosen when a game is set up.")]


HIGHWAY_TOPICS = {
    "leaving": Topic(N_("Taking to the highway"), "§7, §9", "leaving", _leaving),
    "moving": Topic(N_("Moving on the highway"), "§7a", "moving", _moving),
    "hire": Topic(N_("Hiring in the red zone"), "§7d", "hire", _hire),
    "gate": Topic(N_("The gate to the nuevo mundo"), "§7a, §7c", "gate", _gate),
    "homecoming": Topic(N_("Coming home"), "§7a, §7b", "homecoming", _homecoming),
    "debt": Topic(N_("When a family cannot pay"), "§7, §8a", "debt", _debt),
    "cataclysm": Topic(N_("The Cataclismo"), "§8b", "cataclysm", _cataclysm),
    "time": Topic(N_("Time and the last round"), "§1", "time", _time),
    "end": Topic(N_("Who wins"), "§1", "yacht", _end),
    "points": Topic(N_("How points are counted"), "§9", "points", _points),
    "house-rules": Topic(N_("House rules"), "", "families", _house_rules),
}
