"""Putting a finished document on disk without harming anything that is there."""

import zipfile
from contextlib import suppress
from pathlib import Path

from companion._causes import cause_of
from companion._errors import CompanionError
from companion._files import write_atomically
from companion._i18n import N_, _, ngettext
from companion.paper._pen import Document

_OTHER_KIND = {
    "pdf": N_("«{path}» exists and is not a PDF, so it is left as it is; choose another name."),
    "xlsx": N_("«{path}» exists and is not a workbook, so it is left as it is; choose another name."),
    "docx": N_("«{path}» exists and is not a Word document, so it is left as it is; choose another name."),
}
_ZIP_MEMBERS = {"xlsx": "xl/workbook.xml", "docx": "word/document.xml"}


def _is_of_kind(path: Path, kind: str) -> bool:
    if kind == "pdf":
        with path.open("rb") as file:
            return file.read(5) == b"%PDF-"
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return _ZIP_MEMBERS[kind] in archive.namelist()
    return False


def write_document(path: Path, document: Document) -> str:
    """Write all of it or nothing, over no file but one of its kind, and say what was done."""
    try:
        if path.exists() and not (
            path.is_file() and (not path.stat().st_size or _is_of_kind(path, document.kind))
        ):
            raise CompanionError(_(_OTHER_KIND[document.kind], path=path))
        if not path.parent.is_dir():
            raise CompanionError(
                _("There is no folder «{folder}»; create it or choose another.", folder=path.parent)
            )
        write_atomically(path.resolve(), document.data)
    except (OSError, RuntimeError) as error:  # `resolve` raises RuntimeError on a loop of links
        raise CompanionError(
            _(
                "«{path}» could not be written ({why}); "
                "close it if it is open, or choose a folder with room where you may write.",
                path=path,
                why=cause_of(error),
            )
        ) from error
    done = {
        "pdf": ngettext("Wrote «{path}»: {n} page.", "Wrote «{path}»: {n} pages.", document.pages, path=path),
        "xlsx": ngettext(
            "Wrote «{path}»: {n} sheet.", "Wrote «{path}»: {n} sheets.", document.pages, path=path
        ),
        "docx": _("Wrote «{path}».", path=path),
    }
    return f"{done[document.kind]}\n{document.warning}".rstrip()
