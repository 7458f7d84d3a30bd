"""Making some cards the Desafío deck of an edition's folder, with nothing lost."""

from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from companion._errors import CompanionError
from companion._files import write_atomically
from companion._i18n import DEFAULT_LANGUAGE, _, ngettext, speaking
from companion._reading import tidy
from companion.editions._card_warnings import card_doubts
from companion.editions._decks import deck_csv, with_ids
from companion.editions._folder import (
    deck_files,
    files_in,
    folder_deck,
    is_toml,
    read_toml,
    unwritable,
    write_edition,
)
from companion.editions._question_files import card_words
from companion.editions._validation import card_flaws, too_many_cards
from companion.editions.limits import ENOUGH_QUESTIONS, MAX_CARDS, MAX_EDITION_NAME, MAX_NOTICE
from companion.engine import Desafio, Edition

REPLACED = "replaced"


def question_flaws(card: Desafio) -> list[CompanionError]:
    """Each reason why it cannot be a card, or would not be shown as it was written."""
    return [*card_flaws(card)] or [*card_doubts(card)]


def short_deck_warning(cards: int) -> str | None:
    if cards >= ENOUGH_QUESTIONS:
        return None
    return ngettext(
        "With only {n} question, the Desafío deck may run out during a game; {enough} or more is safe.",
        "With only {n} questions, the Desafío deck may run out during a game; {enough} or more is safe.",
        cards,
        enough=ENOUGH_QUESTIONS,
    )


def merged(*decks: Iterable[Desafio]) -> tuple[Desafio, ...]:
    """One deck with each card once, and an id for each."""
    cards: dict[object, Desafio] = {}
    for deck in decks:
        for card in deck:
            cards.setdefault(card_words(card), card)
    return with_ids("desafio", list(cards.values()))


def with_questions(base: Edition, name: str, cards: Sequence[Desafio]) -> Edition:
    """A copy of `base` in one language, with another name and these cards, whose notice says so."""
    with speaking(base.language):
        own, rest = _("Desafío has questions of its own."), _("As for the rest: {notice}", notice=base.notice)
    notice = next(
        (text for text in (f"{own} {rest}", base.notice) if base.notice and len(text) <= MAX_NOTICE), own
    )
    name = tidy(name.replace("\ufffd", ""))[:MAX_EDITION_NAME].strip() or base.name
    notice = base.notice if base.notice.startswith(own) else notice
    return replace(base, name=name, notice=notice, desafio=merged(cards), translations=())


def _keep(path: Path) -> Path:
    (path.parent / REPLACED).mkdir(exist_ok=True)
    names = (path.parent / REPLACED / f"{path.stem}-{number}{path.suffix}" for number in count(1))
    kept = next(name for name in names if not name.exists())
    write_atomically(kept, path.read_bytes())
    return kept


def edition_language(folder: Path, default: str = DEFAULT_LANGUAGE) -> str:
    """That of the edition in `folder`, if there is one."""
    try:
        toml = next(filter(is_toml, files_in(folder)), None)
    except OSError:
        return default
    edition = read_toml(toml)[0] if toml else None
    return edition.language if edition else default


def install_questions(
    cards: Sequence[Desafio], folder: Path, base: Edition, *, add: bool = False
) -> tuple[int, list[Path]]:
    """Gives the deck's size, and the copies of the files that it replaced. Raises `CompanionError`.

    A folder with no edition gets a copy of `base`. With `add`, the cards that the edition has stay.
    """
    try:
        files = files_in(folder) if folder.exists() else []
        old, is_new = deck_files("desafio", files), not any(map(is_toml, files))
        before: Sequence[Desafio] = base.desafio if add and is_new and not old else ()
        if add and old:
            deck = folder_deck("desafio", files, edition_language(folder, base.language))
            if deck.problems:
                raise CompanionError(str(deck.problems[0]))
            before = [card for card in deck.cards if isinstance(card, Desafio)]
        if len(cards := merged(before, cards)) > MAX_CARDS:
            raise too_many_cards()
        if is_new and not old:
            write_edition(with_questions(base, folder.resolve().name, cards), folder)
            return len(cards), []
        if is_new:
            raise CompanionError(
                _("{path} already exists and is kept as it is; choose a new folder.", path=old[0])
            )
        kept = list(map(_keep, old))
        target = next((path for path in old if path.suffix.lower() == ".csv"), folder / "desafio.csv")
        write_atomically(target, deck_csv("desafio", cards))
        for path in set(old) - {target}:
            path.unlink()
    except OSError as error:
        raise unwritable(folder, error) from error
    return len(cards), kept
