"""Putting a finished PDF on disk without harming anything that is there."""

from pathlib import Path

from companion._errors import CompanionError
from companion._files import write_atomically
from companion._i18n import _, ngettext
from companion.paper._pen import Document

_PDF = b"%PDF-"
_SHOWN = 12


def _may_replace(path: Path) -> bool:
    if not path.exists():
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_PDF)) in (_PDF, b"")


def write_pdf(path: Path, document: Document) -> str:
    """Write the whole document or nothing, over no file but a PDF, and say what was done."""
    try:
        if not _may_replace(path):
            raise CompanionError(
                _("«{path}» exists and is not a PDF, so it is left as it is; choose another name.", path=path)
            )
        if not path.parent.is_dir():
            raise CompanionError(
                _(
                    "There is no folder «{folder}» to hold the PDF; create it or choose another.",
                    folder=path.parent,
                )
            )
        write_atomically(path.resolve(), document.data)
    except (OSError, RuntimeError) as error:  # `resolve` raises RuntimeError on a loop of links
        raise CompanionError(
            _(
                "The PDF could not be written to «{path}» ({why}); "
                "close it if it is open, or choose a folder with room where you may write.",
                path=path,
                why=getattr(error, "strerror", None) or error,
            )
        ) from error
    done = ngettext("Wrote «{path}»: {n} page.", "Wrote «{path}»: {n} pages.", document.pages, path=path)
    if not document.lacking:
        return done
    shown = " ".join(document.lacking[:_SHOWN]) + (" …" if document.lacking[_SHOWN:] else "")
    return done + "\n" + _("The font lacks these characters, which are printed as «?»: {list}", list=shown)
