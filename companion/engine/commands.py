"""What can be asked of the game. Chance and time come in this way too."""

from typing import Literal

from msgspec import Struct

from companion.engine._house_rules import HouseRules
from companion.engine._state import FAMILIES, Family, Player
from companion.engine._tokens import NOTHING, Share, Tokens

Clock = Literal["claim", "turn", "answer", "game"]


class Command(Struct, frozen=True):
    """One of the classes below."""


class Start(Command, frozen=True):
    """`piles` and `cataclysm_at` are the shuffle (S7); `length_s` overrides the edition's."""

    players: tuple[Player, ...]
    piles: tuple[tuple[int, ...], ...]
    cataclysm_at: int
    rules: HouseRules = HouseRules()
    seating: tuple[int, ...] = FAMILIES
    length_s: int | None = None


class Throw(Command, frozen=True):
    """The faces thrown, grouped as `dice_wanted` lists them."""

    faces: tuple[tuple[int, ...], ...]


class NameWinner(Command, frozen=True):
    """The outcome of a throw without its faces: the family that starts, or the player who represents."""

    winner: int


class NameTied(Command, frozen=True):
    """The outcome of a throw without its faces: these families or players tied, and throw again."""

    tied: tuple[int, ...]


class MoveBy(Command, frozen=True):
    """The total of a whole move without its faces."""

    total: int


class Buzz(Command, frozen=True):
    """Claims a turn (T2) or stops the answer clock (C6)."""

    family: int


class TimeUp(Command, frozen=True):
    clock: Clock


class PlayDesafio(Command, frozen=True):
    rival: int


class PlayReto(Command, frozen=True):
    pass


class PlayCoperacha(Command, frozen=True):
    pass


class Send(Command, frozen=True):
    player: int


class Hire(Command, frozen=True):
    player: int
    fee: Tokens


class Pass(Command, frozen=True):
    """Take no (further) action, and go on to the market."""


class StartClock(Command, frozen=True):
    """The card has been read. `seconds` is the time printed on the table's own Reto, if it has one."""

    seconds: int | None = None


class ChangeCard(Command, frozen=True):
    """C10: put the card aside for the next of its pile."""


class ResumeClock(Command, frozen=True):
    """C7: a Reto's guess was wrong, and the time that its buzz left runs on."""


class DrawCataclysm(Command, frozen=True):
    """The printed card just drawn is the Cataclismo."""


class Letter(Command, frozen=True):
    """The option answered, for the companion to judge.

    After zero with no buzz it needs the facilitator's word that it came `in_time` (C6).
    """

    option: int
    in_time: bool = False


class Verdict(Command, frozen=True):
    right: bool


class Pledge(Command, frozen=True):
    """The families that said yes."""

    families: tuple[int, ...]


class EnterContribution(Command, frozen=True):
    value: int


class EnterShare(Command, frozen=True):
    share: Share


class Pay(Command, frozen=True):
    """The tokens chosen for each pending due."""

    tokens: tuple[Tokens, ...]


class Buy(Command, frozen=True):
    family: int
    tile: int


class Offer(Struct, frozen=True):
    """What one side of a trade hands over."""

    family: int
    tokens: Tokens = NOTHING
    rooms: tuple[int, ...] = ()


class Trade(Command, frozen=True):
    first: Offer
    second: Offer


class Swap(Command, frozen=True):
    """As one move: a trade, its first side's purchase of `tile`, and the second's of `partners_tile`.

    With neither, it only brings the first side nearer to its next tile.
    """

    trade: Trade
    tile: int | None
    partners_tile: int | None = None

    @property
    def purchases(self) -> list[Buy]:
        sides = (self.trade.first, self.tile), (self.trade.second, self.partners_tile)
        return [Buy(side.family, tile) for side, tile in sides if tile is not None]


class CloseMarket(Command, frozen=True):
    pass


class Sell(Command, frozen=True):
    """The debtor sells a tile to the bank for these colours."""

    tile: int
    tokens: Tokens


class Disband(Command, frozen=True):
    pass


class BreakColtan(Command, frozen=True):
    family: int


class Cross(Command, frozen=True):
    pass


class GoHome(Command, frozen=True):
    """Turn back at the gate, or take a Regreso al Bazar."""


class KeepGoing(Command, frozen=True):
    """Decline a Regreso al Bazar."""


class CallLastRound(Command, frozen=True):
    """End the game when this round is complete, whatever the game's clock says; or take that back."""

    on: bool = True


class EndGame(Command, frozen=True):
    pass


class Correct(Command, frozen=True):
    """Make the ledger match the table. Whatever is None stays as it is; `players` may grow.

    `turn` is (round, family): play goes on from that family's turn.
    `clock_s` is the time left on the turn, claim or answer clock, whichever is showing.
    """

    families: tuple[Family, ...] | None = None
    players: tuple[Player, ...] | None = None
    bazar: Tokens | None = None
    length_s: int | None = None
    clock_s: int | None = None
    turn: tuple[int, int] | None = None


class Anyway(Command, frozen=True):
    """Record what the table did although the rules refuse it. See `Refusal.can_overrule`."""

    command: Buy | Trade | Send | Hire
