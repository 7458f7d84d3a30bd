"""The editions on this computer, and which one is played."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from companion._i18n import L_, _, language, ngettext, speaking
from companion.computer import ComputerFlow, ComputerScene
from companion.editions import BUILTIN_EDITIONS, EditionCheck, builtin_edition, check_edition, list_editions
from companion.engine import Edition
from companion.screens.editions._balance import BalanceCheck
from companion.screens.editions._draft import EditionDraft, decks_of
from companion.screens.editions._editor import Editor, ask_to_discard
from companion.screens.editions._page import problem_list
from companion.screens.editions._saving import unsaved_draft
from companion.screens.questions import Questions, question_upload
from companion.ui import Block, Choices, Group, Listing, Offer, Step, Viewer, Words, clipped


class BrokenEdition(ComputerScene):
    name = "edition-problems"

    def __init__(self, flow: ComputerFlow, folder: Path, check: EditionCheck) -> None:
        super().__init__(flow)
        self._folder, self._problems = folder, check.problems

    def step(self, viewer: Viewer) -> Step:
        return Step(
            title=_("«{name}» cannot be played", name=clipped(self._folder.name, 40)),
            kicker=_("Mend its files, which are in {path}", path=clipped(str(self._folder), 130)),
            body=(problem_list([str(problem) for problem in self._problems], 8),),
            offers=(self.back(default=True),),
        )


class Editions(Listing, ComputerScene):
    """A built-in edition goes by its name, and any other by its folder."""

    name = "editions"
    per_page = 5

    def __init__(self, flow: ComputerFlow) -> None:
        super().__init__(flow)
        self._look()

    def _look(self) -> None:
        self._folders: list[Path | str] = [*BUILTIN_EDITIONS, *list_editions(self.computer.drafts.editions)]
        self._checks: dict[tuple[Path, str], EditionCheck] = {}
        self._has_own = len(self._folders) > len(BUILTIN_EDITIONS)
        self.in_view = next((n for n, folder in enumerate(self._folders) if self._in_use(folder)), 0)

    def _check(self, folder: Path) -> EditionCheck:
        if (key := (folder, language())) not in self._checks:
            self._checks[key] = check_edition(folder)
        return self._checks[key]

    def _edition(self, folder: Path | str) -> Edition | None:
        return self._check(folder).edition if isinstance(folder, Path) else builtin_edition(folder)

    def _in_use(self, folder: Path | str) -> bool:
        chosen = isinstance(folder, str) or self.computer.settings.edition == str(folder)
        return chosen and self._edition(folder) == self.computer.edition

    def _use(self, edition: Edition, folder: Path | str | None) -> None:
        self.computer.edition = edition
        self.flow.say(L_("New games are played with «{name}».", name=edition.in_language(language()).name))
        if folder:
            self.computer.change_settings(edition=str(folder))
            self._look()
        else:  # It has no row, so on this page Enter would choose another.
            self.flow.close(self)

    def _choose(self, folder: Path | str) -> None:
        self._checks = {}  # Its files may have been edited since the list was shown.
        if edition := self._edition(folder):
            self._use(edition, folder)
            self.flow.close(self)
        elif isinstance(folder, Path):
            self.flow.open(BrokenEdition, folder, self._check(folder))

    def _edit(self, draft: EditionDraft) -> None:
        def start() -> None:
            self.computer.drafts.forget(self.computer.drafts.values_file)
            self.flow.open(Editor, draft, self._use)

        if not (unsaved := unsaved_draft(self.computer.drafts)):
            start()
        elif draft.folder and draft.folder == unsaved.folder:
            self.flow.open(Editor, unsaved, self._use)
        else:
            ask_to_discard(self.flow, unsaved, start)

    def _copy(self) -> None:
        with speaking(self.computer.language):
            self._edit(EditionDraft.copy_of(self.computer.edition))

    def _entry(self, index: int, folder: Path | str) -> Offer:
        offer = partial(self.offer, f"edition:{index}", act=partial(self._choose, folder))
        if not (edition := self._edition(folder)):
            assert isinstance(folder, Path)
            why = clipped(str(self._check(folder).problems[0]), 120)
            return offer(clipped(folder.name, 60), detail=why, dimmed=True, picture=("no",))
        in_use, cards = self._in_use(folder), sum(map(len, decks_of(edition)))
        facts = [
            *[_("In use")] * in_use,
            ngettext("{n} minute", "{n} minutes", round(edition.clocks.game_s / 60)),
            ngettext("{n} tile", "{n} tiles", len(edition.tiles)),
            ngettext("{n} square", "{n} squares", edition.highway.last),
            ngettext("{n} card", "{n} cards", cards) if cards else _("your own printed cards"),
            clipped(folder.name, 30) if isinstance(folder, Path) else _("comes with the companion"),
        ]
        return offer(
            edition.in_language(language()).name,
            detail=" · ".join(facts),
            default=in_use and self._has_own,
            picture=("yes" if in_use else "gate",),
        )

    def _row(self, index: int, entry: Offer) -> Block:
        beside: Block = Words("")
        if isinstance(folder := self._folders[index], Path) and (edition := self._edition(folder)):
            edit = partial(self._edit, EditionDraft.of(edition, folder.name))
            beside = Choices((self.offer(f"change:{index}", _("Change"), edit),), columns=1)
        return Group((Choices((entry,), columns=1), beside), (6, 1))

    def _starts(self) -> Choices:
        """With no edition of the user's own, Enter goes to the editor."""
        unsaved = unsaved_draft(self.computer.drafts)
        name = self.computer.edition.in_language(language()).name
        copied = _("Starts from a copy of «{name}»", name=clipped(name, 20 if unsaved else 40))
        offers = [
            self.offer(
                "new", _("Type in the values of your box"), self._copy, detail=copied, picture=("plus",)
            ),
            self.opens(
                "questions",
                _("Your own questions"),
                Questions,
                detail=_("From a file, or typed here"),
                picture=("plus",),
            ),
        ]
        if unsaved:
            detail = _("«{name}», not saved yet", name=clipped(unsaved.edition.name, 18))
            offers.insert(
                0, self.opens("draft", _("Go on with the draft"), Editor, unsaved, self._use, detail=detail)
            )
        offers[0] = replace(offers[0], default=not self._has_own)
        return Choices(tuple(offers), columns=len(offers))

    def step(self, viewer: Viewer) -> Step:
        about = _("An edition holds the families, prices, highway and cards. Choose one to play.")
        balance = self.opens("balance", _("Check the balance"), BalanceCheck)
        step = self.listed(self._folders, self._entry, _("Editions"), about, balance)
        rows = step.body
        if self._has_own and isinstance(listed := rows[0], Choices):
            rows = tuple(self._row(index, entry) for index, entry in enumerate(listed.offers, self.in_view))
        return replace(step, body=(*rows, self._starts(), question_upload(self, viewer)))
