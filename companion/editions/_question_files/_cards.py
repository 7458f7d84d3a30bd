"""From a file's entries to cards: one right option of at most four, and not always the first."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from statistics import mode

from msgspec.structs import replace

from companion._alphabet import undrawable
from companion._i18n import N_
from companion._reading import Flaw, quoted
from companion.editions._card_warnings import card_doubts
from companion.editions._question_files._answers import is_mark
from companion.editions._question_files._entry import (
    Entry,
    media_flaw,
    needs_a_picture,
    no_answer,
    no_options,
    truth,
)
from companion.editions._question_files._headings import look_like_ids
from companion.editions._validation import card_flaws
from companion.editions.limits import MAX_OPTIONS, MAX_WHY
from companion.engine import Desafio

# «Todas las anteriores» must stay last, and «A y C» needs every option where it is.
_SUMS_UP = re.compile(
    r"^(?:tod[ao]s|ningun[ao]|amb[ao]s|all|none|both|neither)\W*$"
    r"|\b(?:anteriores|above|of (?:these|them))\b"
    r"|^(?:tod[ao]s|ningun[ao]|amb[ao]s|all|none|both)\b.{0,30}"
    r"\b(?:correct|ciert|verdader|fals|true|opci|option|respuest|answer)",
    re.IGNORECASE,
)
_POINTS_AT_OTHERS = re.compile(
    r"(?<![\w'’])[a-e1-5]\)?(?: ?[,&+] ?| (?:y|and|o|or|ni|nor) )(?:la )?[a-e1-5]\b(?![.,]\d)"
    r"|\b(?:opci[oó]n|option|inciso|respuesta|answer) [a-e1-5]\b"
    r"|\b(?:dos|tres) (?:primeras|anteriores)\b|\bla (?:anterior|primera|segunda)(?:\.?$| es | y )"
    r"|\bfirst (?:two|three)\b",
    re.IGNORECASE,
)
_NAMES_LETTERS = re.compile(
    r"(?:(?:both|only|s[oó]lo|ambas|las?|opciones|options|respuestas|incisos) )*"
    r"[a-d]\)?(?:, ?[a-d]\)?)* (?:y|and|o|or|&) (?:la )?[a-d]\)?(?: (?:son|are|only)\b.*|\.)?",
    re.IGNORECASE,
)
CLOZE = re.compile(r"\{\{c(\d{1,3})::([^{}]{1,300}?)(?:::[^{}]{0,300}+)?\}\}")
_LONG_FILE = 20
_A_TUPLE = re.compile(r"[\[({][-\d, .]+[\])}]")
_TEX = re.compile(
    r"\\\(.+\\\)|\$\$.+\$\$|(?<![\w$])\$[^\s$][^$]*(?<! )\$(?![\w$])|\\(?:frac|sqrt|times|cdot|begin)\b"
)
_LISTS_OPTIONS = re.compile(r"(?!.*(?:cu[aá]nt[ao]s|how many)).* [1a][.)] .+ [2b][.)] ", re.IGNORECASE)
_NOTHING = re.compile(r"n/a|null|nan|none|-|[-_. …]{4,}", re.IGNORECASE)
_PICTURE = re.compile(r"\S+\.(?:png|jpe?g|gif|svg|webp)", re.IGNORECASE)
_POINTS_OUTSIDE = re.compile(
    r"\b(?:(?:texto|lectura|fragmento|párrafo|tabla|gráfic[ao]|figura|imagen) anterior"
    r"|(?:observa|según|de acuerdo (?:con|a)) (?:la|el) (?:siguiente )?(?:imagen|figura|gráfic[ao]|lectura)"
    r"|(?:passage|text|table|figure|graph|diagram|image|picture) (?:above|shown)|according to the passage"
    r"|\w+ subrayad[ao]s?|underlined \w+)\b",
    re.IGNORECASE,
)
_FILE = re.compile(
    r"(?:https?://|www\.)\S+|[^?]+\.(?:png|jpe?g|gif|svg|webp|bmp|mp[34]|wav|pdf|docx?)", re.IGNORECASE
)
_NAMES_AN_OPTION = re.compile(
    r"(?i:opci[oó]n|option|inciso|letra|respuesta|answer|correcta es(?: la)?|answer is) \(?[A-E]\b"
    r"|(?<![\w(])[a-eA-E]\)"
)


def with_its_gap(entry: Entry) -> Entry:
    """An Anki cloze note, «El {{c1::maíz}} es un pasto», as its first card. Its other field is no answer."""
    gaps = CLOZE.findall(entry.question)
    if not gaps or entry.options:
        return entry
    first = min((number for number, _words in gaps), key=int)
    question = CLOZE.sub(lambda gap: "_____" if gap[1] == first else gap[2], entry.question)
    solution = "; ".join(words for number, words in gaps if number == first)
    return Entry(entry.row, question, solution=solution, flaw=entry.flaw, note=entry.note)


def mark_by_looks(entries: Sequence[Entry]) -> set[str]:
    """Takes the option that stands out as the right one, by the looks that do so in a third of the questions.

    Gives those looks. Questions whose answer is marked in another way are left as they are.
    """
    unmarked = [entry for entry in entries if entry.looks and not entry.right]
    counts = (Counter(look for looks in entry.looks for look in looks) for entry in unmarked)
    singles = Counter(look for count in counts for look, options in count.items() if options == 1)
    telling = {look for look, questions in singles.items() if 3 * questions >= len(unmarked)}
    for entry in unmarked:
        own = telling - frozenset.intersection(*entry.looks)
        entry.right = tuple(n for n, looks in enumerate(entry.looks) if looks & own)
    return telling


def odd_answers(entries: Sequence[Entry]) -> Flaw | None:
    """Whether answers that no list of options bears out look like a column of something else."""
    if look_like_ids([entry.question for entry in entries], at_least=3):
        return Flaw(N_("Its questions look like ids; see that they are the right ones."))
    answers = [entry.options[0] if entry.unordered else entry.solution for entry in entries]
    answers = [answer for answer in answers if answer and truth(answer) is None]
    if 2 * len(answers) < len(entries) or len(answers) < 2:
        answers = [answer for answer in answers if _FILE.fullmatch(answer)] if len(entries) < 5 else []
    if 2 * sum(bool(_FILE.fullmatch(answer)) for answer in answers) > len(answers):
        return Flaw(N_("Its answers look like the names of files; see that they are the right ones."))
    if look_like_ids(answers):
        return Flaw(N_("Its answers look like ids; see that they are the right ones."))
    letters = sum(bool(re.fullmatch("[a-eA-E]", answer)) for answer in answers)
    if len(answers) > 2 and (len(set(answers)) <= max(1, len(answers) // 4) or letters == len(answers)):
        return repeated_answers()
    return None


def repeated_answers() -> Flaw:
    return Flaw(
        N_("Its answers are the same few letters or words over and over; see that they are the right ones.")
    )


def _line_of(why: str) -> str:
    """As many whole sentences as fit. Nothing if it cannot be shown, or speaks of an option by its letter."""
    ends = [stop.end() for stop in re.finditer(r"(?<=\w\w\w)[.!?](?= [¿¡A-ZÁÉÍÓÚ])", why[: MAX_WHY + 2])]
    why = why if len(why) <= MAX_WHY else why[: max(ends, default=0)]
    unfit = (
        undrawable(why)
        or "\ufffd" in why
        or _TEX.search(why)
        or _NAMES_AN_OPTION.search(why)
        or media_flaw(why)
    )
    return "" if unfit else why


def _is_fixed(options: Sequence[str]) -> bool:
    return any(_POINTS_AT_OTHERS.search(option) and not _A_TUPLE.fullmatch(option) for option in options)


def _is_true_or_false(options: Sequence[str]) -> bool:
    return len(options) == 2 and set(map(truth, options)) == {True, False}


def right_keeps_its_place(entries: Sequence[Entry]) -> bool:
    """Always first, or so nearly that the room would notice. In a long file, any other place counts too."""
    places = [
        entry.right[0]
        for entry in entries
        if len(entry.right) == 1
        and not _is_true_or_false(entry.options)
        and not (entry.right[0] and _SUMS_UP.search(entry.options[entry.right[0] % len(entry.options)]))
    ]
    usual = mode(places) if len(places) >= _LONG_FILE else 0
    return 10 * places.count(usual) > 9 * len(places)


def _shuffled(question: str, options: Sequence[str]) -> list[str]:
    """By the words alone, so that a card comes out the same whatever its file or its neighbours."""
    if _is_true_or_false(options):
        return sorted(options, key=lambda option: not truth(option))
    return sorted(
        options,
        key=lambda option: (
            bool(_SUMS_UP.search(option)),
            hashlib.sha256(f"{option}\n{question}".encode()).digest(),
        ),
    )


def draft_of(entry: Entry) -> Desafio:
    """As much of a card as there is, to be mended. Its answer is -1 unless the file leaves no doubt."""
    known = len(entry.right) == 1 and entry.right[0] < MAX_OPTIONS and not entry.flaw
    answer = entry.right[0] if known else -bool(entry.options)
    return Desafio(
        "", entry.question, entry.options[:MAX_OPTIONS], answer, entry.solution, _line_of(entry.why)
    )


def card_of(entry: Entry, *, shuffle: bool) -> tuple[Desafio, Flaw | None]:
    """The card, and a note on what it lost. Raises `Flaw`."""
    if entry.flaw:
        raise entry.flaw
    note, card = entry.note, Desafio("", entry.question, (), 0, entry.solution)
    if entry.options:
        if len(entry.right) > 1:
            raise Flaw(N_("It has {n} right answers, and a card takes one; keep one."), n=len(entry.right))
        if not entry.right or entry.right[0] >= len(entry.options):
            raise no_answer()
        options, right = list(entry.options), entry.options[entry.right[0]]
        if options.count(right) == 1 and not _is_fixed(options):
            # A true or false question fills its other columns with «N/A».
            options = [o for o in dict.fromkeys(options) if options.count(o) < 2 or not _NOTHING.fullmatch(o)]
        if all(map(_PICTURE.fullmatch, options)) and not re.search("archivo|file|format", entry.question):
            raise needs_a_picture()
        if len(options) > MAX_OPTIONS:
            spare = [option for option in options if option != right][MAX_OPTIONS - 1 :]
            if _is_fixed(options) or options.count(right) > 1:
                raise Flaw(N_("It has {n} options that cannot be cut down; keep four."), n=len(options))
            options = [option for option in options if option not in spare]
            sentence = N_(
                "A card has room for four options, so it lost the wrong one {text}; look the card over."
            )
            note = Flaw(sentence, text=quoted(", ".join(spare)))
        if entry.unordered or (shuffle and not _is_fixed(options) and not _is_true_or_false(options)):
            options = _shuffled(entry.question, options)
        for option in filter(_NAMES_LETTERS.fullmatch, options[2:]):
            sentence = N_("The screen numbers the options, but {text} speaks of letters; reword it.")
            note = note or Flaw(sentence, text=quoted(option))
        card = Desafio("", entry.question, tuple(options), options.index(right))
    elif re.fullmatch(r"|(?i:n/a)|[-_. …]{4,}", entry.solution):
        raise no_answer()
    elif is_mark(entry.solution) and _LISTS_OPTIONS.match(entry.question[:999]):
        raise no_options(entry.solution)
    for flaw in chain(card_flaws(card), card_doubts(card)):
        raise flaw
    texts = (card.question, *card.options, card.solution)
    if re.search(r"\{\{c\d+::", "".join(texts)):
        raise Flaw(N_("It has one of Anki's gaps where it cannot be read; write it as a plain question."))
    if any(map(_TEX.search, texts)):
        raise Flaw(N_("It has a formula in TeX, which a card cannot show; write it in plain signs."))
    if outside := _POINTS_OUTSIDE.search(card.question):
        sentence = N_("It speaks of {text}, which the card may lack; see that it makes sense without it.")
        note = note or Flaw(sentence, text=quoted(outside[0]))
    if entry.why and not _line_of(entry.why):
        note = note or Flaw(
            N_("Its explanation does not suit a card, and was left off; write a short, plain one.")
        )
    return replace(card, why=_line_of(entry.why)), note
