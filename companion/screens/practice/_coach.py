"""Running a practice round: the bots' buzzers, the advice beside each step, and its last page."""

import shutil
import tempfile
import weakref
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from random import Random

from msgspec.structs import replace

from companion._i18n import L_, _
from companion._signs import SIGNS, sign
from companion.editions import builtin_edition
from companion.engine import Command, play
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.screens._printing import open_printing
from companion.screens.practice._cues import Cue, cue_for
from companion.screens.practice._lessons import (
    LESSONS,
    Lesson,
    decided,
    force_a_debt,
    lessons_in,
    practice_start,
)
from companion.session import Advice, Session, TableFlow, TableScene, View
from companion.table import Table
from companion.ui import Binding, Line, Offer, Rows, Step, Viewer, Words
from companion.workshop import Workshops

BUZZ_AFTER_S = 4.0
# Entering another move in place of one of these is remarked on.
_CHOICES = (c.PlayDesafio, c.PlayReto, c.PlayCoperacha, c.Send, c.Letter, c.Pledge)


class PracticeDone(TableScene):
    name = "practised"
    page = True

    def __init__(self, flow: TableFlow, workshops: Workshops) -> None:
        super().__init__(flow)
        self._workshops = workshops

    def _print(self) -> None:
        self._workshops.close_tables()
        self._workshops.front.soon(partial(open_printing, self._workshops.front))

    def step(self, viewer: Viewer) -> Step:
        keys = (
            ("F1", _("The rule for this step")),
            ("Ctrl+Z", _("Undo")),
            ("F2", _("Correct: match the table")),
            (_("Space"), _("Pause, and go on")),
            ("F7", _("Announce the last round")),
        )
        return Step(
            title=_("You have run a whole round"),
            body=(
                Words(
                    _("The rest of a game is more of the same. These keys get you out of any trouble:"),
                    "large",
                ),
                Rows(keys, (1, 4)),
            ),
            offers=(
                self.back(_("Play on with the bots")),
                self.offer("print", _("Print the kit and the script"), self._print),
                self.offer("home", _("Finish"), self._workshops.close_tables, default=True),
            ),
        )


class PracticeCoach:
    """It knows no screen: what to press is whichever part `leads` to what the families have decided.

    Once every lesson is `learnt`, and that has been said, the bots play as they like.
    """

    def __init__(self, session: Session, workshops: Workshops, folder: Path) -> None:
        self._remove_files = weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)  # or at exit
        self._session, self._game, self._workshops = session, session.game, workshops
        self.learnt: set[Lesson] = set()
        self._free = False
        self._seen: object = None
        self._position, self._since = self._game.position, 0.0
        self._wanted: Command | None = None

    def close(self) -> None:
        self._remove_files()

    def _follow(self) -> None:
        game, state = self._game, self._game.state
        if self._seen == (game.position, state.pending, self._free):
            return
        if game.position < self._position:
            self.learnt.add("undo")
        for number in range(self._position + 1, game.position + 1):
            before, move, after = game.table.move(number)
            self.learnt.update(lessons_in(before, move.events, after))
            if isinstance(self._wanted, _CHOICES) and number == self._position + 1:
                as_asked = play(before, self._wanted) == (after, move.events)
                if not as_asked and before.pending != after.pending:
                    self._session.host.mention(
                        L_("The table had said something else. Undo it, or just go on.")
                    )
        self._seen, self._position = (game.position, state.pending, self._free), game.position
        self._since, rng = self._session.computer.clock(), Random(game.position)
        self._wanted = None if state.finished else decided(state, self.learnt, rng, free=self._free)

    def tick(self, now: float) -> None:
        """The bots do nothing while a page or a scene is up, nor over moves that could be redone."""
        self._follow()
        game, host = self._game, self._session.host
        if len(host.scenes) > 1 or game.table.paused or game.position != game.table.length:
            self._since = now
        elif isinstance(game.state.pending, d.ClaimTurn) and self.learnt >= set(LESSONS) and not self._free:
            self._free = True
            host.open(PracticeDone, self._workshops)
        elif isinstance(self._wanted, c.Buzz) and now >= self._since + BUZZ_AFTER_S:
            self._session.devices.chime(f"buzz{self._wanted.family}")
            host.play(self._wanted)
        elif "debt" not in self.learnt and (correction := force_a_debt(game.state)):
            host.play(correction)

    def _way(self, view: View, bound: Mapping[str, Binding]) -> Offer | None:
        """Where nothing leads on, the wrong scene was opened."""
        parts = [part for part in view.step.parts() if isinstance(part, Offer | Line)]
        for part in parts:
            if (leads := bound[part.id].leads) and (value := leads(self._wanted)):
                return part if isinstance(part, Offer) else Offer(part.id, _("Type {n}", n=value))
        offers = {part.id: part for part in parts if isinstance(part, Offer)}
        default = next((offer for offer in offers.values() if offer.default), None)
        return offers.get("back") or default

    def _advice(self, view: View, bound: Mapping[str, Binding]) -> tuple[Cue, Offer | None]:
        host = self._session.host
        if isinstance(host.scene, PracticeDone):
            return Cue(_("That was all of it. Nothing of this round is kept.")), None
        if view.step.passing and self._game.position == 1:
            return Cue(_("Bots play the families, and nothing is kept. This band tells you each step.")), None
        if view.step.passing:
            return Cue(_("This is for the room to watch. It goes by itself, and Enter skips it.")), None
        if host.scene.fleeting:
            return Cue(_("The screen tells the room what has happened. Read it aloud.")), self._way(
                view, bound
            )
        if host.scene.page or not self._wanted:
            return Cue(
                _("Look at whatever you like: this is only practice. To leave it: Menu, Start screen.")
            ), None
        if isinstance(self._wanted, c.CloseMarket) and "undo" not in self.learnt and "trade" in self.learnt:
            happens = _("Wait: not all of the family had agreed. Take the last move back.")
            undo = next((tool for tool in view.tools if tool.id == "undo"), None)
            return Cue(happens, _("No harm done. The screen shows which tokens go back.")), undo
        bots_buzz = isinstance(self._wanted, c.Buzz) and not self._game.table.paused
        return cue_for(self._game.state, self._wanted), None if bots_buzz else self._way(view, bound)

    def coached(self, view: View, bound: Mapping[str, Binding], viewer: Viewer) -> View:
        """The TV has a band for the advice. A phone gets it at the head of the step."""
        self._follow()
        cue, press = self._advice(view, bound)
        say = _("“{words}”", words=cue.say) if cue.say else ""
        if press and not press.label and press.picture in SIGNS:
            press = replace(press, label=sign(*press.picture))
        lessons = tuple((str(name), lesson in self.learnt) for lesson, name in LESSONS.items())
        view = replace(view, advice=Advice(lessons, cue.happens, say, press))
        if viewer.role == "audience" or view.step.page:
            return view
        lines = (cue.happens, say, _("Tap: {button}", button=press.label) if press and press.label else "")
        advice = Words("\n".join(filter(None, lines)), "secret")
        return replace(view, step=replace(view.step, body=(advice, *view.step.body)))


def start_practice(workshops: Workshops) -> None:
    """With the built-in edition. The game is kept in a folder of its own, which goes when it does."""
    edition, folder = builtin_edition(), Path(tempfile.mkdtemp(prefix="de-par-en-par-practice-"))
    path = folder / "practice.sqlite"
    table = Table.begin(edition, practice_start(edition), path, clock=workshops.computer.clock)
    session = workshops.practise(table)
    session.coach = PracticeCoach(session, workshops, folder)
