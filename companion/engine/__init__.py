"""The rules: pure and immutable, with no I/O, no clock and no randomness.

`State(edition)` is an empty table. `state.pending` is the decision waited for, `options` lists what answers
it, `play` turns a command into events or a refusal, and `apply` turns an event into the next state.
The classes in `commands`, `decisions` and `events` are public too, as are the rules' `numbers`.
"""

from companion.engine import commands, decisions, events, numbers
from companion.engine._apply import apply
from companion.engine._contests import card_seconds, guessers
from companion.engine._corrections import MAX_ROSTER
from companion.engine._dealing import deal_family, deal_players, late_arrival, shuffled_start
from companion.engine._dice import dice_wanted, sure_outcome
from companion.engine._dues import resale_value
from companion.engine._edition import (
    CARD_KINDS,
    Card,
    CardKind,
    Clocks,
    Coperacha,
    Desafio,
    Edition,
    FamilyCard,
    Highway,
    Reto,
    Square,
    Tile,
    TileKind,
)
from companion.engine._hash import state_hash
from companion.engine._highway import hiring_fee, homecoming_gift, landing_square, turn_back_square
from companion.engine._house_rules import HOUSE_RULES, HouseRule, HouseRules
from companion.engine._market import gift_left, next_tile, shortfall, unmet_prerequisite
from companion.engine._options import USUAL_SHARES, Caution, cautions, legal_commands, options, whose
from companion.engine._proposals import leaves_a_choice, propose, propose_hire, propose_pay, propose_sell
from companion.engine._referee import check, play
from companion.engine._refusals import Reason, Refusal
from companion.engine._scoring import score, total
from companion.engine._setup import (
    MAX_NAME,
    MAX_PLAYERS,
    MIN_PLAYERS,
    USUAL_MIN_PLAYERS,
    check_player_count,
    check_players,
    seat_from,
)
from companion.engine._stakes import Stakes, stakes
from companion.engine._state import FAMILIES, ROLES, Family, Place, Player, Role, State
from companion.engine._swaps import propose_swaps
from companion.engine._tokens import (
    BANK,
    BAZAR,
    COLOURS,
    MAX_TOKENS,
    NOTHING,
    PURSES,
    Account,
    Colour,
    Share,
    Tokens,
)
from companion.engine.commands import Command
from companion.engine.decisions import Decision
from companion.engine.events import Event

__all__ = [
    "BANK",
    "BAZAR",
    "CARD_KINDS",
    "COLOURS",
    "FAMILIES",
    "HOUSE_RULES",
    "MAX_NAME",
    "MAX_PLAYERS",
    "MAX_ROSTER",
    "MAX_TOKENS",
    "MIN_PLAYERS",
    "NOTHING",
    "PURSES",
    "ROLES",
    "USUAL_MIN_PLAYERS",
    "USUAL_SHARES",
    "Account",
    "Card",
    "CardKind",
    "Caution",
    "Clocks",
    "Colour",
    "Command",
    "Coperacha",
    "Decision",
    "Desafio",
    "Edition",
    "Event",
    "Family",
    "FamilyCard",
    "Highway",
    "HouseRule",
    "HouseRules",
    "Place",
    "Player",
    "Reason",
    "Refusal",
    "Reto",
    "Role",
    "Share",
    "Square",
    "Stakes",
    "State",
    "Tile",
    "TileKind",
    "Tokens",
    "apply",
    "card_seconds",
    "cautions",
    "check",
    "check_player_count",
    "check_players",
    "commands",
    "deal_family",
    "deal_players",
    "decisions",
    "dice_wanted",
    "events",
    "gift_left",
    "guessers",
    "hiring_fee",
    "homecoming_gift",
    "landing_square",
    "late_arrival",
    "leaves_a_choice",
    "legal_commands",
    "next_tile",
    "numbers",
    "options",
    "play",
    "propose",
    "propose_hire",
    "propose_pay",
    "propose_sell",
    "propose_swaps",
    "resale_value",
    "score",
    "seat_from",
    "shortfall",
    "shuffled_start",
    "stakes",
    "state_hash",
    "sure_outcome",
    "total",
    "turn_back_square",
    "unmet_prerequisite",
    "whose",
]
