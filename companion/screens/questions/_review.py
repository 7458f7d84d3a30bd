"""The page that sums up imported questions, and saves them as an edition."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from companion._errors import CompanionError
from companion._i18n import L_, Text, _, ngettext
from companion.computer import ComputerFlow, ComputerScene
from companion.editions import edition_problems, limits, short_deck_warning
from companion.engine import Edition
from companion.screens.questions._cards import Cards, LeftOut, add_card
from companion.screens.questions._draft import Mix, QuestionsDraft
from companion.ui import Action, Block, Offer, Step, Viewer, Words, numbered


class Review(ComputerScene):
    """`columns` opens the choice of columns, where the file has any."""

    name = "question-review"

    def __init__(self, flow: ComputerFlow, draft: QuestionsDraft, columns: Action | None = None) -> None:
        super().__init__(flow)
        self._draft, self._columns, self._saving = draft, columns, False

    def _leave(self, proceed: Action) -> None:
        draft = self._draft
        if draft.file or draft.unkept:
            draft.keep(self.computer.drafts)
        if draft.unkept:
            self._ask_first(proceed)
            return
        proceed()
        if draft.file:
            self.flow.say(L_("Your changes are kept in «Your own questions», under «Go on with a draft»."))

    def _discard(self) -> None:
        self.computer.drafts.forget(self._draft.file)
        self.flow.pop()

    def _ask_first(self, proceed: Action) -> None:
        self.flow.confirm(
            L_("Discard your changes?"),
            L_("The cards that you mended, added or dropped have not been saved."),
            proceed,
        )

    def _play(self) -> None:
        draft = self._draft
        if not draft.deck():
            self.flow.say(L_("There is no question yet. Add one, or mend one that was left out."))
        elif problems := edition_problems(draft.edition()):
            self.flow.say(problems[0])
        else:
            self._saving = True
            self.flow.in_background(
                partial(draft.save, self.computer.drafts.editions), self._saved, self._unsaved
            )

    def _saved(self, saved: tuple[Path, Edition]) -> None:
        folder, self.computer.edition = saved
        self.computer.drafts.forget(self._draft.file)
        self._finish(L_("New games are played with «{name}».", name=self.computer.edition.name))
        self.computer.change_settings(edition=str(folder))

    def _unsaved(self, why: CompanionError) -> None:
        self.computer.edition = self._draft.edition()
        self._finish(L_("{why} Until you quit, you can still play with these questions.", why=why))

    def _finish(self, notice: Text) -> None:
        """Back to where the Editions page was opened from, or the file was dropped."""
        flow = self.flow
        flow.say(notice)
        if self in flow.scenes:
            flow.close(next(scene for scene in flow.scenes if scene.name == "editions" or scene is self))

    def _mixes(self) -> list[tuple[Mix, str]]:
        draft = self._draft
        mixes: list[tuple[Mix, str]] = [
            ("alone", _("Only these questions")),
            ("built-in", _("These and the {n} built-in ones", n=len(draft.others("built-in")))),
        ]
        if not draft.folder and draft.others("in use") not in ((), draft.others("built-in")):
            mixes.append(("in use", _("These and those of «{name}»", name=draft.base.name)))
        return mixes

    def _remarks(self) -> Iterator[Words]:
        draft = self._draft
        if draft.unkept:
            yield Words(_("The disk is full or locked, so your changes last only until you quit."), "accent")
        if draft.shuffled:
            yield Words(
                _("The right answer was always in the same place, so the options were shuffled."), "note"
            )
        if warning := short_deck_warning(len(draft.deck())):
            yield Words(warning + " " + _("Add some, or mix them with the built-in ones."), "accent")

    def _choices(self) -> Iterator[Offer]:
        draft, left, notes = self._draft, len(self._draft.left_out), len(self._draft.notes)
        if draft.cards:
            yield self.opens("cards", _("See the cards"), Cards, draft, detail=_("And mend or drop any"))
        yield self.offer("add", _("Add a card"), partial(add_card, self.flow, draft))
        if left:
            label = ngettext("{n} left out", "{n} left out", left)
            detail = ngettext("And {n} note", "And {n} notes", notes) if notes else _("See why")
            yield self.opens("left-out", label, LeftOut, draft, detail=detail)
        elif notes:
            label = ngettext("{n} note", "{n} notes", notes)
            yield self.opens("left-out", label, LeftOut, draft, detail=_("See why"))
        if self._columns:
            choose = partial(self._leave, self._columns)
            yield self.offer("columns", _("Choose the columns"), choose, detail=_("If the cards look wrong"))

    def step(self, viewer: Viewer) -> Step:
        draft = self._draft
        if self._saving:
            return Step(title=_("Saving…"))
        fields: list[Block] = [
            self.pick("mix", _("Play with"), self._mixes(), draft.mix, partial(setattr, draft, "mix"))
        ]
        if not draft.folder:
            rename = partial(setattr, draft, "name")
            fields.append(
                self.line("name", _("The edition's name"), draft.name, limits.MAX_EDITION_NAME, rename)
            )
        discard = (
            [self.offer("discard", _("Discard"), partial(self._ask_first, self._discard))]
            if draft.file
            else []
        )
        return Step(
            title=ngettext("{n} question is ready", "{n} questions are ready", len(draft.cards)),
            kicker=_("Families, prices, Retos and Coperachas are those of «{name}».", name=draft.base.name),
            body=(numbered(self._choices(), columns=2, rows=2), *fields, *self._remarks()),
            offers=(
                self.offer("back", _("Back"), partial(self._leave, self.flow.pop)),
                *discard,
                self.offer("save", _("Save and use"), self._play, default=True),
            ),
        )
