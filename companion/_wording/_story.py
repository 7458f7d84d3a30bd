"""A move, and the end of a game, told in sentences."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from companion._i18n import N_, _, ngettext
from companion._wording._names import (
    account_name,
    answer_text,
    capitalised,
    card_name,
    clock_text,
    drawn_card,
    family_name,
    listed,
    member_name,
    player_name,
    points_label,
    points_text,
    rounding_text,
    share_words,
    term_name,
    the_families,
    the_family,
    tile_name,
    tokens_text,
    value_text,
)
from companion.engine import FAMILIES, Desafio, Event, Share, State, decisions, numbers, score, total
from companion.engine import events as ev

# An event's `family` and `player` are given by name. The functions below word those that say more.
_SENTENCES: dict[type, str] = {
    ev.TurnStarted: N_("Turn of {family}."),
    ev.Passed: N_("{family} pass."),
    ev.TurnEnded: N_("The turn of {family} ends."),
    ev.TimeRanOut: N_("The game's clock has run out."),
    ev.Overruled: N_("Allowed anyway, as a correction."),
    ev.CardChanged: N_("The card is changed for another."),
    ev.ClockResumed: N_("Not yet: the clock runs on."),
    ev.ClockStopped: N_("Time!"),
    ev.Answered: N_("{family} miss."),
    ev.Pledged: N_("Nobody joins the Coperacha."),
    ev.CataclysmStruck: N_("Cataclismo!"),
    ev.KeptGoing: N_("{player} keeps going."),
    ev.Released: N_("{player} is out of contract."),
    ev.CameHome: N_("{player} comes home to {family}."),
    ev.Crossed: N_("{player} crosses to the nuevo mundo."),
    ev.Disbanded: N_("{family} disband."),
}
_ENDINGS = {
    "yacht": N_("The Yate has been bought."),
    "time": N_("Time is up."),
    "last_round": N_("The last round is complete."),
    "nobody_left": N_("Nobody is left to play."),
    "facilitator": N_("The facilitator has ended the game."),
}
_PAYMENTS = {
    "tax": N_("Taxes"),
    "desafio": N_("Desafío prize"),
    "reto": N_("Reto prize"),
    "contribution": N_("Contributions to the Coperacha"),
    "coperacha": N_("The Coperacha is collected"),
    "bonus": N_("Bonus for hiring"),
    "common_good": N_("The Coperacha benefits everyone"),
    "cataclysm": N_("Losses to the Cataclismo"),
}


def ending_text(result: decisions.Result) -> str:
    return _(_ENDINGS[result.ending])


def payment_name(cause: str) -> str:
    return _(_PAYMENTS[cause])


def _part_text(value: int, share: Share, whole: int, up: bool = True) -> str:
    """So many tokens, with the sum that gives them if it was rounded."""
    rounded = share.of(whole) != share.floor_of(whole)
    return f"{value_text(value)} ({rounding_text(share, whole, up)})" if rounded else value_text(value)


def _rounding_sentence(before: State, moved: ev.TokensMoved, events: Sequence[Event]) -> str | None:
    """R4: why a fee, a resale or a loss to the Cataclismo is what it is, where a fraction was rounded."""
    family, value = (moved.target if moved.cause == "resale" else moved.source).index, moved.tokens.value
    if moved.cause == "fee":
        sentence, share, up = N_("{family} pay {tokens}."), numbers.FEE_SHARE, True
        whole = before.holding(moved.source).value
    elif moved.cause == "cataclysm" and moved.source.kind == "family":
        sentence, share, up = N_("{family} lose {tokens}."), numbers.CATACLYSM_SHARE, False
        whole = before.holding(moved.source).value
    elif moved.cause == "resale" and isinstance(sale := events[0], ev.TilesLost):
        sentence, share, up = N_("{family} get {tokens}."), numbers.RESALE_SHARE, False
        whole = before.edition.tiles[sale.tiles[0]].price.value
    else:
        return None
    if share.of(whole) == share.floor_of(whole) or value != (share.of if up else share.floor_of)(whole):
        return None
    return _(sentence, family=the_family(before, family), tokens=_part_text(value, share, whole, up))


def _turn_sentence(state: State, event: Event, who: dict[str, str]) -> str | None:
    match event:
        case ev.GameStarted(players):
            return _("{n} players sit down.", n=len(players))
        case ev.DiceThrown(throwers, faces, opening):
            name = family_name if opening else player_name
            totals = (f"{name(state, each)} {sum(hand)}" for each, hand in zip(throwers, faces, strict=True))
            return _("Dice: {totals}.", totals=", ".join(totals))
        case ev.Tied(throwers, opening):
            name = the_family if opening else player_name
            return _("A tie: {throwers} throw again.", throwers=listed(name(state, n) for n in throwers))
        case ev.StarterChosen(order):
            first = next((family for family in order if state.families[family].standing), order[0])
            return _("{family} start, and take the Estado token.", family=the_family(state, first))
        case ev.RoundStarted(number):
            return _("Round {n}.", n=number)
        case ev.TurnStarted(actions=actions) if actions > 1:
            return _("Turn of {family}, with two actions.", **who)
        case ev.TurnEnded(by_clock=True):
            return _("{family} ran out of time.", **who)
        case ev.LastRoundCalled(on):
            return _("This is the last round!") if on else _("This is no longer the last round.")
        case ev.LengthSet(seconds):
            return _("The game now lasts {time}.", time=clock_text(seconds))
        case ev.ClockSet(seconds):
            return _("The clock is set to {time}.", time=clock_text(seconds))
        case ev.Asked(decisions.Over(result)):
            return ending_text(result)
    return None


def _card_sentence(state: State, event: Event, who: dict[str, str]) -> str | None:
    match event:
        case ev.CardChosen(rival=int(rival)):
            return _("{family} challenge {rival}.", rival=the_family(state, rival), **who)
        case ev.CardChosen(kind):
            return _("{family} play: {card}.", card=card_name(kind), **who)
        case ev.RepresentativeChosen(player):
            family = the_family(state, state.players[player].family)
            return _("For {family}: {player}.", family=family, player=member_name(state, player))
        case ev.ClockStarted(seconds=seconds):
            return ngettext("{player} has {n} second.", "{player} has {n} seconds.", seconds, **who)
        case ev.ClockStopped(buzzed=True):
            return _("{family} stop the clock.", **who)
        case ev.Answered(right=True):
            return _("{family} get it right!", **who)
        case ev.Pledged(contributors=contributors) if contributors:
            return _("Joining the Coperacha: {families}.", families=the_families(state, contributors))
        case ev.ContributionRevealed(value):
            return _("Each gives {tokens}.", tokens=value_text(value))
        case ev.ShareRevealed(share=share, value=value):
            tokens = _part_text(value, share, state.bazar.value)
            return _(
                "{family} win {share} of the Bazar: {tokens}.", share=share_words(share), tokens=tokens, **who
            )
    return None


def _highway_sentence(state: State, event: Event, who: dict[str, str]) -> str | None:
    match event:
        case ev.Travelled(steps=steps, square=square):
            return _("{player} moves {n}, to square {square}.", n=steps, square=square, **who)
        case ev.Turned(homeward=True, square=square):
            return _("{player} turns back, to square {square}.", square=square, **who)
        case ev.Turned(square=square):
            return _("{player} heads out again from square {square}.", square=square, **who)
        case ev.Hired(employer=employer):
            return _("{family} hire {player}.", family=the_family(state, employer), **who)
    return None


def _house_sentence(state: State, event: Event, who: dict[str, str]) -> str | None:
    def tiles(which: Sequence[int]) -> str:
        return listed(tile_name(state, tile) for tile in which)

    match event:
        case ev.Built(tile=tile):
            return _("{family} buy: {tiles}.", tiles=tiles([tile]), **who)
        case ev.TilesLost(tiles=lost, cause="resale"):
            return _("{family} sell: {tiles}.", tiles=tiles(lost), **who)
        case ev.TilesLost(tiles=lost):
            return _("{family} lose: {tiles}.", tiles=tiles(lost), **who)
        case ev.Traded(first, second, first_rooms, second_rooms):
            sentence = _("{families} trade.", families=the_families(state, (first, second)))
            gifts = ((second, first_rooms), (first, second_rooms))
            return " ".join(
                [sentence, *(f"{tiles(rooms)} → {family_name(state, to)}." for to, rooms in gifts if rooms)]
            )
        case ev.ColtanBroken(account, count):
            return ngettext(
                "{holder}: {n} Coltán changed for colours.",
                "{holder}: {n} Coltán changed for colours.",
                count,
                holder=account_name(state, account),
            )
    return None


def _sentence(state: State, event: Event) -> str | None:
    names = {"family": the_family, "player": player_name}
    who = {
        field: name(state, getattr(event, field)) for field, name in names.items() if hasattr(event, field)
    }
    for tell in (_turn_sentence, _card_sentence, _highway_sentence, _house_sentence):
        if sentence := tell(state, event, who):
            return sentence
    return _(_SENTENCES[type(event)], **who) if type(event) in _SENTENCES else None


def _runs(events: Sequence[Event]) -> Iterator[list[Event]]:
    """Each event by itself, but awards, or departures, that come one after another go together."""
    for kind, group in groupby(events, type):
        run = list(group)
        yield from [run] if kind in (ev.Awarded, ev.Departed) else ([event] for event in run)


def _joint_sentence(state: State, events: Sequence[Event]) -> str | None:
    if families := [event.family for event in events if isinstance(event, ev.Awarded)]:
        names = the_families(state, families)
        return ngettext("Award for {family}.", "Awards for {family}.", len(families), family=names)
    if players := [event.player for event in events if isinstance(event, ev.Departed)]:
        names = listed(player_name(state, player) for player in players)
        return ngettext(
            "{player} takes to the highway.", "{player} take to the highway.", len(players), player=names
        )
    return None


def _correction_text(before: State, fix: ev.Corrected, after: State) -> str:
    changed = [family_name(after, f) for f in FAMILIES if fix.families[f] != before.families[f]]
    changed += [player_name(after, n) for n, was in enumerate(before.players) if fix.players[n] != was]
    changed += ["Bazar"] * (fix.bazar != before.bazar)
    arrivals = [
        _("{player} joins the game.", player=player_name(after, n))
        for n in range(len(before.players), len(fix.players))
    ]
    corrected = [_("Corrected: {what}.", what=listed(changed))] if changed else []
    return " ".join(corrected + arrivals) or _("Correction to match the table.")


def _transfer_text(state: State, moved: ev.TokensMoved) -> str:
    source, target = account_name(state, moved.source), account_name(state, moved.target)
    return f"{source} → {target}: {tokens_text(moved.tokens)}."


def narrate(before: State, events: Sequence[Event], after: State, *, transfers: bool = True) -> list[str]:
    """A move's sentences, in order; at least one. With `transfers`, each movement of tokens has its own."""
    lines = []
    if (
        isinstance(before.pending, decisions.Settle)
        and isinstance(events[0], ev.TokensMoved | ev.ColtanBroken)
        and after.pending != before.pending
    ):
        lines.append(f"{payment_name(before.pending.cause)}.")
    for run in _runs(events):
        event = run[0]
        lines += filter(None, [_joint_sentence(after, run)])
        if isinstance(event, ev.TokensMoved):
            lines += filter(None, [_rounding_sentence(before, event, events)])
            lines += [_transfer_text(after, event)] if transfers else []
            continue
        if isinstance(event, ev.Corrected):
            lines.append(_correction_text(before, event, after))
        lines += filter(None, [_sentence(after, event)])
        rebote_follows = isinstance(after.pending, decisions.Answer)
        if (
            isinstance(event, ev.Answered)
            and not rebote_follows
            and isinstance(card := drawn_card(before), Desafio)
        ):
            lines += filter(None, [answer_text(card)])
    return [capitalised(line) for line in lines]


def winner_lines(state: State, result: decisions.Result) -> list[str]:
    """E5: the overall winner and why, then the winner of the other category if there is one."""
    team = the_families(state, result.team)
    crosser = "" if result.individual is None else player_name(state, result.individual)
    haul = "" if result.individual is None else value_text(state.players[result.individual].haul.value)
    if result.overall == "individual":
        return [
            _("{player} wins: crossed with {haul}, and nobody bought the Yate.", player=crosser, haul=haul),
            _("Team winner, on points: {family}.", family=team),
        ]
    if result.overall == "points":
        return [capitalised(_("{family} win on points: no Yate was bought and nobody crossed.", family=team))]
    lines = [capitalised(_("{family} win: they bought the Yate.", family=team))]
    if crosser:
        lines.append(_("Individual winner: {player}, with {haul}.", player=crosser, haul=haul))
    return lines


def scores_of(state: State) -> tuple[tuple[decisions.Term, ...], ...]:
    """The final scores as they were recorded, or the points so far."""
    if isinstance(state.pending, decisions.Over):
        return state.pending.result.scores
    return tuple(score(state, family) for family in FAMILIES)


def standing_lines(state: State) -> list[str]:
    """Where the game stands, for the terminal."""
    lines = []
    for family, terms in enumerate(scores_of(state)):
        detail = ", ".join(
            f"{term_name(term.kind)} {points_text(term.points)}" for term in terms if term.count
        )
        points = f"{family_name(state, family)}: {points_label(total(terms))}"
        lines.append(
            f"{points}{f' ({detail})' if detail else ''}; {tokens_text(state.families[family].tokens)}."
        )
    lines.append(f"Bazar: {tokens_text(state.bazar)}.")
    for player in state.travellers():
        lines.append(
            _(
                "{player} is on square {square}.",
                player=player_name(state, player),
                square=state.players[player].square,
            )
        )
    if isinstance(state.pending, decisions.Over):
        return lines + winner_lines(state, state.pending.result)
    return [*lines, _("The game is not finished.")]
