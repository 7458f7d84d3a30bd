"""The lines of a typed exam, rid of Markdown and HTML, with each option and answer on a line of its own."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from companion.editions._question_files._answers import named_options, options_within, unticked
from companion.editions._question_files._entry import (
    EXTRA,
    HINT_BESIDE,
    WHY,
    is_markup,
    unformatted,
    untagged,
)

_KEY_WORD = (
    r"(?:(?:the |la )?(?:(?:correct|right) (?:answer|option|choice)|answer(?: key)?|respuesta(?: esperada)?"
    r"|(?:respuesta|opci[oó]n|alternativa|inciso) correct[ao])s?"
    r"(?: es| is)?|ans|resp|rp?ta|correcta|correct|soluci[oó]n|solution|clave|key|rc?)"
)
_KEY = re.compile(
    rf"[^\w(]{{0,4}}{_KEY_WORD}(?:\W{{0,3}}?[:=→][\s*]*|/\.? ?|\.- ?|(?<= [ei]s) (?!.*\?)"
    r"| (?=(?:la |el )?\(?[a-j](?:\.?$|\)))|$)(.*)",
    re.IGNORECASE,
)
_BESIDE = re.compile(
    rf"(?<=\?) (?=(?i:{_KEY_WORD})\.? ?[:=] ?[^?]+$)|(?<=[\w.?!)])(?<!CORRECT)(?<!\b[LT][au]) "
    r"(?=(?:ANSWER|Respuesta(?: [cC]orrecta)?|Pista|Hint|Explicación|Explanation|Justificación):)"
)
# «1. ( b ) ¿Cuál?», where the pupil would write the letter.
_IN_BRACKETS = re.compile(
    r"^(?:\d{1,4}[-.)]+ ?)?\((?: [a-eA-E] |[A-E]| )\) ?(?=\d+[.)]|.*\?)"
    r"|(?<=[?:.])[ .…_]{0,99}\((?: [a-eA-E] |[A-E]| )\)$"
    r"|^(?:\d{1,4}[-.)]+ ?)?\( ?[VF] ?\) |(?<=\.)[ .…_]{0,99}\( ?[VF] ?\)$"
)
_COMMENTS = re.compile(
    r"\A\s*+(?:(?:#|//)(?!#* ?(?:pregunta |question )?\d)[^\n?]*+\n)++(?= *\n)|<!--(?s:(?!-->|<!--).)*+-->",
    re.IGNORECASE,
)
_BOLD_OPTION = re.compile(r"[^*]{0,12}\*\*[^*]*[^\s*.):][^*]*[^*):]\*\*\W{0,3}")
_LEAD = re.compile(
    r"^(?:> )?(?:#{1,6} |[-•+*] (?=(?:\[.?\] )?\W{0,3}[a-j][.):] |pregunta|question))?", re.IGNORECASE
)
_HIGHLIGHT = re.compile(r"(?<![\w=*])(==|\*\*\*)([\w¿][^=*]{0,500})(?<! )\1(?![=*])")
# With what comes along when a quiz is copied from Moodle's pages.
_CAPTION = re.compile(
    r"^(?:(?:opciones|options|alternativas|enunciado(?: de la pregunta)?|contexto?|selecciona?e? una"
    r"|select one|marcar pregunta|flag question|(?:in)?correcta(?!.)"
    r"|(?:se )?puntúa [\d,.]+ sobre [\d,.]+) ?:?$"
    r"|(?:enunciado|contexto?) ?: ?)",
    re.IGNORECASE,
)
_FIRST_OPTION = re.compile(r"(?:\W{0,3}|[\[(].?[\])] )a ?[-.):]", re.IGNORECASE)
_ITEM = re.compile(
    r"(?:\(?([1-8])(?:\.-|[.)]) |[-•+*○] |(?=[\[(][ x]?[\])] ))([\[(][ x]?[\])] .+|[^?]+)", re.IGNORECASE
)
# A list that the question counts, or that starts at 0, gives no letters.
_COUNTS_THEM = re.compile(r"cu[aá]nt[ao]s de|how many of|^0[.)] ", re.IGNORECASE)
_LABEL = re.compile(r"\*?\(?([a-h])([.)]) .", re.IGNORECASE)
_LONGEST_LINE = 2000


class Line(NamedTuple):
    """`looks` are its bold type, colours and the like."""

    number: int
    text: str
    looks: frozenset[str] = frozenset()
    is_heading: bool = False


def key_in(line: str) -> str | None:
    """What follows «Respuesta:»."""
    found = _KEY.fullmatch(line)
    # «Solución: La respuesta correcta es B».
    return found and (inner[1] if (inner := _KEY.fullmatch(found[1])) and inner[1] else found[1])


def text_lines(text: str) -> list[str]:
    """Comments are made blank. What «Ver respuesta» unfolds is an answer, unlike a hint."""
    text = re.sub(
        rf"(?i)<summary>(?:[^\w\n]|</?\w+>|ver |show ){{0,9}}(pista|hint|{WHY})\W*(?:</\w+>)+", r"\1:", text
    )
    text = re.sub(r"<summary>[^?\n]{0,200}</summary>", "Answer:", text)
    return _COMMENTS.sub(lambda comments: "\n" * comments[0].count("\n"), text).split("\n")


def _plain(raw: Sequence[str]) -> Iterator[Line]:
    markup = True
    for number, line in enumerate(raw, 1):
        looks, text = getattr(line, "looks", frozenset[str]()), " ".join(line.split())
        if len(text) > _LONGEST_LINE:
            yield Line(number, text)
            continue
        # The tags in a question about HTML, and in its options, are its subject.
        is_option = re.match(r"\W{0,6}[a-j][.)]", text, re.IGNORECASE)
        markup = markup if is_option else is_markup(text) or "?" not in text
        if markup and "<" not in "".join(text.split("`")[1::2]):
            text = " ".join(
                untagged(re.sub("</?(?:b|strong|mark)>", "**", text), keep=bool(is_option)).split()
            )
        text = _HIGHLIGHT.sub(r"**\2**", HINT_BESIDE.sub("", text))
        looks |= {"**"} if _BOLD_OPTION.fullmatch(text) else set()
        looks |= {"#"} if (is_heading := bool(re.match("#+ ", text))) else set()
        text = re.sub(rf"(?i)(?<=\?) [(\[]({_KEY_WORD}: [^()]+)[)\]]$", r" \1", unformatted(text))
        text = text.replace("\\*", "*")
        parts = _BESIDE.split(_CAPTION.sub("", _LEAD.sub("", text)), maxsplit=2)
        if re.match(r"(?:\(.{1,3}\) ?)?\d", parts[0]) and (box := _IN_BRACKETS.search(parts[0])):
            before, _bracket, letter = box[0].partition("(")
            parts[0] = parts[0].replace(box[0], before * (not box.start()))
            letter = letter.strip(" )").replace("V", "Verdadero").replace("F", "Falso")
            parts += [f"Answer: {letter}"] * bool(letter)
        for part in parts:
            yield Line(
                number, part if part.strip("-=_*#|: ") else "", looks, is_heading and not part[:1].islower()
            )


def _with_options_apart(line: Line, following: str) -> list[Line]:
    """An «a) … b) …» belongs to the question if other options follow, or an answer that is none of them."""
    question, options = options_within(line.text)
    key = key_in(following)
    if not options or _FIRST_OPTION.match(following) or (key and not named_options(key, options)[0]):
        return [line]
    if key_in(line.text):
        return [line]
    return [Line(line.number, text) for text in (question, *map("{}) {}".format, "abcdefgh", options))]


def _in_order(run: list[Line]) -> list[Line]:
    """Options set side by side or in columns, a line each, if that gives every letter once."""
    cut = list[tuple[str, Line]]()
    for line in run:
        text = line.text
        while label := _LABEL.match(text):
            later = rf",? (?=\*?\(?[{chr(ord(label[1]) + 1)}-{chr(ord(label[1]) + 3)}]\{label[2]} .)"
            own, *rest = re.split(later, text, maxsplit=1)
            cut.append((label[1].lower(), line._replace(text=own)))
            text = "".join(rest)
    # Where the first line has one option, «D. Robert E. Lee» is one too.
    numbers = [line.number for _letter, line in cut]
    cut.sort(key=lambda pair: pair[0])
    whole = "".join(letter for letter, _line in cut) == "abcdefgh"[: len(cut)]
    if not whole or (len(cut) > len(run) and numbers[0] != numbers[1]):
        return run
    return [line._replace(number=number) for number, (_letter, line) in zip(numbers, cut, strict=True)]


def _letter_lists(lines: list[Line]) -> None:
    """Gives letters to numbered or bulleted options: a list in which a mark or the next key picks one."""
    filled = [n for n, line in enumerate(lines) if line.text and not EXTRA.match(line.text)]
    items = {
        n: found
        for n in filled
        if key_in(lines[n].text) is None and (found := _ITEM.fullmatch(lines[n].text))
    }
    lists: list[list[int]] = []
    for before, n in pairwise(filled):
        place = items[n][1] if n in items else "0"
        goes_on = lists and lists[-1][-1] == before and bool(place) == bool(items[before][1])
        if goes_on and place in (None, str(len(lists[-1]) + 1)):
            lists[-1].append(n)
        elif place in (None, "1") and not _COUNTS_THEM.search(lines[before].text):
            lists.append([n])
    following = dict(pairwise(filled))
    for places in (places for places in lists if 1 < len(places) <= 8):
        after = lines[following[places[-1]]].text if places[-1] in following else ""
        texts, key, numbered = [items[n][2] for n in places], key_in(after), items[places[0]][1]
        if numbered and key and (found := re.fullmatch(r"([1-8])(?:[.)](?: (.+))?)?", key)):
            key = f"{chr(ord('a') + int(found[1]) - 1)}) {found[2] or key * (key in texts)}".strip()
        if _FIRST_OPTION.match(texts[0]) and _FIRST_OPTION.match(lines[places[0]].text):
            continue
        marked = any(unticked(text)[1] for text in texts) or len({lines[n].looks for n in places}) > 1
        if named_options(key, texts)[0] if key else marked and not _FIRST_OPTION.match(after):
            for letter, n, text in zip("abcdefgh", places, texts, strict=False):
                lines[n] = lines[n]._replace(text=f"{letter}) {text}")
            if key:
                lines[following[places[-1]]] = lines[following[places[-1]]]._replace(text=f"Answer: {key}")


def exam_lines(raw: Sequence[str]) -> list[Line]:
    lines = [
        line
        for text, group in groupby(_plain(raw), key=lambda line: bool(line.text))
        for line in (group if text else [next(group)])
    ]
    following = {
        n: lines[after].text for n, after in pairwise(n for n, line in enumerate(lines) if line.text)
    }
    lines = [part for n, line in enumerate(lines) for part in _with_options_apart(line, following.get(n, ""))]
    runs = groupby(lines, key=lambda line: bool(_LABEL.match(line.text)))
    lines = [line for lettered, run in runs for line in (_in_order(list(run)) if lettered else run)]
    _letter_lists(lines)
    return lines
