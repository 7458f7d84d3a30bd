"""Signs that a sound card would say something else on the screen than its author meant."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from companion._alphabet import undrawable
from companion._i18n import N_
from companion._reading import Flaw, quoted
from companion.editions._cells import became_a_date
from companion.engine import Card, Desafio, Reto

_MONTH = "(?:ene|jan|feb|mar|abr|apr|may|jun|jul|ago|aug|sept?|oct|nov|dic|dec)\\.?"
_UP_TO_12 = "(?:0?[1-9]|1[0-2])"
# How spreadsheets write the date that they made of 1/2 or 3-4.
_DATE = re.compile(
    rf"\d\d?[-/]{_MONTH}(?:[-/]\d+)?|{_MONTH}[-/]\d\d?"
    rf"|(?:{_UP_TO_12}/\d\d?|\d\d?/{_UP_TO_12})/(?:20)?[2-4]\d|20[2-4]\d-\d\d-\d\d(?:[ T]00:00:00)?",
    re.IGNORECASE,
)
_ASKS_A_DATE = re.compile(
    r"cuándo|¿cuando|fecha|qu[eé] d[ií]a|^when|\bdate\b|\b(?:what|which) day", re.IGNORECASE
)


def _texts(card: Card) -> Iterable[str]:
    if isinstance(card, Desafio):
        return card.question, *card.options, card.solution, card.why
    return (card.text, card.secret, card.solution) if isinstance(card, Reto) else (card.project,)


def card_doubts(card: Card) -> Iterator[Flaw]:
    if lacking := undrawable("".join(_texts(card))):
        # The codes, because the message is drawn with the same font.
        named = ", ".join(f"{character} (U+{ord(character):04X})" for character in lacking[:3])
        yield Flaw(N_("The screen cannot draw {characters}; use words instead."), characters=named)
    if isinstance(card, Desafio) and not _ASKS_A_DATE.search(card.question):
        yield from map(became_a_date, islice(filter(_DATE.fullmatch, (*card.options, card.solution)), 1))


def letter_or_text(answer: str) -> Flaw:
    sentence = N_(
        "The answer {text} is one option's letter and another's text; "
        "write the right option's letter with a bracket, like «B)»."
    )
    return Flaw(sentence, text=quoted(answer))
