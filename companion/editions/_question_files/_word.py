"""A Word document as the lines and tables that its reader sees, with their automatic numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, pairwise
from typing import Any

from companion._i18n import _
from companion._reading import zipped
from companion.editions._cells import Row, Sheet, scripted, too_many_rows
from companion.editions._question_files._entry import Styled
from companion.editions._question_files._headings import find_header, heading
from companion.editions.limits import MAX_COLUMNS, MAX_ROWS

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_PLAIN = re.compile("0|false|none|auto|[0-4].[0-4].[0-4].|ffffff|white", re.IGNORECASE)
_BREAK = re.compile(r"\n|\s(?=\(?[b-h]\) )|(?:\t|\s\s)(?=[b-h]\. )", re.IGNORECASE)
_OPTION = re.compile(r"\s*\(?[a-h][.)]", re.IGNORECASE)
_LETTER = re.compile(r"\(?[a-h](?:\)|\.?$)", re.IGNORECASE)
# «1 A B C», for the pupil to fill in.
_BUBBLES = re.compile(r"(?:\d+\W*a\W*b\W*c(?:\W*[de])*\W*)+", re.IGNORECASE)
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII")
# Pictures, equations and struck-out words, none of which a card can show.
_UNSHOWN = ("drawing", "pict", "object", "AlternateContent", "oMath", "oMathPara")
_WINGDINGS = {0x20: " ", 0xFC: "✓", 0xFE: "✓", 0xE0: "→"}


def _value(element: Any, *path: str) -> str:
    found = None if element is None else element.find("/".join(_W + step for step in path))
    return "" if found is None else str(found.get(f"{_W}fill") or found.get(f"{_W}val", "on"))


def _looks(properties: Any) -> frozenset[str]:
    values = {name: _value(properties, name) for name in ("b", "u", "highlight", "shd", "color", "rStyle")}
    return frozenset(
        f"{name} {value}" for name, value in values.items() if value and not _PLAIN.fullmatch(value)
    )


def _as_drawn(text: str, font: str) -> str:
    """In the font Symbol a «p» is «π». A sign of such a font that is not known becomes an unreadable one."""
    if not re.match("symbol$|w[ie][nb]g?dings|mt extra", font, re.IGNORECASE):
        return text
    from reportlab.pdfbase.rl_codecs import RL_Codecs

    RL_Codecs.register()

    def drawn(sign: re.Match[str]) -> str:
        code = ord(sign[0]) & 0xFF
        if font.lower() == "symbol":
            return bytes([code]).decode("symbol", "replace")
        return _WINGDINGS.get(code, "\ufffd") if font == "Wingdings" else "\ufffd"

    return re.sub("[!-\xff\uf020-\uf0ff]", drawn, text)


def _runs(parent: Any) -> Iterator[tuple[str, frozenset[str]]]:
    """As with tracked changes accepted."""
    for child in parent:
        if (name := str(child.tag).rpartition("}")[2]) in _UNSHOWN:
            yield " <img> ", frozenset()
        elif name == "sym":
            yield _as_drawn(chr(int(child.get(f"{_W}char"), 16)), child.get(f"{_W}font", "")), frozenset()
        elif name == "r" and (properties := child.rPr) is not None and _value(properties, "vanish") == "on":
            continue
        elif name == "r":
            font = "".join(fonts.get(f"{_W}ascii", "") for fonts in child.iterfind(f"{_W}rPr/{_W}rFonts"))
            text, place = _as_drawn(child.text, font), _value(properties, "vertAlign").removesuffix("script")
            if len(text.expandtabs()) > 2 and text.isspace() and _value(properties, "u") not in ("", "none"):
                text = " _____ "
            text += " <del> " * bool(text.strip() and _value(properties, "strike") in ("on", "1", "true"))
            yield scripted(text, place) if place in ("super", "sub") else text, _looks(properties)
        if name not in (*_UNSHOWN, "del", "moveFrom", "pPr", "rPr"):
            yield from _runs(child)


class _Document:
    def __init__(self, parts: Mapping[str, bytes]) -> None:
        import docx

        document: Any = docx.Document(zipped(parts))
        self.body = document.element.body
        self._styles = {style.get(f"{_W}styleId"): style for style in document.styles.element}
        lists = [
            item
            for to in document.part.rels.values()
            if to.reltype.endswith("/numbering")
            for item in to.target_part.element
        ]
        self._lists = {item.get(f"{_W}numId"): item for item in lists}
        self._designs = {item.get(f"{_W}abstractNumId"): item for item in lists}
        self._counts: dict[str, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def _label(self, paragraph: Any) -> str:
        """Lists of one design share their count, unless one is told to start again."""
        style = self._styles.get(_value(paragraph, "pPr", "pStyle"))
        owners = (paragraph, style, self._styles.get(_value(style, "basedOn")))
        name, depth = (
            next(filter(None, (_value(o, "pPr", "numPr", key) for o in owners)), "0")
            for key in ("numId", "ilvl")
        )
        if (own := self._lists.get(name)) is None:
            return "## " * _value(style, "name").lower().startswith(("heading", "title"))
        level, at, design = int(depth), f"[@{_W}ilvl='{int(depth)}']", _value(own, "abstractNumId")
        owners = (own.find(f"{_W}lvlOverride{at}"), self._designs.get(design), None)
        form, start = (
            _value(owners[0], "lvl", key) or _value(owners[1], f"lvl{at}", key) for key in ("numFmt", "start")
        )
        counts = self._counts[design] = {n: c for n, c in self._counts.get(design, {}).items() if n <= level}
        again = (name, level) not in self._begun and _value(owners[0], "startOverride")
        self._begun.add((name, level))
        count = counts[level] = int(again or (counts[level] + 1 if level in counts else start or 1))
        if form.endswith("Letter"):
            return f"{chr(ord('a') + (count - 1) % 26)}) "
        if form.endswith("Roman"):
            return f"{_ROMAN[(count - 1) % len(_ROMAN)]}. "
        return {"bullet": "• ", "none": ""}.get(form, f"{count}. ")

    def lines(self, paragraph: Any, shade: frozenset[str] = frozenset()) -> Iterator[Styled]:
        """Options that stand side by side get a line each, as each has looks of its own."""
        label, runs = self._label(paragraph), list(_runs(paragraph))
        shade |= _looks(paragraph.pPr) | {"style " + _value(paragraph, "pPr", "pStyle")}
        text = label + "".join(words for words, _each in runs)
        each = [frozenset[str]()] * len(label) + [looks for words, looks in runs for _letter in words]
        cuts = [cut.start() for cut in (_BREAK if _OPTION.match(text) else re.compile("\n")).finditer(text)]
        for start, end in pairwise([0, *cuts, len(text)]):
            letters = [
                each[n] for n in range(max(start, len(label)), min(end, start + 500)) if text[n].isalnum()
            ]
            lead = bool(_OPTION.match(text[start:end])) and start >= len(label) and len(letters) > 1
            shares = Counter(look for looks in letters[lead:] for look in looks)
            most = {look for look, share in shares.items() if 2 * share > len(letters) - lead}
            yield Styled(
                text[start:end].strip(),
                shade | most | {f"label {look}" for look in (letters[0] if lead else ())},
            )

    def cell(self, cell: Any) -> list[Styled]:
        shade = _looks(cell.tcPr)
        return [line for paragraph in _within(cell, "p") for line in self.lines(paragraph, shade) if line]


def _within(parent: Any, *names: str) -> Iterator[Any]:
    """The outermost elements of those names."""
    for child in parent:
        yield from [child] if str(child.tag).removeprefix(_W) in names else _within(child, *names)


def _row_lines(cells: list[list[Styled]]) -> Iterator[Styled]:
    """A table that only lays an exam out: «1», «a» or «Respuesta» in a cell belongs with the next one."""
    label, lines = Styled(""), [line for cell in cells for line in cell]
    for line, after in pairwise([*lines, Styled("")]):
        named = len(line) < 30 and heading(line).role in ("question", "right", "answer", "why", "note")
        if after and not label and (named or re.fullmatch(r"\d{1,4}[.)-]*|[a-hA-H][.)]?", line)):
            label = Styled(line.rstrip(".):-") + (": " if named else ") "), line.looks)
        elif label or line.lower() != "x" or len(lines) < 2:
            ticked = " ✓" * (after.lower() == "x" and bool(_OPTION.match(label + line)))
            yield Styled(label + line + ticked, line.looks | {f"label {look}" for look in label.looks})
            label = Styled("")


def _key_lines(rows: list[Row]) -> list[Styled]:
    """A table of answers, each letter beside or under its number, as a closing list. Else nothing."""
    cells = [row.cells for row in rows]
    letters = sum(bool(_LETTER.match(cell)) for row in cells for cell in row)
    under = [pair for over, below in pairwise(cells) for pair in zip(over, below, strict=False)]
    for lines in (cells, under):
        keyed = [
            [n.rstrip(".-)").isdigit() and _LETTER.match(a) for n, a in pairwise(line)] for line in lines
        ]
        if 1 < letters == sum(map(bool, chain(*keyed))) and "?" not in "".join(chain(*cells)):
            kept = (" | ".join(line) for line, pairs in zip(lines, keyed, strict=True) if any(pairs))
            return [Styled(text) for text in ("## Answers", *kept)]
    return []


def read_word(parts: Mapping[str, bytes]) -> tuple[list[Styled], list[Sheet], list[Sheet]]:
    """Its lines, its tables with headings, and its other tables, whose text is among the lines too."""
    document = _Document(parts)
    lines: list[Styled] = []
    headed, others = list[Sheet](), list[Sheet]()
    for names, most in ((("p", "tbl", "tr", "tc"), 3 * MAX_ROWS), (("r",), 5 * MAX_ROWS)):
        if sum(1 for _found in document.body.iter(*(_W + name for name in names))) > most:
            raise too_many_rows()
    for block in _within(document.body, "p", "tbl"):
        if block.tag == f"{_W}p":
            lines += document.lines(block)
            continue
        rows, laid_out = [], list[Styled]()
        for number, row in enumerate(_within(block, "tr"), 1):
            cells = [
                lines_of_it
                for cell in _within(row, "tc")
                for lines_of_it in (document.cell(cell), *[[]] * min(cell.grid_span - 1, MAX_COLUMNS))
            ]
            texts: list[str] = [
                Styled("\n".join(cell), cell[0].looks if cell else frozenset()) for cell in cells
            ]
            rows += [Row(number, texts[:MAX_COLUMNS])] * any(texts)
            laid_out += _row_lines(cells)
        sheet = Sheet(_("Table {n}", n=len(headed) + len(others) + 1), rows)
        if lines and (key := _key_lines(rows)):
            lines += key
        # A table for each question has «Pregunta» and «Respuesta» in rows of their own, and so no headings.
        elif len(rows) > 1 and find_header(rows[:3])[0] > 2:
            headed.append(sheet)
        elif not (rows and _BUBBLES.fullmatch("".join(rows[-1].cells))):
            others.append(sheet)
            is_exam = any(
                "?" in line or _OPTION.match(line) or re.match(r"\d+[.)] ", line) for line in laid_out
            )
            lines += laid_out if is_exam else [Styled("<table>")]
    return lines, headed, others
