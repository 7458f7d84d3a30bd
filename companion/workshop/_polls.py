"""A workshop's polls, before the game and after the debrief, and the question that the debrief is on."""

import hashlib
import secrets
from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from companion._i18n import Text
from companion.session import Session
from companion.table import FEWEST, NOBODY, Counts, PollResults, Totals, When, one_line
from companion.workshop._ballots import BallotBox, Ballots
from companion.workshop._register import Register


class Prompt(NamedTuple):
    """A slide that takes lines from the phones, which are kept under the name `about`."""

    about: str
    title: Text
    question: Text


def _with_one_more(counts: Counts, option: int) -> Counts:
    a, b, c, d, e = (count + (n == option) for n, count in enumerate(counts))
    return a, b, c, d, e


class Polls:
    """A phone's `key` is its entry in `Network.ballot_keys`. `tables` gives those that are open, by name.

    `drafts` are the answers of each phone that is part-way through; they never reach the disk.
    """

    def __init__(self, register: Register, tables: Callable[[], Mapping[str, Session]]) -> None:
        self._register, self._tables = register, tables
        self.drafts: dict[tuple[str, When], list[int | None]] = {}
        self.prompt: Prompt | None = None

    @property
    def _ballots(self) -> Ballots:
        return self._register.ballots

    @property
    def wording(self) -> Mapping[str, str]:
        return self._ballots.wording

    @property
    def games_are_over(self) -> bool:
        tables = self._tables().values()
        return bool(tables) and all(session.game.state.finished for session in tables)

    def _after(self, *games: str) -> BallotBox | None:
        return next((box for box in self._ballots.after if {*box.games} & {*games}), None)

    def box(self, when: When) -> BallotBox:
        """The one after is closed until the debrief of the open games reaches it."""
        if when == "before":
            return self._ballots.before
        return self._after(*self._tables()) or BallotBox(closed=True)

    def _in_use(self, when: When) -> BallotBox:
        self._ballots.id = self._ballots.id or secrets.token_hex(8)
        if when == "after" and not self._after(*self._tables()):
            self._ballots.after.append(
                BallotBox(closed=True, games=[*self._tables()], salt=secrets.token_hex(4))
            )
        return self.box(when)

    # Answering

    def is_open(self, when: When) -> bool:
        """Not to so few people that the totals would tell whose answers they are."""
        if self.box(when).closed:
            return False
        if when == "after":
            return self.games_are_over and self.invited(when) >= FEWEST
        return self.invited(when) >= FEWEST

    def invited(self, when: When) -> int:
        if when == "after":
            return sum(len(session.seats) for session in self._tables().values())
        return sum(not (g.facilitator or g.host or g.screen) for g in self._register.guests.values())

    def _mark(self, box: BallotBox, key: str) -> str:
        return hashlib.sha256(f"{key} {box.salt}".encode()).hexdigest()[:16]

    def _cross_off(self, box: BallotBox, key: str) -> None:
        box.marks = sorted({*box.marks, self._mark(box, key)})  # so that their order says nothing

    def has_answered(self, when: When, key: str) -> bool:
        box = self.box(when)
        return self._mark(box, key) in box.marks

    def answer(self, when: When, key: str, options: Mapping[str, int]) -> None:
        """With no `options`, the person would rather not answer, and is not asked again."""
        if not self.is_open(when) or self.has_answered(when, key):
            return
        box = self._in_use(when)
        phones = dict(box.totals.phones)
        for question, option in options.items():
            phones[question] = _with_one_more(phones.get(question, NOBODY), option)
        people = box.totals.people + bool(options)
        box.totals = replace(box.totals, people=people, phones=dict(sorted(phones.items())))
        self._cross_off(box, key)

    def pass_on(self, keys: Mapping[str, str], old: str, new: str) -> None:
        """A person goes on with another phone. If there is no telling whether they answered, they did."""
        for box in (self._ballots.before, *self._ballots.after):
            answered = self._mark(box, keys[old]) in box.marks if old in keys else bool(box.marks)
            if answered and new in keys:
                self._cross_off(box, keys[new])

    # The facilitator

    @property
    def may_reword(self) -> bool:
        """Only while no answer would come to stand under other words than it was given to."""
        return not any(box.totals.answered for box in (self._ballots.before, *self._ballots.after))

    def reword(self, question: str, text: str) -> None:
        """An empty `text` brings the usual one back."""
        self._in_use("before")
        wording = {**self.wording, question: one_line(text, PollResults.LONGEST)}
        self._ballots.wording = {each: words for each, words in wording.items() if words}
        self.drafts.clear()

    def start_again(self) -> None:
        """Before any game: forget the answers, and keep the wording."""
        self._register.ballots = Ballots(self._ballots.id, self._ballots.wording)
        self.drafts.clear()

    def count_hands(self, when: When, question: str, counts: Counts) -> None:
        box = self._in_use(when)
        box.totals = replace(box.totals, hands={**box.totals.hands, question: counts})

    def reach_the_end(self) -> None:
        """The debrief is over. Its poll opens, unless the phones' totals have been shown already."""
        box = self._in_use("after")
        box.closed, box.released = box.closed and bool(box.totals.showable().people), True

    @property
    def awaits_closing(self) -> bool:
        """Whether the poll after the debrief has answers that no report has until it is closed."""
        return self.box("after").is_pending

    def close(self) -> None:
        """The poll after the debrief."""
        self.box("after").closed = True
        self.follow()

    def leave_tables(self) -> None:
        """Call before they are closed."""
        self.prompt = None
        if self.games_are_over and any(session.seats for session in self._tables().values()):
            self._in_use("after").released = True
        self.close()

    def is_released(self, game: str) -> bool:
        """Whether that game's players may have their copies of its report."""
        return bool((box := self._after(game)) and box.released)

    def rename(self, old: str, new: str) -> None:
        if box := self._after(old):
            box.games = [new if each == old else each for each in box.games]

    def forget(self, game: str) -> None:
        """Call once a game is gone from the register."""
        for box in self._ballots.after:
            box.games = [each for each in box.games if each != game]
        self._ballots.after = [box for box in self._ballots.after if box.games]
        if not self._register.games:
            self._register.ballots = Ballots()

    # The saves

    def _shown(self, when: When) -> Totals:
        box = self.box(when)
        return (box.totals if box.closed else Totals(hands=box.totals.hands)).showable()

    def _adopt(self, saved: PollResults) -> None:
        """What a save has and the register lacks, as when it comes from another computer."""
        if saved.id and not self._ballots.id:
            self._register.ballots = Ballots(saved.id, saved.wording, BallotBox(saved.before))
        if saved.id == self._ballots.id and saved.after.answered and not self._after(*self._tables()):
            self._in_use("after").totals = saved.after

    def follow(self) -> None:
        """Close a poll whose time is over, and copy to each save what may be shown."""
        sessions = self._tables().values()
        for session in sessions:
            self._adopt(session.game.table.workshop.polls)
            self._ballots.before.closed |= session.game.state.round > 0
        after = self.box("after")
        after.closed |= self.awaits_closing and after.totals.people >= self.invited("after") > 0
        tables = max([len(sessions), *(session.game.table.workshop.polls.tables for session in sessions)])
        shown = self._shown("before"), self._shown("after")
        results = PollResults(self._ballots.id, {**self.wording}, *shown, tables)
        for table in (session.game.table for session in sessions):
            if table.workshop.polls.id == results.id or (
                not table.workshop.polls.id and (results.before.answered or results.after.answered)
            ):
                table.amend(polls=results)
