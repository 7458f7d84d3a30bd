"""Moodle's XML format."""

from collections.abc import Iterator
from typing import Any

from companion._i18n import N_
from companion._reading import Flaw, parse_xml, quoted
from companion.editions._question_files._entry import (
    Entry,
    clean,
    is_markup,
    media_flaw,
    true_or_false,
    unformatted,
)
from companion.editions._question_files._gift import weighed
from companion.editions.limits import MAX_DECK_BYTES

_CHOICES, _TYPED = ("multichoice", "multichoiceset", "truefalse"), ("shortanswer", "numerical")


def _entry(item: Any, language: str) -> Entry:
    def raw(element: Any) -> str:
        if element is None or (text := element.find("text")) is None:
            return ""
        words = "".join([*text.itertext(), *(f"<{tag.tag}>" for tag in text.iter("img", "table", "math"))])
        return unformatted(words) if element.get("format") == "markdown" else words

    kind, asked, answers = item.get("type", ""), raw(item.find("questiontext")), item.findall("answer")
    markup = is_markup(asked) or item.find("questiontext[@format='html']") is not None
    question, row = clean(asked, markup=markup) or clean(raw(item.find("name"))), item.sourceline
    if kind not in _CHOICES + _TYPED:
        sentence = N_("It is of the kind {kind}, which no card can be; make it multiple choice.")
        return Entry(row, question, flaw=Flaw(sentence, kind=quoted(kind)))
    texts = [clean(raw(answer), markup=markup and kind in _CHOICES) for answer in answers]
    for n, answer in enumerate(answers):
        if (margin := answer.findtext("tolerance", "").strip()).strip("0."):
            texts[n] += f" ± {margin}"
    weights = [float(answer.get("fraction", "").replace(",", ".") or 0) for answer in answers]
    entry = weighed(row, question, texts, weights, choice=kind in _CHOICES)
    if kind == "truefalse" and len(entry.right) == 1 and texts[entry.right[0]].lower() in ("true", "false"):
        entry = true_or_false(row, question, texts[entry.right[0]][0], language)
    entry.flaw = media_flaw(asked + "".join(map(raw, answers))) if markup else None
    entry.why = clean(raw(item.find("generalfeedback")), markup=markup)
    return entry


def moodle_entries(text: str, language: str) -> Iterator[Entry]:
    try:
        for item in parse_xml(text.strip().encode(), MAX_DECK_BYTES).iterfind("question"):
            if item.get("type") != "category":
                yield _entry(item, language)
    except (SyntaxError, ValueError) as error:
        raise Flaw(N_("It is not Moodle XML that can be read; export it from Moodle again.")) from error
