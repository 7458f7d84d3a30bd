import io
import math
import re
from collections import Counter

import cv2
import numpy as np
import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from companion._i18n import set_language
from companion._wording import rule_detail, rule_name, rule_purpose, rule_value
from companion.editions import BUILTIN_EDITIONS, builtin_edition
from companion.engine import (
    HOUSE_RULES,
    Coperacha,
    Desafio,
    Highway,
    Reto,
    Share,
    Square,
    Tokens,
    numbers,
    score,
)
from companion.paper import _art, kit_pdf
from companion.paper._cover import POINTS_EACH
from companion.paper._guide import chapters
from companion.paper._pen import Pen
from companion.paper._piece_counts import stock
from tests.engine.kit import BLUE, EDITION, YELLOW, Game
from tests.paper.extremes import EXTREME
from tests.paper.reading import pages_of, squeezed
from tools.size_kit import covers, trial


def texts_of(edition):
    yield from (edition.name, edition.notice)
    for family in edition.families:
        yield from (family.name, family.description)
    yield from (tile.name for tile in edition.tiles)
    for card in edition.desafio:
        yield from (card.question, card.solution, *card.options)
    for card in edition.reto:
        yield from (card.text, card.secret, card.solution)
    yield from (card.project for card in edition.coperacha)


@pytest.mark.parametrize(
    ("edition", "language", "paper", "smallest"),
    [
        (builtin_edition(), "es", "letter", 6.5),
        (builtin_edition(), "en", "a4", 6.5),
        (EXTREME, "en", "letter", 3),
        (EXTREME, "es", "a4", 3),
    ],
    ids=["built-in es", "built-in en", "extreme en", "extreme es"],
)
def test_every_text_is_printed_whole_inside_the_page_and_over_no_other(
    edition, language, paper, smallest, writing
):
    set_language(language)
    kit = kit_pdf(edition, paper)
    printed = squeezed("".join(line[0] for line in writing.lines()))
    assert [text for text in texts_of(edition.in_language(language)) if squeezed(text) not in printed] == []
    assert writing.faults() == []
    assert [line[:2] for line in writing.lines() if line[1] < smallest] == []
    assert kit.lacking == ""


@pytest.mark.parametrize(("flags", "size"), [((), (612, 792)), (("--paper", "A4"), (595, 842))])
def test_print_kit_writes_letter_unless_asked_for_a4(cli, tmp_path, flags, size):
    status, out, err = cli("print-kit", tmp_path / "kit.pdf", *flags)
    pages = PdfReader(tmp_path / "kit.pdf").pages
    assert (status, err, out) == (0, "", f"Se escribió «{tmp_path / 'kit.pdf'}»: {len(pages)} páginas.\n")
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in pages} == {size}
    assert "Imprime y juega" in pages[0].extract_text()


def test_print_kit_prints_the_edition_in_a_folder(cli, tmp_path):
    assert cli("edition", "export", tmp_path / "mine")[0] == 0
    settings = tmp_path / "mine" / "edition.toml"
    settings.write_bytes(settings.read_bytes().replace(b"Cocina", "Fogón".encode()))
    assert cli("print-kit", tmp_path / "kit.pdf", "--edition", tmp_path / "mine", "--lang", "en")[0] == 0
    sheets = [page for page in pages_of((tmp_path / "kit.pdf").read_bytes()) if "You start with" in page]
    assert ["Fogón" in sheet for sheet in sheets] == [True] * 4


def test_print_kit_prints_the_first_edition_by_its_name(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("print-kit", "kit.pdf", "--edition", "casa")[0] == 0
    assert builtin_edition("casa").name in PdfReader(tmp_path / "kit.pdf").pages[0].extract_text()


def test_the_contents_give_the_page_on_which_each_part_starts(english):
    cover, *_ = pages = pages_of(kit_pdf(EDITION).data)
    titles = ["The facilitator's guide", "The highway", "The town's Bazar", "Extensions", "Tokens and pieces"]
    for title in [*titles, "Role cards and badges", "Action cards", "Card backs"]:
        number = int(re.search(rf"{title} (\d+)", cover)[1])
        assert pages[number - 1].startswith(title)


def test_cards_carry_their_answers_and_numbers_and_there_is_one_cataclismo(english):
    edition = replace(
        EDITION,
        desafio=(Desafio("d", "Which?", ("this", "that", "other"), 2),),
        reto=(Reto("r", "Add up.", Share(2, 3), False, 45, solution="Nine"),),
        coperacha=(Coperacha("c", "A well.", 3, Share(1, 5)),),
    )
    cards = pages_of(kit_pdf(edition).data)[-2]
    for text in (
        "Right answer: option 3",
        "3) other",
        "45 s",
        "Prize: 2/3 of the Bazar",
        "Solution: Nine",
        "played alone",
    ):
        assert text in cards
    assert "1. Each yes pays 3 tokens 2. The asker takes 20% of the Bazar" in cards
    assert cards.count("Cataclismo") == 1


@pytest.mark.parametrize(
    ("question", "options", "solution"),
    [
        (170, [40] * 4, 0),
        (200, [60] * 4, 0),
        (280, [100] * 4, 0),
        (240, [80] * 4, 0),
        (500, [125] * 4, 0),
        (200, [200] * 4, 0),
        (500, [], 300),
        (100, [300] * 3, 0),
        (500, [9, 5], 0),
    ],
)
def test_a_long_question_gets_a_card_on_which_it_can_be_read(writing, question, options, solution):
    def prose(length):
        return ("¿Qué parte de lo ahorrado conviene guardar para los malos tiempos? " * 9)[:length].strip()

    card = Desafio("d", prose(question), tuple(map(prose, options)), 0, prose(solution))
    kit = kit_pdf(replace(EDITION, desafio=(card,), reto=(), coperacha=()))
    sheet = writing.pages[kit.pages - 1]
    assert squeezed(card.question) in squeezed("".join(line[0] for line in sheet))
    assert min(line[1] for line in sheet) >= 6.5
    assert writing.faults() == []


@pytest.mark.parametrize("language", ["es", "en"])
def test_no_reto_of_the_default_edition_is_too_small_to_read(writing, language):
    set_language(language)
    edition = replace(builtin_edition().in_language(language), desafio=(), coperacha=(), translations=())
    last = kit_pdf(edition).pages - 1
    lines = [line for page in range(last - 6, last + 1) for line in writing.pages[page]]
    texts = " ".join(card.text for card in edition.reto)
    sizes = [size for text, size, *_box in lines if len(text) > 20 and text in texts]
    assert len(sizes) > len(edition.reto)
    assert min(sizes) >= 7
    assert writing.faults() == []


def test_true_or_false_has_two_numbers_and_an_open_question_its_answer_upside_down(english):
    deck = (Desafio("a", "Is it?", ("True", "False"), 1), Desafio("b", "Which fruit?", (), 0, "Guayaba"))
    kit = kit_pdf(replace(EDITION, desafio=deck, reto=(), coperacha=()))
    cards = PdfReader(io.BytesIO(kit.data)).pages[-2]
    upright, inverted = (" ".join(cards.extract_text(orientations=(angle,)).split()) for angle in (0, 180))
    assert "Right answer: option 2 Is it? 1) True 2) False" in upright
    assert (upright.count("Right answer"), "Which fruit?" in upright, "Guayaba" in upright) == (
        1,
        True,
        False,
    )
    assert inverted == "You judge. Answer: Guayaba"


def test_c8_a_coperachas_numbers_are_upside_down_and_its_project_is_not(english, tmp_path):
    edition = replace(EDITION, desafio=(), reto=(), coperacha=(Coperacha("c", "A well.", 3, Share(1, 5)),))
    (tmp_path / "kit.pdf").write_bytes(kit_pdf(edition).data)
    cards = PdfReader(tmp_path / "kit.pdf").pages[-2]
    upright, inverted = (cards.extract_text(orientations=(angle,)) for angle in (0, 180))
    assert ("A well." in upright, "3 tokens" in upright, "20%" in upright) == (True, False, False)
    assert ("A well." in inverted, "3 tokens" in inverted, "20%" in inverted) == (False, True, True)


def test_c7_a_secret_goes_by_its_place_in_the_deck_and_is_on_its_card_only_as_a_code(english, monkeypatch):
    codes = []
    monkeypatch.setattr(Pen, "dots", lambda pen, box, rows: codes.append(np.array(rows, np.uint8)))
    retos = (
        Reto("a", "Sing.", Share(1, 3), False),
        Reto("b", "Draw.", Share(1, 3), True, secret="Una piñata"),
    )
    *_, secrets, cards, _backs = pages_of(
        kit_pdf(replace(EDITION, desafio=(), reto=retos, coperacha=())).data
    )
    assert " 2 Una piñata" in secrets
    assert "Secret no. 2" in cards
    assert "piñata" not in cards
    (code,) = codes
    picture = np.kron(255 - 255 * np.pad(code, 4), np.ones((6, 6), np.uint8))
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == "Una piñata"


def test_an_edition_without_cards_has_no_pages_for_them(english):
    pages = pages_of(kit_pdf(replace(EDITION, desafio=(), reto=(), coperacha=())).data)
    assert "has no cards of its own" in pages[0]
    assert pages[-1].startswith("Role cards and badges")


@pytest.mark.parametrize(("gate", "sheets"), [(10, 1), (71, 1), (72, 2), (200, 3)])
def test_the_highway_has_every_square_once_and_names_its_red_zone(english, writing, gate, sheets):
    kit_pdf(replace(EDITION, highway=Highway((Square(),) * (gate + 1), (4, 8))))
    road = [text for page in range(8, 8 + sheets) for text, *_ in writing.pages[page][:-1]]
    assert [int(text) for text in road if text.isdigit()] == list(range(gate + 1))
    assert road.count("Red zone") == 5
    assert writing.faults() == []


def test_the_sheets_of_pieces_hold_the_whole_stock(english, monkeypatch):
    drawn = Counter()
    monkeypatch.setattr(_art, "award", lambda *_: drawn.update(["award"]))
    monkeypatch.setattr(_art, "emblem", lambda _pen, resource, *place: drawn.update([(resource, place[-1])]))
    text = " ".join(page for page in pages_of(kit_pdf(EDITION).data) if page.startswith("Tokens and pieces"))
    kit = stock(EDITION)
    counts = {
        "Estado": 1,
        "Father": 4,
        "Mother": 4,
        "Elder": 4,
        "Younger": 4,
        "Double turn": 8,
        "Homeward": kit.homeward,
    }
    counts |= {
        "Under contract": 4 * kit.contracts,
        "×5": sum(supply[5] for supply in (*kit.tokens, kit.awards)),
    }
    assert {word: text.count(word) for word in counts} == counts
    assert drawn["award"] == sum(kit.awards.values())
    assert [drawn[resource, 19] for resource in Tokens._fields] == [supply[1] for supply in kit.tokens]


def test_a_big_piece_cannot_be_shared_between_two_heaps():
    supply = {1: 6, 5: 2}
    assert [covers(supply, heaps) for heaps in ([8, 8], [4, 4], [17])] == [True, False, False]


def _lavish():
    """Twice as long, with a highway on which every square pays."""
    edition = builtin_edition()
    squares = tuple(replace(square, tokens=Tokens(9, 0, 2, 0, 3)) for square in edition.highway.squares)
    clocks = replace(edition.clocks, game_s=180 * 60)
    return replace(edition, highway=replace(edition.highway, squares=squares), clocks=clocks)


@pytest.mark.parametrize(
    "edition",
    [*map(builtin_edition, BUILTIN_EDITIONS), _lavish(), EXTREME],
    ids=[*BUILTIN_EDITIONS, "lavish", "extreme"],
)
def test_no_piece_runs_out_in_simulated_games(edition):
    assert trial(edition, 24, seed=5)[0] == [set()] * 24


@pytest.mark.parametrize("name", BUILTIN_EDITIONS)
def test_a_built_in_kit_has_awards_for_21_coperachas_in_90_minutes_that_all_join(name):
    edition = builtin_edition(name)
    awards = [math.ceil(n * edition.clocks.game_s / (90 * 60)) for n in (16, 16, 16, 15)]
    assert covers(stock(edition).awards, awards)


@pytest.mark.parametrize("language", ["es", "en"])
def test_the_guide_is_printed_whole_with_every_house_rule(language):
    set_language(language)
    guide = squeezed(" ".join(pages_of(kit_pdf(EDITION).data)[1:4]))
    texts = [text for chapter in chapters(EDITION).values() for text in chapter]
    for rule in HOUSE_RULES:
        texts += [
            rule_name(rule),
            rule_detail(rule),
            rule_purpose(rule),
            *(rule_value(rule, value) for value in rule.values),
        ]
    assert [text for text in texts if squeezed(text) not in guide] == []


def test_the_guide_takes_its_numbers_from_the_engine(english, monkeypatch):
    names = [
        "TAX",
        "DESAFIO_PRIZE",
        "REBOTE_PRIZE",
        "DOUBLE_TURNS",
        "DOUBLE_ACTIONS",
        "MIN_FEE",
        "HIRE_BONUS",
        "COLTAN_VALUE",
        "OPENING_DICE",
        "PAIR",
        "THROWS_A_MOVE",
    ]
    changed = {name: 700 + n for n, name in enumerate(names)}
    changed |= {"FEE_SHARE": Share(1, 731), "RESALE_SHARE": Share(1, 733), "CATACLYSM_SHARE": Share(1, 737)}
    changed |= {"TALLER_YIELD": Tokens(coltan=741), "LATE_HOMECOMING": Tokens(coltan=742)}
    for name, value in changed.items():
        monkeypatch.setattr(numbers, name, value)
    guide = " ".join(text for chapter in chapters(EDITION).values() for text in chapter)
    assert len(set(re.findall(r"\b7\d\d\b", guide))) == len(changed)


def test_e3_the_score_sheet_has_the_engines_points():
    game = Game("father elder_son younger_son")
    game.give(YELLOW, awards=1)
    game.put(game.member(YELLOW), 5)
    game.put(game.member(YELLOW, "younger"), place="crossed")
    game.put(game.member(BLUE), 20, employer=YELLOW)
    assert {term.kind: term.points for term in score(game.state, YELLOW) if term.count} == POINTS_EACH


def test_characters_that_the_font_lacks_are_replaced_and_reported():
    card = Reto("r", "Ｃafe\u0301 \x00\u200d漢 🙂\ufe0f\tfin", Share(1, 3), True, secret="漢")
    kit = kit_pdf(replace(EDITION, name="Łódź <i>", reto=(card,)))
    text = " ".join(pages_of(kit.data))
    assert "Café ? ? fin" in text
    assert "Łódź <i>" in text
    assert kit.lacking == "漢🙂"
