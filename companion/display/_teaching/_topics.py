"""The rules in a few sentences each, with the numbers of the game at hand."""

from collections.abc import Callable
from typing import NamedTuple

from companion._i18n import N_, _, ngettext
from companion._wording import clock_text, points_text, spoken
from companion.display._text import heap
from companion.engine import State, Tile, TileKind


class Ours(str):
    """A sentence that is our ruling or a house rule, and not the rulebook's."""

    __slots__ = ()


class Topic(NamedTuple):
    title: str
    section: str
    scene: str
    lines: Callable[[State], list[str]]


def tile_of(state: State, kind: TileKind) -> Tile | None:
    return next((tile for tile in spoken(state).tiles if tile.kind == kind), None)


def minutes_of(state: State) -> int:
    return max(1, round((state.length_s or state.edition.clocks.game_s) / 60))


def _families(_state: State) -> list[str]:
    return [
        _("From 8 to 16 people are drawn at random into four families."),
        _("Each person gets a role: father, mother, elder child or younger child."),
        _("A family of two or more starts with a parent and a child."),
        Ours(_("Seven people can play too.")),
    ]


def _opening(_state: State) -> list[str]:
    return [
        _("Each family gets its Hogar, 8 tokens of its colour and those on its family card."),
        _("The highest throw plays first, and keeps the Estado token."),
        Ours(_("All 32 dice are thrown together, 8 to a family. Only those who tie throw again.")),
    ]


def _turn(state: State) -> list[str]:
    clocks, rules = state.edition.clocks, state.rules
    return [
        Ours(_("Of the families yet to play this round, the first to buzz goes next."))
        if rules.turn_order == "first_to_buzz"
        else _("Families play one after another, each followed by its travellers."),
        _(
            "A turn has {time} on the clock: first the action, then the market.",
            time=clock_text(clocks.turn_s),
        ),
        Ours(
            _("The buzzer starts the clock, or it starts alone after {n} s. Cards stop it.", n=clocks.claim_s)
        ),
        Ours(
            _("At zero, the turn passes by itself.")
            if rules.strict_clock
            else _("At zero it rings, and the facilitator decides when to move on.")
        ),
    ]


def _actions(_state: State) -> list[str]:
    return [
        _("Choose one: play a card, send a child to the highway, or hire a traveller."),
        _("The whole family must agree."),
        _("Joining a Coperacha earns two actions in each of your next two turns."),
        Ours(_("You may pass. Two actions may be alike, and they share one clock.")),
    ]


def _representative(_state: State) -> list[str]:
    return [
        _("Everyone at home throws two dice, and the highest plays for the family."),
        _("In a Desafío the challenged family throws. The challengers put up whoever has the closest role."),
        Ours(_("Each person has a colour of dice, so all throw at once. Those who tie throw again.")),
    ]


def _desafio(state: State) -> list[str]:
    return [
        _("Name your rival before seeing the card. Only the two representatives may speak."),
        _(
            "The rival has {n} s. A right answer takes 1 token from the challengers.",
            n=state.edition.clocks.answer_s,
        ),
        _("If not, there is a rebote: a right answer by the challengers takes 2."),
        Ours(_("The rebote lasts as long, and the winner picks the colours. If both miss, nothing moves.")),
    ]


def _reto(state: State) -> list[str]:
    return [
        _("Pass the test and you win the card's share of the Bazar: 1/3, 2/3 or all of it."),
        _("Failing costs nothing. Drawings have no letters or numbers."),
        Ours(
            _(
                "You have {n} s unless the card says otherwise. The prize rounds up.",
                n=state.edition.clocks.reto_s,
            )
        ),
        Ours(_("Someone alone at home skips the cards that need a partner.")),
    ]


def _coperacha(_state: State) -> list[str]:
    return [
        _("The others hear only the project, and say yes or no without knowing the cost."),
        _("Each yes pays into the Bazar. Then the asking family takes the card's share of it."),
        _("Whoever joins gets an award and two actions in each of their next two turns."),
        Ours(_("The asking family collects even if nobody joins. Turns of two actions do not pile up.")),
    ]


def _market(state: State) -> list[str]:
    return [
        Ours(_("Only the family whose turn it is may buy, and only one extension."))
        if state.rules.market == "active_only"
        else _("After the action, each family may buy one extension, starting with the one in turn."),
        _("Any two families may trade."),
        _("The market lasts for what is left of the turn."),
        Ours(_("Nobody is asked one by one: speak up if you want something.")),
    ]


def _trade(_state: State) -> list[str]:
    return [
        _("Two families swap tokens and rooms on whatever terms they agree."),
        Ours(_("Gifts are allowed: one side may give nothing.")),
        Ours(_("A room got in a trade counts as built. No family holds the same room twice.")),
    ]


def _building(state: State) -> list[str]:
    lines = [_("Extensions cost what the Tabla de Valores says (Menu, then 3).")]
    if workshop := tile_of(state, "workshop"):
        lines += [
            ngettext(
                "The Taller needs {n} room, and costs {price}",
                "The Taller needs {n} rooms, and costs {price}",
                workshop.needs_rooms,
                price=heap(workshop.price),
            ),
            _("It yields 1 Coltán for you and 1 for the Bazar, at once and in each of your turns."),
        ]
    if yacht := tile_of(state, "yacht"):
        lines.append(
            _("With the house complete, the Yate wins the game for {price}", price=heap(yacht.price))
        )
    return lines


def _tokens(_state: State) -> list[str]:
    return [
        _("There are tokens of four colours, and Coltán."),
        _("A Coltán can be changed at any time for one token of each colour (Menu, then 2)."),
        Ours(_("It counts as 4 tokens, and cannot be changed back.")),
        Ours(_("Whoever pays or wins picks the colours. Prizes round up, and losses down.")),
    ]


def _tax(_state: State) -> list[str]:
    return [
        _("When a round ends, each family puts 1 token in the Bazar, in any colour."),
        _("The Bazar is the town's common fund. Retos, Coperachas and those who come home draw on it."),
        Ours(_("The Bazar starts the game empty.")),
    ]


def _leaving(_state: State) -> list[str]:
    return [
        _("A family may send a son or a daughter to look for tokens on the highway."),
        _("A traveller talks to nobody, and moves right after the family's turn."),
        _("While away, each one costs the family 1 point."),
        Ours(_("They set out from the Bazar with nothing, and someone must stay at home.")),
    ]


def _moving(state: State) -> list[str]:
    return [
        _(
            "Throw two dice twice, and move the total. The gate is on square {n}.",
            n=state.edition.highway.last,
        ),
        _("Land on tokens and they are yours. Squares that you pass give nothing."),
        _("Land on a Regreso al Bazar and you may come home at once."),
        Ours(_("The squares work the same on the way back.")),
    ]


def _gate(state: State) -> list[str]:
    return [
        _("At square {n} you choose: cross to the nuevo mundo, or turn back.", n=state.edition.highway.last),
        _("Crossing ends your game. You keep your haul, and your family loses 2 points."),
        Ours(_("Of those who cross, the first is the individual winner."))
        if state.rules.individual_winner == "first"
        else Ours(_("Of those who cross, the richest is the individual winner (§1 rather than §7c).")),
        Ours(_("If you turn back, the steps left over count towards home.")),
    ]


def _homecoming(_state: State) -> list[str]:
    return [
        _("You come home by walking back to the Bazar, or from a Regreso al Bazar square."),
        _("The first one home in a round brings their haul and the whole Bazar."),
        _("Anyone else in that round brings their haul and 1 Coltán."),
        _("Someone who was hired takes it all to the family that hired them."),
    ]


def _hire(state: State) -> list[str]:
    first, last = state.edition.highway.red_zone
    return [
        _(
            "Hire another family's traveller who is outbound in the red zone: squares {first} to {last}.",
            first=first,
            last=last,
        ),
        _("You pay the Bazar a third of your tokens, and at least 7."),
        _("While they travel, each card you win pays 2 more. They may return to join you, or cross."),
        Ours(_("A traveller has one employer at most. Each hire earns its own 2 tokens.")),
    ]


def _debt(_state: State) -> list[str]:
    return [
        _("A family that cannot pay has to sell what it built."),
        Ours(_("The bank gives half the price, rooms first. A trade or a gift can save you too.")),
        _("With nothing left to sell, the family disbands: all take the highway, and can only cross."),
    ]


def _cataclysm(_state: State) -> list[str]:
    return [
        _("One card is the Cataclismo. Every family loses half its tokens."),
        _("Those with no búnker also lose all they built."),
        _("Travellers lose their haul and start the highway again."),
        Ours(_("It uses up the action. It never comes in the first round, and may not come at all.")),
    ]


def _end(state: State) -> list[str]:
    return [
        _("The family that buys the Yate wins, and the game ends there."),
        _(
            "With no Yate by minute {n}, the individual winner among those who crossed wins.",
            n=minutes_of(state),
        ),
        _("If nobody crossed either, the family with most points wins."),
        Ours(_("Pauses do not count, the move under way is finished, and ties are shared.")),
    ]


def _points(state: State) -> list[str]:
    def worth(kind: TileKind) -> str:
        points = sorted({tile.points for tile in state.edition.tiles if tile.kind == kind}) or [0]
        return "–".join(map(points_text, sorted({points[0], points[-1]})))

    return [
        _("Each room: +{room}. The Taller: +{workshop}.", room=worth("room"), workshop=worth("workshop")),
        _("Each award: +1.5. Each hire: +1."),
        _("Each of your own on the highway: −1. Each who crossed: −2."),
        Ours(
            _("The búnker: +{n}. A hire counts while travelling, and after joining you.", n=worth("bunker"))
        ),
    ]


TOPICS = {
    "families": Topic(N_("The families"), "§2a", "families", _families),
    "opening": Topic(N_("Who starts"), "§2c", "opening", _opening),
    "turn": Topic(N_("Turns and the clock"), "§3", "turn", _turn),
    "actions": Topic(N_("One action a turn"), "§3", "cards", _actions),
    "representative": Topic(N_("Who plays the card"), "§5b, §5c", "representative", _representative),
    "desafio": Topic(N_("The Desafío"), "§5b", "desafio", _desafio),
    "reto": Topic(N_("The Reto familiar"), "§5c", "reto", _reto),
    "coperacha": Topic(N_("The Coperacha"), "§5d", "coperacha", _coperacha),
    "market": Topic(N_("The market"), "§3", "rooms", _market),
    "trade": Topic(N_("Trading"), "§3", "trade", _trade),
    "building": Topic(N_("Rooms, Taller and Yate"), "§1, §4a, §4b", "workshop", _building),
    "tokens": Topic(N_("Tokens and Coltán"), "§4", "coltan", _tokens),
    "tax": Topic(N_("Taxes and the Bazar"), "§4c, §6", "tax", _tax),
    "leaving": Topic(N_("Taking to the highway"), "§7", "leaving", _leaving),
    "moving": Topic(N_("Moving on the highway"), "§7a", "moving", _moving),
    "hire": Topic(N_("Hiring in the red zone"), "§7d", "hire", _hire),
    "gate": Topic(N_("The gate to the nuevo mundo"), "§7a, §7c", "gate", _gate),
    "homecoming": Topic(N_("Coming home"), "§7a, §7b", "homecoming", _homecoming),
    "debt": Topic(N_("When a family cannot pay"), "§8a", "debt", _debt),
    "cataclysm": Topic(N_("The Cataclismo"), "§8b", "cataclysm", _cataclysm),
    "end": Topic(N_("Who wins"), "§1", "yacht", _end),
    "points": Topic(N_("How points are counted"), "§9", "points", _points),
}
