"""One table in play: its game as the room sees it, its devices, and the flows of those who sit there."""

from companion.session._board import board_of, without_cards
from companion.session._devices import BUZZ, CREDIT_S, LAMPS_OFF, LAST_SECONDS
from companion.session._game import Game
from companion.session._market_history import tile_bought, times_made
from companion.session._moment import House, Medal, Moment, Reveal
from companion.session._news import NEWS_S
from companion.session._phrases import transfers, want_in_full
from companion.session._proposals import DECLINED, WITHDRAWN, Proposal, Proposals
from companion.session._session import SameTradeAgain, Session, TableFlow, TableScene, TableScreens
from companion.session._story import story_of
from companion.session._view import WALK_S, Advice, Board, Glance, Motion, News, Pulse, View

__all__ = [
    "BUZZ",
    "CREDIT_S",
    "DECLINED",
    "LAMPS_OFF",
    "LAST_SECONDS",
    "NEWS_S",
    "WALK_S",
    "WITHDRAWN",
    "Advice",
    "Board",
    "Game",
    "Glance",
    "House",
    "Medal",
    "Moment",
    "Motion",
    "News",
    "Proposal",
    "Proposals",
    "Pulse",
    "Reveal",
    "SameTradeAgain",
    "Session",
    "TableFlow",
    "TableScene",
    "TableScreens",
    "View",
    "board_of",
    "story_of",
    "tile_bought",
    "times_made",
    "transfers",
    "want_in_full",
    "without_cards",
]
