"""What came in, and playing with it."""

from functools import partial
from pathlib import Path

from companion._errors import CompanionError
from companion._i18n import L_, _, ngettext
from companion.computer import ComputerFlow, ComputerScene
from companion.editions import MAX_EDITION_NAME, edition_problems, short_deck_warning
from companion.engine import Edition
from companion.screens.questions._cards import Cards, LeftOut, add_card
from companion.screens.questions._draft import Draft, Mix
from companion.screens.questions._unfinished import keep
from companion.ui import Action, Block, Choices, Offer, Step, Viewer, Words


class Review(ComputerScene):
    """`columns` opens the choice of columns, where the file has any."""

    name = "question-review"

    def __init__(self, flow: ComputerFlow, draft: Draft, columns: Action | None = None) -> None:
        super().__init__(flow)
        self._draft, self._columns, self._saving = draft, columns, False

    def _leave(self, proceed: Action) -> None:
        draft = self._draft
        if draft.file or draft.unkept:
            keep(draft, self.computer.drafts)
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
            self.flow.in_background(self._save, self._saved)

    def _save(self) -> tuple[Path, Edition] | CompanionError:
        try:
            return self._draft.save(self.computer.drafts.editions)
        except CompanionError as error:
            return error

    def _saved(self, outcome: tuple[Path, Edition] | CompanionError) -> None:
        flow = self.flow
        if isinstance(outcome, CompanionError):
            self.computer.edition = self._draft.edition()
            flow.say(L_("{why} Until you quit, you can still play with these questions.", why=outcome))
        else:
            folder, self.computer.edition = outcome
            self.computer.drafts.forget(self._draft.file)
            flow.say(L_("New games are played with «{name}».", name=self.computer.edition.name))
            self.computer.change_settings(edition=str(folder))
        if self in flow.scenes:
            # Back to where the Editions page was opened from, or the file was dropped.
            begun = next(scene for scene in flow.scenes if scene.name == "editions" or scene is self)
            flow.close(begun)

    def _mixes(self) -> list[tuple[Mix, str]]:
        draft = self._draft
        mixes: list[tuple[Mix, str]] = [
            ("alone", _("Only these questions")),
            ("built-in", _("These and the {n} built-in ones", n=len(draft.others("built-in")))),
        ]
        if not draft.folder and draft.others("in use") not in ((), draft.others("built-in")):
            mixes.append(("in use", _("These and those of «{name}»", name=draft.base.name)))
        return mixes

    def _facts(self) -> list[Block]:
        draft, facts = self._draft, list[Block]()
        if draft.unkept:
            facts.append(
                Words(_("The disk is full or locked, so your changes last only until you quit."), "accent")
            )
        if draft.shuffled:
            facts.append(
                Words(
                    _("The right answer was always in the same place, so the options were shuffled."), "note"
                )
            )
        if warning := short_deck_warning(len(draft.deck())):
            facts.append(Words(warning + " " + _("Add some, or mix them with the built-in ones."), "accent"))
        return facts

    def step(self, viewer: Viewer) -> Step:
        draft = self._draft
        if self._saving:
            return Step(title=_("Saving…"))
        choices: list[Offer] = []
        if draft.cards:
            choices.append(
                self.opens(
                    "cards",
                    _("See the cards"),
                    partial(Cards, draft=draft),
                    detail=_("And mend or drop any"),
                    number=len(choices) + 1,
                )
            )
        choices.append(
            self.offer("add", _("Add a card"), partial(add_card, self.flow, draft), number=len(choices) + 1)
        )
        if draft.left_out or draft.notes:
            left, notes = len(draft.left_out), len(draft.notes)
            label = (
                ngettext("{n} left out", "{n} left out", left)
                if left
                else ngettext("{n} note", "{n} notes", notes)
            )
            detail = ngettext("And {n} note", "And {n} notes", notes) if left and notes else _("See why")
            choices.append(
                self.opens(
                    "left-out", label, partial(LeftOut, draft=draft), detail=detail, number=len(choices) + 1
                )
            )
        if self._columns:
            choices.append(
                self.offer(
                    "columns",
                    _("Choose the columns"),
                    partial(self._leave, self._columns),
                    detail=_("If the cards look wrong"),
                    number=len(choices) + 1,
                )
            )
        fields: list[Block] = [
            self.pick("mix", _("Play with"), self._mixes(), draft.mix, partial(setattr, draft, "mix"))
        ]
        if not draft.folder:
            fields.append(
                self.line(
                    "name",
                    _("The edition's name"),
                    draft.name,
                    MAX_EDITION_NAME,
                    partial(setattr, draft, "name"),
                )
            )
        discard = (
            [self.offer("discard", _("Discard"), partial(self._ask_first, self._discard))]
            if draft.file
            else []
        )
        return Step(
            title=ngettext("{n} question is ready", "{n} questions are ready", len(draft.cards)),
            kicker=_("Families, prices, Retos and Coperachas are those of «{name}».", name=draft.base.name),
            body=(Choices(tuple(choices), columns=2, rows=2), *fields, *self._facts()),
            offers=(
                self.offer("back", _("Back"), partial(self._leave, self.flow.pop)),
                *discard,
                self.offer("save", _("Save and use"), self._play, default=True),
            ),
        )
