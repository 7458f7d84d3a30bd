"""Which rule lies behind what the screen is asking."""

from typing import TYPE_CHECKING

from companion.engine import FAMILIES, State, cautions, commands
from companion.engine import decisions as d

if TYPE_CHECKING:
    from companion.display._app import App

# A decision that is part of a card takes the card's own topic.
THE_CARD = ""
BY_DECISION: dict[type, str] = {
    d.SetUp: "families",
    d.OpeningThrow: "opening",
    d.ClaimTurn: "turn",
    d.ChooseAction: "actions",
    d.PickRepresentative: "representative",
    d.ReadCard: THE_CARD,
    d.Answer: THE_CARD,
    d.AskPledges: "coperacha",
    d.AskContribution: "coperacha",
    d.AskShare: THE_CARD,
    d.Debt: "debt",
    d.Market: "market",
    d.Travel: "moving",
    d.Gate: "gate",
    d.Shortcut: "homecoming",
    d.Over: "end",
}
_BY_CAUSE = {
    "start": "opening",
    "tax": "tax",
    "desafio": "desafio",
    "reto": "reto",
    "contribution": "coperacha",
    "coperacha": "coperacha",
    "bonus": "hire",
    "cataclysm": "cataclysm",
    "purchase": "building",
    "resale": "debt",
    "trade": "trade",
    "workshop": "building",
    "square": "moving",
    "homecoming": "homecoming",
    "fee": "hire",
    "correction": "tokens",
}
_BY_SCREEN = {
    "rival": "desafio",
    "send": "leaving",
    "hire": "hire",
    "pay-fee": "hire",
    "shop": "building",
    "trade": "trade",
    "trade-partner": "trade",
    "sale": "debt",
    "disbanded": "debt",
    "cataclysm": "cataclysm",
    "crossed": "gate",
    "homecoming": "homecoming",
    "awards": "coperacha",
    "last-round": "time",
}
_LOOKING_BACK = ("throw", "missed")


def topic_of(state: State) -> str:
    pending = state.pending
    if isinstance(pending, d.Settle):
        return _BY_CAUSE[pending.cause]
    return BY_DECISION[type(pending)] or (state.card.kind if state.card else "actions")


def _behind_warning(state: State, beneath: str) -> str:
    """A Reto on an empty Bazar, a Yate that an earlier family could buy (T5), or going broke (X4)."""
    if beneath == "action":
        return "reto"
    purchases = (commands.Buy(f, tile) for f in FAMILIES for tile in range(len(state.edition.tiles)))
    contested = any(caution.kind == "yacht_first" for buy in purchases for caution in cautions(state, buy))
    return "market" if beneath == "shop" and contested else "debt"


def present_topic(app: "App") -> str:
    game = app.game
    if not game:
        return topic_of(State(app.room.edition))
    for place, screen in reversed(list(enumerate(app.screens))):
        if screen.name == "warning":
            return _behind_warning(game.state, app.screens[place - 1].name)
        if screen.name in _LOOKING_BACK:
            return topic_of(game.table.move(game.position)[0])
        if screen.name in _BY_SCREEN:
            return _BY_SCREEN[screen.name]
    return topic_of(game.state)


def present_state(app: "App") -> State:
    """The open game, or an empty table with the edition that the next one will use."""
    return app.game.state if app.game else State(app.room.edition)
