"""One prompt for each kind of decision."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from companion.display import _pages as pages
from companion.display._prompts import _cards, _dice, _market, _payments, _turn
from companion.display._prompts._interludes import interlude_for
from companion.display._screen import Screen
from companion.engine import decisions as d

if TYPE_CHECKING:
    from companion.display._app import App

__all__ = ["interlude_for", "prompt_for"]

_PROMPTS: dict[type, Callable[["App", Any], Screen]] = {
    d.OpeningThrow: _dice.DicePrompt,
    d.PickRepresentative: _dice.DicePrompt,
    d.Travel: _dice.DicePrompt,
    d.ClaimTurn: _turn.ClaimPrompt,
    d.ChooseAction: _turn.ActionPrompt,
    d.Gate: _turn.CrossroadsPrompt,
    d.Shortcut: _turn.CrossroadsPrompt,
    d.ReadCard: _cards.ReadPrompt,
    d.Answer: _cards.AnswerPrompt,
    d.AskPledges: _cards.PledgePrompt,
    d.AskContribution: _cards.contribution_prompt,
    d.AskShare: _cards.SharePrompt,
    d.Settle: _payments.settle_prompt,
    d.Debt: _market.DebtPrompt,
    d.Market: _market.MarketPrompt,
    d.Over: lambda app, pending: pages.ResultsPage(app, pending.result),
}


def prompt_for(app: "App") -> Screen:
    assert app.game
    pending = app.game.state.pending
    return _PROMPTS[type(pending)](app, pending)
