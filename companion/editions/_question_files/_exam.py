"""Questions typed a line at a time: Moodle's Aiken format, and the looser ways of an exam paper.

Every line becomes part of a question, or is a known extra, or is named.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import mode

from companion._i18n import N_
from companion._reading import Flaw, fold, quoted
from companion.editions._card_warnings import letter_or_text
from companion.editions._question_files._answers import (
    TELLS_COUNTING,
    disagrees,
    is_starred,
    named_options,
    unticked,
)
from companion.editions._question_files._entry import (
    EXTRA,
    Entry,
    clean,
    joined,
    media_flaw,
    no_answer,
    none_of_them,
    true_or_false,
    truth,
    two_minds,
)
from companion.editions._question_files._exam_lines import Line, exam_lines, key_in
from companion.editions._question_files._question_text import (
    LABEL,
    NUMBERED,
    asks,
    margin_of,
    may_wrap,
    split_stem,
    unclear_line,
    wraps,
)

_OPTION = re.compile(
    r"((?:[*✓✔✅❌☑☒☐]\ufe0f?|[\[(] ?[x✓✔]? ?[\])])?) ?[(\[]?([a-j]) ?(?:\.-|\.\)|[.):\]]|-(?= )) ?(.*)",
    re.IGNORECASE,
)
_KEY_TITLE = re.compile(
    r"\W{0,4}(?:(?:(?:hoja|clave|tabla) de )?respuestas(?: correctas)?"
    r"|claves?|solucion(?:es|ario)|answers|answer key)"
    r"(?: (?:del|y|con|and|with) (?:examen|cuestionario|test|quiz|expl\w+|justifica\w+))?\W{0,4}",
    re.IGNORECASE,
)
_KEYED = re.compile(r"(\d{1,4}) ?[-.):=|]{0,2} ?\(?([a-j])\b[.)]?[,; |]*", re.IGNORECASE)
_FIRST_KEY = re.compile(r"1 ?[-.):=|]{0,2} ?\(?[a-j](?:$|[.),;]| \W?\d| \|)", re.IGNORECASE)
_LETTER = re.compile("[A-Ea-e]")
_ENOUGH = 3
_TRIVIA_OPTION = re.compile(r"([A-J]) (.+)")


@dataclass
class _Block:
    """`lead` is every line since the question before, and `keys` are what each «Respuesta:» said."""

    lead: list[Line]
    options: list[Line] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    letters: str = ""
    why: str = ""
    key_first: bool = False
    flaw: Flaw | None = None
    note: Flaw | None = None

    @property
    def number(self) -> str:
        found = (NUMBERED.match(line.text) for line in reversed(self.lead))
        return next(
            filter(None, (re.sub(r"\D", "", re.split(r"[(\[]", one[0])[0]) for one in found if one)), ""
        )

    def add_option(self, line: Line, found: re.Match[str]) -> None:
        if ord(found[2].lower()) - ord("a") != len(self.options):
            self.flaw = Flaw(N_("The letters of its options are out of order; letter them A, B, C, D."))
        # «a) Granito b) Guayaba», to save paper.
        text, *beside = re.split(rf" (?=\*?\(?{chr(ord(found[2]) + 1)}\) .)", found[3], maxsplit=1)
        self.options.append(line._replace(text=f"{found[1]} {text}".strip()))
        self.letters += found[2]
        if beside and len(self.options) < 10 and (found := _OPTION.fullmatch(beside[0]) or found):
            self.add_option(line, found)

    def entry(self, row: int, question: str, language: str, *, stars: bool, by_number: bool) -> Entry:
        ticked = [unticked(line.text, stars=stars) for line in self.options]
        options, keys = (
            [clean(text) for text, _right in ticked],
            [clean(key).strip("* ") for key in self.keys if key],
        )
        right = {n for n, (_text, marked) in enumerate(ticked) if marked}
        if len(right) == len(options):
            right = set()
        if len(options) == 1 and not keys and any(line.text[:2].upper() == "Q:" for line in self.lead):
            keys = [options.pop()]
        entry = Entry(row, clean(question), tuple(options), note=self.note)
        if options:
            named = [named_options(key, options, by_number=by_number) for key in keys]
            entry.right = tuple(sorted(right.union(*(places for places, _rest in named))))
            if named and not any(places for places, _rest in named):
                entry.flaw = none_of_them(keys[0])
            entry.flaw = next((two_minds(key) for key in keys if disagrees(key, options)), entry.flaw)
            entry.why = next(filter(None, (rest for _places, rest in named)), "")
            # «C» under «a) C  b) A  c) B» is not written as the letters are.
            if keys and keys[0] in options and keys[0] in set(self.letters.swapcase()):
                entry.flaw = letter_or_text(keys[0]) if (options.index(keys[0]),) != entry.right else None
            entry.looks = () if keys else tuple(line.looks for line in self.options)
        elif (
            len(keys) == 1
            and len(verdict := re.split("[.,(]", keys[0])[0]) > 1
            and truth(verdict) is not None
        ):
            entry = true_or_false(row, entry.question, verdict, language)
        elif keys:
            entry.solution = keys[0]
            if re.match(r"\(?[a-j](?:$|\)|\.$|, ?[a-j]\b)", keys[0], re.IGNORECASE):
                sentence = N_("Its answer is a letter, but it has no options; put each on a line of its own.")
                entry.flaw = Flaw(sentence)
            elif len(keys) > 1 or keys[0].endswith(":"):
                entry.flaw = unclear_line(keys[-1])
        shown = [question, *(line.text for line in self.options), *keys * (not options)]
        entry.why, entry.flaw = (
            clean(self.why) or entry.why,
            self.flaw or entry.flaw or media_flaw(" ".join(shown)),
        )
        return entry


def _stray(lines: Sequence[Line], *, is_title: bool = False) -> Iterator[Entry]:
    """Each question among them, which has no answer, and one remark for each run of other lines."""
    after_one = False
    for line in lines:
        if line.text and (asks(line.text) or NUMBERED.match(line.text)):
            yield Entry(line.number, clean(NUMBERED.sub("", line.text, count=1)), flaw=no_answer())
        elif line.text and not line.is_heading and not after_one:
            sentence = N_(
                "{text} is no part of a question, and was not read; join it to one if it should be."
            )
            yield Entry(line.number, "", flaw=Flaw(sentence, text=quoted(line.text)), is_title=is_title)
        after_one = bool(line.text) and not line.is_heading


def _without_subtitles(lines: Sequence[Line]) -> Iterator[Line]:
    """Between «Respuestas» and its list, «Unidad 1» or «A. Opción múltiple» is no key and no option."""
    end = 0
    for n, line in enumerate(lines):
        if n >= end:
            yield line
        if _KEY_TITLE.fullmatch(line.text):
            end = next((m for m in range(n + 1, len(lines))[:6] if _FIRST_KEY.match(lines[m].text)), 0)
            end *= not any(
                asks(one.text) or _KEYED.match(one.text) or NUMBERED.match(one.text) for one in lines[n:end]
            )


class _Exam:
    """Gathers lines into blocks. Those that it cannot place wait in `_lead` for the next options or key."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.blocks: list[_Block] = []
        self.strays: list[Line] = []
        self._lead = [Line(0, "")]
        self._early_why, self._last, self._before = "", "", ""
        self._keyed: dict[str, _Block | None] | None = None
        self._keyed_up_to, self._keyed_now = 0, ""
        self._margin = margin_of(lines)
        for line, after in pairwise([*_without_subtitles(lines), Line(0, "")]):
            # What is copied from a PDF may have a blank line after every line.
            goes_on = self._last == "option" and after.text[:1].islower() and not _OPTION.match(after.text)
            if line.text or not (self._last.startswith("empty") or (goes_on and self._wraps(after.text))):
                self._last, self._before = self._take(line), line.text
        self._settle()
        self.strays += self._lead

    def _wraps(self, text: str) -> bool:
        return wraps(self._before, text, self._margin)

    def _settle(self) -> None:
        """A line that touches an option, and is not the next question, may be the rest of that option."""
        line = next((line for line in self._lead if line.text), None)
        if line and self.blocks and (block := self.blocks[-1]).options:
            last, text = block.options[-1], line.text
            touches = line.number == last.number + 1 or (text[0].islower() and line.number == last.number + 2)
            if touches and not asks(text) and not NUMBERED.match(text) and may_wrap(last.text, text):
                block.flaw = block.flaw or unclear_line(text)

    def _block(self, *, goes_on: bool) -> _Block:
        self._settle()
        if goes_on:
            self.strays += self._lead
        else:
            self.blocks.append(_Block(self._lead, why=self._early_why))
        self._lead, self._early_why = [], ""
        return self.blocks[-1]

    def _take_closing_key(self, text: str, key: str | None) -> bool:
        """«Respuestas: 1. b 2. a» speaks of the questions since the last such list, if no number is twice."""
        title, _colon, rest = text.partition(":")
        titled = bool(_KEY_TITLE.fullmatch(title))
        text = (rest if titled else text).strip(" |")
        pairs = [] if _KEYED.sub("", text) else _KEYED.findall(text)
        # Right under a question, «Respuestas:» announces its options.
        announces = not pairs and (text or any(NUMBERED.match(line.text) for line in self._lead[-2:]))
        untitled = len(pairs) >= _ENOUGH or (pairs and pairs[0][0] == "1" and len(self.blocks) >= _ENOUGH)
        if (titled and not announces) or (self._keyed is None and untitled):
            self._keyed, self._keyed_now = {}, ""
            for block in self.blocks[self._keyed_up_to :]:
                self._keyed[block.number] = None if block.number in self._keyed else block
        if self._keyed is None or not text:
            return self._keyed is not None and titled and key is None
        if not pairs and re.match(r"\d+ ?\|", text):  # A table's row, with the option's text or a reason.
            text = re.sub(r"\.? ?\| ?", ". ", text)
        if not pairs and (number := NUMBERED.match(text)) and not asks(text):
            self._keyed_now, rest = re.sub(r"\D", "", number[0]), text[number.end() :]
            pairs = [(self._keyed_now, key_in(rest) or rest)]
            if not rest and (keyed := self._keyed.get(self._keyed_now)) and keyed.keys:
                return False  # Another part of the exam, whose numbers start again.
        elif not pairs and key and self._keyed_now:
            pairs = [(self._keyed_now, key)]
        elif asks(text):
            self._keyed_now = ""
        pairs = [(number, said) for number, said in pairs if number in self._keyed or len(said) == 1]
        for number, said in pairs:
            if (keyed := self._keyed.get(number)) and keyed.options:
                keyed.keys.append(said)
            self._keyed_up_to = len(self.blocks)
        return bool(pairs)

    def _take(self, line: Line) -> str:
        """Gives what the line was, on which the next one's meaning may depend."""
        text, last = line.text, self._last
        now = self.blocks[-1] if self.blocks else _Block([])
        waiting = [one.text for one in self._lead[-50:] if one.text]
        begun = any(asks(one) or NUMBERED.match(one) for one in waiting) or not self.blocks
        starts = bool(NUMBERED.match(text)) or line.is_heading
        key, extra, option = key_in(text), EXTRA.match(text), _OPTION.fullmatch(text)
        if self._take_closing_key(text, key):
            return ""
        if key is None and last == "empty key" and not (extra or starts or asks(text)):
            key = text if now.options or waiting else None
        elif key is None and option and last == "key" and now.options and now.keys[-1] == self._before:
            key = text if option[2] not in "aA" else None  # A list of them under «Respuestas:».
        elif key is None and option and option[1][:1] in tuple("✓✔✅") and not waiting:
            # The right option, once more and with a tick.
            key = text if 0 <= ord(option[2].lower()) - ord("a") < len(now.options) else None
        if key == "":
            return "" if fold(text) in ("respuestas", "answers") and ":" not in text else "empty key"
        if key is not None and not (asks(key) and not waiting and not now.options):
            fits = (
                not begun
                and not now.keys
                and named_options(key, [unticked(o.text)[0] for o in now.options])[0]
            )
            marked = any(unticked(one.text)[1] for one in now.options) and truth(key) is not None
            if waiting or now.options or (now.keys and last):
                now = self._block(goes_on=not waiting or bool(fits and not marked))
                now.keys.append(key)
                now.key_first = len(key) == 1 and not now.options
                return "key"
        elif extra and not (line.is_heading and asks(text)):
            return self._explain(text[extra.end() :], begun, "why" if extra["why"] else "extra")
        elif text and not starts and last.endswith(("why", "extra")) and not (option and begun):
            runs_on = wraps(self._before, text) or (text[0].islower() and not option and not asks(text))
            if runs_on or last.startswith("empty"):
                return self._explain(text, begun, last.removeprefix("empty "))
        if option and key is None:
            place = ord(option[2].lower()) - ord("a")
            if place == 0 and asks(text) and not waiting:
                pass  # «A. Reyes, ¿qué fue?»
            elif place == 0 or not waiting or (place == len(now.options) and not begun):
                fresh = (place == 0 and waiting) or (
                    not now.key_first and ((now.keys and now.options) or (place == 0 and not last))
                )
                self._block(goes_on=not fresh and bool(self.blocks)).add_option(line, option)
                self._keyed = None
                return "option"
        follows = text and not starts and not asks(text)
        if follows and last in ("option", "key") and self._wraps(text):
            if last == "option":
                now.options[-1] = now.options[-1]._replace(
                    text=f"{now.options[-1].text} {text}", number=line.number
                )
            else:
                now.keys[-1] += f" {text}"
            if not wraps(self._before.rstrip(","), text, None):
                now.note = joined(text)
            return last
        if not (waiting or now.keys or self._keyed) and re.fullmatch("[A-Ja-j]", text) and now.options[1:]:
            now.keys.append(text)
            return "key"
        if (
            follows
            and last == "key"
            and not now.options
            and (may_wrap(self._before, text) or text[0] in "-•*")
        ):
            now.flaw = now.flaw or unclear_line(text)
        self._lead += [line] if text or self._lead or last else []
        return "text" if text else ""

    def _explain(self, text: str, begun: bool, kind: str) -> str:
        if kind == "why" and begun:
            self._early_why += f" {text}"
        elif kind == "why" and len(self.blocks[-1].why) < 1000:
            self.blocks[-1].why += f" {text}"
        return kind if text.strip() else f"empty {kind}"


def _entries(blocks: Sequence[_Block], strays: Sequence[Line], language: str) -> list[Entry]:
    labels = Counter(label[1] for block in blocks for line in block.lead if (label := LABEL.match(line.text)))
    fields = {label for label, count in labels.items() if count >= max(_ENOUGH, len(blocks) / 3)}
    chosen = [block for block in blocks if block.options]
    stars = 2 * sum(any(is_starred(line.text) for line in block.options) for block in chosen) >= len(chosen)
    digits = [(key, str(len(one.options))) for one in chosen for key in one.keys if re.fullmatch(r"\d", key)]
    from_one = len(digits) < TELLS_COUNTING or any(key == last for key, last in digits)
    by_number = from_one and all(key != "0" for key, _last in digits)
    numbered = 3 * sum(bool(block.number) for block in blocks) > 2 * len(blocks)
    # Where a paragraph follows most answers, and the last one too, they are not the next questions' passages.
    trailed = sum(sum(not line.text for line in block.lead) > 1 for block in blocks) >= len(blocks) / 2
    passages = not (
        trailed and any(line.text and line.number > blocks[-1].lead[0].number for line in strays if blocks)
    )
    entries = list(_stray(strays))
    for n, block in enumerate(blocks):
        if not any(line.text for line in block.lead):
            entries += _stray(block.options[:1])
            continue
        others, own, question, flaw = split_stem(block.lead, fields, passages=passages)
        entry = block.entry(own[0].number, question, language, stars=stars, by_number=by_number)
        # Among numbered questions, a sentence with no number that asks nothing is more likely a remark.
        if numbered and not block.number and not asks(question) and not question.endswith(":"):
            flaw = unclear_line(question)
        entry.flaw = flaw or entry.flaw
        entries += [*_stray(others, is_title=n == 0), entry]
    return sorted(entries, key=lambda entry: entry.row)


def _unlettered(lines: Sequence[Line]) -> tuple[list[_Block], list[Line]]:
    """Each question with its answer on the next line, or with options that have no letters."""
    blocks, strays, after_blank = list[_Block](), list[Line](), True
    # The right option's letter may stand between each question and its options.
    unders = [under.text for line, under in pairwise(lines) if asks(line.text)]
    keyed = len(unders) >= _ENOUGH and len(set(unders)) > 1 and all(map(_LETTER.fullmatch, unders))
    for line in lines:
        text, extra, key = line.text, EXTRA.match(line.text), key_in(line.text)
        if blocks and extra:
            blocks[-1].why += text[extra.end() :] * bool(extra["why"])
        elif blocks and key:
            blocks[-1].keys.append(key)
        elif text and (after_blank or asks(text) or NUMBERED.match(text) or (keyed and text.endswith("..."))):
            blocks.append(_Block([line]))
        elif keyed and _LETTER.fullmatch(text) and not (blocks[-1].keys or blocks[-1].options):
            blocks[-1].keys.append(text)
        elif text and (LABEL.match(text) or (blocks[-1].keys and not keyed)):
            blocks[-1].flaw = unclear_line(text)
        elif text:
            blocks[-1].options.append(line._replace(text=text.removeprefix("- ")))
        after_blank = not text
    sizes = [len(block.options) for block in blocks if block.options] or [0]
    usual, asking = mode(sizes), sum(asks(block.lead[0].text) for block in blocks)
    if usual == 1 and (sizes.count(1) < max(_ENOUGH, 0.8 * len(blocks)) or 2 * asking <= len(blocks)):
        return [], []
    for block in blocks:
        # With no letters to go by, one line more or fewer than the other questions have may be anything.
        if block.options and (len(block.options) != usual or (usual == 1 and block.keys)):
            block.flaw = unclear_line(block.options[-1].text)
        elif block.options and usual == 1:
            block.keys = [block.options.pop().text]
        elif not block.options and not block.keys:
            strays += block.lead
    return [block for block in blocks if block.options or block.keys], strays


def answered(entries: Sequence[Entry]) -> int:
    return sum(
        not entry.flaw and bool(entry.right or entry.solution or len(set(entry.looks)) > 1)
        for entry in entries
    )


def typed_entries(raw: Sequence[str], language: str) -> list[Entry]:
    """Empty if the lines hold no questions."""
    exam = _Exam(lines := exam_lines(raw))
    entries = _entries(exam.blocks, exam.strays, language)
    if any(len(block.options) > 1 for block in exam.blocks):
        return entries
    blocks, strays = _unlettered(lines)
    bare = _entries(blocks, strays, language)
    if answered(bare) > max(answered(entries), len(blocks) / 2):
        return bare
    return entries if any(block.keys or block.options for block in exam.blocks) else []


def is_trivia(text: str) -> bool:
    return text.lstrip().startswith("#Q ") and "\n^ " in text


def trivia_entries(text: str) -> Iterator[Entry]:
    """OpenTriviaQA's files: «#Q» and the question, «^» and the right option's text, then «A», «B»."""
    row = 1
    for block in re.split(r"(?m)^(?=#Q )", text):
        question, _caret, rest = block.removeprefix("#Q ").partition("\n^ ")
        right, *lines = [clean(line) for line in rest.split("\n") if line.strip()] or [""]
        options = tuple(found[2] for found in map(_TRIVIA_OPTION.fullmatch, lines) if found)
        if right in options and len(options) == len(lines):
            yield Entry(row, clean(question), options, (options.index(right),))
        elif block.strip():
            yield Entry(row, clean(question), options, flaw=no_answer())
        row += block.count("\n")
