"""Never another meaning: what is settled by the other rows, asked about or named."""

from pathlib import Path

import pytest

from companion._errors import CompanionError
from companion.editions import Columns
from companion.editions.limits import MAX_CARDS
from tests.editions.sample import as_csv
from tests.editions.shapes import (
    BANKS,
    HEAD,
    KAHOOT,
    meaning,
    meanings,
    read,
)

pytestmark = pytest.mark.usefixtures("english")

SUMS = "question,a,b,c,answer\n1+1?,3,2,1,{}\n"


@pytest.mark.parametrize(
    ("others", "answer", "right"),
    [
        ("p?,x,y,z,1\nq?,x,y,z,3\nr?,x,y,z,2", 1, "3"),
        ("p?,x,y,z,x\nq?,x,y,z,y\nr?,x,y,z,y", 1, "1"),
        ("", 2, "2"),
    ],
)
def test_the_other_rows_tell_whether_a_digit_is_a_position_or_a_text(others, answer, right):
    assert meanings(SUMS.format(answer) + others)[0][1] == right


def test_the_user_or_the_template_may_tell_it_too():
    assert meanings(SUMS.format(1), answer_kind="text")[0][1] == "1"
    assert meanings(as_csv([*KAHOOT[:8], ["1", "1+1?", "3", "1", "2", "", "20", "3"]]))[0][1] == "2"


@pytest.mark.parametrize(
    ("content", "row", "cause"),
    [
        (BANKS / "letter-options.csv", 2, "one option's letter and another's text"),
        (BANKS / "no-glyph.csv", 2, "cannot draw ♡ (U+2661)"),
        (BANKS / "option-became-date.csv", 2, "into the date «01-feb»"),
        (SUMS.format(1), 2, "one option's number and another's text"),
        (HEAD + "¿Mitad?,1/2/2026,2,3,,,A", 2, "into the date"),
        (HEAD + '¿Dos?,x,y,z,,,"1,3"', 2, "2 right answers"),
        (HEAD + "¿Cuál?,x,y,,,,C", 2, "none of its options"),
        (HEAD + "¿Cuál?,-3,4,,,,3", 2, "none of its options"),
        (HEAD + "¿Cuál?,x,y,z,,,a) y", 2, "none of its options"),
        (HEAD + "¿Cuál?,x,y,,,,", 2, "No answer is marked"),
        (HEAD + "¿Cuál?,,,,,,B", 2, "but there are none"),
        (HEAD + "¿Cuál?,x,x,y,,,B", 2, "is there twice"),
        (HEAD + ",x,y,,,,B", 2, "The question is blank"),
        (HEAD + "¿Cuál?,v,w,x,y,A y B,E", 2, "cannot be cut down"),
        (HEAD + "¿Cuál?,#¡REF!,y,,,,B", 2, "spreadsheet error"),
        (HEAD + "¿\\(x^2\\)?,x,y,,,,B", 2, "TeX"),
        (HEAD + f"¿Cuál?,{'x' * 301},y,,,,B", 2, "301 characters"),
        (HEAD + f"¿Cuál?,{'w' * 300},{'x' * 300},{'y' * 300},{'z' * 95},,B", 2, "1001 characters"),
        (HEAD + "Total,,,,,,10", 2, "asks nothing"),
        ("question,correct,wrong\nOne, two or three?,x,y", 2, "more cells than"),
        ("question,a,b,answer,image\nWhose flag is this?,x,y,B,flag.png", 2, "needs a picture"),
        ("\n\n¿Cuál?{~x ~y}", 3, "No answer is marked"),
        ("¿Cuál?{~%50%x ~%50%y ~z}", 1, "2 right answers"),
        ("Une.{=a -> b =c -> d}", 1, "matching"),
        ("¿Cuál?{=x ~y", 1, "braces"),
        ('[html]¿Cuál? <img src\\="a.png">{=x ~y}', 1, "needs a picture"),
        ("¿Cuál?\nA. x\nC. y\nANSWER: C", 1, "out of order"),
        ("¿Cuál?\nA. x\nB. y\nANSWER: D", 1, "No answer is marked"),
        ("¿1+1?\nA. 4\nB. 5\nANSWER: 2", 1, "none of its options"),
        (HEAD + "¿Cuál?,x,y,z,,,A - y", 2, "none of its options"),
        ("question,answer,correct\nWhich?,x,1\n,y,1\n,z,0", 2, "2 right answers"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_a_row_that_could_mean_something_else_is_named(content, row, cause):
    found = read(content.read_bytes() if isinstance(content, Path) else content)
    (left,) = found.skipped
    assert (found.cards, found.doubt, left.row) == ((), None, row)
    assert cause in left.flaw.cause


def test_a_cell_with_one_option_more_is_named_only_if_it_is_the_odd_one():
    def bank(*cells):
        return read(
            as_csv([["question", "options", "answer"], *([f"{n}?", c, "x"] for n, c in enumerate(cells))])
        )

    assert [left.row for left in bank(*["x, y, z"] * 5, "x, y, z, or not").skipped] == [7]
    assert [len(card.options) for card in bank(*["x, y, z"] * 3, *["w, x, y, z"] * 2).cards] == [
        3,
        3,
        3,
        4,
        4,
    ]


def test_a_long_file_whose_answer_is_always_second_is_shuffled():
    found = read(HEAD + "".join(f"¿{n}?,x,y,z,,,B\n" for n in range(20)))
    assert {card.answer for card in found.cards} == {0, 1, 2}
    assert {meaning(card)[1] for card in found.cards} == {"y"}


def test_an_option_that_names_others_by_letter_gets_a_note():
    found = read(HEAD + "¿Uno?,x,y,A y B son correctas,,,C\n¿Dos?,x,y,Vitaminas A y C,,,C")
    assert (len(found.cards), [(note.row, "letters" in note.flaw.cause) for note in found.notes]) == (
        2,
        [(2, True)],
    )


def test_a_stray_quotation_mark_spoils_only_its_row():
    found = read(HEAD + '"¿Uno?,x,y,,,,A\n¿Dos?,x,y,,,,B\n"¿Tres, sí?",x,y,,,,B')
    assert [card.question for card in found.cards] == ["¿Dos?", "¿Tres, sí?"]
    assert [left.row for left in found.skipped] == [2]


@pytest.mark.parametrize(
    "content",
    [
        (BANKS / "no-header.csv").read_text("utf-8"),
        "pregunta,rojo,azul,verde,respuesta\n¿Cuál?,x,y,z,B",
        "pregunta,rojo,azul,verde,respuesta\n¿Cuál?,x,y,z,y",
        "pregunta,r1,r2,r3\n¿Cuál?,x,y,z",
        "question,answer,correct\nWhich?,x,TRUE\nWho?,y,FALSE",
        "question,answer,score\nWhich?,w,0\nWhich?,x,5\nWho?,y,0\nWho?,z,5",
        "pregunta,respuesta,idea 1,idea 2\n¿Cuál?,w,x,y\n¿Quién?,z,x,y",
        "question,a,b,c,correctIndex\nWhich?,x,y,z,1",
        "question.es,a,b,question.en,answer\n¿Cuál?,x,y,Which?,B",
    ],
)
def test_unclear_columns_are_asked_about(content):
    assert read(content).doubt


def test_the_guess_for_a_file_with_no_headings_is_there_to_confirm():
    data = (BANKS / "no-header.csv").read_bytes()
    columns = read(data).columns
    assert columns == Columns(0, 5, (1, 2, 3, 4))
    assert [right for _question, right, _wrong in meanings(data, columns=columns)] == ["Guayaba", "Cobre"]


def test_a_question_whose_options_are_letters_is_no_header():
    text = "¿Fruta?;x;y;z;B\n¿Qué letra no está en la palabra murciélago?;Q;A;E;A\n¿Metal?;x;y;z;C"
    found = read(text, columns=Columns(0, 4, (1, 2, 3)), answer_kind="letter")
    assert [meaning(card)[1] for card in found.cards] == ["y", "Q", "z"]


@pytest.mark.parametrize(
    ("row", "columns"),
    [
        ("¿Cuánto es {n} por 10?,Mate {topic},{n}0", Columns(0, 2)),
        ("El {n} es par,{even},{topic}", Columns(0, 1)),
        ("MCQ|¿Cuál es el {n}?|x:::s{n}:::z|s{n}", Columns(1, 3, (2,))),
        ("¿Cuál es {n}?,x|s{n}|z,s{n}", Columns(0, 2, (1,))),
    ],
)
def test_the_guess_knows_a_topic_and_a_cell_of_options(row, columns):
    assert (
        read("\n".join(row.format(n=n, topic=n % 2, even=n % 2 == 0) for n in range(10))).columns == columns
    )


def test_rows_that_the_headings_do_not_speak_for_are_named():
    found = read(
        "¿Antes?,x,y\npregunta,correcta,incorrecta\n¿Uno?,x,y\npregunta,incorrecta,correcta\n¿Dos?,x,y"
    )
    assert list(map(meaning, found.cards)) == [("¿Uno?", "x", {"y"})]
    assert [(left.row, "headings" in left.flaw.cause) for left in found.skipped] == [(1, True), (5, True)]


def test_repeats_and_rows_beyond_a_full_deck_are_named():
    found = read("question,answer\nq0?,x\n" + "".join(f"q{n}?,x\n" for n in range(MAX_CARDS + 1)))
    assert len(found.cards) == MAX_CARDS
    assert [str(left)[:30] for left in found.skipped] == [
        "Row 3: It repeats row 2; delet",
        "Row 2003: A deck has more than",
    ]


@pytest.mark.parametrize(
    "content", ["", "Querido diario:\nhoy llovió.", "pregunta,respuesta\n", "<html><p>a,b</p>"]
)
def test_a_file_with_no_questions_says_so(content):
    with pytest.raises(CompanionError, match="No questions were found"):
        read(content)
