"""Which moments a move calls for: what each says, how long it lasts, and what it sounds like."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from companion._i18n import _, ngettext
from companion._room_pictures import tile_picture
from companion._signs import colour_of, heap, pawn_colour
from companion._wording import (
    capitalised,
    drawn_card,
    ending_text,
    family_name,
    listed,
    member_name,
    narrate,
    option_label,
    player_name,
    points_label,
    share_words,
    spoken,
    the_families,
    the_family,
    value_text,
    winner_lines,
)
from companion.engine import FAMILIES, Desafio, Event, Reto, State, Tokens, numbers, total
from companion.engine import decisions as d
from companion.engine import events as ev
from companion.session import Game, House, Medal, Moment, Reveal
from companion.table import Settled, knew_most, settled_desafios

_EACH_FAMILY_S = 4
_SUSPENSE_S = 1.1
_EACH_PLACE_S = 1.3
_LETTERS_READ_PER_S = 28  # a quick glance: the news strip keeps the answer afterwards
_LONGEST_READ_S = 5.5
_LONGEST_LIST = 44  # letters, in the names on one medal


class Script(NamedTuple):
    """A moment, the rule behind it, and the sound of each of its beats.

    `player` is whom it is about, and `told_at` the second until which it keeps its result back.
    """

    moment: Moment
    topic: str
    sounds: tuple[str, ...]
    player: int | None = None
    told_at: float = 0


def _house(state: State, family: int, line: str = "", *, marked: bool = False) -> House:
    rooms = (tile_picture(state.edition, tile) for tile in state.families[family].tiles)
    return House(
        colour_of(state, family),
        family_name(state, family),
        tuple(room for room in rooms if room != ("yacht",)),
        tuple((pawn_colour(state, n), member_name(state, n)) for n in state.at_home(family)),
        line,
        marked,
    )


class Scripts:
    """The moments of the move that is shown, in the present language."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._before, move, self._state = game.table.move(game.position)
        self._events: Sequence[Event] = move.events

    def __iter__(self) -> Iterator[Script]:
        return filter(None, map(self._script, self._events))

    def _sentence(self, event: Event) -> str:
        return narrate(self._before, [event], self._state, transfers=False)[0]

    def _moved(self, cause: str) -> list[ev.TokensMoved]:
        return [each for each in self._events if isinstance(each, ev.TokensMoved) and each.cause == cause]

    def _script(self, event: Event) -> Script | None:
        state, before = self._state, self._before
        match event:
            case ev.GameStarted():
                return self._families()
            case ev.Answered() if isinstance(state.pending, d.Answer):
                return self._rebote(event, state.pending)
            case ev.Answered():
                return self._answer(event)
            case ev.ContributionRevealed(value):
                return self._cost(value)
            case ev.Departed(player) if isinstance(before.pending, d.ChooseAction):
                return self._departure(event, player)
            case ev.Hired():
                return self._hire(event)
            case ev.CameHome():
                return self._homecoming(event)
            case ev.Crossed():
                return self._crossing(event)
            case ev.Built(family, tile) if state.edition.tiles[tile].kind == "yacht":
                title = capitalised(_("{family} set sail in the Yate!", family=the_family(state, family)))
                moment = Moment(
                    "yacht", title, 4.5, (0, 2.2), "", _("That ends the game."), (_house(state, family),)
                )
                return Script(moment, "end", ("horn", "cheer"))
            case ev.Built(family, tile) if self._is_first_taller(tile):
                return self._taller(family)
            case ev.CataclysmStruck():
                return self._cataclysm(event)
            case ev.Disbanded(family):
                detail = _("Everyone at home goes to square 0, and can only race to cross.")
                houses = (_house(before, family),)
                moment = Moment("disbanded", self._sentence(event), 4.5, (0.3,), "", detail, houses)
                return Script(moment, "debt", ("lament",))
            case ev.LastRoundCalled(on=True):
                detail = _(
                    "The game ends when this round is complete, so every family has had as many turns."
                )
                moment = Moment("last-round", self._sentence(event), 4, (0.3,), detail=detail)
                return Script(moment, "time", ("bell",))
            case ev.Asked(d.Over(result)) if not before.finished:
                return self._podium(result)
        return None

    def _families(self) -> Script:
        state, cards = self._state, spoken(self._state).families
        houses = tuple(_house(state, family, cards[family].description) for family in state.order)
        beats = tuple(_EACH_FAMILY_S * n for n in FAMILIES)
        moment = Moment("meeting", _("The four families"), _EACH_FAMILY_S * 4, beats, houses=houses)
        return Script(moment, "opening", tuple(f"family{family}" for family in state.order))

    # Cards

    def _settled(self) -> list[Settled]:
        return settled_desafios(self._state.edition, self._game.table.moves)

    def _rebote(self, missed: ev.Answered, pending: d.Answer) -> Script:
        """It begins as a right answer does, or the drum alone would tell. Silence needs no drum."""
        state, card = self._state, drawn_card(self._before)
        rolls = isinstance(card, Desafio) and (pending.missed is not None or not card.options)
        suspense = _SUSPENSE_S * rolls
        answers = _(
            "{player} answers, for {tokens}.",
            player=player_name(state, pending.player),
            tokens=value_text(numbers.REBOTE_PRIZE),
        )
        moment = Moment(
            "missed",
            _("Rebote!"),
            suspense + 2,
            (0, suspense, suspense + 0.8),
            _("The answer is…") * rolls,
            f"{self._sentence(missed)}\n{answers}",
            (_house(state, missed.family), _house(state, pending.family)),
            question=card.question if isinstance(card, Desafio) else "",
        )
        return Script(moment, "desafio", ("roll" * rolls, "wrong", "boing"), told_at=suspense)

    def _answer(self, answered: ev.Answered) -> Script:
        assert self._before.card
        card, question, why = drawn_card(self._before), "", ""
        reveal = Reveal("", answered.right)
        if isinstance(card, Desafio) and card.options:
            options = tuple(f"{option_label(n)} · {text}" for n, text in enumerate(card.options))
            votes = next((each.votes for each in self._settled() if each.move == self._game.position), ())
            answer, votes = card.options[card.answer], votes if any(votes) else ()
            reveal = Reveal(answer, answered.right, options, votes, card.answer)
            question, why = card.question, card.why
        elif isinstance(card, Desafio):
            question, reveal, why = card.question, Reveal(card.solution, answered.right), card.why
        elif isinstance(card, Reto):
            question, reveal = card.text, Reveal(card.secret or card.solution, answered.right)
            why = card.solution if card.secret else ""
        suspense = _SUSPENSE_S if reveal.answer and isinstance(card, Desafio) else 0
        reading = min(_LONGEST_READ_S, 2 + len(reveal.answer + why) / _LETTERS_READ_PER_S)
        moment = Moment(
            "reveal",
            self._sentence(answered),
            suspense + reading,
            (0, suspense),
            _("The answer is…"),
            why,
            (_house(self._state, answered.family),),
            question=question,
            reveal=reveal,
        )
        sounds = "roll" * bool(suspense), "cheer" if answered.right else "lament"
        return Script(moment, self._before.card.kind, sounds, told_at=suspense)

    def _cost(self, value: int) -> Script:
        state, pledged = self._state, self._events[0]
        card = self._before.card
        assert card
        joined = pledged.contributors if isinstance(pledged, ev.Pledged) else card.contributors
        houses = tuple(
            _house(state, family, _("In") if family in joined else _("Out"), marked=family in joined)
            for family in self._before.standing()
            if family != card.family
        )
        moment = Moment(
            "cost",
            value_text(value),
            3.6,
            (0, _SUSPENSE_S, 1.7),
            _("Each family that joined gives…"),
            houses=houses,
            tokens=Tokens(value),
        )
        return Script(moment, "coperacha", ("roll", "built", "coins"), told_at=_SUSPENSE_S)

    # The highway

    def _departure(self, event: Event, player: int) -> Script:
        state = self._state
        moment = Moment(
            "departure",
            self._sentence(event),
            3.4,
            (0,),
            detail=_("Leaves with nothing, and talks to nobody"),
            houses=(_house(state, state.players[player].family),),
            pawn=pawn_colour(state, player),
        )
        return Script(moment, "leaving", ("farewell",))

    def _hire(self, hired: ev.Hired) -> Script:
        state, fee = self._state, self._moved("fee")[0].tokens
        moment = Moment(
            "hired",
            self._sentence(hired),
            3.6,
            (0.3, 1.7),
            detail=_("The Bazar gets the fee: {tokens}", tokens=heap(fee)),
            houses=(_house(state, hired.employer),),
            pawn=pawn_colour(state, hired.player),
            tokens=fee,
        )
        return Script(moment, "hire", ("coins", "built"))

    def _homecoming(self, came: ev.CameHome) -> Script:
        state, haul, gift = self._state, Tokens(), Tokens()
        for moved in self._moved("homecoming"):
            haul, gift = (moved.tokens, gift) if moved.source.kind == "traveller" else (haul, moved.tokens)
        what = _("the whole Bazar") if came.first else heap(gift)
        house = _house(self._before, came.family, f"+{haul.value + gift.value}", marked=came.first)
        moment = Moment(
            "homecoming",
            self._sentence(came),
            4.2,
            (0, 1.4),
            detail=_("With the haul, and {gift}!", gift=what),
            houses=(house,),
            pawn=pawn_colour(state, came.player),
            tokens=haul,
            gift=gift,
        )
        return Script(moment, "homecoming", ("welcome", "coins"))

    def _crossing(self, crossed: ev.Crossed) -> Script:
        state, haul = self._state, self._state.players[crossed.player].haul
        moment = Moment(
            "crossed",
            self._sentence(crossed),
            5,
            (0.3, 3),
            detail=_("With {tokens}", tokens=value_text(haul.value)),
            pawn=pawn_colour(state, crossed.player),
            tokens=haul,
        )
        return Script(moment, "gate", ("dawn", "cheer"), crossed.player)

    # The houses

    def _is_first_taller(self, tile: int) -> bool:
        tiles, table = self._state.edition.tiles, self._game.table
        return tiles[tile].kind == "workshop" and not any(
            table.move(position)[0].count(family, "workshop")
            for position in range(2, self._game.position + 1)
            for family in FAMILIES
        )

    def _taller(self, family: int) -> Script:
        state = self._state
        moment = Moment(
            "first-taller",
            capitalised(_("{family} open the first Taller!", family=the_family(state, family))),
            4.5,
            (0.4, 1.5),
            detail=_("Each turn it makes 1 Coltán for them, and 1 for the Bazar."),
            houses=(_house(state, family),),
        )
        return Script(moment, "building", ("hammer", "coins"))

    def _cataclysm(self, event: Event) -> Script:
        before = self._before
        losers = [each.family for each in self._events if isinstance(each, ev.TilesLost)]
        ruins = _("With no búnker, {families} lose all they built.", families=the_families(before, losers))
        losses = _(
            "Every family loses {share} of its tokens. Travellers lose their haul and start again.",
            share=share_words(numbers.CATACLYSM_SHARE),
        )
        houses = tuple(
            _house(before, family, marked=bool(before.count(family, "bunker")))
            for family in before.standing()
        )
        detail = f"{ruins} {losses}" if losers else losses
        moment = Moment("cataclysm", self._sentence(event), 8, (0, 1.6), "", detail, houses)
        return Script(moment, "cataclysm", ("rumble", "disaster"))

    # The end

    def _medals(self, result: d.Result) -> Iterator[Medal]:
        state = self._state
        if (player := result.individual) is not None:
            haul = _("With {tokens}", tokens=value_text(state.players[player].haul.value))
            picture, wins = ("pawn", pawn_colour(state, player)), result.overall == "individual"
            yield Medal(_("Best crossing"), player_name(state, player), haul, picture, wins)
        players, right = knew_most(self._settled())
        if players:
            names = [player_name(state, each) for each in players]
            while len(names) > 1 and len(listed(names)) > _LONGEST_LIST:
                names.pop()
            others = len(players) - len(names)
            names += [_("{n} more", n=others)] * (others > 0)
            line = ngettext("{n} right answer", "{n} right answers", right)
            yield Medal(_("Knew the most"), listed(names), line, ("card", "desafio"))

    def _podium(self, result: d.Result) -> Script:
        state = self._state

        def merit(family: int) -> tuple[bool, bool, float]:
            return family in result.team, state.families[family].standing, total(result.scores[family])

        def place(family: int) -> int:
            return 1 + sum(merit(other) > merit(family) for other in FAMILIES)

        house = partial(_house, state)
        houses = tuple(
            replace(house(f, points_label(total(result.scores[f])), marked=f in result.team), place=place(f))
            for f in sorted(FAMILIES, key=merit, reverse=True)
        )
        # The last three places, a roll of the drum, the first place, and the overall winner.
        roll = 1 + 3 * _EACH_PLACE_S
        first = roll + 2 * _SUSPENSE_S
        won = first + 2 * _SUSPENSE_S * (result.overall == "individual")
        beats = (*(1 + n * _EACH_PLACE_S for n in range(3)), roll, first, won)
        moment = Moment(
            "podium",
            winner_lines(state, result)[0],
            won + 7,
            beats,
            ending_text(result),
            _("And the winner is…"),
            houses,
            medals=tuple(self._medals(result)),
        )
        sounds = "rise0", "rise1", "rise2", "long-roll", "built" * (won > first), "finale"
        return Script(moment, "end", sounds, told_at=won)
