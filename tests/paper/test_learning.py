"""What the group learned, in every form of the report."""

import io
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import docx
import msgspec
import pytest
from PIL import Image

from companion._errors import CompanionError
from companion._i18n import set_language
from companion.debrief import QuestionResult, Slide, compare, debrief, debrief_slides, game_slides, learning
from companion.engine import Tokens, events
from companion.engine import commands as c
from companion.paper import (
    Grid,
    comparison_pdf,
    comparison_xlsx,
    outline,
    report_docx,
    report_pdf,
    slides_pdf,
    small_logo,
)
from companion.table import ASKED, Details, PollResults, Remark, Totals, WorkshopRecord, read_save
from tests.debrief.games import Script, bot_game
from tests.paper.extremes import EXTREME_GAME, longest
from tests.paper.reading import pages_of, squeezed
from tests.paper.test_compare import sheets_of

POLLS = PollResults(
    "one",
    {"trust": "=Confío en <b>Ana</b> & co."},
    Totals(8, {"prediction": (0, 1, 1, 1, 5), "trust": (1, 3, 2, 1, 1), "sharing": (1, 1, 1, 1, 0)}),
    Totals(6, {"trust": (0, 0, 1, 2, 3)}, {"worth": (0, 0, 1, 4, 5)}),
)
RESULTS = (
    QuestionResult("¿Fácil?", ("Sí", "No"), 0, (5, 1)),
    QuestionResult("¿Difícil?", ("Uno", "Dos", "Tres"), 0, (1, 1, 4)),
    QuestionResult("¿Sabida?", ("Sí", "No"), 0, (6, 0)),
    QuestionResult("¿De pocos?", ("Sí", "No"), 0, (0, 3)),
)


def picture(mode="RGBA", size=(900, 300), kind="PNG", colour=0, **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


@pytest.fixture(scope="module")
def game():
    return bot_game(2, names=["Ana", *"BCDEFGHIJKL"].__getitem__, lines=[("Ceder primero.", 1, 4)]).game


def heard(game, **changes):
    remarks = (Remark("trade", "Sin elegir"), Remark("commons", "=SUMA(A1) <i>ya</i>", shown=True))
    record = msgspec.structs.replace(game.workshop, **{"polls": POLLS, "remarks": remarks, **changes})
    return replace(game, workshop=record)


def story_of(game, **options):
    return replace(debrief(game.edition, game.moves, game.workshop, **options), results=RESULTS)


def text_of(document):
    read = docx.Document(io.BytesIO(document.data))
    cells = (cell.text for table in read.tables for row in table.rows for cell in row.cells)
    return " ".join([*(paragraph.text for paragraph in read.paragraphs), *cells])


def test_the_first_page_says_what_was_learned_by_how_many_and_what_that_is_worth(english, game):
    story = story_of(heard(game, details=Details(objective="Trust more.")))
    first, second, *_others = pages_of(report_pdf(story).data)
    yeses = sum(
        len(e.contributors) for move in game.moves for e in move.events if isinstance(e, events.Pledged)
    )
    wanted = (
        "Trust more.",
        "12 people, in four families: Ana,",
        "=Confío en <b>Ana</b> & co. Before 25% (2 of 8) After 83% (5 of 6)",
        "This workshop was worth my time. After 90% (9 of 10)",
        f"«Almost always» (5 of 8). In the game, families said yes to a Coperacha {yeses} times",
        "8 people answered before and 16 after. Some answered by a show of hands.",
        "own reports, not proof of an effect",
        "«=SUMA(A1) <i>ya</i>»",
        "«Ceder primero.»",
    )
    for whole in (first, text_of(report_docx([story]))):
        assert [text for text in wanted[:2] + wanted[4:] if text not in whole] == []
        assert "Sharing what I have" not in whole, "only four answered it"
    assert all(text in first for text in wanted[2:4]) and "Sin elegir" not in first
    assert re.findall(r"¿\w[\w ]*\?", first + second) == ["¿Difícil?", "¿Fácil?"]
    assert "17% (1 of 6) ¿Difícil? The answer: «Uno». The commonest mistake: «Tres»." in first + second


def test_the_slides_on_paper_are_those_of_the_tv_and_lose_no_chosen_line(english, game):
    remarks = (Remark("commons", "Ours", shown=True), Remark("a room's slide", "Theirs", shown=True))
    story = story_of(heard(game, remarks=remarks))
    on_the_tv = [s for s in debrief_slides([story], game_slides(story, True)) if s.name != "closing"]
    pages = pages_of(slides_pdf(story).data)[3:-1]  # between the results and the poll
    assert all(page.startswith(slide.title) for page, slide in zip(pages, on_the_tv, strict=True))
    assert re.findall("Ours|Theirs", " ".join(pages)) == ["Ours", "Theirs"]


def test_a_rooms_tables_add_up_and_share_one_poll(english, game):
    one = story_of(heard(game))
    alone, room = learning([one]), learning([one, one])
    assert (room.stances, room.prediction.happened) == (alone.stances, alone.prediction.happened)
    assert [each.votes for each in room.hardest] == [(0, 6), (2, 2, 8), (10, 2)]
    assert "24 people, at 2 tables" in text_of(report_docx([one, one]))
    table = heard(game, polls=msgspec.structs.replace(POLLS, tables=2))
    both, apart = (compare([("a", table), ("b", other)]) for other in (table, game))
    assert ["8 people answered" in pages_of(comparison_pdf(each).data)[0] for each in (both, apart)] == [
        True,
        False,
    ]
    sheets = sheets_of(comparison_xlsx(both).data)
    trust = [(row["Poll"], row["People"]) for row in sheets["Polls"] if row["Question"].startswith("=Confío")]
    assert trust == [*(("Before", n) for n in (1, 3, 2, 1, 1)), *(("After", n) for n in (0, 0, 1, 2, 3))]
    assert "=SUMA(A1) <i>ya</i>" in [row["Text"] for row in sheets["Notes"]]


def test_the_prediction_that_came_true_is_what_its_words_say_of_the_share(english, game):
    story = story_of(heard(game))
    cases = {19: 0, 20: 1, 40: 1, 44: 1, 45: 2, 55: 2, 56: 3, 80: 3, 81: 4, 100: 4}
    told = {n: learning([replace(story, conduct=Counter(yeses=n, invitations=100))]) for n in cases}
    assert {n: each.prediction.happened for n, each in told.items()} == cases


def test_a_last_name_that_ends_in_a_full_stop_gets_no_second_one(english, game):
    text = text_of(report_docx([replace(story_of(game), names=("Ana M.",) * 12)]))
    assert "and Ana M. " in text and "M.." not in text


def test_a_group_that_plays_twice_is_not_counted_twice(english, game):
    early = heard(game, polls=msgspec.structs.replace(POLLS, after=Totals()))
    assert "24 people" not in pages_of(comparison_pdf(compare([("a", early), ("b", early)])).data)[0]
    rows = sheets_of(comparison_xlsx(compare([("a", early), ("b", heard(game))])).data)["Polls"]
    trust = [row for row in rows if row["Question"].startswith("=Confío")]
    assert [sum(row["People"] for row in trust if row["Poll"] == w) for w in ("Before", "After")] == [8, 6]


def test_no_more_leaves_the_bazar_than_went_in_after_a_correction():
    game = Script()
    game.do(c.Correct(bazar=Tokens(30)))
    did = game.debrief().conduct
    assert did["filled"] - did["took"] == 30


def test_without_names_the_polls_wording_and_the_logo_go_too(game):
    details = Details(objective="Que Ana delegue", logo=small_logo(picture()))
    named, nameless = (story_of(heard(game, details=details), names=names) for names in (True, False))
    assert b"/Subtype /Image" in report_pdf(named).data and b"word/media" in report_docx([named]).data
    assert b"/Subtype /Image" not in report_pdf(nameless).data
    assert "Ana" not in text_of(report_docx([nameless])) + " ".join(pages_of(report_pdf(nameless).data))


def test_an_idea_is_told_only_of_a_game_that_had_a_case_of_it(english):
    game = Script()
    assert learning([game.debrief()]).ideas == ()
    game.do(c.Pass(), c.Trade(c.Offer(0, Tokens(yellow=2)), c.Offer(1)))
    assert learning([game.debrief()]).ideas == (), "a gift is no trade"
    game.do(c.Trade(c.Offer(0, Tokens(yellow=1)), c.Offer(1, Tokens(red=1))))
    (idea,) = learning([game.debrief()]).ideas
    assert idea.did == "There was 1 trade in which both sides gave something."


def test_the_ideas_figures_are_the_games(game):
    story = story_of(game)
    did = story.conduct
    assert did["filled"] - did["took"] == game.state.bazar.value
    assert did["contributed"] <= did["put"] <= did["filled"]
    assert 0 <= did["riders_gave"] < did["riders_got"] <= did["contributed"]
    assert did["brought"] == sum(j.value for j in story.journeys if j.fate in ("home", "joined"))


@pytest.mark.parametrize(
    "save", sorted(Path("tests/table").glob("format_[12]/*.sqlite")), ids=lambda p: p.stem
)
def test_an_old_save_has_no_empty_section(english, cli, tmp_path, save):
    old = read_save(save)
    story = debrief(old.edition, old.moves, old.workshop)
    sections = outline([story])
    assert all(item.rows if isinstance(item, Grid) else item.text for each in sections for item in each.items)
    printed = " ".join([*pages_of(report_pdf(story).data), *(section.title for section in sections)])
    assert re.findall("Before and after|What they said|The hardest|The polls|answered", printed) == []
    assert cli("report", save, tmp_path / "out.DOCX", "--lang", "en")[0] == 0
    assert docx.Document(tmp_path / "out.DOCX").paragraphs[0].style.name == "Title"


def test_a_docx_replaces_no_other_kind_of_file_and_is_not_for_slides(cli, tmp_path):
    save, out = Path("tests/table/format_2/finished.sqlite").absolute(), tmp_path / "out.docx"
    assert (cli("report", save, out, "--slides")[0], out.exists()) == (2, False)
    out.write_text("mine")
    assert (cli("report", save, out)[0], out.read_text()) == (2, "mine")


@pytest.mark.parametrize(("language", "make"), [("es", report_pdf), ("en", report_pdf), ("es", slides_pdf)])
def test_everything_at_its_limit_is_printed_and_nothing_overlaps(writing, language, make):
    set_language(language)
    game = bot_game(0, 16, moves=150, **EXTREME_GAME).game
    before, after = (Totals(96, dict.fromkeys(asked, (19, 19, 19, 19, 20))) for asked in ASKED.values())
    polls = PollResults("x", {q: longest(q, 120) for asked in ASKED.values() for q in asked}, before, after)
    remarks = tuple(Remark("watchers", longest(n, 140), True, n) for n in range(16))
    details = msgspec.structs.replace(game.workshop.details, objective="W" * 200, logo=small_logo(picture()))
    story = story_of(heard(game, polls=polls, remarks=remarks, details=details))
    make(story)
    printed = squeezed("".join(line[0] for line in writing.lines()))
    assert [line.text for line in remarks if squeezed(line.text) not in printed] == []
    assert writing.faults() == []
    assert longest("trust", 120) in text_of(report_docx([story], "a4"))


def test_a_logo_is_taken_as_it_was_saved_or_refused_with_the_cause(english):
    sideways = Image.Exif()
    sideways[0x0112] = 6
    for data, size, colour in (
        (picture(), (600, 200), (255, 255, 255)),
        (picture("CMYK", (80, 40), "JPEG", (0, 0, 0, 255), exif=sideways), (40, 80), (0, 0, 0)),
        (picture("I;16", (8, 8), colour=0x8000), (8, 8), (128, 128, 128)),
    ):
        logo = Image.open(io.BytesIO(small_logo(data))).convert("RGB")
        assert (logo.size, logo.getpixel((0, 0))) == (size, colour)
    for data, why in (
        (b"<svg/>", "PNG or"),
        (picture()[:200], "PNG or"),
        (picture("1", (6000, 6000)), "megapixels"),
    ):
        with pytest.raises(CompanionError, match=why):
            small_logo(data)
    assert report_pdf(Script().debrief(WorkshopRecord(Details(logo=b"not one")))).pages == 4


def test_the_slide_of_who_won_has_the_winner_as_its_headline(game, writing):
    slides_pdf(story := story_of(game))
    lines = writing.pages[2]
    largest = max(size for _text, size, *_edges in lines)
    assert " ".join(text for text, size, *_edges in lines if size == largest) == story.result[0]


def test_what_was_said_is_not_numbered_like_the_slides_that_asked_it(game, english):
    story = story_of(heard(game, remarks=(Remark("watchers", "Nadie volteó", shown=True),)))
    asking = [Slide("watchers", f"What they saw ({n}/2)", (), asks="What?") for n in (1, 2)]
    assert [s.hint for s in debrief_slides([story], asking) if s.name == "said"] == ["What they saw"]


def test_a_docx_is_made_whatever_a_text_holds(game):
    story = replace(story_of(game), edition="a\x00b\ud800c\x0bd\uffff")
    assert "«abc d»" in text_of(report_docx([story]))
