"""Reading the editor's draft back, and saving it as an edition."""

import errno
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import msgspec

from companion._errors import CompanionError
from companion._files import write_atomically
from companion._i18n import _
from companion.editions import check_edition, free_folder, limits, list_editions, load_edition, write_edition
from companion.engine import COLOURS, Edition
from companion.screens.editions._draft import EditionDraft, decks_of
from companion.ui import Drafts

_TOML = "edition.toml"


class DraftFile(msgspec.Struct):
    format: Literal[1]
    draft: EditionDraft


def _can_be_shown(edition: Edition) -> bool:
    return (
        sorted(family.colour for family in edition.families) == sorted(COLOURS)
        and len(edition.tiles) <= limits.MAX_TILES
        and all(0 <= n < len(edition.tiles) for tile in edition.tiles for n in tile.needs)
        and 0 <= edition.highway.last <= limits.MAX_SQUARES
    )


def unsaved_draft(drafts: Drafts) -> EditionDraft | None:
    if not (stored := drafts.read(drafts.values_file, DraftFile)):
        return None
    draft = stored.draft
    sound = (
        _can_be_shown(draft.start) and _can_be_shown(draft.edition) and len(draft.road) > limits.MAX_SQUARES
    )
    return draft if sound else None


def _refused(error: OSError) -> CompanionError:
    if error.errno == errno.ENOSPC:
        return CompanionError(_("The disk is full. Free some space, then save again."))
    return CompanionError(_("The data folder cannot be written to. Mend its permissions, then save again."))


def save(edition: Edition, parent: Path, replaces: str | None) -> tuple[Path, Edition]:
    """Gives the folder and the edition as read back. If it raises, nothing was changed. Slow."""
    try:
        parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".", dir=parent, ignore_cleanup_errors=True) as scratch:
            written = Path(scratch) / "edition"
            write_edition(edition, written)
            edition = load_edition(written)
            return _install(written, edition, parent, replaces), edition
    except OSError as error:
        raise _refused(error) from error
    except CompanionError as error:  # For a fault of the disk, its own words would name the scratch folder.
        if isinstance(error.__cause__, OSError):
            raise _refused(error.__cause__) from error
        raise


def _install(written: Path, edition: Edition, parent: Path, replaces: str | None) -> Path:
    """Deck files may hold someone's own questions and notes, so none is ever rewritten or deleted."""
    old = next((folder for folder in list_editions(parent) if folder.name == replaces), None)
    before = check_edition(old).edition if old else None
    if old and before and decks_of(before) == decks_of(edition):
        toml = next(path for path in old.iterdir() if path.name.lower() == _TOML)
        write_atomically(old / f"{_TOML}.bak", toml.read_bytes())
        write_atomically(toml, (written / _TOML).read_bytes())
        return old
    folder = written.rename(free_folder(parent, edition.name))
    if old and before:
        with suppress(OSError):
            (parent / "replaced").mkdir(exist_ok=True)
            old.rename(free_folder(parent / "replaced", old.name))
    return folder
