"""From the bytes that editors and spreadsheets save to clean text."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path

from companion._causes import cause_of
from companion._i18n import N_
from companion._reading._flaw import Flaw

# Left to choose among all that it knows, chardet takes a short Spanish file for Polish, with ż for ¿.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "latin-1", "mac-roman", "cp850"),
)
# With the surrogates: halves of characters, as in a file name of another encoding.
_INVISIBLE = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u2060\ufeff\ufffe\uffff\ud800-\udfff]"
)
# What comes along when a file's content is copied from a chat or a web page.
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if not path.is_file():
            raise Flaw(N_("This is not a file; put the file itself in its place."))
        if path.stat().st_size > limit:
            raise too_large(limit)
        return path.read_bytes()
    except OSError as error:
        raise unreadable(error) from error


def unreadable(error: OSError) -> Flaw:
    sentence = N_("It cannot be read ({why}); close it in other programs and check its permissions.")
    return Flaw(sentence, why=cause_of(error))


def too_large(limit: int) -> Flaw:
    return Flaw(N_("It holds more than {size} kB; remove pictures and spare content."), size=limit // 1000)


def decode(data: bytes, *, never: Collection[str] = ()) -> str:
    """The text of a file, with plain line ends. docs/editions.md says which files it can misread.

    `never` are encodings in which that kind of file is not saved.
    """
    import chardet

    data = data.removesuffix(b"\x1a")
    kinds = [kind for kind in _ENCODINGS if kind not in never]
    found = chardet.detect(data, include_encodings=kinds, prefer_superset=True, max_bytes=len(data) + 1)
    if not found["encoding"] or "\0" in (text := data.decode(found["encoding"], "replace")):
        raise Flaw(N_("It is damaged or is not text; restore a copy, or save it again as UTF-8 text."))
    return _CODE_FENCE.sub("", re.sub("\r\r?\n|\r", "\n", text).lstrip("\ufeff"))


def visible(text: str) -> str:
    """Without the characters that no font, page or cell can hold. A tab and its like become spaces."""
    return _INVISIBLE.sub(lambda found: " " if found[0].isspace() else "", text)


def tidy(text: str) -> str:
    """One line with single spaces, composed accents and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", visible(text)).split())


@lru_cache(4096)  # an edition is read again at each check, and ftfy is most of that time
def mend(text: str) -> str:
    """`tidy`, for what came from a file: HTML entities and mojibake are undone too."""
    from ftfy import fix_text

    return tidy(
        fix_text(
            text,
            unescape_html=True,
            uncurl_quotes=False,
            fix_latin_ligatures=False,
            fix_character_width=False,
        )
    )


def fold(text: str) -> str:
    """A name or keyword without its letter case, accents and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))
