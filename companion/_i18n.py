"""The language that the companion speaks, switchable at any time.

Source strings are English. Each package has its own Spanish catalogue, `locale/es/<package>.po`.
"""

import gettext
import io
from functools import cache
from pathlib import Path

import polib

LANGUAGES = ("es", "en")
DEFAULT_LANGUAGE = "es"
LOCALE = Path(__file__).parent / "locale"

_language = DEFAULT_LANGUAGE


def set_language(code: str) -> None:
    global _language
    _language = code


def language() -> str:
    return _language


@cache
def _translations(code: str) -> gettext.NullTranslations:
    chain = gettext.NullTranslations()
    for path in sorted((LOCALE / code).glob("*.po")):
        catalogue = polib.pofile(str(path), encoding="utf-8")
        chain.add_fallback(gettext.GNUTranslations(io.BytesIO(catalogue.to_binary())))
    return chain


@cache
def _translated(code: str, message: str) -> str:
    return _translations(code).gettext(message)


def _(message: str, /, **values: object) -> str:
    """Translate `message` and fill its `{names}` from `values`."""
    text = _translated(_language, message)
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Like `_`, for a count, which fills `{n}`."""
    return _translations(_language).ngettext(singular, plural, n).format(n=n, **values)


def N_(message: str) -> str:
    """Mark a string in a table for translation; pass it to `_` when it is shown."""
    return message
