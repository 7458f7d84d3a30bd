"""What the bots know of an edition: its averages, never the order of a pile."""

from collections.abc import Iterable
from statistics import fmean

from companion.engine import USUAL_SHARES, Edition, Share, numbers

MEAN_MOVE = (numbers.MIN_MOVE + numbers.MAX_MOVE) / 2
PRINTED_CONTRIBUTIONS = (1, 2, 3)


def _mean_share(shares: Iterable[Share]) -> float:
    return fmean([top / bottom for top, bottom in list(shares) or USUAL_SHARES])


class Averages:
    """The Yate asks for the tiles in `house` and for so many `rooms`.

    `wishes` has every tile, in the order a family would buy them.
    `wanted` remembers the wish lists that shoppers have worked out.
    """

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.wanted: dict[tuple[tuple[int, ...], bool, bool, bool], list[int]] = {}
        tiles, squares = edition.tiles, edition.highway.squares
        self.values = [tile.price.value for tile in tiles]
        self.cheapest = min(self.values, default=0)
        self.reto_share = _mean_share(card.share for card in edition.reto)
        self.coperacha_share = _mean_share(card.share for card in edition.coperacha)
        self.contribution = fmean([card.contribution for card in edition.coperacha] or PRINTED_CONTRIBUTIONS)
        self.gain_per_move = fmean([square.tokens.value for square in squares])
        self.moves_to_gate = edition.highway.last / MEAN_MOVE
        self.rooms = max((tile.needs_rooms for tile in tiles), default=0)
        self.house = {n for n, tile in enumerate(tiles) if tile.kind in ("workshop", "yacht")}
        while more := {needed for n in self.house for needed in tiles[n].needs} - self.house:
            self.house |= more
        rank = ("yacht", "workshop", "room", "bunker", "extra")
        self.wishes = sorted(
            range(len(tiles)), key=lambda n: (rank.index(tiles[n].kind), tiles[n].price.value)
        )


_latest: Averages | None = None


def averages_of(edition: Edition) -> Averages:
    """Worked out once for a run of games. An edition is too large to hash for `functools.cache`."""
    global _latest
    if _latest is None or _latest.edition is not edition:
        _latest = Averages(edition)
    return _latest
