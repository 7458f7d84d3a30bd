"""The trades that families have proposed in the open market. They are saved with the game."""

from msgspec import Struct
from msgspec.structs import replace

from companion._i18n import N_, LazyText, Text, _
from companion._wording import capitalised, refusal_text, the_family
from companion.engine import Refusal, State, check, commands
from companion.session._game import Game
from companion.session._market_history import market_opened, terms_of, times_made
from companion.session._news import PhoneNews
from companion.ui import Flow

_DRAFT = "proposals"
_PROPOSED = N_("{first} propose a trade to {second}.")
_CHANGED = N_("{first} have changed the trade that they propose to {second}.")
WITHDRAWN = N_("{first} have taken back the trade that they proposed to {second}.")
DECLINED = N_("{second} said no to the trade that {first} proposed.")
_LAPSED = N_("The trade that {first} proposed to {second} was not answered in time.")
_IMPOSSIBLE = N_("The trade that {first} proposed to {second} is off. {why}")


class Proposal(Struct, frozen=True):
    """The first side proposes, in the market that the move numbered `market` opened, and after move `since`.

    `serial` is in its offers' ids, so a yes is never to a later proposal. The trade may be a `swap`'s.
    """

    trade: commands.Trade
    market: int | None
    since: int
    serial: int
    swap: commands.Swap | None = None

    @property
    def command(self) -> commands.Trade | commands.Swap:
        return self.swap or self.trade

    @property
    def pair(self) -> tuple[int, int]:
        return self.trade.first.family, self.trade.second.family


def _purchases(swap: commands.Swap | None) -> set[commands.Buy]:
    return set(swap.purchases if swap else ())


def _about(state: State, sentence: str, proposal: Proposal, refusal: Refusal | None = None) -> str:
    first, second = (the_family(state, family) for family in proposal.pair)
    why = refusal_text(state, refusal) if refusal else ""
    return capitalised(_(sentence, first=first, second=second, why=why))


class Proposals:
    """At most one from each family to each other. Both families are told whatever becomes of it."""

    def __init__(self, game: Game, news: PhoneNews, host: Flow) -> None:
        self._game, self._news, self._host = game, news, host
        self._state: State | None = None
        kept = game.table.draft(_DRAFT, list[Proposal]) or ()
        self._open = [replace(each, serial=next(host.loop.serials)) for each in kept]

    def of(self, family: int) -> list[Proposal]:
        return [proposal for proposal in self._open if family in proposal.pair]

    def awaits(self, trade: commands.Trade, swap: commands.Swap | None = None) -> bool:
        """Whether the other side has proposed this very trade, with the same purchases."""
        return any(
            each.pair[0] == trade.second.family
            and terms_of(each.trade) == terms_of(trade)
            and _purchases(each.swap) == _purchases(swap)
            for each in self._open
        )

    def add(self, trade: commands.Trade, swap: commands.Swap | None = None) -> None:
        market, serial = market_opened(self._game.table), next(self._host.loop.serials)
        new = Proposal(trade, market, self._game.position, serial, swap)
        old = next((each for each in self._open if each.pair == new.pair), None)
        if old and old.command == new.command:  # a relative has entered it too
            return
        self._keep([*(each for each in self._open if each is not old), new])
        self._host.mention(self._tell(_CHANGED if old else _PROPOSED, new))

    def drop(self, proposal: Proposal, sentence: str, refusal: Refusal | None = None) -> None:
        self._keep([each for each in self._open if each is not proposal])
        self._tell(sentence, proposal, refusal)

    def follow(self) -> None:
        """Keep only those that can still be accepted. Call after any move, and when a game is opened."""
        game = self._game
        if game.state is self._state or game.state is not game.table.state:
            return
        self._state, opened = game.state, market_opened(game.table)
        for proposal in self._open:
            if times_made(game.table, proposal.trade, proposal.since):  # that move's news says so
                self._keep([each for each in self._open if each is not proposal])
            elif proposal.market != opened:
                self.drop(proposal, _LAPSED)
            elif refusal := check(game.state, proposal.command):
                self.drop(proposal, _IMPOSSIBLE, refusal)
        self._keep([replace(each, since=min(each.since, game.position)) for each in self._open])

    def _keep(self, proposals: list[Proposal]) -> None:
        self._open = proposals
        self._game.table.keep_draft(_DRAFT, proposals or None)

    def _tell(self, sentence: str, proposal: Proposal, refusal: Refusal | None = None) -> Text:
        text = LazyText(_about, self._game.state, sentence, proposal, refusal)
        self._news.tell(text, *proposal.pair)
        return text
