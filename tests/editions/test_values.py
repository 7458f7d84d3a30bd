import pytest
from msgspec.structs import replace

from companion.editions import check_edition, edition_problems, limits, load_edition
from companion.engine import Highway, Share, Square, Tile, Tokens
from tests.editions.sample import FORMAT_1, SAMPLE, edit, problems_of

pytestmark = pytest.mark.usefixtures("english")


def test_format_1_opens_whole_and_keeps_its_hash():
    check = check_edition(FORMAT_1)
    assert check.edition == SAMPLE
    assert check.content_hash == "42324331e82f3f348f8c505ca168a89e64e7ddf33ea10214b16181c828d01888"


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("edition.toml", "white = 5", "white = 6"),
        ("desafio.csv", '"A"', '"B"'),
        ("reto.csv", "ñandú", "nandu"),
    ],
)
def test_a_change_of_content_changes_the_hash(file, old, new, folder):
    edit(folder / file, old, new)
    assert check_edition(folder).content_hash not in (None, check_edition(FORMAT_1).content_hash)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('colour = "red"', 'Color = "Rojo"'),
        ("{ yellow = 1, coltan = 1 }", '{ "Coltán" = 1, amarillo = "1", blue = 0 }'),
        ('kind = "yacht"', 'kind\xa0= "Yate"'),
        ('needs = ["Baño"]', 'needs = "bano"'),
        ("gate = 12", "GATE = 12.0"),
        ("points = 1\n", "points = 1.0\n"),
    ],
)
def test_a_value_written_another_way_gives_the_same_hash(old, new, folder):
    edit(folder / "edition.toml", old, new)
    assert check_edition(folder).content_hash == check_edition(FORMAT_1).content_hash


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_is_read_as_notepad_saves_it(encoding, folder):
    path = folder / "edition.toml"
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert load_edition(folder) == SAMPLE


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('name = "Cocina"', "name = “Cocina”", "This is not valid TOML"),
        ('name = "Cocina"', "name = 7", "«name» is «7», which is not text"),
        ('name = "Cocina"', f'name = "{"x" * 25}"', "A tile's name has 25 characters"),
        ('name = "Búnker"', 'name = "cocina"', "The name «cocina» is used twice"),
        ('name = "Músicos"', f'name = "{"x" * 41}"', "A family's name has 41 characters"),
        ('colour = "blue"', 'colour = "red"', "«Pescadores» has no colour of its own"),
        ('colour = "blue"', 'colour = "green"', "«colour» is «green», which is not known"),
        ("price = { white = 3 }", "price = { white = -3 }", "The price of «Baño» has a negative number"),
        ("price = { white = 3 }", "price = { white = 100 }", "The price of «Baño» has too many tokens"),
        ("price = { white = 3 }", "price = { white = 2.5 }", "«white» is «2.5», which is not a usable whole"),
        (
            "price = { white = 3 }",
            "price = { white = true }",
            "«white» is «True», which is not a usable whole",
        ),
        ("price = { white = 3 }", "price = { whiet = 3 }", "The name «whiet» means nothing here"),
        ("price = { white = 3 }", "price = { white = 3, blanco = 1 }", "given twice"),
        ("price = { white = 3 }", "price = 3", "«price» is not a table"),
        ("points = 2.5", "points = nan", "«points» is «nan», which is not a usable number"),
        ("points = 2.5", "points = -1", "A tile's score is -1"),
        ("needs_rooms = 2", "needs_rooms = 3", "Nobody can build «Yate», as it needs 3 rooms and only 2"),
        ('needs = ["Baño"]', 'needs = ["Sauna"]', "There is no tile called «Sauna»"),
        ('needs = ["Baño"]', 'needs = ["Yate"]', "Nobody can build «Alberca», as it needs «Yate»"),
        ('needs = ["Taller"]', 'needs = ["Yate"]', "Nobody can build «Yate», as it needs «Yate»"),
        ("gate = 12", "gate = 0", "The highway's length is 0"),
        ("gate = 12", "gate = 999999999", "The highway's length is 999999999"),
        ("red_zone = [4, 9]", "red_zone = [4, 13]", "The red zone, from 4 to 13"),
        ("red_zone = [4, 9]", "red_zone = [9, 4]", "The red zone, from 9 to 4"),
        ("red_zone = [4, 9]", "red_zone = [4]", "The red zone needs its first and last square"),
        ("shortcuts = [6, 10]", "shortcuts = [6, 12]", "Square 12 cannot hold"),
        ("shortcuts = [6, 10]", "shortcuts = 6", "«shortcuts» is not a list"),
        ("3 = { yellow = 2 }", "0 = { yellow = 2 }", "Square 0 cannot hold"),
        ("3 = { yellow = 2 }", "3 = { yellow = -2 }", "Square 3 has a negative number"),
        ("10 = { red = 1, blue = 1 }", "3 = { red = 1 }", "given twice"),
        ("10 = { red = 1, blue = 1 }", "03 = { red = 1 }", "given twice"),
        ("latest_card = 30", "latest_card = 4", "The Cataclismo's latest card is 4"),
        ("turn_seconds = 100", "turn_seconds = 0", "The time for a turn, in seconds, is 0"),
        ("game_minutes = 45.5", "game_minutes = 1441", "The game's length in minutes is 1441"),
    ],
)
def test_one_mistake_is_one_problem_on_its_line(old, new, cause, folder):
    path = folder / "edition.toml"
    line = path.read_text(encoding="utf-8").splitlines().index(old) + 1
    edit(path, old, new)
    (problem,) = check_edition(folder).problems
    assert (problem.file, problem.row) == ("edition.toml", line)
    assert cause in problem.cause


@pytest.mark.parametrize(
    ("old", "new", "sentence"),
    [
        ("format = 1\n", "format = 2\nmoon = 1\n", "format 2, from a newer companion; update the companion."),
        ("format = 1\n", "", "start the file with the line format = 1."),
        ("price = { white = 3 }\n", "", "line 44: «price» is missing; add it"),
        ("[cataclysm]\nearliest_card = 5\nlatest_card = 30\n", "", "«cataclysm» is missing"),
        ('kind = "yacht"', 'kind = "extra"', "The Tabla de Valores has 0 Yates"),
        ('kind = "workshop"', 'kind = "extra"', "«Yate», as nothing gives the Coltán that it costs"),
        ('[[families]]\nname = "Pescadores"\ncolour = "blue"\n', "", "The number of families is 3"),
        ("[clocks]", "#" * 100_000, "It holds more than 100 kB"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_missing_or_foreign_is_one_problem(old, new, sentence, folder):
    edit(folder / "edition.toml", old, new)
    (problem,) = problems_of(folder)
    assert sentence in problem


def with_tiles(**changes):
    return replace(SAMPLE, tiles=tuple(replace(tile, **changes.get(tile.name, {})) for tile in SAMPLE.tiles))


def with_road(*squares):
    return replace(SAMPLE, highway=Highway(squares, (4, 9)))


def test_an_edition_with_no_decks_or_at_the_limits_can_be_played():
    sheds = tuple(Tile(f"{n:024}", "extra", Tokens()) for n in range(limits.MAX_TILES - len(SAMPLE.tiles)))
    assert (
        edition_problems(replace(SAMPLE, desafio=(), reto=(), coperacha=(), tiles=SAMPLE.tiles + sheds)) == []
    )
    assert edition_problems(with_road(*[Square()] * (limits.MAX_SQUARES + 1))) == []


def test_a_circle_of_prerequisites_names_every_tile_that_it_blocks():
    circle = with_tiles(Taller={"needs": (3,)}, Búnker={"needs": (2,)})
    assert [problem.split(", which")[0] for problem in edition_problems(circle)] == [
        "Nobody can build «Taller», as it needs «Búnker»",
        "Nobody can build «Búnker», as it needs «Taller»",
        "Nobody can build «Yate», as it needs «Taller»",
    ]


@pytest.mark.parametrize(
    ("edition", "cause"),
    [
        (with_road(), "The highway's length is 0"),
        (with_road(*[Square()] * (limits.MAX_SQUARES + 2)), "The highway's length is 201"),
        (with_road(Square(Tokens(red=1)), *[Square()] * 12), "Square 0 cannot hold"),
        (with_road(*[Square()] * 12, Square(shortcut=True)), "Square 12 cannot hold"),
        (with_tiles(Yate={"needs": (40,)}), "Nobody can build «Yate», as it needs «40»"),
        (with_tiles(Baño={"name": " "}), "A tile's name is blank"),
        (replace(SAMPLE, tiles=SAMPLE.tiles * 3), "There are 18 tiles"),
        (replace(SAMPLE, reto=(replace(SAMPLE.reto[0], share=Share(1, 0)),)), "Reto 1: «1/0» is not a share"),
    ],
)
def test_an_unplayable_edition_in_memory_gets_its_reason(edition, cause):
    (problem,) = edition_problems(edition)
    assert problem.startswith(cause)
