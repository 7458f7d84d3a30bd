"""The practice round in words: what the families decide, and what the facilitator tells the room."""

from typing import NamedTuple

from companion._i18n import _
from companion._signs import crest, heap
from companion._wording import (
    capitalised,
    card_name,
    member_name,
    option_label,
    the_families,
    the_family,
    tile_name,
)
from companion.engine import Command, State, dice_wanted, whose
from companion.engine import commands as c
from companion.engine import decisions as d


class Cue(NamedTuple):
    happens: str
    say: str = ""


def _family(state: State, family: int) -> str:
    return f"{crest(state, family)} {the_family(state, family)}"


def _dice(state: State, command: c.Throw | c.NameWinner | c.MoveBy) -> Cue:
    if isinstance(command, c.MoveBy):
        return Cue(_("The two throws add up to {n}.", n=command.total), _("Throw two dice, twice."))
    if isinstance(command, c.Throw):
        faces = ", ".join(str(face) for hand in command.faces for face in hand)
        happens = _("The dice show {faces}. With no camera, you type them one by one.", faces=faces)
        if isinstance(state.pending, d.Travel):
            return Cue(happens, _("Throw two dice, twice."))
        if isinstance(state.pending, d.OpeningThrow) or not dice_wanted(state):
            return Cue(happens)
        return Cue(happens, _("Two dice each. The highest plays for the family."))
    if isinstance(state.pending, d.OpeningThrow):
        return Cue(
            _(
                "All throw, and {family} throw highest. It is enough to enter that.",
                family=_family(state, command.winner),
            ),
            _("Every family throws its dice. The highest total starts."),
        )
    return Cue(
        _("{player} throws highest. It is enough to enter that.", player=member_name(state, command.winner)),
        _("Two dice each. The highest plays for the family."),
    )


def _action(state: State, family: str, command: Command) -> Cue | None:
    ask = _("Agree on one action. What will you do?")
    match command:
        case c.PlayDesafio(rival):
            return Cue(
                _("{family} challenge {rival} to a Desafío.", family=family, rival=_family(state, rival)), ask
            )
        case c.PlayReto() | c.PlayCoperacha():
            card = card_name("reto" if isinstance(command, c.PlayReto) else "coperacha")
            double = " " + _("They have two actions, for joining a Coperacha.") * (state.actions_left > 1)
            return Cue(_("{family} choose a card: {card}.", family=family, card=card) + double, ask)
        case c.Send(player):
            return Cue(
                _(
                    "{family} send someone to the highway: {player}.",
                    family=family,
                    player=member_name(state, player),
                ),
                _("You leave with nothing. Get up: from now on you talk to nobody."),
            )
        case c.KeepGoing():
            return Cue(
                _("The traveller has landed on a Regreso al Bazar, and would rather go on."),
                _("You decide alone: do you come home with the Bazar, or go on?"),
            )
        case c.Pass():
            return Cue(_("{family} would rather pass.", family=family), ask)
    return None


def _card(state: State, family: str, command: Command) -> Cue | None:
    pending, desafio = state.pending, bool(state.card and state.card.kind == "desafio")
    match command:
        case c.StartClock():
            return Cue(_("Read the card aloud, and then start the clock."), _("Silence, please. Here it is…"))
        case c.Buzz() if isinstance(pending, d.Answer):
            rebote = _("Rebote! Now the challengers may answer.") if pending.rebote else ""
            return Cue(
                _("They think, and will stop the clock with their buzzer."),
                rebote or _("Buzz when you have it."),
            )
        case c.Letter(option):
            return Cue(
                _(
                    "{family} answer number {n}. The program judges it.",
                    family=family,
                    n=option_label(option),
                ),
                _("Which number do you say?"),
            )
        case c.Verdict(right):
            if not right:
                return Cue(_("They did not manage it."), _("Not this time."))
            return Cue(
                _("They got it. Here you are the judge."), _("Right!") if desafio else _("Reto passed!")
            )
        case c.Pledge(families) if families:
            return Cue(
                _("Who joins: {families}. The others say no.", families=the_families(state, families)),
                _("Here is the project. Who is in? You will hear the cost afterwards."),
            )
        case c.Pledge():
            return Cue(
                _("Nobody joins."), _("Here is the project. Who is in? You will hear the cost afterwards.")
            )
    return None


def _tokens(state: State, family: str, command: Command) -> Cue | None:
    anyone = _("The market is open. Does anyone buy or trade?")
    match command:
        case c.Pay():
            tax = isinstance(state.pending, d.Settle) and state.pending.cause == "tax"
            return Cue(
                _("They accept the colours proposed. At a real table, the tokens are moved now."),
                _("The round is over: everyone pays the tax.")
                if tax
                else _("Pass the tokens that the screen shows."),
            )
        case c.Trade(first, second):
            return Cue(
                _(
                    "{first} give {gives} to {second}, for {gets}.",
                    first=_family(state, first.family),
                    gives=heap(first.tokens),
                    second=_family(state, second.family),
                    gets=heap(second.tokens),
                ),
                anyone,
            )
        case c.Buy(buyer, tile):
            bought = _("{family} buy: {tile}.", family=_family(state, buyer), tile=tile_name(state, tile))
            letters = _("In the market, a letter buys in one press, with any swap that it shows.")
            return Cue(f"{bought} {letters}", _("Pay the bank, and put it in your Hogar."))
        case c.CloseMarket():
            return Cue(_("Nobody wants anything more."), _("Anyone else? The market is closing."))
        case c.Sell(tile):
            return Cue(
                _(
                    "Say that {family} spent all they had. To pay, they sell: {tile}.",
                    family=family,
                    tile=tile_name(state, tile),
                ),
                _("You cannot pay. Will anyone help? If not, you sell to the bank at half price."),
            )
    return None


def cue_for(state: State, command: Command) -> Cue:
    """For a move that is about to be entered."""
    family = _family(state, awaited[0]) if (awaited := whose(state)) else ""
    if isinstance(command, c.Throw | c.NameWinner | c.MoveBy):
        cue = _dice(state, command)
    elif isinstance(command, c.Buzz) and isinstance(state.pending, d.ClaimTurn):
        cue = Cue(_("{family} are about to press their buzzer.", family=family), _("Your turn: buzz!"))
    else:
        other = Cue(_("They have decided. Enter it as shown here."), _("What do you decide?"))
        found = (each(state, family, command) for each in (_action, _card, _tokens))
        cue = next(filter(None, found), other)
    return cue._replace(happens=_opening_capital(cue.happens))


def _opening_capital(sentence: str) -> str:
    """A family's crest may come before the first word."""
    mark, space, rest = sentence.partition(" ")
    return f"{mark} {capitalised(rest)}" if len(mark) == 1 and not mark.isalpha() and space else sentence
