"""The options that one cell holds, and which of them an answer cell points to."""

import ast
import re
import warnings
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from companion._i18n import N_
from companion._reading import Flaw, fold, quoted
from companion.editions._card_warnings import letter_or_text
from companion.editions._question_files._entry import no_answer, none_of_them, truth, without_extras
from companion.editions._question_files._headings import ANSWER_KINDS, AnswerKind
from companion.editions.limits import MAX_OPTIONS

_ITEM = re.compile(r"""\s*+(?:("(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')|([^,]++))\s*+,?""")
_KEY = re.compile(r"""(?<=[{,])\s*+["']([a-h])["']\s*+:""", re.IGNORECASE)
_LABEL = re.compile(r"\(?([a-h]|[1-8](?=\)))(?:\.-|\)| ?:| ?->|\.(?= )) ?", re.IGNORECASE)
_INNER_LABEL = re.compile(r"(?:^|(?<=[\s,;|]))\(?([a-h])(?:\)|[.:](?= ))", re.IGNORECASE)
_AN_OPTION = "opci[oó]n|option|opt?|answer|respuesta|choice|inciso|alternativa|letra"
_NAMED = rf"(?:la |el )?(?:(?:{_AN_OPTION})[ _]?|r(?=\d))?"
_MARK = re.compile(rf"{_NAMED}[(\[]?['\"]?([a-h]|\d(?:\.0+)?(?:e\+00)?)['\"]?[.)\]]?", re.IGNORECASE)
_MARKED_TEXT = re.compile(rf"{_NAMED}\(?([a-h1-8])[-–.:)> ]+(.+)", re.IGNORECASE)
_FIRST_OPTION = re.compile(r"(?<=[?:.]) \(?a\) |(?<=\?) a\. ", re.IGNORECASE)
_RIGHT = r"(?:(?:respuesta|opci[oó]n) )?correct[ao]?(?: answer)?"
_TICK = re.compile(
    rf"^(?:\* |[✓✔✅☑☒]\ufe0f?|[\[(] ?[x✓✔] ?[\])]) ?(?=\S)"
    rf"| ?(?:[✓✔✅☑]\ufe0f?|←|<-+|[(\[]{_RIGHT}[)\]]|(?<= )(?:-+>?|[–—→]|//) ?{_RIGHT}$)"
    rf"(?: ?\(?{_RIGHT}\)?)?\.?$"
    rf"|(?<=\S) (?:[✓✔✅]\ufe0f?|\({_RIGHT}\)\W?) .+$|(?<=\w\w) (?-i:\(X\)|\[[xX]\])$",
    re.IGNORECASE,
)
_CROSS = re.compile(
    r"^(?:[❌✗✘☐]|[\[(] ?[\])]) (?=\S)"
    r"| ?(?:(?:[❌✗✘]|\((?:incorrect[ao]?|wrong ans[^()]*)\)\W?)(?: .+)?"
    r"|(?<= )(?:-+>?|[–—→]) ?incorrect[ao]?\.?|(?<= )\( \))$",
    re.IGNORECASE,
)
_KEY_LETTERS = re.compile(
    rf"(?:es )?(?:la |el )?(?:(?:{_AN_OPTION}) )?"
    r"[(\[]?([a-j](?:\)?(?:, ?| y | and | o | or | ?[/&] ?)[a-j](?!\w| \w))*)"
    r"(?:$|[.,)\]:]+-? ?| ?[-–—] | (?=\(|porque|because|ya que))(.*)",
    re.IGNORECASE,
)
_SEPARATORS = ("\n", "|", ":::", ";", " / ", ", ", ",", " - ", "/")
_EVIDENCE = 3
TELLS_COUNTING = 4

Readings = dict[AnswerKind, tuple[int, ...]]


def _listed(cell: str) -> list[str] | None:
    """A list as JSON or Python writes it, or their mapping of each letter to its option."""
    if cell.startswith("{") and cell.endswith("}"):
        letters = "".join(_KEY.findall(cell)).lower()
        if len(letters) < 2 or not "abcdefgh".startswith(letters):
            return None
        cell = f"[{_KEY.sub('', cell)[1:-1]}]"
    if not (cell.startswith("[") and cell.endswith("]")):
        return None
    items = []
    for string, bare in _ITEM.findall(cell[1:-1].strip()):
        if "]" in bare:
            return None
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            string = ast.literal_eval(string.replace("\\/", "/"))
        items.append(string or bare)
    return items


def _lettered(cell: str) -> list[str] | None:
    """«a) Granito b) Guayaba»."""
    labels: list[re.Match[str]] = []
    for label in _INNER_LABEL.finditer(cell):
        first = labels[0] if labels else label
        alike = label[0][-1] == first[0][-1] and label[1].islower() == first[1].islower()
        if alike and ord(label[1].lower()) - ord("a") == len(labels):
            labels.append(label)
    if len(labels) < 2 or labels[0].start():
        return None
    ends = [label.start() for label in labels[1:]]
    return [cell[label.end() : end].strip(" ,;|\n") for label, end in zip(labels, [*ends, None], strict=True)]


def options_within(text: str) -> tuple[str, list[str]]:
    """The question and the options of «¿Cuál? a) Granito b) Guayaba». Any other text is all question."""
    first = _FIRST_OPTION.search(text[:2000])
    options = _lettered(text[first.start() + 1 :]) if first else None
    if not first or not options or any("?" in option for option in options):
        return text, []
    return text[: first.start()], options


class Splitter:
    """Parts the cells of one column, all by the separator that most of them have."""

    def __init__(self, cells: Sequence[str], *, maybe_single: bool) -> None:
        # The ; of an HTML entity parts nothing.
        cells = [re.sub(r"&#?\w+;", "", without_extras(cell.strip())) for cell in cells if cell.strip()]
        usable = ("|",) if maybe_single else _SEPARATORS
        self._separator = next((s for s in usable if 2 * sum(s in cell for cell in cells) > len(cells)), None)
        sizes = Counter(len(self._parts(cell)) for cell in cells)
        self._usual = max(sizes, key=lambda size: (sizes[size], -size), default=0)
        # Banks mix cards of three and four options, whereas a separator within an option is the odd row.
        most = 8 if self._separator == ";" else MAX_OPTIONS
        common = [size for size, rows in sizes.items() if size <= most and rows > 1 + len(cells) // 10]
        self._usual = max(self._usual, *common, 0)

    def _parts(self, cell: str) -> list[str]:
        if not self._separator:
            return [cell]
        parts = re.sub(r"(&#?\w+);", "\\1\0", cell).split(self._separator)
        return [part.replace("\0", ";") for part in parts if part.strip()]

    def split(self, cell: str) -> tuple[list[str], Flaw | None]:
        cell = without_extras(cell.strip())
        if (parts := _listed(cell)) is not None:
            return parts, None
        parts = (lettered := _lettered(cell)) or self._parts(cell)
        spare = len(parts) > self._usual and self._separator not in ("|", ":::")
        if any("\n" in part for part in parts) if lettered else spare:
            sentence = N_("It is not clear where each option of {text} ends; put a | between them.")
            return parts, Flaw(sentence, text=quoted(cell))
        return parts, None


def unlabelled(options: Sequence[str]) -> tuple[str, ...]:
    """Without the «a)», «b)» that they all start with, if they do."""
    labels = [_LABEL.match(option) for option in options if option]
    found = "".join(label[1].lower() if label else "?" for label in labels)
    if len(found) > 1 and ("abcdefgh".startswith(found) or "12345678".startswith(found)):
        return tuple(_LABEL.sub("", option, count=1) for option in options)
    return tuple(options)


def is_starred(option: str) -> bool:
    return bool(option.strip("* ")) and "*" in (option[0], option[-1])


def unticked(option: str, *, stars: bool = True) -> tuple[str, bool]:
    """Its text, and whether it is marked as right. A * that touches it counts only with `stars`."""
    bare = _TICK.sub("", option := _CROSS.sub("", option))
    bare = bare.removeprefix("*") if stars else bare
    if stars and "*" not in (unstarred := re.sub(r" ?(?:\*{1,3}|\(\*\))(?=\.?$)", "", bare)):
        bare = unstarred
    return (bare, bare != option) if bare else (option, False)


def is_mark(answer: str) -> bool:
    """Whether it could point to an option."""
    return (found := _MARK.fullmatch(answer)) is not None and found[1][0].lower() in "abcde01234"


def _by_text(answer: str, options: Sequence[str]) -> tuple[int, ...]:
    def loose(text: str) -> object:
        if (verdict := truth(text)) is not None:
            return verdict
        text = re.sub(r"^(-?\d+)\.0$", r"\1", text)
        # Signs matter among numbers: -3 is not 3, nor 1.5 15.
        return text.casefold().rstrip(". ") if re.search(r"[^\w\s.,¿?¡!]|\d", text) else fold(text) or text

    for key in (str, str.casefold, loose):
        if same := tuple(n for n, option in enumerate(options) if option and key(option) == key(answer)):
            return same[:1] if key is str or len(same) == 1 else ()
    return ()


def _by_mark_and_text(answer: str, options: Sequence[str]) -> tuple[int, ...]:
    """«b) Guayaba» or «Opción B (Guayaba)», where the two agree."""
    if found := _MARKED_TEXT.fullmatch(answer):
        rest = answer[label.end() :] if (label := _LABEL.match(answer)) else found[2]
        for text in (rest, found[2], found[2].removeprefix("(").removesuffix(")")):
            same = _by_text(text, options)
            if same and found[1].lower() in (chr(ord("a") + same[0]), str(same[0] + 1)):
                return same
    return ()


def readings(answer: str, options: Sequence[str]) -> Readings:
    """Each way in which the cell can be taken, with the options that it then points to."""
    found: Readings = {}
    if same := _by_text(answer, options):
        found["text"] = same
    elif same := _by_mark_and_text(answer, options):
        return dict.fromkeys(ANSWER_KINDS, same)
    marks = [_MARK.fullmatch(part.strip()) for part in re.split(r"[,;&]| y | and ", answer[:60].strip(" ,"))]
    places = [mark[1].lower() for mark in marks if mark]
    if len(places) == len(marks) and all(place.isalpha() for place in places):
        found["letter"] = tuple(ord(place) - ord("a") for place in places)
    elif len(places) == len(marks) and not any(place.isalpha() for place in places):
        found["number"] = tuple(int(place[0]) - 1 for place in places)
        found["index"] = tuple(int(place[0]) for place in places)
    return {
        kind: tuple(sorted(set(right)))
        for kind, right in found.items()
        if all(0 <= n < len(options) and options[n] for n in right)
    }


def _opening(text: str, options: Sequence[str]) -> tuple[tuple[int, ...], str]:
    """The option that the text is, or that it starts with before a stop, and the rest of the text."""
    stops = [stop.start() for stop in re.finditer(r"[.,;:] | [-–—(]| porque | because |$", text[:400])]
    for end in reversed(stops):
        if same := _by_text(text[:end], options):
            return same, text[end:].lstrip(".,;:-–— ")
    return (), text


def named_options(
    key: str, options: Sequence[str], *, by_number: bool = False
) -> tuple[tuple[int, ...], str]:
    """The options that a typed «Respuesta:» names, and the reason that it goes on to give.

    A letter alone is a letter, as Aiken has it. Among options with digits, a number is no position.
    """
    key = unticked(key, stars=False)[0]
    same, rest = _opening(key, options)
    if (letters := _KEY_LETTERS.fullmatch(key)) and not (letters[2] and same and not rest):
        same, rest = _opening(letters[2], options)
        same += tuple(
            ord(letter) - ord("a")
            for letter in re.findall(r"\b[a-j]\b", re.sub(" [yo] ", " ", letters[1].lower()))
        )
        # «a) Rojo, c) Azul» and «A - C» name two; «a) … b) …» answers the parts of an open question.
        also = re.match(r"(?:.*[,;y] |and )?\(?([a-j])\)|([a-j])(?:\.?$|\. )", rest, re.IGNORECASE)
        if also or _lettered(key):
            same += (ord((also[1] or also[2]).lower() if also else "b") - ord("a"),)
    elif same:
        # «Rojo, azul» names two.
        same += tuple(n for part in re.split(r"[,;] | y | and ", rest[:400]) for n in _by_text(part, options))
    else:
        ways = readings(key, options)
        by_number = by_number and not re.search(r"\d", "".join(options))
        return ways.get("letter") or (ways.get("number", ()) if by_number else ()), ""
    return tuple(sorted(set(same))), rest if rest[:1].isupper() and rest.count(" ") > 1 else ""


def _stems(text: str) -> set[str]:
    words = map(fold, re.findall(r"\w{3,}|\d+", text))
    return {word[:5] for word in words if word not in ("los", "las", "una", "del", "que", "the", "and")}


def disagrees(key: str, options: Sequence[str]) -> bool:
    """Whether the words after a key's letter are nearer to another option, or are a name that none has."""
    found = _KEY_LETTERS.fullmatch(key := unticked(key, stars=False)[0])
    if (
        not found
        or len(found[1]) > 1
        or _opening(key, options)[0]
        or re.match("porque|because|ya que", found[2])
    ):
        return False
    place = ord(found[1].lower()) - ord("a")
    said = _stems(words := re.split(r"[.,;:] | [-–—(]| porque | because ", found[2][:400])[0])
    if not said or _lettered(key) or place >= len(options) or place in _opening(found[2], options)[0]:
        return False
    shares = [len(said & stems) / len(said) for stems in map(_stems, options)]
    is_name = key[found.end(1)] == ")" and words.count(" ") < 2
    return (max(shares) >= 0.5 and max(shares) > shares[place]) or (is_name and not shares[place])


class Key:
    """How a whole column names the right options. `doubt` is set if it could be read in two ways.

    `torn` counts the rows whose answer is one option's text and another's letter or number.
    """

    def __init__(self, rows: Sequence[Readings], given: AnswerKind | None, hinted: AnswerKind | None) -> None:
        self.doubt: Flaw | None = None
        self._given = given
        self.torn = sum("text" in found and len(set(found.values())) > 1 for found in rows)
        marks = [found for found in rows if "text" not in found]
        zeros = sum("index" in found and "number" not in found for found in marks)
        tops = sum("number" in found and "index" not in found for found in marks)
        numeric = sum("index" in found or "number" in found for found in marks)
        self._counting: AnswerKind = "number"
        if given in ("number", "index") or hinted == "number":
            self._counting = "index" if given == "index" else "number"
        elif zeros * 10 >= numeric and zeros > 10 * tops:
            self._counting = "index"
        # With no 0 and no last option among the answers, both ways of counting fit equally well.
        elif not given and numeric and (zeros or hinted or numeric >= TELLS_COUNTING) and tops <= 5 * zeros:
            self.doubt = Flaw(N_("The answers may count the options from 0 or from 1; say which."))
            self._counting = "index" if zeros > tops else "number"
        texts = sum("text" in found and self._counting not in found for found in rows)
        self._settled: AnswerKind | None = given
        if not given and (hinted == "number" or (numeric >= _EVIDENCE and numeric > 10 * texts)):
            self._settled = self._counting
        elif not given and texts >= _EVIDENCE and not numeric:
            self._settled = "text"
        self.kind: AnswerKind = (
            given
            or Counter[AnswerKind](
                {self._counting: numeric, "text": texts, "letter": sum("letter" in found for found in rows)}
            ).most_common(1)[0][0]
        )

    def right(self, answer: str, found: Readings) -> tuple[int, ...]:
        """Raises `Flaw`."""
        if not answer:
            raise no_answer()
        kinds = (self._given,) if self._given else ("text", "letter", self._counting)
        ways = {kind: found[kind] for kind in kinds if kind in found}
        if self._settled == "text" and not self._given:
            # Among answers that are written out, a 3 that is no option's text is a slip, not a position.
            ways.pop(self._counting, None)
        if len(set(ways.values())) == 1:
            return next(iter(ways.values()))
        if not ways:
            raise none_of_them(answer)
        if "letter" in ways:
            raise letter_or_text(answer)
        if self._settled in ways and self._settled:
            return ways[self._settled]
        sentence = N_(
            "The answer {text} is one option's number and another's text; give the right one's letter."
        )
        raise Flaw(sentence, text=quoted(answer))
