"""Looking through the cards as the room will see them, and mending, adding or dropping one."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion._i18n import L_, N_, LazyText, _
from companion._reading import Flaw, mend
from companion.computer import ComputerFlow, ComputerScene
from companion.editions import Remark, limits, question_flaws
from companion.engine import Desafio
from companion.screens.questions._draft import QuestionsDraft
from companion.ui import Block, Group, Listing, Offer, Step, Viewer, Words, clipped, numbered

BLANK = Desafio("", "", (), 0)
_SLOTS = 4


class EditCard(ComputerScene):
    """`accept` gets the card once it is sound and the scene has closed."""

    name = "question-mend"
    private = True

    def __init__(self, flow: ComputerFlow, card: Desafio, accept: Callable[[Desafio], object]) -> None:
        super().__init__(flow)
        self._id, self._accept = card.id, accept
        self._question, self._solution, self._why = card.question, card.solution, card.why
        self._options = [*card.options, *[""] * _SLOTS][:_SLOTS]
        self._right = card.answer if card.options else -1
        self._start = self._card()

    def _card(self) -> Desafio:
        texts = list(map(mend, self._options))
        card = Desafio(self._id, mend(self._question), tuple(filter(None, texts)), 0, why=mend(self._why))
        if not card.options:
            return replace(card, solution=mend(self._solution))
        marked = self._right >= 0 and texts[self._right]
        return replace(card, answer=sum(map(bool, texts[: self._right])) if marked else -1)

    def _flaw(self) -> str:
        card = self._card()
        if card.question and len(card.options) > 1 and card.answer < 0:
            return _("Say which option is right.")
        return next(map(str, question_flaws(card)), "")

    def _done(self) -> None:
        if self._flaw():
            self.flow.say(LazyText(self._flaw))
        else:
            self.flow.pop()
            self._accept(self._card())

    def step(self, viewer: Viewer) -> Step:
        body: list[Block] = [
            self.line(
                "question", _("Question"), self._question, limits.MAX_QUESTION, self.setter("_question")
            )
        ]
        for n, text in enumerate(self._options):
            put = partial(self._options.__setitem__, n)
            body.append(self.line(f"option:{n}", _("Option {n}", n=n + 1), text, limits.MAX_OPTION, put))
        if any(map(str.strip, self._options)):
            filled = [
                (n, f"{n + 1}. {clipped(text, 30)}") for n, text in enumerate(self._options) if text.strip()
            ]
            choices = [(-1, _("Choose it")), *filled]
            body.append(self.pick("right", _("The right one"), choices, self._right, self.setter("_right")))
        else:
            body.append(
                self.line(
                    "solution", _("Answer"), self._solution, limits.MAX_OPTION, self.setter("_solution")
                )
            )
        body.append(self.line("why", _("Why (optional)"), self._why, limits.MAX_WHY, self.setter("_why")))
        return Step(
            title=_("Mend the card") if self._start.question else _("A new card"),
            kicker=_("Give two to four options, or only the answer, which you then judge."),
            body=(*body, Words(self._flaw() if self._question else "", "accent")),
            offers=(
                self.discard(self._card() != self._start),
                self.offer("accept", _("Keep the card"), self._done),
            ),
        )


def add_card(
    flow: ComputerFlow, draft: QuestionsDraft, start: Desafio = BLANK, mends: Remark | None = None
) -> None:
    def add(card: Desafio) -> None:
        draft.cards.append(card)
        draft.left_out = [remark for remark in draft.left_out if remark is not mends]
        draft.keep(flow.computer.drafts)
        flow.say(L_("It is now card {n}.", n=len(draft.cards)))

    flow.open(EditCard, start, add)


class Cards(ComputerScene):
    name = "question-card"
    private = True

    def __init__(self, flow: ComputerFlow, draft: QuestionsDraft) -> None:
        super().__init__(flow)
        self._draft, self._place = draft, 0

    def _turn(self, by: int) -> None:
        self._place = (self._place + by) % len(self._draft.cards)

    def _replace(self, card: Desafio) -> None:
        self._draft.cards[self._place] = card
        self._draft.keep(self.computer.drafts)

    def _mend(self) -> None:
        self.flow.open(EditCard, self._draft.cards[self._place], self._replace)

    def _drop(self) -> None:
        draft = self._draft
        dropped = Flaw(N_("You dropped it; choose it to bring it back."))
        draft.left_out.append(Remark(0, dropped, draft=draft.cards.pop(self._place)))
        draft.keep(self.computer.drafts)
        self.flow.say(L_("Dropped. It is among those left out, should you want it back."))
        if draft.cards:
            self._turn(0)
        else:
            self.flow.pop()

    def step(self, viewer: Viewer) -> Step:
        cards = self._draft.cards
        card = cards[self._place]
        options = [
            self.offer(f"option:{n}", text, self._mend, picture=("yes",) * (n == card.answer))
            for n, text in enumerate(card.options)
        ]
        answer = (
            numbered(options, columns=2 if viewer.role == "audience" else 1)
            if options
            else Words(_("Solution: {text}", text=card.solution), "secret")
        )
        place = self.number(
            "card",
            _("Card"),
            self._place + 1,
            (1, len(cards)),
            lambda n: self._turn(max(n, 1) - 1 - self._place),
        )
        return Step(
            title=_("Card {n} of {count}", n=self._place + 1, count=len(cards)),
            about=f"card:{self._place}:{len(cards)}",
            kicker=_("The room sees it like this, but not which answer is right."),
            body=(
                Words(card.question, "card"),
                answer,
                Group((place, Words(clipped(card.why, 110), "note")), (1, 1)),
            ),
            offers=(
                self.back(),
                self.offer("mend", _("Mend"), self._mend, number=5),
                self.offer("drop", _("Drop"), self._drop, number=6),
                self.offer("previous", _("Previous"), partial(self._turn, -1)),
                self.offer("next", _("Next"), partial(self._turn, 1), default=True),
            ),
        )


class LeftOut(Listing, ComputerScene):
    """The rows that did not come in, and after them the notes on those that lost something."""

    name = "question-left-out"
    private = True
    per_page = 5

    def __init__(self, flow: ComputerFlow, draft: QuestionsDraft) -> None:
        super().__init__(flow)
        self._draft = draft

    def _entry(self, index: int, remark: Remark) -> Offer:
        draft = self._draft
        why = str(remark) if remark.row else str(remark.flaw)
        if remark.draft is None:
            label = _("Left out") if index < len(draft.left_out) else _("Take note")
            return self.offer(f"row:{index}", label, partial(self.flow.say, why), detail=why)
        mends = partial(add_card, self.flow, draft, remark.draft, remark)
        label = clipped(remark.draft.question, 80) or _("Left out")
        return self.offer(f"row:{index}", label, mends, detail=why)

    def step(self, viewer: Viewer) -> Step:
        return self.listed(
            (*self._draft.left_out, *self._draft.notes),
            self._entry,
            _("What was left out, and why"),
            _("Choose a question to mend it and bring it in."),
            empty=_("Nothing is left out."),
        )
