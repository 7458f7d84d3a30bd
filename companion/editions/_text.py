"""From the bytes that editors and spreadsheets save to clean text, and back to a cell that stays text."""

import codecs
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from companion._i18n import N_
from companion.editions._problems import Flaw

# What Excel's three kinds of plain CSV use: Windows, Macintosh and MS-DOS. The first wins a tie.
_CODE_PAGES = ("cp1252", "mac_roman", "cp850")
_SPANISH = re.compile("[áéíóúüñ¿¡«»]|(?<![a-z])[ÁÉÍÓÚÑ]|(?<=[a-z])’|[“”](?=\\W)|(?<=\\W)“")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u2060\ufeff]")
# What comes along when a file's content is copied from a chat or a web page.
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)

# A formula can also start after a semicolon, where a spreadsheet set to another region splits the line.
_FORMULA = r"'*\s*[=+\-@＝＋－＠]"
_DATE_OR_PADDED = r"'*(?:\d+(?:[/:-]\d+)+|0\d+)$"
_NEEDS_GUARD = re.compile(rf"^(?={_FORMULA}|{_DATE_OR_PADDED})|(?<=;)(?={_FORMULA})")
_GUARD = re.compile(rf"^'(?={_FORMULA}|{_DATE_OR_PADDED})|(?<=;)'(?={_FORMULA})")


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if not path.is_file():
            raise Flaw(N_("This is not a file; put the file itself in its place."))
        if path.stat().st_size > limit:
            raise too_large(limit)
        return path.read_bytes()
    except OSError as error:
        raise Flaw(
            N_("It cannot be read ({why}); close it in other programs and check its permissions."),
            why=error.strerror,
        ) from error


def too_large(limit: int) -> Flaw:
    return Flaw(N_("It holds more than {size} kB; remove pictures and spare content."), size=limit // 1000)


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if abs(even - odd) > len(data[:400]) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _is_utf8(line: bytes) -> bool:
    return line.decode("utf-8", "ignore").encode("utf-8") == line


def _decode_narrow(data: bytes) -> str:
    """Line by line, since a row added with another program may be in another encoding than the rest."""
    lines = data.splitlines(keepends=True)
    sample = b"".join(line for line in lines if not _is_utf8(line))[:50_000]
    page = max(_CODE_PAGES, key=lambda name: len(_SPANISH.findall(sample.decode(name, "replace"))))
    return "".join(line.decode("utf-8" if _is_utf8(line) else page, "replace") for line in lines)


def decode(data: bytes) -> str:
    """The text of a file, with plain line ends and spaces."""
    if encoding := _wide_encoding(data):
        text = data.decode(encoding, "replace")
    else:
        data = data.removeprefix(codecs.BOM_UTF8)
        text = data.decode("utf-8") if _is_utf8(data) else _decode_narrow(data)
    if "\0" in text:
        raise Flaw(N_("It is damaged or is not text; restore a copy, or save it again as UTF-8 text."))
    text = re.sub("\r\r?\n|\r", "\n", text).lstrip("\ufeff").removesuffix("\x1a")
    return _CODE_FENCE.sub("", text.replace("\xa0", " "))


def tidy(text: str) -> str:
    """One line with single spaces, composed accents and nothing invisible."""
    if "Ã" in text or "Â" in text or "â€" in text:
        # UTF-8 that a spreadsheet opened as Windows-1252 and saved again.
        with suppress(UnicodeError):
            text = b"".join(c.encode("latin-1" if c <= "ÿ" else "cp1252") for c in text).decode("utf-8")
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def fold(text: str) -> str:
    """A name or keyword without its letter case, accents and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def guard(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would run as a formula, or turn into a date or a number."""
    return _NEEDS_GUARD.sub("'", text)


def unguard(text: str) -> str:
    return _GUARD.sub("", text) if "'" in text else text
