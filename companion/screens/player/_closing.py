"""A player's phone once the game is over: the debrief's questions, the closing line, the poll, the report."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion._i18n import L_, LazyText, Text, _
from companion.debrief import WATCHERS, road_task, watch_task
from companion.engine import events
from companion.screens._unsent_lines import keep_unsent_line, unsent_line
from companion.screens.debrief import add_remark
from companion.screens.player._polling import is_asked, poll_blocks
from companion.screens.player._report_copy import copy_offers, past_copy
from companion.session import TableFlow, TableScene
from companion.table import Commitment, Remark, SavedGame
from companion.ui import Step, Viewer, Words
from companion.workshop import Prompt, Workshop

_LINES_A_SLIDE = 3  # from one phone


class _Answering(TableScene):
    """It stays when the debrief moves on, so that nobody loses a line by typing slowly."""

    name = "own-remark"

    def __init__(self, flow: TableFlow, question: Text, terms: Text, send: Callable[[str], bool]) -> None:
        super().__init__(flow)
        self._question, self._terms, self._send, self._text = question, terms, send, ""

    def _accept(self) -> None:
        if not self._text.strip():
            self.flow.say(L_("Write something first."))
        elif self._send(self._text):
            self.flow.pop()

    def step(self, viewer: Viewer) -> Step:
        return Step(
            title=_("Your answer"),
            body=(Words(str(self._question)),),
            entry=self.line("text", "", self._text, Remark.LONGEST, self.setter("_text")),
            offers=(self.back(), self.offer("accept", _("Send"), self._accept, default=True)),
            note=str(self._terms),
        )


class PlayerClosing(TableScene):
    """It follows the debrief: the question that is on the TV, else the poll, else the closing line."""

    name = "own-closing"

    def __init__(self, flow: TableFlow, phone: str, workshop: Workshop) -> None:
        super().__init__(flow)
        self._phone, self._workshop, self._polls = phone, workshop, workshop.polls
        self._player = self.session.seats[phone]
        self._family = self.state.players[self._player].family
        self._travelled = any(
            isinstance(event, events.Departed) and event.player == self._player
            for move in self.game.table.moves
            for event in move.events
        )
        self._sent = Counter[str]()
        self._poll_first = False

    # The debrief's questions

    def _task(self) -> str:
        """What this player had to watch for, if they travelled."""
        state, player = self.state, self._player
        if state.players[player].place == "crossed":
            return watch_task(state, player)
        return road_task(state, player) if self._travelled else ""

    def _question(self, prompt: Prompt) -> tuple[Text, Text]:
        if prompt.about == WATCHERS:
            terms = L_("Up to {n} characters, with your name. The room may see it.", n=Remark.LONGEST)
            return L_("You were watching for this: {task}", task=LazyText(self._task)), terms
        terms = L_("Up to {n} characters, without your name. The room may see it.", n=Remark.LONGEST)
        return prompt.question, terms

    def _remark(self, about: str, text: str) -> bool:
        if added := add_remark(
            self.flow, self.game.table, about, text, self._player if about == WATCHERS else None
        ):
            self._sent[about] += 1
        return added

    def _listening(self, prompt: Prompt) -> Step:
        (question, terms), sent = self._question(prompt), self._sent[prompt.about]
        label, send = _("Send another") if sent else _("Send a line"), partial(self._remark, prompt.about)
        write = self.opens("write", label, _Answering, question, terms, send, default=True)
        return Step(
            name="own-question",
            about=prompt.about,
            kicker=_("Sent. Thank you!") if sent else "",
            title=str(prompt.title),
            body=(Words(str(question), "large"),),
            offers=(write,) if sent < _LINES_A_SLIDE else (),
        )

    # The closing line

    def _send(self) -> None:
        table = self.game.table
        text = unsent_line(table, self._player) or ""
        if not (text.strip() or table.workshop.commitment(self._family, self._player)):
            self.flow.say(L_("Write something first."))
        table.commit(text, self._family, self._player)
        keep_unsent_line(table, self._player, None)

    def _line(self) -> Step:
        table, title = self.game.table, _("What will you do differently?")
        sent, unsent = table.workshop.commitment(self._family, self._player), unsent_line(table, self._player)
        keep = partial(keep_unsent_line, table, self._player)
        if sent and unsent is None:
            return Step(
                kicker=_("Sent. Thank you!"),
                title=title,
                body=(Words(sent, "card"),),
                offers=(self.offer("change", _("Change it"), partial(keep, sent)),),
            )
        return Step(
            kicker=_("The game is over. After the talk:"),
            title=title,
            body=(Words(_("One line. The room will see it, and it goes in the report."), "note"),),
            entry=self.line("text", "", unsent or "", Commitment.LONGEST, keep),
            offers=(self.offer("accept", _("Send"), self._send, default=True),),
        )

    def _snapshot(self) -> Callable[[], SavedGame]:
        game = self.game.table.game
        return lambda: game

    def step(self, viewer: Viewer) -> Step:
        prompt, polls = self._polls.prompt, self._polls
        if prompt and (prompt.about != WATCHERS or self._task()):
            return self._listening(prompt)
        step, asked = self._line(), is_asked(self, polls, "after", self._phone)
        poll = poll_blocks(self, polls, "after", self._phone)
        if asked and (self._poll_first or not step.entry):
            return Step(name="own-poll", title=_("Before you go"), body=tuple(poll))
        if self.state.players[self._player].place == "crossed":
            step = replace(step, note=_("You were watching for this: {task}", task=self._task()))
        offers = copy_offers(self, self._workshop, self._workshop.name_of(self.session), self._snapshot)
        if not offers:
            step = replace(step, body=(*step.body, *past_copy(self, self._workshop, self._phone)))
        if not asked:
            return replace(step, body=(*step.body, *poll), offers=(*offers, *step.offers))
        # The poll must not take the place of a line that is being typed.
        first = self.offer("poll", _("Answer the poll"), partial(setattr, self, "_poll_first", True))
        return replace(step, kicker=_("This, and then a short poll."), offers=(first, *offers, *step.offers))
