"""Typing in the values of a box, through keys and clicks."""

import errno
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from companion._i18n import set_language
from companion.editions import BUILTIN_EDITIONS, builtin_edition, limits, load_edition, write_edition
from companion.engine import Square, Tokens, commands, numbers
from companion.kit import load_settings
from tests.display.kit import SIZES, flaws
from tests.screens.pages import finish_jobs, refuse_writes, saved

pytestmark = pytest.mark.usefixtures("english")
SMALL = SIZES[0]


@pytest.fixture
def editor(make_desk):
    """On the editor's first page, with a new copy of the built-in edition."""
    desk = make_desk(size=SMALL)
    taps(desk, "editions", "new")
    return desk


def tab_to(desk, tag):
    for _control in desk.app.compositor.controls():
        desk.press("tab")
        if desk.app.compositor.controls("screen")[desk.app.screen.focus].tag == tag:
            return
    raise LookupError(f"Tab never reaches {tag}")


def press_letter(desk, letter):
    """As a real keyboard does it: the key and its text, in one poll."""
    key = {"key": ord(letter), "scancode": 0, "mod": 0, "unicode": letter}
    text = pygame.Event(pygame.TEXTINPUT, text=letter)
    desk.frame(pygame.Event(pygame.KEYDOWN, key), text, pygame.Event(pygame.KEYUP, key))


def rename(desk, letter, name, leave="enter"):
    press_letter(desk, letter)
    desk.type(name)
    desk.press(leave)


def taps(desk, *tags):
    for tag in tags:
        desk.tap(tag)


def test_a_box_typed_in_by_keyboard_is_kept_and_played(editor):
    desk = editor
    desk.computer.loop.lockstep = False
    rename(desk, "n", "Caja de Toño")
    desk.press("1")
    rename(desk, "a", "Panaderos")
    tab_to(desk, "colour:0")
    desk.press("+")
    tab_to(desk, ("tokens:0", "yellow"))
    desk.press("1", "2", "enter", "2", "1")
    rename(desk, "n", "Fogón")
    tab_to(desk, ("price:0", "yellow"))
    desk.press("7", "right", "backspace", "/", "pagedown")
    tab_to(desk, "needs:0")
    desk.press("enter", "esc", "esc", "3", "x", "enter", "right", "right", "1", "1", "5", "down", "r")
    desk.press("tab", "4", "0", "tab", "1", "0", "tab", "2", "5", "enter", "4", "6", "0", "enter", "enter")
    finish_jobs(desk)

    (edition,) = saved(desk)
    assert (
        desk.computer.edition
        == edition
        == load_edition(Path(load_settings(desk.computer.data_dir)[0].edition))
    )
    assert (edition.name, edition.clocks.game_s) == ("Caja de Toño", 3600)
    assert [family.colour for family in edition.families] == ["red", "yellow", "white", "blue"]
    assert (edition.families[0].name, edition.families[0].tokens) == ("Panaderos", Tokens(12, 6, 6, 6, 0))
    first, second = edition.tiles[:2]
    assert (first.name, first.price, first.points, second.needs) == (
        "Fogón",
        Tokens(7, 0, 0, 0, 0),
        1.5,
        (0,),
    )
    road = edition.highway
    assert (road.last, road.red_zone) == (40, (10, 25))
    assert {n: square for n, square in enumerate(road.squares) if square != Square()} == {
        3: Square(Tokens(2, 0, 0, 0, 1)),
        17: Square(shortcut=True),
    }

    desk.computer.loop.lockstep = True
    desk.look()
    desk.press("enter", "enter", "enter", "enter", "enter")
    assert (desk.state.edition, desk.state.length_s) == (edition, 3600)
    assert desk.state.families[0].tokens == Tokens(12, 6 + numbers.STARTING_TOKENS, 6, 6, 0)
    desk.do(commands.NameWinner(0))
    assert "Panaderos" in desk.words()
    desk.skip(until=lambda state: any(0 in family.tiles for family in state.families))
    assert not desk.state.finished
    assert flaws(desk.app) == []


def test_a_box_is_typed_in_by_touch_alone(editor):
    desk = editor
    taps(desk, "name", "Ñ", "u", "accept", ("decks", -1))
    taps(desk, "editor-families", (("tokens:3", "coltan"), 1), "back")
    taps(desk, "editor-tiles", "new", (("price:6", "blue"), 1), ("rooms:6", 1), "needs:1", "back")
    taps(desk, "tile:0", "remove-tile", "confirm", "back")
    taps(
        desk,
        "editor-highway",
        ("square", 7),
        "erase",
        "add:red",
        "next-square",
        "shortcut",
        ("gate", -1),
        "back",
    )
    taps(desk, "editor-clocks", ("turn_s", 1), "back", "save")
    (edition,) = saved(desk)
    assert (edition.name, edition.families[3].tokens.coltan, edition.clocks.turn_s) == ("Ñu", 1, 125)
    assert edition.desafio == edition.reto == edition.coperacha == ()
    assert "model-written" not in edition.notice
    names = [tile.name for tile in edition.tiles]
    new, yacht = edition.tiles[names.index("Room 7")], edition.tiles[-1]
    assert "Kitchen" not in names
    assert (new.price, new.needs_rooms) == (Tokens(0, 0, 0, 1, 0), 1)
    assert [names[n] for n in (*new.needs, *yacht.needs)] == ["Bedroom", "Taller"]
    assert edition.highway.squares[7:9] == (Square(Tokens(0, 1, 0, 0, 0)), Square(shortcut=True))
    assert edition.highway.last == builtin_edition("casa").highway.last - 1


def test_with_no_edition_to_choose_enter_starts_one_and_later_resumes_it(desk):
    desk.choose("editions")
    desk.press("enter")
    rename(desk, "n", "Mine")
    desk.press("esc", "enter")
    assert desk.name == "editor"
    assert "Mine" in desk.words()


def test_the_key_that_opens_a_name_is_not_typed_into_it(editor):
    press_letter(editor, "n")
    editor.press("backspace")
    press_letter(editor, "y")
    editor.press("enter", "enter")
    assert saved(editor)[0].name == "My boy"


def test_the_gate_can_be_seen_however_long_the_road(editor):
    editor.press("3", "tab", "8", "4", "pagedown")
    assert [written.text for written in editor.app.compositor.written].count(
        "84"
    ) == 2  # its field and its square


def test_esc_keeps_a_typed_name_and_a_blank_keeps_the_old_one(editor):
    editor.press("1")
    rename(editor, "c", "Alfareros", leave="esc")
    press_letter(editor, "a")
    editor.press(*["backspace"] * len("Financiers"), "enter")
    assert all(name in editor.words() for name in ("Financiers", "Alfareros"))


def longest(n, length):
    return f"{n} Maquinaria Monumental de Guadalupe y Maximiliano Hermanos SA"[:length].strip()


def largest_edition():
    edition, most = builtin_edition("casa"), Tokens(*[limits.MAX_AMOUNT] * 5)
    tiles = (*[edition.tiles[0]] * (limits.MAX_TILES - 1), replace(edition.tiles[-1], needs=tuple(range(8))))
    kinds = [
        Square(most, True),
        Square(Tokens(limits.MAX_AMOUNT, limits.MAX_AMOUNT, 0, 0, 0)),
        Square(),
        Square(most),
    ]
    return replace(
        edition,
        name=longest(1, limits.MAX_EDITION_NAME),
        translations=(),
        families=tuple(
            replace(family, name=longest(n, limits.MAX_FAMILY_NAME), tokens=most)
            for n, family in enumerate(edition.families)
        ),
        tiles=tuple(
            replace(tile, name=longest(n, limits.MAX_TILE_NAME), price=most, points=98.5)
            for n, tile in enumerate(tiles)
        ),
        highway=replace(
            edition.highway,
            squares=(Square(), *(kinds[n % 4] for n in range(limits.MAX_SQUARES - 1)), Square()),
        ),
    )


def tour(desk, edition):
    """Stops at each thing that the editor can show."""
    parent = desk.computer.data_dir / "editions"
    write_edition(edition, parent / longest("a", 80))
    for n in range(4):
        (parent / f"broken-{n}").mkdir()
        (parent / f"broken-{n}" / "edition.toml").write_text("format = 1\nname = 3\n")
    desk.tap("editions")
    yield "editions"
    desk.press(str(len(BUILTIN_EDITIONS) + 2))
    yield "broken"
    desk.press("esc", "c")
    yield "overview"
    for stop, keys in {
        "name": ["n"],
        "families": ["esc", "1"],
        "tiles": ["esc", "2"],
        "tile": ["1", "pageup"],
        "remove": ["x"],
        "one-problem": ["enter", "esc"],
        "highway": ["3"],
        "highway-end": ["pagedown", "pagedown"],
        "clocks": ["tab", "5", "esc", "4", "0", "down", "0", "down", "0"],
        "problems": ["esc"],
        "list": ["esc"],
    }.items():
        desk.press(*keys)
        yield stop
    desk.press("n", "enter")
    with pytest.MonkeyPatch.context() as patch:
        refuse_writes(patch, errno.EROFS)
        desk.press("enter")
    yield "refused"


@pytest.mark.parametrize("language", ["es", "en"])
@pytest.mark.parametrize("size", SIZES)
def test_every_page_is_clean(make_desk, size, language):
    set_language(language)
    desk = make_desk(size=size, edition=largest_edition())
    assert [(stop, flaw) for stop in tour(desk, largest_edition()) for flaw in flaws(desk.app)] == []
