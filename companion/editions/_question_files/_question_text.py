"""Which of the lines above a question's options are the question. A line is joined only on evidence."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from statistics import median_low

from companion._i18n import N_
from companion._reading import Flaw, quoted
from companion.editions._question_files._exam_lines import Line

NUMBERED = re.compile(
    r"(?:(?:pregunta|question|reactivo|q) ?(?:n[oº°]\.? ?)?\d{0,4} ?(?:[(\[][^?]{1,40}[)\]] ?)?(?:\.-|[:.)])"
    r"|p ?\d{0,4} ?:|p\d{1,4}[.)]"
    r"|(?:pregunta|question|reactivo|n[º°]) ?(?:n[oº°]\.? ?)?\d{1,4}(?: ?[(\[][^?]{1,40}[)\]])?"
    r"(?:$| [-–—] | (?=¿))"
    r"|\d{1,4} ?(?:\.-\)?|\\?[.)](?!\d)|[-–º]?(?= ?¿)|[-–º](?= ?(?-i:[A-Z][a-z]))))(?: ?\( ?\))? ?",
    re.IGNORECASE,
)
LABEL = re.compile(r"\W{0,3}([^\W\d][\w ]{0,24}): ?\S")
_GOES_ON = re.compile(
    r"(?:,|\b(?:de|del|la|el|los|las|una?|y|o|en|con|por|para|que|al|the|of|and|or|an|in|to))$"
)
_LISTED = re.compile(r"[-•] |\(?(?:\d{1,2}|[IVX]{1,4}|[ivx]{1,4})[.)]")
_POINTS_ON = re.compile(
    r"\b(?:siguientes?|following|oraci[oó]n|frase|texto|fragmento|verso|sentence|text|passage|completa|complete)\b",
    re.IGNORECASE,
)
_VERDICT = re.compile(
    r"(?:no|sí|yes|(?:in)?correct[ao]?|wrong|right|(?:muy )?(?:bien|mal)|exacto)(?:[,.!]|$)"
)
_FULL_LINE = 50


def asks(text: str) -> bool:
    return bool(re.search(r"¿|\?(?![\w=])", text))


def margin_of(lines: Sequence[Line]) -> int | None:
    """The length of a full line, if the text was cut to a width: that of the lines that end in mid-phrase."""
    pairs = pairwise(line.text for line in lines if line.text)
    cut = [len(text) for text, after in pairs if after[1:2] not in ".)" and wraps(text, after, None)]
    return max(_FULL_LINE, median_low(cut) * 9 // 10) if cut else None


def wraps(before: str, after: str, margin: int | None = _FULL_LINE) -> bool:
    """Whether a sentence was cut by the end of the line. With no `margin`, length alone does not show it."""
    if before.count("¿") > before.count("?") and after.count("?") > after.count("¿"):
        return True
    if (
        before.endswith((*".?!:", "…"))
        or LABEL.match(after)
        or _VERDICT.match(after)
        or not after[0].isalnum()
    ):
        return False
    return (
        len(before) >= _FULL_LINE // 2
        if _GOES_ON.search(before[-9:])
        else after[0].islower() and margin is not None and len(before) >= margin
    )


def may_wrap(before: str, after: str) -> bool:
    return (
        not LABEL.match(after)
        and before[-1:] not in ".?!"
        and (after[0].islower() or len(before) >= _FULL_LINE)
    )


def unclear_line(text: str) -> Flaw:
    sentence = N_("It is not clear what the line {text} belongs to; join it to its line, or delete it.")
    return Flaw(sentence, text=quoted(text))


def _start(lines: Sequence[Line], *, passages: bool) -> int:
    """Where the last question begins: at its number, or else at the paragraph in which it asks."""
    start, number = None, ""
    for n, line in enumerate(lines):
        if found := NUMBERED.match(line.text):
            own = "".join(filter(str.isdigit, found[0]))
            in_list = line.text[0].isdigit() and not asks(line.text) and own in ("1", number) and n > 0
            if in_list and (own != "1" or any(later.text.startswith("2") for later in lines[n + 1 : n + 3])):
                number = str(int(own) + 1)
            else:
                start, number = n, ""
    if start is not None:
        return start
    filled = [n for n, line in enumerate(lines) if line.text]
    start = next(
        (n for n in reversed(filled) if asks(lines[n].text) or lines[n].text.endswith(":")), filled[-1]
    )
    while start and lines[start - 1].text and not lines[start - 1].is_heading:
        start -= 1
    # A sentence in a paragraph of its own may be a passage that the question needs.
    above = max((n for n in filled if n < start), default=None)
    if above is None or lines[above].is_heading:
        return start
    alone = passages and above and not lines[above - 1].text and lines[above].text[-1] in ".:»”"
    return above if alone or (asks(lines[above].text) and not asks(lines[filled[-1]].text)) else start


def split_stem(
    lines: Sequence[Line], fields: Collection[str], *, passages: bool
) -> tuple[list[Line], list[Line], str, Flaw | None]:
    """The lines that are no part of the question, those that are, its text, and any doubt about it.

    `fields` are the labels that many of the file's questions have, as in «Bloom: recordar». With
    `passages`, a paragraph between two questions may belong to the second.
    """
    start = _start(lines, passages=passages)
    strays, own = list(lines[:start]), [line for line in lines[start:] if line.text]
    numbered = NUMBERED.match(own[0].text)
    rest = [own[0]._replace(text=own[0].text[numbered.end() :] if numbered else own[0].text), *own[1:]]
    rest = [line for line in rest if line.text]
    titled = len(rest) > 1 and rest[0].is_heading and "#" not in rest[0].looks & rest[1].looks
    if titled and not asks(rest[0].text) and rest[0].text[-1] not in ".:" and not rest[1].text[0].islower():
        del rest[0]
    aside = [
        line
        for line in rest
        if (label := LABEL.match(line.text)) and label[1] in fields and not asks(line.text)
    ]
    if len(aside) < len(rest):
        strays, rest = strays + aside, [line for line in rest if line not in aside]
    text, flaw = rest[0].text if rest else "", None
    listed = sum(bool(_LISTED.match(line.text)) for line in rest[1:]) > 1
    for before, line in pairwise(rest):
        quotes = line.text[0] in '«“"' or "___" in line.text
        announced = before is rest[0] and _POINTS_ON.search(text) and (quotes or text.endswith(":"))
        # A numbered question may set its scene, or give a list, before it asks.
        leads_up = (numbered or listed) and not asks(text) and rest[-1].text.endswith(("?", ":"))
        follows = announced or (leads_up and (text[-1] in '.»”"' or _LISTED.match(before.text)))
        in_list = listed and _LISTED.match(line.text) and (leads_up or line.text[0] not in "-•")
        one_heading = "#" in before.looks & line.looks and line.text[0].islower()
        if not (wraps(text, line.text) or one_heading or in_list or (follows and not LABEL.match(line.text))):
            flaw = flaw or unclear_line(before.text if asks(line.text) and not asks(text) else line.text)
        text += f" {line.text}"
    return strays, own, text, flaw
