"""The rules of the town: turns, cards, the market and taxes. The numbers are the game's own."""

from companion._i18n import N_, _
from companion._signs import heap, unbroken
from companion._teaching._facts import duration_text, prerequisites, tile_of
from companion._teaching._topic import OnPaper, OnScreen, Ours, Sentence, Topic
from companion._wording import listed, tokens_text, value_text
from companion.engine import CARD_KINDS, FAMILIES, MAX_PLAYERS, USUAL_MIN_PLAYERS, State, Tile, numbers


def _families(_state: State) -> list[Sentence]:
    return [
        _(
            "From {least} to {most} people are drawn at random into four families.",
            least=USUAL_MIN_PLAYERS,
            most=MAX_PLAYERS,
        ),
        _("Each person gets a role: father, mother, elder child or younger child."),
        _("A family of two or more starts with a parent and a child."),
        OnPaper(_("Deal a role card to each, spread evenly over the families.")),
        OnScreen(Ours(_("Seven people can play too."))),
    ]


def _opening(state: State) -> list[Sentence]:
    return [
        _(
            "Each family gets its Hogar, {n} tokens of its colour and those on its family card.",
            n=numbers.STARTING_TOKENS,
        ),
        OnPaper(
            _(
                "Hand out the family sheets. Lay out the highway and the empty Bazar. The other pieces "
                "are the bank."
            )
        ),
        OnPaper(
            _(
                "Shuffle the three piles. Unseen, shuffle the Cataclismo in among the top {n} cards of one.",
                n=-(-state.edition.cataclysm[1] // len(CARD_KINDS)),
            )
        ),
        _("The highest throw plays first, and keeps the Estado token."),
        OnScreen(
            Ours(
                _(
                    "All {all} dice are thrown together, {n} to a family. Only those who tie throw again.",
                    all=numbers.OPENING_DICE * len(FAMILIES),
                    n=numbers.OPENING_DICE,
                )
            )
        ),
        OnPaper(
            _(
                "Each family throws {n} dice, and those who tie throw again. Start the game's clock.",
                n=numbers.OPENING_DICE,
            )
        ),
    ]


def _turn(state: State) -> list[Sentence]:
    clocks, rules = state.edition.clocks, state.rules
    return [
        Ours(_("Of the families yet to play this round, the first to buzz goes next."))
        if rules.turn_order == "first_to_buzz"
        else _("Families play one after another, each followed by its travellers."),
        _("A turn lasts {time}: first the action, then the market.", time=duration_text(clocks.turn_s)),
        OnScreen(
            Ours(
                _(
                    "The clock starts with the buzzer, or by itself after {n} s. It waits while a card is "
                    "played.",
                    n=clocks.claim_s,
                )
            )
        ),
        OnScreen(
            Ours(
                _("At zero, the turn passes by itself.")
                if rules.strict_clock
                else _("At zero it rings, and the facilitator ends the turn.")
            )
        ),
        OnPaper(
            _(
                "A card stops this clock, and is used only once. Travellers, hired or not, move in the "
                "order in which they left."
            )
        ),
    ]


def _actions(_state: State) -> list[Sentence]:
    return [
        _("Choose one: play a card, send a child to the highway, or hire a traveller."),
        _("The whole family must agree."),
        _(
            "Joining a Coperacha earns {actions} actions in each of your next {turns} turns.",
            actions=numbers.DOUBLE_ACTIONS,
            turns=numbers.DOUBLE_TURNS,
        ),
        Ours(_("You may pass. Two actions may be alike, and they share one clock.")),
    ]


def _representative(_state: State) -> list[Sentence]:
    return [
        _("Everyone at home throws {n} dice, and the highest plays for the family.", n=numbers.PAIR),
        _("In a Desafío the challenged family throws. The challengers put up whoever has the closest role."),
        OnScreen(
            Ours(_("Each person has a colour of dice, so all throw at once. Those who tie throw again."))
        ),
        OnPaper(_("Those who tie throw again.")),
    ]


def _desafio(state: State) -> list[Sentence]:
    return [
        _("Name your rival before seeing the card. Only the two representatives may speak."),
        OnPaper(_("Read the question and any options aloud.")),
        _(
            "The rival has {n} s. A right answer takes {tokens} from the challengers.",
            tokens=value_text(numbers.DESAFIO_PRIZE),
            n=state.edition.clocks.answer_s,
        ),
        _("If not, there is a rebote: a right answer by the challengers takes {n}.", n=numbers.REBOTE_PRIZE),
        Ours(_("The rebote lasts as long, and the winner picks the colours. If both miss, nothing moves.")),
        OnPaper(_("There is no rebote when only one option is left.")),
    ]


def _reto(state: State) -> list[Sentence]:
    return [
        _("Pass the test and you win the share of the Bazar that the card names."),
        _("Failing costs nothing. Drawings have no letters or numbers."),
        OnPaper(
            _(
                "Read the card aloud, but nothing under a dotted line. Show a secret to that person "
                "alone, by its QR code or on the list of secrets. You are the judge."
            )
        ),
        Ours(
            _(
                "You have {n} s unless the card says otherwise. The prize rounds up.",
                n=state.edition.clocks.reto_s,
            )
        ),
        Ours(_("Someone alone at home skips the cards that need a partner.")),
    ]


def _coperacha(_state: State) -> list[Sentence]:
    return [
        _("The others hear only the project, and say yes or no without knowing the cost."),
        OnPaper(
            _(
                "Announce the reward for joining first. Turn the card round, to read the cost, only once "
                "all have answered."
            )
        ),
        _("Each yes pays into the Bazar. Then the asking family takes the card's share of it."),
        _(
            "Whoever joins gets an award and {actions} actions in each of their next {turns} turns.",
            actions=numbers.DOUBLE_ACTIONS,
            turns=numbers.DOUBLE_TURNS,
        ),
        Ours(_("The asking family collects even if nobody joins. Turns of two actions do not pile up.")),
        OnPaper(
            _(
                "The asker gets no award. Top each helper up to {n} «double turn» markers: one is handed "
                "back in each turn, which still has one market.",
                n=numbers.DOUBLE_TURNS,
            )
        ),
    ]


def _market(state: State) -> list[Sentence]:
    trading = _("Any two families may trade, in what is left of the turn.")
    if state.rules.market == "active_only":
        return [Ours(_("Only the family whose turn it is may buy, and only one extension.")), trading]
    return [
        _("After the action, each family may buy one extension, starting with the one in turn."),
        trading,
        OnScreen(Ours(_("Nobody is asked one by one: speak up if you want something."))),
        Ours(_("If two families can buy the Yate, the earlier in that order has the first say.")),
        OnPaper(
            _(
                "Prices are in the Tabla de Valores. Nobody buys an extension twice. Rooms are those that"
                " show a window."
            )
        ),
    ]


def _trade(_state: State) -> list[Sentence]:
    return [
        _("Two families swap tokens and rooms on whatever terms they agree."),
        Ours(_("Gifts are allowed: one side may give nothing.")),
        Ours(_("A room got in a trade counts as built. No family holds the same room twice.")),
    ]


def _needs(state: State, tile: Tile) -> str:
    """What a tile asks for: its price, after the rooms and other tiles that must be there."""
    parts, price = prerequisites(state, tile), unbroken(heap(tile.price))
    if parts:
        return _("it takes {what}, and costs {price}", what=listed(parts), price=price)
    return _("it costs {price}", price=price)


def _building(state: State) -> list[Sentence]:
    lines: list[Sentence] = [OnScreen(_("Prices are in the Tabla de Valores, in the menu."))]
    if taller := tile_of(state, "workshop"):
        lines += [
            OnScreen(_("The Taller: {needs}", needs=_needs(state, taller))),
            _(
                "A Taller yields {tokens} for you and as much for the Bazar, at once and in each of "
                "your turns.",
                tokens=tokens_text(numbers.TALLER_YIELD),
            ),
        ]
    if yacht := tile_of(state, "yacht"):
        lines.append(OnScreen(_("The Yate wins the game: {needs}", needs=_needs(state, yacht))))
    return lines


def _tokens(_state: State) -> list[Sentence]:
    return [
        _("There are tokens of four colours, and Coltán."),
        _("A Coltán can be changed at any time for one token of each colour."),
        Ours(_("It counts as {n} tokens, and cannot be changed back.", n=numbers.COLTAN_VALUE)),
        Ours(
            _(
                "Whoever pays or wins picks the colours, unless a price names them. Prizes and fees round"
                " up, and losses down."
            )
        ),
    ]


def _tax(_state: State) -> list[Sentence]:
    return [
        _(
            "When a round ends, each family puts {tokens} in the Bazar, in any colour.",
            tokens=value_text(numbers.TAX),
        ),
        OnScreen(
            _("The Bazar is the town's common fund. Retos, Coperachas and those who come home draw on it.")
        ),
        OnScreen(Ours(_("The Bazar starts the game empty."))),
    ]


TOWN_TOPICS = {
    "families": Topic(N_("The families"), "§1, §2a", "families", _families),
    "opening": Topic(N_("Who starts"), "§2c", "opening", _opening),
    "turn": Topic(N_("Turns and the clock"), "§3", "turn", _turn),
    "actions": Topic(N_("One action a turn"), "§3, §5d", "cards", _actions),
    "representative": Topic(N_("Who plays the card"), "§5b, §5c", "representative", _representative),
    "desafio": Topic(N_("The Desafío"), "§5b", "desafio", _desafio),
    "reto": Topic(N_("The Reto familiar"), "§5c", "reto", _reto),
    "coperacha": Topic(N_("The Coperacha"), "§5d", "coperacha", _coperacha),
    "market": Topic(N_("The market"), "§3", "rooms", _market),
    "trade": Topic(N_("Trading"), "§3", "trade", _trade),
    "building": Topic(N_("Rooms, Taller and Yate"), "§1, §4a, §4b", "taller", _building),
    "tokens": Topic(N_("Tokens and Coltán"), "§4", "coltan", _tokens),
    "tax": Topic(N_("Taxes and the Bazar"), "§4c, §6", "tax", _tax),
}
