"""A table of bots that answers whatever the engine asks."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from companion.engine import USUAL_SHARES, Command, Desafio, State, check, dice_wanted, numbers, propose_pay
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.simulation._actions import choose_action
from companion.simulation._averages import PRINTED_CONTRIBUTIONS, Averages, averages_of
from companion.simulation._market import Shoppers
from companion.simulation._styles import (
    KNOWS_ANSWER,
    PASSES_RETO,
    STRATEGIES,
    STYLES,
    TEMPERS,
    Strategy,
    Style,
)

# What players reckon that a round takes.
_ROUND_S = 750
_FACES = range(1, numbers.DIE_FACES + 1)


class BotTable:
    """Plays all four families, and stands in for the dice, the printed cards and what players know.

    `styles` has one style for each family; by default the four are dealt out at random.
    A family in `strategies` plays that instead. Those that `pool` work for the first of them.
    `quick` bots give a traveller's move as its total, and not throw by throw.
    """

    def __init__(
        self,
        rng: Random,
        styles: Sequence[Style] | None = None,
        *,
        strategies: Mapping[int, Strategy] | None = None,
        quick: bool = False,
    ) -> None:
        self.styles: tuple[Style, ...] = tuple(styles or rng.sample(STYLES, len(STYLES)))
        self._rng, self._quick = rng, quick
        self._tempers = [TEMPERS[style] for style in self.styles]
        self._allies: list[int] = []
        for family, strategy in (strategies or {}).items():
            self._tempers[family] = STRATEGIES[strategy]
            if strategy == "pool":
                self._allies.append(family)
        self._known: tuple[Averages, Shoppers] | None = None
        self._elapsed_s: float | None = None

    def choose(self, state: State, elapsed_s: float | None = None) -> Command:
        """A legal command for a game that is set up and not over; never a `TimeUp`.

        `elapsed_s` is what the game's clock has run; without it, the bots guess from the round.
        """
        self._elapsed_s = elapsed_s
        return _ANSWERS[type(state.pending)](self, state, state.pending)

    def _time_left(self, state: State) -> float:
        """In rounds."""
        elapsed_s = (state.round - 0.5) * _ROUND_S if self._elapsed_s is None else self._elapsed_s
        return (
            0.0 if state.last_round or elapsed_s > state.length_s else (state.length_s - elapsed_s) / _ROUND_S
        )

    def _knowledge(self, state: State) -> tuple[Averages, Shoppers]:
        if self._known is None or self._known[0].edition is not state.edition:
            averages = averages_of(state.edition)
            self._known = averages, Shoppers(averages, self._tempers, self._rng, self._allies)
        return self._known

    def _throw(self, state: State, pending: object) -> Command:
        roll = self._rng.random
        return c.Throw(
            tuple(
                [
                    tuple([1 + int(numbers.DIE_FACES * roll()) for _ in range(hand.dice)])
                    for hand in dice_wanted(state)
                ]
            )
        )

    def _travel(self, state: State, pending: d.Travel) -> Command:
        if not self._quick or pending.first is not None:
            return self._throw(state, pending)
        return c.MoveBy(sum(self._rng.choices(_FACES, k=numbers.THROWS_A_MOVE * numbers.PAIR)))

    def _claim(self, state: State, pending: d.ClaimTurn) -> Command:
        return c.Buzz(pending.families[int(len(pending.families) * self._rng.random())])

    def _act(self, state: State, pending: d.ChooseAction) -> Command:
        temper, averages = self._tempers[pending.family], self._knowledge(state)[0]
        return choose_action(
            state, pending.family, temper, averages, self._time_left(state), self._rng, self._allies
        )

    def _printed_cataclysm(self, state: State) -> bool:
        if not state.rules.own_cards or check(state, c.DrawCataclysm()):
            return False
        return self._rng.random() * state.edition.cataclysm[1] < 1

    def _read(self, state: State, pending: d.ReadCard) -> Command:
        return c.DrawCataclysm() if self._printed_cataclysm(state) else c.StartClock()

    def _answer(self, state: State, pending: d.Answer) -> Command:
        if not pending.stopped:
            return c.Buzz(pending.family)
        if pending.stopped == "time":
            return c.Verdict(False)
        assert state.card
        usual = PASSES_RETO if state.card.kind == "reto" else KNOWS_ANSWER
        right = self._rng.random() < (self._tempers[pending.family].skill or usual)
        if not isinstance(card := state.drawn_card, Desafio) or not card.options:
            return c.Verdict(right)
        wrong = [option for option in range(len(card.options)) if option not in (card.answer, pending.missed)]
        return c.Letter(card.answer if right or not wrong else self._rng.choice(wrong))

    def _pledge(self, state: State, pending: d.AskPledges) -> Command:
        if self._printed_cataclysm(state):
            return c.DrawCataclysm()
        usual = self._knowledge(state)[0].contribution
        helpers = self._allies if pending.family in self._allies else ()
        return c.Pledge(
            tuple(
                family
                for family in pending.families
                if state.families[family].tokens.value > usual
                and (family in helpers or self._rng.random() < self._tempers[family].pledges)
            )
        )

    def _market(self, state: State, pending: d.Market) -> Command:
        return self._knowledge(state)[1].in_market(state, pending, closing=self._time_left(state) < 1)

    def _gate(self, state: State, pending: d.Gate) -> Command:
        """Cross by temper; more readily with no time to get back, and less if a richer haul has crossed."""
        traveller = state.players[pending.player]
        stays = 1 - self._tempers[traveller.origin].crosses
        if self._time_left(state) < self._knowledge(state)[0].moves_to_gate / 2:
            stays /= 2
        rivals = [player.haul.value for player in state.players if player.place == "crossed"]
        if rivals and (state.rules.individual_winner == "first" or max(rivals) >= traveller.haul.value):
            stays = 1
        return c.GoHome() if self._rng.random() < stays else c.Cross()

    def _shortcut(self, state: State, pending: d.Shortcut) -> Command:
        """Come home by temper if there is something to bring, and always when already on the way."""
        traveller = state.players[pending.player]
        prize = traveller.haul.value + (0 if state.bazar_taken else state.bazar.value)
        tempted = prize and self._rng.random() < self._tempers[traveller.origin].takes_shortcut
        return c.GoHome() if traveller.homeward or tempted else c.KeepGoing()


_ANSWERS: dict[type, Callable[[BotTable, State, Any], Command]] = {
    d.OpeningThrow: BotTable._throw,
    d.ClaimTurn: BotTable._claim,
    d.ChooseAction: BotTable._act,
    d.PickRepresentative: BotTable._throw,
    d.ReadCard: BotTable._read,
    d.Answer: BotTable._answer,
    d.AskPledges: BotTable._pledge,
    d.AskContribution: lambda bots, state, _: c.EnterContribution(bots._rng.choice(PRINTED_CONTRIBUTIONS)),
    d.AskShare: lambda bots, state, _: c.EnterShare(bots._rng.choice(USUAL_SHARES)),
    d.Settle: lambda bots, state, pending: propose_pay(state, pending),
    d.Debt: lambda bots, state, pending: bots._knowledge(state)[1].in_debt(state, pending),
    d.Market: BotTable._market,
    d.Travel: BotTable._travel,
    d.Gate: BotTable._gate,
    d.Shortcut: BotTable._shortcut,
}
