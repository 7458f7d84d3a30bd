"""A game at one moment. Nothing here ever changes; `apply` makes the next state.

What never changes can be in no cycle, so states and events are kept from the garbage collector (`gc=False`).
"""

from typing import Literal

from msgspec import Struct

from companion.engine._edition import Card, CardKind, Edition, TileKind
from companion.engine._house_rules import HouseRules
from companion.engine._tokens import NOTHING, Account, Tokens
from companion.engine.decisions import Decision, Over, SetUp

Role = Literal["father", "mother", "elder", "younger"]
ROLES: tuple[Role, ...] = ("father", "mother", "elder", "younger")
Place = Literal["home", "highway", "crossed", "absent"]
FAMILIES = (0, 1, 2, 3)


class Player(Struct, frozen=True, omit_defaults=True, gc=False):
    """`origin` is the family drawn at set-up; `family` differs once the player has `joined` another.

    `female` is None for a child who has not said whether a son or a daughter (S4).
    `since` orders those on the highway by when they left, and those who crossed by when they did.
    """

    name: str
    role: Role
    female: bool | None
    origin: int
    family: int
    place: Place = "home"
    square: int = 0
    homeward: bool = False
    haul: Tokens = NOTHING
    employer: int | None = None
    joined: bool = False
    since: int = 0

    @property
    def is_child(self) -> bool:
        return self.joined or self.role in ("elder", "younger")


class Family(Struct, frozen=True, gc=False):
    """`tiles` are positions in `Edition.tiles`; `double_turns` are the turns of two actions still to come."""

    tokens: Tokens = NOTHING
    tiles: tuple[int, ...] = ()
    awards: int = 0
    double_turns: int = 0
    standing: bool = True


class CardPlay(Struct, frozen=True, gc=False):
    """The card being played. `index` is its place in the edition's deck, once drawn from there.

    In a Desafío the challenged `rival`'s representative comes first.
    """

    kind: CardKind
    family: int
    rival: int | None = None
    index: int | None = None
    representatives: tuple[int, ...] = ()
    winner: int | None = None
    contributors: tuple[int, ...] = ()


class State(Struct, frozen=True, gc=False):
    """`order` is the seating, from the starter once there is one.

    `played` are the families whose place in this round has come, `moved` the travellers who have moved in it.
    `piles` follow `CARD_KINDS`, top card first. `given` is the value that each family has lost, net, by
    this round's trades (T10).
    """

    edition: Edition
    rules: HouseRules = HouseRules()
    pending: Decision = SetUp()
    players: tuple[Player, ...] = ()
    families: tuple[Family, ...] = (Family(),) * 4
    bazar: Tokens = NOTHING
    order: tuple[int, ...] = FAMILIES
    round: int = 0
    played: tuple[int, ...] = ()
    moved: tuple[int, ...] = ()
    bazar_taken: bool = False
    actions_left: int = 0
    card: CardPlay | None = None
    piles: tuple[tuple[int, ...], ...] = ((), (), ())
    cards_drawn: int = 0
    cataclysm_at: int = 0
    cataclysm_came: bool = False
    length_s: int = 0
    time_up: bool = False
    last_round: bool = False
    given: tuple[int, ...] = (0, 0, 0, 0)

    @property
    def finished(self) -> bool:
        return type(self.pending) is Over

    @property
    def drawn_card(self) -> Card | None:
        """The edition's card on the table, if any."""
        if self.card is None or self.card.index is None:
            return None
        return self.edition.deck(self.card.kind)[self.card.index]

    def standing(self) -> list[int]:
        """The families that have not disbanded, in turn order."""
        return [family for family in self.order if self.families[family].standing]

    def at_home(self, family: int) -> list[int]:
        return [
            n for n, player in enumerate(self.players) if player.family == family and player.place == "home"
        ]

    def travellers(self) -> list[int]:
        """Those on the highway, in the order they left."""
        away = [n for n, player in enumerate(self.players) if player.place == "highway"]
        return sorted(away, key=lambda n: self.players[n].since) if len(away) > 1 else away

    def home_of(self, player: int) -> int | None:
        """The family that a traveller would come home to, if there is one (H9, X3)."""
        traveller = self.players[player]
        if traveller.employer is not None:
            return traveller.employer
        return traveller.family if self.families[traveller.family].standing else None

    def count(self, family: int, kind: TileKind) -> int:
        """How many tiles of that kind the family has built."""
        tiles, count = self.edition.tiles, 0
        for tile in self.families[family].tiles:
            count += tiles[tile].kind == kind
        return count

    def wealth(self) -> tuple[int, ...]:
        """Each family's tokens, plus the price of what it has built."""
        return tuple([family.tokens.value + self.edition.price_of(family.tiles) for family in self.families])

    def holding(self, account: Account) -> Tokens:
        """What lies in an account. The bank is unlimited and counts as holding nothing."""
        if account.kind == "family":
            return self.families[account.index].tokens
        if account.kind == "traveller":
            return self.players[account.index].haul
        return self.bazar if account.kind == "bazar" else NOTHING

    def next_since(self) -> int:
        return max(player.since for player in self.players) + 1
