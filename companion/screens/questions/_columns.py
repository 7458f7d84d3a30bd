"""Saying which column of a sheet is which, with the card that results in view."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

from companion._errors import CompanionError
from companion._i18n import L_, _, ngettext
from companion.computer import ComputerFlow, ComputerScene
from companion.editions import AnswerKind, Columns, QuestionFile, column_name, read_questions
from companion.ui import Action, Block, Group, Rows, Step, Viewer, Words, clipped

_SHOWN_COLUMNS, _SHOWN_ROWS = 9, 3


class _Choice(NamedTuple):
    """The options run from column `first` to `last`."""

    question: int
    answer: int | None
    others: Literal["options", "wrong", "none"]
    first: int
    last: int
    kind: AnswerKind | None
    row: int

    def columns(self) -> Columns:
        span = range(min(self.first, self.last), max(self.first, self.last) + 1)
        rest = tuple(column for column in span if column not in (self.question, self.answer))
        return Columns(
            self.question, self.answer, rest * (self.others == "options"), rest * (self.others == "wrong")
        )


def _choice_of(found: QuestionFile) -> _Choice:
    columns = found.columns or Columns(0)
    answer = columns.answer
    rest = columns.options + columns.wrong or ((answer or columns.question) + 1,)
    others: Any = "options" if columns.options else "wrong" if columns.wrong else "none"
    return _Choice(
        columns.question,
        answer,
        others,
        min(rest),
        max(rest),
        None,
        found.first_row or 1,
    )


def first_card(found: QuestionFile) -> Words:
    card = found.cards[0]
    wrong = [clipped(text, 24) for n, text in enumerate(card.options) if n != card.answer]
    right = card.right
    lines = [clipped(card.question, 90), _("Right: {text}", text=clipped(right, 40))]
    if wrong:
        lines[1] += "  ·  " + _("Wrong: {texts}", texts=", ".join(wrong))
    return Words("\n".join(lines), "secret")


class ConfirmAnswers(ComputerScene):
    """Asks once about answers that may be something else. `choose` opens the choice of columns."""

    name = "question-answers"
    private = True

    def __init__(
        self, flow: ComputerFlow, found: QuestionFile, accept: Action, choose: Action | None
    ) -> None:
        super().__init__(flow)
        self._found, self._accept, self._choose = found, accept, choose

    def step(self, viewer: Viewer) -> Step:
        assert self._found.to_confirm
        choose = [self.offer("columns", _("Choose the columns"), self._choose)] if self._choose else []
        return Step(
            title=_("Is this the right answer?"),
            body=(Words(f"{self._found.to_confirm.cause}.", "large"), first_card(self._found)),
            offers=(self.back(_("No")), *choose, self.offer("accept", _("Yes"), self._accept, number=1)),
        )


class ChooseColumns(ComputerScene):
    """`accept` gets the file as it was read with the columns chosen."""

    name = "question-columns"
    private = True

    def __init__(
        self,
        flow: ComputerFlow,
        data: bytes,
        found: QuestionFile,
        language: str,
        accept: Callable[[QuestionFile], object],
    ) -> None:
        super().__init__(flow)
        self._data, self._language, self._accept = data, language, accept
        self._sample, self._sheet, self._doubt = found.sample, found.sheet, found.doubt
        self._choice = _choice_of(found)
        self._read: tuple[_Choice | None, QuestionFile | CompanionError] = None, found
        self._busy = False
        self._reread()

    def _reread(self) -> None:
        """One reading at a time, however fast the choices change."""
        choice = self._choice

        read = partial(
            read_questions,
            self._data,
            language=self._language,
            columns=choice.columns(),
            answer_kind=choice.kind,
            first_row=choice.row,
            sheet=self._sheet or None,
        )

        def show(found: QuestionFile | CompanionError) -> None:
            self._read, self._busy = (choice, found), False
            self._reread()

        if not self._busy and self._read[0] != choice:
            self._busy = True
            self.flow.in_background(read, show, show)

    def _set(self, name: str, value: Any) -> None:
        self._choice = self._choice._replace(**{name: value})
        self._reread()

    def _go_on(self) -> None:
        found = self._read[1]
        if self._choice.answer is None:
            self.flow.say(L_("Say which column has the right answer."))
        elif self._choice.question == self._choice.answer:
            self.flow.say(L_("The question and the answer cannot be in one column."))
        elif self._busy:
            self.flow.say(L_("Still reading; try again in a moment."))
        elif isinstance(found, CompanionError):
            self.flow.say(str(found))
        elif found.doubt:
            self.flow.say(str(found.doubt))
        else:
            self._accept(found)

    def _table(self, width: int) -> Rows:
        filled = [c for c in range(width) if any("".join(cells[c : c + 1]) for _row, cells in self._sample)]
        shown = filled[
            max(0, min(sum(c < self._choice.question for c in filled) - 1, len(filled) - _SHOWN_COLUMNS)) :
        ][:_SHOWN_COLUMNS]
        widths = [2 + (c == self._choice.question) * 2 for c in shown]
        letters = 150 // (sum(widths) + 1)
        rows = [
            (
                str(row),
                *(
                    clipped("".join(cells[c : c + 1]), letters * n)
                    for c, n in zip(shown, widths, strict=True)
                ),
            )
            for row, cells in self._sample[:_SHOWN_ROWS]
        ]
        return Rows((("", *map(column_name, shown)), *rows), (1, *widths))

    def _preview(self) -> Block:
        found = self._read[1]
        if self._choice.answer is None:
            return Words(_("Say which column has the right answer."), "accent")
        if isinstance(found, CompanionError) or not found.cards:
            return Words(str(found if isinstance(found, CompanionError) else found.skipped[0]), "accent")
        return first_card(found)

    def step(self, viewer: Viewer) -> Step:
        choice, found = self._choice, self._read[1]
        width = max(
            [(choice.answer or 0) + 1, choice.last + 1, *(len(cells) for _row, cells in self._sample)]
        )
        columns = [(column, column_name(column)) for column in range(width)]

        def pick(name: str, label: str, options: list[Any]) -> Block:
            return self.pick(name, label, options, getattr(choice, name), partial(self._set, name))

        others = [
            ("options", _("All the options")),
            ("wrong", _("Only the wrong ones")),
            ("none", _("There are none")),
        ]
        kinds = [
            (None, _("Whatever is clear")),
            ("letter", _("Its letter")),
            ("number", _("Its number, from 1")),
            ("index", _("Its number, from 0")),
            ("text", _("Its text")),
        ]
        first = [
            pick("question", _("The question is in"), columns),
            pick("answer", _("The right answer is in"), [*columns, (None, _("Choose it"))]),
            pick("kind", _("It gives the option by"), kinds) if choice.others == "options" else Words(""),
            self.number(
                "row",
                _("The first question is in row"),
                choice.row,
                (1, 999),
                lambda row: self._set("row", max(row, 1)),
            ),
        ]
        second = [pick("others", _("Other columns hold"), others)]
        if choice.others != "none":
            second += [pick("first", _("From column"), columns), pick("last", _("To column"), columns)]
        count = 0 if isinstance(found, CompanionError) else len(found.cards)
        return Step(
            title=_("Which column is which?"),
            kicker=(f"{self._doubt.cause}. " if self._doubt else "")
            + _("Change it until this card is right."),
            body=(
                self._preview(),
                self._table(width),
                Group((Group(tuple(first)), Group(tuple(second))), (1, 1)),
            ),
            offers=(self.back(), self.offer("accept", _("That is right"), self._go_on, default=True)),
            note=ngettext("{n} question would come in", "{n} questions would come in", count),
        )
