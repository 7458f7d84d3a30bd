"""Judging an edition's balance: bots play it many times, and the screen says what they found."""

from functools import partial
from typing import TYPE_CHECKING

from companion._i18n import L_, _, language, ngettext
from companion.computer import ComputerFlow, ComputerScene
from companion.engine import MAX_PLAYERS, MIN_PLAYERS
from companion.screens._exporting import Export, ExportPage, OutputFile
from companion.ui import Block, Choices, Group, Progress, Sequel, Step, Viewer, Words, shortened, wait_for

if TYPE_CHECKING:
    from companion.paper import Document, Paper
    from companion.simulation import Balance

QUICK, THOROUGH = 200, 1000  # games at the usual pace
_STRATEGY_SHARE, _SEED = 5, 1  # as `simulate` has them, so that both give the same figures
_FAULTS_SHOWN = 4


def _name(balance: "Balance") -> str:
    return balance.edition.in_language(language()).name


def _faults(balance: "Balance") -> list[str]:
    """A miss that chance could explain is no reason to change anything."""
    return [figure.fault for figure in balance.off_target() if not figure.within_chance]


def _doubts(balance: "Balance") -> str:
    count = sum(figure.within_chance for figure in balance.off_target())
    doubt = ngettext(
        "{n} figure misses its target by so little that it may be chance.",
        "{n} figures miss their targets by so little that it may be chance.",
        count,
    )
    return doubt if count else ""


def _verdict(balance: "Balance") -> str:
    if missed := len(_faults(balance)):
        return ngettext("{n} thing is out of balance", "{n} things are out of balance", missed)
    return _("Nothing is clearly out of balance") if balance.off_target() else _("Every figure is on target")


def _method(balance: "Balance") -> str:
    return _(
        "Bots played {games} games of {players} players, with no house rules. People will differ.",
        games=balance.usual.games,
        players=balance.players,
    )


def _document(balance: "Balance", paper: "Paper") -> "Document":
    from companion.paper import BalanceRow, balance_pdf

    rows = [
        BalanceRow(each.section, each.label, each.goal.text(each.unit), each.text, each.on_target)
        for each in balance.figures()
    ]
    words = _name(balance), _method(balance), _verdict(balance), [*_faults(balance), _doubts(balance)]
    return balance_pdf(*words, rows, paper)


class Verdict(ExportPage):
    name = "balance-verdict"

    def __init__(self, flow: ComputerFlow, balance: "Balance") -> None:
        super().__init__(flow, flow.computer.data_dir.absolute() / "reports" / "kit")
        self._balance = balance

    def step(self, viewer: Viewer) -> Step:
        balance, faults = self._balance, _faults(self._balance)
        found: list[Block] = [Words(fault, picture=("no",)) for fault in faults[:_FAULTS_SHOWN]]
        title = _("Balance of the edition")
        file = OutputFile(f"De par en par - {title}.pdf", partial(_document, balance, "letter"))
        ways = tuple(self.export_offers(viewer, Export("", (file,))))
        sound = Words(_("The bots found no reason to change it."), "large", ("yes",))
        more = _("The PDF has every figure, and all that is to be changed.")
        return Step(
            title=_verdict(balance),
            kicker=f"«{shortened(_name(balance), 40)}». {_method(balance)}",
            body=(
                Group(tuple(found), title=_("What to change"), marked=True) if found else sound,
                Words(f"{_doubts(balance)} {more}".strip(), "note"),
                Choices(ways, "row"),
            ),
            offers=(self.back(_("Done")),),
        )


class BalanceCheck(ComputerScene):
    """For the edition in use."""

    name = "balance"
    players, games = 12, QUICK

    def _start(self) -> None:
        edition, games, players, progress = self.computer.edition, self.games, self.players, Progress()

        def play() -> Sequel:
            from companion.simulation import simulate

            trials = games // _STRATEGY_SHARE
            balance = simulate(edition, games, players, _SEED, progress.report, strategy_games=trials)
            return partial(Verdict, balance=balance)

        wait_for(self.flow, L_("The bots are playing."), play, progress)

    def step(self, viewer: Viewer) -> Step:
        name = shortened(self.computer.edition.in_language(language()).name, 40)
        lengths = [(QUICK, _("A quick look")), (THOROUGH, _("Thorough: five times as long"))]
        about = _(
            "Bots play it hundreds of times, to see whether the Yate is within reach, whether cooperating "
            "pays, and whether any family has an edge. Then you are told what to change."
        )
        limits = MIN_PLAYERS, MAX_PLAYERS
        return Step(
            title=_("The balance of «{name}»", name=name),
            body=(
                self.number("players", _("How many players?"), self.players, limits, self.setter("players")),
                self.pick("games", _("How closely?"), lengths, self.games, self.setter("games")),
                Words(about, "large"),
            ),
            offers=(self.back(), self.offer("start", _("Start the check"), self._start, default=True)),
        )
