"""The editor's first page: the parts of the edition, whether it can be played, and saving it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion._errors import CompanionError
from companion._i18n import L_, _, ngettext, speaking
from companion._signs import sign
from companion.computer import ComputerFlow
from companion.editions import builtin_edition, edition_problems, limits
from companion.engine import Edition
from companion.screens.editions._draft import NO_DECKS, Decks, EditionDraft, decks_of
from companion.screens.editions._forms import ClockSettings, FamilyCards
from companion.screens.editions._highway import HighwayEditor
from companion.screens.editions._page import DraftPage, problem_list
from companion.screens.editions._saving import save
from companion.screens.editions._tiles import TileList
from companion.ui import Action, Choices, Group, Offer, Step, Viewer, Words, numbered


def ask_to_discard(flow: ComputerFlow, draft: EditionDraft, proceed: Action) -> None:
    flow.confirm(
        L_("Discard the draft?"),
        L_("What you typed for «{name}» has not been saved.", name=draft.edition.name),
        proceed,
    )


class Editor(DraftPage):
    """Once it has closed, `use` gets the edition and its folder, which is None if the disk refused it."""

    name = "editor"

    def __init__(
        self, flow: ComputerFlow, draft: EditionDraft, use: Callable[[Edition, Path | None], object]
    ) -> None:
        super().__init__(flow, draft)
        self._use, self._saving = use, False

    def _leave(self) -> None:
        if self.draft.touched:
            self.flow.close(self)
        else:
            self._discard()

    def _discard(self) -> None:
        self.computer.drafts.forget(self.computer.drafts.values_file)
        self.flow.close(self)

    def _save(self) -> None:
        if edition_problems(self.draft.edition):
            self.flow.say(L_("It cannot be saved until the things listed below are mended."))
            return
        with speaking(self.computer.language):
            edition, self._saving = self.draft.finished(), True
        job = partial(save, edition, self.computer.drafts.editions, self.draft.folder)
        self.flow.in_background(job, self._saved, partial(self._unsaved, edition))

    def _saved(self, saved: tuple[Path, Edition]) -> None:
        self._discard()
        self._use(saved[1], saved[0])

    def _unsaved(self, edition: Edition, why: CompanionError) -> None:
        self._saving = False
        self.keep()
        self.flow.confirm(
            L_("It could not be saved. Play with it anyway?"),
            L_("{why} What you typed is still here, and can be played with until you quit.", why=why),
            partial(self._use, edition, None),
        )

    def _deck_options(self) -> list[tuple[Decks, str]]:
        start = self.draft.start
        built_in = decks_of(builtin_edition().in_language(start.language))
        options = [
            (built_in, _("The companion's, on the screen")),
            (NO_DECKS, _("Only our own printed cards")),
        ]
        if decks_of(start) not in (built_in, NO_DECKS):
            options.insert(0, (decks_of(start), _("This edition's, on the screen")))
        return options

    def _parts(self) -> Choices:
        def part(page: type[DraftPage], label: str, detail: str, *picture: str) -> Offer:
            return self.opens(page.name, label, page, self.draft, detail=detail, picture=picture)

        edition = self.draft.edition
        crests = " ".join(sign("crest", family.colour) for family in edition.families)
        tiles = ngettext("{n} tile", "{n} tiles", len(edition.tiles))
        squares = ngettext("{n} square", "{n} squares", edition.highway.last)
        parts = (
            part(FamilyCards, _("The families"), crests, "pawn", edition.families[0].colour),
            part(TileList, "Tabla de Valores", tiles, "yacht"),
            part(HighwayEditor, _("The highway"), squares, "gate"),
            part(ClockSettings, _("The clocks"), f"{round(edition.clocks.game_s / 60)} min", "clock"),
        )
        return numbered(parts, style="tiles")

    def step(self, viewer: Viewer) -> Step:
        if self._saving:
            return Step(title=_("Saving…"))
        draft, edition = self.draft, self.draft.edition
        problems, playable = edition_problems(edition), sign("yes") + " " + _("This edition can be played.")
        name = self.name_field(
            "name",
            _("The edition's name"),
            edition.name,
            limits.MAX_EDITION_NAME,
            lambda name: draft.change(name=name),
        )
        decks = self.pick("decks", _("Cards"), self._deck_options(), decks_of(edition), draft.set_decks)
        discard = self.offer(
            "discard", _("Discard"), partial(ask_to_discard, self.flow, draft, self._discard)
        )
        return Step(
            title=_("The values in your box"),
            kicker=_("Go through each part, and change what differs from your box."),
            body=(
                Group((name, decks), (1, 1)),
                self._parts(),
                problem_list(problems, 3) if problems else Words(playable, "card"),
            ),
            offers=(
                *[discard] * draft.touched,
                self.offer("back", _("Back"), self._leave),
                self.offer("save", _("Save and use"), self._save, default=True, dimmed=bool(problems)),
            ),
            note=_("If you leave, what you typed waits as a draft."),
        )
