"""Where the questions come from, and reading the file that is given."""

import time
from collections.abc import Callable
from functools import partial
from operator import call
from pathlib import Path
from typing import TypeVar

from companion._errors import CompanionError
from companion._i18n import L_, _, ngettext, room_language, speaking
from companion._reading import tidy, unreadable
from companion.computer import ComputerFlow, ComputerScene
from companion.editions import QuestionFile, check_edition, read_questions
from companion.screens.questions._cards import add_card, short
from companion.screens.questions._columns import ChooseColumns, ConfirmAnswers
from companion.screens.questions._draft import Draft
from companion.screens.questions._files import Found, on_sticks, on_this_computer
from companion.screens.questions._review import Review
from companion.screens.questions._unfinished import Unfinished, all_unfinished
from companion.ui import Action, Choices, File, Listing, Offer, Step, Upload, Viewer, Words

_T = TypeVar("_T")


class _Waiting(ComputerScene):
    """Stands while a slow job runs, and then gives way to `then`, or says what went wrong."""

    name = "question-waiting"

    def __init__(self, flow: ComputerFlow, about: str) -> None:
        super().__init__(flow)
        self._about = about
        self._failure: CompanionError | None = None

    def run(self, job: Callable[[], _T], then: Callable[[_T], object]) -> None:
        def attempt() -> Action:
            try:
                return partial(self._close, partial(then, job()))
            except OSError as error:
                return partial(self._fail, unreadable(error))
            except CompanionError as error:
                return partial(self._fail, error)

        self.flow.push(self)
        self.flow.in_background(attempt, call)

    def _fail(self, error: CompanionError) -> None:
        self._failure = error
        self.flow.touch()

    def _close(self, then: Action) -> None:
        if self in self.flow.scenes:
            self.flow.close(self)
            then()

    def step(self, viewer: Viewer) -> Step:
        return Step(
            title=_("It could not be read") if self._failure else _("Reading…"),
            kicker=self._about,
            body=(Words(str(self._failure or ""), "large"),),
            offers=(self.back(default=bool(self._failure)),),
        )


def _my_questions() -> str:
    """A new edition's name, which like all of it is in the room's language."""
    with speaking(room_language()):
        return _("My questions")


def take(flow: ComputerFlow, file: File) -> None:
    """Read a question file, and go on to its review or, if they are unclear, to the choice of columns."""
    base = flow.computer.edition.in_language(room_language())
    name = tidy(file.name)
    depth = len(flow.scenes)

    def read() -> tuple[bytes, QuestionFile]:
        data = file.read()
        return data, read_questions(data, language=base.language)

    def review(data: bytes, found: QuestionFile) -> None:
        title = short(tidy(Path(name).stem.replace("_", " ")), 40)
        draft = Draft(title, base, list(found.cards), list(found.skipped), found.notes, found.shuffled)
        flow.clear(keep=depth)
        flow.push(Review(flow, draft, partial(choose, data, found) if found.columns else None))

    def check(data: bytes, found: QuestionFile) -> None:
        if found.to_confirm:
            other = partial(choose, data, found) if found.columns and len(flow.scenes) == depth else None
            flow.push(ConfirmAnswers(flow, found, partial(review, data, found), other))
        else:
            review(data, found)

    def choose(data: bytes, found: QuestionFile) -> None:
        flow.push(ChooseColumns(flow, data, found, base.language, partial(check, data)))

    _Waiting(flow, short(name, 80)).run(read, lambda got: (choose if got[1].doubt else check)(*got))


class _Files(Listing, ComputerScene):
    name = "question-files"
    per_page = 6

    def __init__(self, flow: ComputerFlow, found: list[Found]) -> None:
        super().__init__(flow)
        self._found = found

    def _entry(self, index: int, found: Found) -> Offer:
        label, detail = (short(tidy(text), 90) for text in (found.file.name, found.detail))
        return self.offer(f"file:{index}", label, partial(take, self.flow, found.file), detail=detail)

    def step(self, viewer: Viewer) -> Step:
        return self.listed(
            self._found,
            self._entry,
            _("Which file has the questions?"),
            _("The newest come first."),
            empty=_("There is no document, spreadsheet or text file there."),
        )


class _Drafts(Listing, ComputerScene):
    name = "question-drafts"
    per_page = 6

    def __init__(self, flow: ComputerFlow, found: list[Unfinished]) -> None:
        super().__init__(flow)
        self._found = found

    def _entry(self, index: int, found: Unfinished) -> Offer:
        draft, changed = found
        size = ngettext("{n} question", "{n} questions", len(draft.cards))
        detail = f"{size} · {time.strftime('%Y-%m-%d %H:%M', time.localtime(max(changed, 0)))}"
        label = short(tidy(draft.name), 90) or _("My questions")
        return self.closes(f"draft:{index}", label, partial(self.flow.open, Review, draft), detail=detail)

    def step(self, viewer: Viewer) -> Step:
        return self.listed(
            self._found,
            self._entry,
            _("Which draft?"),
            _("The newest come first."),
            empty=_("No draft can be read."),
        )


def question_upload(scene: ComputerScene, viewer: Viewer) -> Upload:
    label = _("Send a question file from this phone")
    if viewer.role == "audience":
        label = _("You can also drop the file on this window, or send it from the facilitator's phone.")
    return scene.upload("file", label, partial(take, scene.flow))


class Questions(ComputerScene):
    name = "questions"

    def _show(self, found: list[Found] | None) -> None:
        if found is None:
            self.flow.say(L_("No USB stick was found. Plug it in, wait a moment and try again."))
        else:
            self.flow.push(_Files(self.flow, found))

    def _look(self, where: Callable[[], list[Found] | None]) -> None:
        _Waiting(self.flow, "").run(where, self._show)

    def _go_on(self) -> None:
        _Waiting(self.flow, "").run(
            partial(all_unfinished, self.computer.drafts, self.computer.edition),
            lambda found: self.flow.push(_Drafts(self.flow, found)),
        )

    def _write(self) -> None:
        draft = Draft(_my_questions(), self.computer.edition.in_language(room_language()))
        self.flow.push(Review(self.flow, draft))
        add_card(self.flow, draft)

    def _revise(self) -> None:
        """An edition with a folder is changed in place; a built-in one is copied."""
        edition, stored = self.computer.edition, self.computer.settings.edition
        base, name = edition.in_language(room_language()), _my_questions()

        def drafted() -> Draft:
            folder = Path(stored) if stored and check_edition(Path(stored)).edition == edition else None
            return Draft(base.name if folder else name, base, list(base.desafio), folder=folder)

        _Waiting(self.flow, base.name).run(drafted, lambda draft: self.flow.push(Review(self.flow, draft)))

    def step(self, viewer: Viewer) -> Step:
        in_use = _("Those of «{name}»", name=self.computer.edition.in_language(room_language()).name)
        offers: tuple[Offer, ...] = (
            self.offer("stick", _("From a USB stick"), partial(self._look, on_sticks), number=1),
            self.offer(
                "computer",
                _("From the computer"),
                partial(self._look, on_this_computer),
                detail=_("Downloads, Desktop and Documents"),
                number=2,
            ),
            self.offer("write", _("Type new ones"), self._write, number=3),
            self.offer(
                "revise", _("See and mend the questions in use"), self._revise, detail=in_use, number=4
            ),
        )
        if self.computer.drafts.questions_files():
            detail = _("Questions that you changed and did not save")
            offers += (self.offer("drafts", _("Go on with a draft"), self._go_on, detail=detail, number=5),)
        blocks = Choices(offers, columns=2), question_upload(self, viewer)
        return Step(
            title=_("Your own questions"),
            kicker=_("From Word, a spreadsheet, Moodle, Kahoot, Blooket, Gimkit or Quizizz, just as it is."),
            body=blocks if viewer.role == "audience" else blocks[::-1],
            offers=(self.back(),),
        )
