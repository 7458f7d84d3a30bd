"""Which column of a sheet holds what, from its headings in Spanish or English."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise, zip_longest
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from companion._reading import fold, mend
from companion.editions._cells import Row
from companion.editions._question_files._entry import WHY
from companion.editions.limits import HEADER_WITHIN, MAX_COLUMNS

# The right option's letter, its number from 1, its index from 0, or its text.
AnswerKind = Literal["letter", "number", "index", "text"]
ANSWER_KINDS: tuple[AnswerKind, ...] = get_args(AnswerKind)


class Columns(Struct, frozen=True):
    """Columns count from 0. The right answer is among the `options`, and not among the `wrong` ones.

    A lone column of either kind may hold several in each cell. With neither, the facilitator judges.
    """

    question: int
    answer: int | None = None
    options: tuple[int, ...] = ()
    wrong: tuple[int, ...] = ()


def column_name(column: int) -> str:
    """As a spreadsheet calls it."""
    return (column_name(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


_ANSWER = (
    "(?:respuestas?|resp|rta|answers?|ans|opcion|opciones|options?|opt|opc|op|choices?|alternativas?"
    "|alternatives?|incisos?|responses?|solucion|solution)"
)
_FORM = "(?:index|indice|idx|letter|letra|number|numero|num|no|text|texto|key|id|value|label)"
_PLACE = r"(?:[a-h]|0{0,2}\d)"
_WRONG = "(?:incorrect[ao]?s?|wrong|distractor(?:e?s)?|erroneas?|equivocadas?|malas?|mal|bad|fake)"
_RIGHT = "(?:correct[ao]?s?|right|buena|good|acertada)"
_ORDINALS = (
    "one|uno|first|primera",
    "two|dos|second|segunda",
    "three|tres|third|tercera",
    "four|cuatro|fourth|cuarta",
)
# Headings with no capitals, accents or spaces. The first role that fits is the column's.
_PATTERNS = {
    "question": (
        "(?:(?:texto|enunciado)(?:de|dela)?|the|la|quiz|trivia|htmlofthe)?(?:preguntas?|questions?|pergunta)"
        "(?:text|texto|stem|title|prompt|body|content|statement|es|en)?",
        "enunciados?|reactivos?|planteamiento|mcqs?|interrogante",
    ),
    "wrong": (
        f"{_ANSWER}?{_PLACE}?{_WRONG}{_ANSWER}?{_PLACE}?",
        f"(?:falsas?|false|error|other|otras?)(?:{_ANSWER}{_PLACE}?|{_PLACE})",
        f"{_ANSWER}falsas?{_PLACE}?",
    ),
    "right": (
        f"{_FORM}?(?:de|dela|ofthe|of)?(?:r|{_ANSWER})?{_RIGHT}{_ANSWER}?s?{_FORM}?",
        f"{_ANSWER}(?:{_FORM}|verdadera)",
        f"(?:{_FORM}|clave)(?:de|dela)?{_ANSWER}",
        "clave|rc|trueanswer|verdaderoo?falso|true(?:or)?false|vo?f",
    ),
    "option": (f"(?:poss?ible)?(?:[roa]|{_ANSWER}(?:de|posible)?{_ANSWER}?)?(?P<place>{_PLACE})(?:texto?)?",),
    "options": (
        f"(?:all|posibles|possible)?{_ANSWER}?(?:opciones|options|choices|alternativas|incisos)"
        "(?:derespuestas?)?",
        "posiblesrespuestas|respuestasposibles|possibleanswers|allanswers|questionanswers|"
        "opcion|option|choice|alternativa",
    ),
    "answer": ("respuestas?|resp|rta|answers?|ans|solucion|solution|r|back|reverso|defini[ct]ion",),
    "text": (
        "texto?|prompt|stem|statement|q|p|preg|ques|item|cuestion|problema?|afirmacion|front|anverso|term(?:ino)?|concepto?",
    ),
    "why": (f"(?:general|answer|breve|correct)?(?:{WHY})(?:general|texto?|delarespuesta|correct[ao]?)?",),
    "kind": ("(?:question)?type|tipo(?:de)?(?:pregunta)?|typinganswer",),
    "picture": ("(?:url|link)?(?:dela|de)?(?:imagen?|img|picture|foto)(?:link|url|path|opcional)?",),
    "note": (
        "|n|no|num|numero|id",
        ".*(?:categor|dific|diffic|nivel|level|tema|topic|materia|subject|time|tiempo|segundos|second|punt"
        "|point|score|expl|feedback|retro|justif|nota|note|coment|comment|fuente|source|tag|pista|hint|unidad"
        "|unit|grad|autor|author|fecha|date|valor|value|round|area|refer|capitulo|chapter"
        "|pagina|page|bloque|curso|course|leccion|lesson|asignatura|seccion|section).*",
    ),
}
_ROLES = {role: "|".join(patterns) for role, patterns in _PATTERNS.items()}

_HINT = re.compile(
    r"(?<=.)[(（\[:]| [-–—] |[ _](?:m[aá]x|op[ct]ional|choose|elige|only)(?![^\W_])", re.IGNORECASE
)
_OFTEN_MISSPELT = (
    *("question", "answer", "answers", "option", "options", "choice", "correct", "incorrect"),
    *("pregunta", "respuesta", "respuestas", "opcion", "opciones", "correcta", "incorrecta"),
)


def look_like_ids(cells: Sequence[str], *, at_least: int = 5) -> bool:
    """«P1», «P2», «P3», or `at_least` so many bare numbers that count up."""
    if len(cells) < 3 or 5 * len(set(cells)) < 4 * len(cells):
        return False
    if all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        steps = sum(int(after) - int(before) == 1 for before, after in pairwise(cells))
        return len(cells) >= at_least and 5 * steps >= 4 * (len(cells) - 1)
    coded = r"(?=\S*\d)(?:[0-9a-f-]{12,}|[A-Za-z]+[-_.]\w*[-_.]?\d+)|(\D{1,12})\d+"
    shapes = Counter(found[1] or "" for cell in cells if (found := re.fullmatch(coded, cell[:50])))
    return 5 * max(
        (n for shape, n in shapes.items() if not shape or shape[0].isalpha()), default=0
    ) >= 4 * len(cells)


class Heading(NamedTuple):
    """`role` is one of `_ROLES`, or "" if unknown. `place` is an option's, counting A as 1."""

    role: str
    place: int = 0


@lru_cache(maxsize=4096)
def _respelt(word: str) -> str:
    """With two letters swapped, or one missing or spare."""
    near = get_close_matches(word, _OFTEN_MISSPELT, n=1, cutoff=0.83) if 5 <= len(word) <= 11 else []
    return near[0] if near and near[0][:1] == word[0] and abs(len(near[0]) - len(word)) < 2 else word


def heading(cell: str) -> Heading:
    found = _heading(text := re.sub(r"\(\d ?[-a] ?\d\)", "", mend(cell[:200])))
    if found.role or len(text) > 30:
        return found
    return _heading(re.sub(r"[^\W\d_]+", lambda word: _respelt(fold(word[0])), text))


def _heading(text: str) -> Heading:
    if re.fullmatch(f"{_ANSWER}?{_PLACE}{_RIGHT}", fold(text)) and text.endswith(")"):
        return Heading("right")  # «Option A (correct)»
    if re.search(r"\w ?#$|^# ?\w", text):
        return Heading("right" if re.search("correct|answer|respuesta", text, re.IGNORECASE) else "note")
    # Templates add hints: «Answer 1 - max 75 characters», «Answer 3 (Optional)».
    for name in dict.fromkeys((fold(text), fold(_HINT.split(text)[0]))):
        for number, words in enumerate(_ORDINALS, 1):
            if re.fullmatch(f"(?:{words}){_ANSWER}|{_ANSWER}(?:{words})", name):
                return Heading("option", number)
        for role, pattern in _ROLES.items():
            if (found := re.fullmatch(pattern, name)) and role != "note":
                place = found["place"] if role == "option" else "0"
                return Heading(role, int(place) if place.isdigit() else ord(place) - ord("a") + 1)
    return Heading("note" if re.fullmatch(_ROLES["note"], fold(text)) else "")


def _score(cells: Sequence[str]) -> int:
    """How much of a header these cells are: 0 for none."""
    roles = Counter(heading(cell).role for cell in cells[:MAX_COLUMNS] if cell.strip())
    # A bare number is far more often an answer than a heading.
    digits = sum(cell.strip().isdigit() for cell in cells[:MAX_COLUMNS])
    answers = sum(roles[role] for role in ("wrong", "right", "option", "options", "answer"))
    if not roles["question"] and any(len(cell) > 30 and "?" in cell for cell in cells[:MAX_COLUMNS]):
        return 0  # A question whose options are letters.
    asks = any(cell.rstrip().endswith("?") and cell.count(" ") > 1 for cell in cells[:MAX_COLUMNS])
    if asks and answers <= sum(cell.strip()[:1].isdigit() for cell in cells[:MAX_COLUMNS]):
        return 0  # A question whose kind is given as «MCQ».
    if not roles["question"] + roles["text"]:
        named = answers - digits > 2 or roles["options"]
        return answers if named and roles["right"] + roles["answer"] else 0
    if answers > min(digits, 2):
        return 2 * answers + bool(roles["question"])
    return int(bool(roles["question"]) and roles.total() > 1)


def find_header(rows: Sequence[Row]) -> tuple[int, Row | None]:
    """The likeliest header, with its score. One of two rows, «Opciones» over «A B C D», is made one."""
    best: tuple[int, Row | None] = (0, None)
    for row, below in zip_longest(rows[:HEADER_WITHIN], rows[1:HEADER_WITHIN]):
        if (score := _score(row.cells)) and below:
            pairs = list(zip_longest(row.cells, below.cells, fillvalue=""))
            if all(
                heading(under).role == "option" and not under.isdigit()
                for _over, under in pairs
                if under.strip()
            ):
                row = Row(below.number, [under.strip() or over for over, under in pairs])
                score = _score(row.cells)
        if score > best[0]:
            best = (score, row)
    return best


class Layout(NamedTuple):
    """What the headings tell. `columns` is None unless they leave no doubt."""

    columns: Columns | None
    answer_kind: AnswerKind | None = None
    kind: int | None = None
    picture: int | None = None
    unknown: tuple[int, ...] = ()
    # Unknown headings that differ only in their last sign, such as «Idea 1» and «Idea 2».
    has_series: bool = False
    why: int | None = None
    # The right answer once more, in another form.
    again: int | None = None


def read_header(header: Row, rows: Sequence[Row]) -> Layout:
    cells = header.cells[:MAX_COLUMNS]
    headings = list(map(heading, cells))

    def filled(column: int) -> list[str]:
        return [text for row in rows[:200] if (text := row.cell(column).strip())]

    def having(*roles: str) -> list[int]:
        return [column for column, found in enumerate(headings) if found.role in roles]

    def spread(columns: list[int]) -> list[int]:
        """A heading merged over several columns leaves the others blank."""
        end = columns[0] + 1 if len(columns) == 1 else MAX_COLUMNS
        while end < MAX_COLUMNS and not header.cell(end).strip() and len(filled(end)) * 2 > len(rows[:200]):
            columns, end = [*columns, end], end + 1
        return columns

    def worded(role: str) -> list[int]:
        return [c for c in having(role) if not all(text.rstrip(".").isdigit() for text in filled(c))]

    questions = worded("question") or worded("text")[:1] or having("question")
    places = sorted((headings[column].place, column) for column in having("option"))
    # «Clave» heads the right answer, but as often an id.
    ids = [c for c in having("right") if fold(cells[c]) == "clave" and look_like_ids(filled(c), at_least=3)]
    right, answers = [c for c in having("right") if c not in ids], having("answer")
    if len(places) == 1 and places[0][0] == 1 and not right + answers:
        answers, places = [places[0][1]], []
    options, wrong = [column for _place, column in places], spread(having("wrong"))
    if not options:
        options = spread(having("options"))
    if not options and not wrong and (right or len(answers) > 2):
        options, answers = spread(answers), []
    right = (
        [column for column in right if filled(column)]
        or [c for c in answers if filled(c)]
        or right
        or answers
    )
    if places and right and (wrong or places[0][0] == 2):
        options, wrong = [], options + wrong
    elif wrong:
        options = []
    numbers = [place for place, _column in places]
    in_order = numbers == list(range(min(numbers, default=0), min(numbers, default=0) + len(numbers)))
    kind, picture, why = (next(iter(having(role)), None) for role in ("kind", "picture", "why"))
    unknown = tuple(column for column in having("") if filled(column))
    # Beside options, a second answer column is the same answer in another form.
    if len(questions) != 1 or not in_order or (len(right) > 1 and not options):
        return Layout(None, None, kind, picture, unknown, why=why)
    columns = Columns(questions[0], right[0] if right else None, tuple(options), tuple(wrong))
    stems = [fold(cells[column][:100])[:-1] for column in unknown]
    series = len(set(stems)) < len(stems) and all(stems)
    again = next((c for c in right + answers if c != columns.answer and c not in options), None)
    return Layout(columns, _answer_kind(cells, columns, numbers), kind, picture, unknown, series, why, again)


def _answer_kind(cells: Sequence[str], columns: Columns, places: Sequence[int]) -> AnswerKind | None:
    """Kahoot's, Blooket's and Quizizz's templates number the answer from 1, whatever the options say."""
    answer = cells[columns.answer].casefold() if columns.answer is not None else ""
    if "(s)" in answer or {"questiontext", "questiontype", "timeinseconds"} <= set(map(fold, cells)):
        return "number"
    if re.search(r"index|idx|[ií]ndice|\b0\b|[cz]ero", answer) or 0 in places:
        return "index"
    return None
