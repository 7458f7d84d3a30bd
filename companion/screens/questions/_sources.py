"""Where the questions come from, and reading the file that is given."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from companion._errors import CompanionError
from companion._i18n import L_, LazyText, _, ngettext, room_language, speaking
from companion._reading import tidy, unreadable
from companion.computer import ComputerFlow, ComputerScene
from companion.editions import QuestionFile, check_edition, read_questions
from companion.screens.questions._cards import add_card
from companion.screens.questions._columns import ChooseColumns, ConfirmAnswers
from companion.screens.questions._draft import QuestionsDraft, kept_drafts
from companion.screens.questions._files import Found, on_sticks, on_this_computer
from companion.screens.questions._review import Review
from companion.ui import (
    File,
    JobResult,
    Listing,
    Offer,
    Scene,
    Sequel,
    Step,
    Upload,
    Viewer,
    clipped,
    numbered,
    wait_for,
)

_READING = L_("Reading…")


def _my_questions() -> str:
    """A new edition's name, which like all of it is in the room's language."""
    with speaking(room_language()):
        return _("My questions")


def import_questions(flow: ComputerFlow, file: File) -> None:
    """Read a question file, and go on to its review or, if they are unclear, to the choice of columns."""
    base = flow.computer.edition.in_language(room_language())
    name = tidy(file.name)
    depth = len(flow.scenes)

    def read() -> Sequel:
        try:
            data = file.read()
            found = read_questions(data, language=base.language)
        except (OSError, CompanionError) as error:  # Enter must not try the same file again
            why = unreadable(error) if isinstance(error, OSError) else error
            detail = LazyText("{}\n{}".format, clipped(name, 80), why)
            return JobResult("unreadable", L_("It could not be read"), detail, "flag")
        return partial(choose if found.doubt else check, data=data, found=found)

    def review(flow: ComputerFlow, data: bytes, found: QuestionFile) -> Scene:
        title = clipped(tidy(Path(name).stem.replace("_", " ")), 40)
        draft = QuestionsDraft(
            title, base, list(found.cards), list(found.skipped), found.notes, found.shuffled
        )
        flow.clear(keep=depth)
        return Review(flow, draft, partial(flow.open, choose, data, found) if found.columns else None)

    def check(flow: ComputerFlow, data: bytes, found: QuestionFile) -> Scene:
        if not found.to_confirm:
            return review(flow, data, found)
        other = (
            partial(flow.open, choose, data, found) if found.columns and len(flow.scenes) == depth else None
        )
        return ConfirmAnswers(flow, found, partial(flow.open, review, data, found), other)

    def choose(flow: ComputerFlow, data: bytes, found: QuestionFile) -> Scene:
        return ChooseColumns(flow, data, found, base.language, lambda read: flow.open(check, data, read))

    wait_for(flow, clipped(name, 80), read)


class _Files(Listing, ComputerScene):
    name = "question-files"
    per_page = 6

    def __init__(self, flow: ComputerFlow, found: list[Found]) -> None:
        super().__init__(flow)
        self._found = sorted(found, key=lambda one: -one.changed)

    def _entry(self, index: int, found: Found) -> Offer:
        label, detail = (clipped(tidy(text), 90) for text in (found.file.name, found.detail))
        return self.offer(
            f"file:{index}", label, partial(import_questions, self.flow, found.file), detail=detail
        )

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

    def __init__(self, flow: ComputerFlow, found: list[tuple[QuestionsDraft, float]]) -> None:
        super().__init__(flow)
        self._found = found

    def _entry(self, index: int, found: tuple[QuestionsDraft, float]) -> Offer:
        draft, changed = found
        size = ngettext("{n} question", "{n} questions", len(draft.cards))
        detail = f"{size} · {time.strftime('%Y-%m-%d %H:%M', time.localtime(max(changed, 0)))}"
        label = clipped(tidy(draft.name), 90) or _("My questions")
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
    return scene.upload("file", label, partial(import_questions, scene.flow))


class Questions(ComputerScene):
    name = "questions"

    def _look(self, where: Callable[[], Iterator[Found]]) -> None:
        wait_for(self.flow, _READING, lambda: partial(_Files, found=list(where())))

    def _go_on(self) -> None:
        drafts, in_use = self.computer.drafts, self.computer.edition
        wait_for(self.flow, _READING, lambda: partial(_Drafts, found=kept_drafts(drafts, in_use)))

    def _write(self) -> None:
        draft = QuestionsDraft(_my_questions(), self.computer.edition.in_language(room_language()))
        self.flow.open(Review, draft)
        add_card(self.flow, draft)

    def _revise(self) -> None:
        """An edition with a folder is changed in place; a built-in one is copied."""
        edition, stored = self.computer.edition, self.computer.settings.edition
        base, name = edition.in_language(room_language()), _my_questions()

        def read() -> Sequel:
            folder = Path(stored) if stored and check_edition(Path(stored)).edition == edition else None
            return partial(
                Review,
                draft=QuestionsDraft(base.name if folder else name, base, list(base.desafio), folder=folder),
            )

        wait_for(self.flow, _READING, read)

    def step(self, viewer: Viewer) -> Step:
        in_use = _("Those of «{name}»", name=self.computer.edition.in_language(room_language()).name)
        folders = _("Downloads, Desktop and Documents")
        offers = [
            self.offer("stick", _("From a USB stick"), partial(self._look, on_sticks)),
            self.offer(
                "computer", _("From the computer"), partial(self._look, on_this_computer), detail=folders
            ),
            self.offer("write", _("Type new ones"), self._write),
            self.offer("revise", _("See and mend the questions in use"), self._revise, detail=in_use),
        ]
        if self.computer.drafts.questions_files():
            detail = _("Questions that you changed and did not save")
            offers.append(self.offer("drafts", _("Go on with a draft"), self._go_on, detail=detail))
        blocks = numbered(offers, columns=2), question_upload(self, viewer)
        return Step(
            title=_("Your own questions"),
            kicker=_("From Word, a spreadsheet, Moodle, Kahoot, Blooket, Gimkit or Quizizz, just as it is."),
            body=blocks if viewer.role == "audience" else blocks[::-1],
            offers=(self.back(),),
        )
