"""A share of the Bazar, as people write it and as spreadsheets rewrite it."""

import re
import unicodedata
from math import gcd

from companion._i18n import N_
from companion._reading import Flaw, fold, quoted
from companion.editions.limits import MAX_DENOMINATOR
from companion.engine import Share

# The first of each language is the one written.
_WORDS: dict[Share, dict[str, tuple[str, ...]]] = {
    Share(1, 3): {"es": ("un tercio", "tercio"), "en": ("one third", "a third")},
    Share(2, 3): {"es": ("dos tercios",), "en": ("two thirds",)},
    Share(1, 2): {"es": ("la mitad", "mitad", "un medio"), "en": ("half", "one half", "a half")},
    Share(1, 4): {"es": ("un cuarto",), "en": ("one quarter", "a quarter")},
    Share(3, 4): {"es": ("tres cuartos",), "en": ("three quarters",)},
    Share(1, 1): {"es": ("todo", "todo el Bazar"), "en": ("all", "everything")},
}
_NAMED = {fold(word): share for share, names in _WORDS.items() for words in names.values() for word in words}
_MONTHS = {
    name[:length]: number
    for year in (
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        "january february march april may june july august september october november december",
    )
    for number, name in enumerate(year.split(), 1)
    for length in (3, 4, len(name))
}
_FRACTION = re.compile(r"(\d+) ?(?:[/⁄]|(?:partes? )?de|(?:parts? )?(?:in|of|out of)) ?(\d+)")
_DECIMAL = re.compile(r"(\d*)(?:[.,](\d+))? ?(%?)")
_NAMED_MONTH = re.compile(r"(?:(\d\d?)(?: de |[-/. ]+))?([a-z]+)\.?(?:(?: de |[-/, ]+)(\d+))?(?:,? \d{4})?")
_NUMERIC_DATE = re.compile(r"(?:\d{4}[-/.](\d\d?)[-/.](\d\d?)|(\d\d?)[-/.](\d\d?)[-/.]\d{2,4})(?:[ t]0.*)?")
_LOST_DATE = re.compile(r"[34]\d{4}(?:[.,]0+)?|\d{4}-\d\d")


def _decimal(whole: str, decimals: str, percent: str) -> tuple[int, int]:
    """The fraction that a decimal stands for: 0.33, 0.66 and 67% are thirds, 0.3 and 14% are exact."""
    top, bottom = int(whole + decimals), 10 ** len(decimals) * (100 if percent else 1)
    while bottom > 100 and top % 10 == 0:
        top, bottom = top // 10, bottom // 10
    if bottom >= 100:
        for denominator in (3,) if bottom == 100 else range(3, 13):
            numerator = (2 * top * denominator + bottom) // (2 * bottom)
            # Rounded or cut off at the last digit given, or at the last one that a float keeps.
            short_by = (numerator * bottom - top * denominator) / denominator / max(1, bottom // 10**12)
            if -0.5 <= short_by < 1:
                return numerator, denominator
    return top, bottom


def _day_and_month(text: str) -> tuple[int, int] | None:
    """None if it is no date, and zeros if it is one that no longer tells them."""
    if found := _NUMERIC_DATE.fullmatch(text):
        first, second = (int(part) for part in found.groups() if part)
        return first, second
    if (found := _NAMED_MONTH.fullmatch(text)) and found[2] in _MONTHS and (day := found[1] or found[3]):
        return int(day), _MONTHS[found[2]]
    return (0, 0) if _LOST_DATE.fullmatch(text) else None


def _fraction(text: str) -> tuple[int, int]:
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split()).lstrip("'").removeprefix("0 ")
    if len(plain) > 40:
        return 0, 0
    if found := _FRACTION.fullmatch(plain):
        return int(found[1]), int(found[2])
    if date := _day_and_month(plain):
        # 1/3 becomes 1 March in Mexico and 3 January in the US. No share is above 1, so both mean a third.
        if min(date) >= 1 and max(date) <= 12:
            return min(date), max(date)
        raise Flaw(
            N_("The spreadsheet turned the share into the date {text}; write it like «one third» or «25%»."),
            text=quoted(text),
        )
    if (found := _DECIMAL.fullmatch(plain)) and (found[1] or found[2]):
        return _decimal(found[1], found[2] or "", found[3])
    return _NAMED.get(fold(plain), (0, 0))


def is_share(numerator: int, denominator: int) -> bool:
    return 0 < numerator <= denominator and denominator // gcd(numerator, denominator) <= MAX_DENOMINATOR


def not_a_share(text: str) -> Flaw:
    return Flaw(
        N_(
            "{text} is not a share of the Bazar; write one from 1% to 100%, like «25%», «one third» or «all»."
        ),
        text=quoted(text),
    )


def parse_share(text: str) -> Share:
    """Read «1/3», «un tercio», «33%», «0,33» or «01-mar», in lowest terms. Raises `CompanionError`."""
    numerator, denominator = _fraction(text)
    if not is_share(numerator, denominator):
        raise not_a_share(text)
    common = gcd(numerator, denominator)
    return Share(numerator // common, denominator // common)


def spell_share(share: Share, language: str) -> str:
    """In a form that no spreadsheet takes for a date."""
    if share in _WORDS:
        return _WORDS[share].get(language, _WORDS[share]["en"])[0]
    percent, rest = divmod(100 * share.numerator, share.denominator)
    if not rest and parse_share(f"{percent}%") == share:
        return f"{percent}%"
    plural = "s" * (share.numerator > 1)
    parts = f"parte{plural} de" if language == "es" else f"part{plural} in"
    return f"{share.numerator} {parts} {share.denominator}"
