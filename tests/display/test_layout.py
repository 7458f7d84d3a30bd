"""Every screen is clean at every size, in both languages."""

import pygame
import pytest
from msgspec.structs import replace

from companion._box import Box
from companion._i18n import LANGUAGES, set_language
from companion._signs import sign
from companion.display import _text as text
from companion.display import _theme as theme
from companion.display._compositor import Compositor, Region
from companion.editions import BUILTIN_EDITIONS, builtin_edition
from companion.engine import Desafio, decisions
from companion.engine import commands as c
from tests.display.kit import LONGEST_NAME, SIZES, flaws
from tests.display.scenes import RICH, correct, tour

RARE = {"cataclysm", "debt", "sale", "disbanded", "gate", "crossed", "homecoming", "hire", "trade", "rebote"}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_P10_no_text_is_cut_faint_small_or_over_other_text(size, language, make_desk):
    set_language(language)
    desk, found, seen = make_desk(size=size), set(), set()
    desk.observers.append(lambda: desk.changed and (found.update(flaws(desk.app)), seen.add(desk.name)))
    tour(desk)
    assert found == set()
    assert seen > RARE
    assert len(seen) >= 50


def test_the_check_notices_text_that_does_not_fit(make_desk):
    edition = builtin_edition("casa")
    families = (replace(edition.families[0], name="Wordy " * 60), *edition.families[1:])
    desk = make_desk(edition=replace(edition, families=families)).begin()
    assert any("cut:" in flaw for flaw in flaws(desk.app))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", BUILTIN_EDITIONS)
def test_every_built_in_card_fits(name, language, make_desk):
    set_language(language)
    edition = replace(builtin_edition(name), cataclysm=(999, 999))
    desk, found = make_desk(size=(800, 480), edition=edition), set()
    desk.observers.append(lambda: found.update(flaws(desk.app)))
    desk.begin(name=LONGEST_NAME)
    for deck, play in ((edition.desafio, c.PlayDesafio(1)), (edition.reto, c.PlayReto())):
        for _card in deck:
            desk.do(c.Correct(turn=(1, 0)), c.Buzz(0), play)
            desk.do(c.NameWinner(desk.state.pending.throwers[0]))
            desk.do(c.StartClock())
            desk.do(c.TimeUp("answer"))
    for _card in edition.coperacha:
        desk.do(c.Correct(turn=(1, 0)), c.Buzz(0), c.PlayCoperacha())
    assert desk.state.piles == ((), (), ())
    assert found == set()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", SIZES[:3], ids=str)
def test_every_tile_in_the_market_fits_when_the_focus_is_on_it(size, language, make_desk):
    set_language(language)
    desk, found = make_desk(size=size).begin(), set()
    for family, tiles in enumerate([(), (0,), (0, 1), (3, 4, 5)]):
        correct(desk, family, tokens=RICH, tiles=tiles)
    desk.press("enter", "6")
    assert desk.name == "market"
    for focus in range(len(desk.app.compositor.controls("screen"))):
        desk.app.screen.focus = focus
        desk.app.redraw()
        found.update(flaws(desk.app))
    assert found == set()


def test_the_clock_the_bazar_and_the_prompt_read_from_four_metres(make_desk):
    desk = make_desk(size=(1920, 1080)).begin()
    desk.do(c.Correct(bazar=desk.state.families[0].tokens), c.Buzz(0))
    sizes = {written.text: written.size for written in desk.app.compositor.written}
    for words in ("2:00", str(desk.state.bazar.value), "¿Qué van a hacer?"):
        capital = text.render_line("H", "heavy", sizes[words], theme.INK, 999)
        assert capital.get_bounding_rect(min_alpha=128).height >= 40


def test_drawing_only_what_changed_gives_the_picture_that_drawing_everything_does(make_desk):
    desk = make_desk(size=(800, 480))
    surface = desk.app.compositor.ui.surface

    def compare():
        before = pygame.image.tobytes(surface, "RGB")
        desk.app.compositor.invalidate()
        desk.app.redraw()
        assert before == pygame.image.tobytes(surface, "RGB"), desk.name

    desk.observers.append(compare)
    tour(desk)


def test_the_areas_sent_to_the_window_hold_every_change(make_desk):
    desk = make_desk(size=(800, 480))
    surface = desk.app.compositor.ui.surface
    window = surface.copy()

    def compare():
        window.blits([(surface, area, area) for area in desk.changed])
        assert window.get_buffer().raw == surface.get_buffer().raw, desk.name

    desk.observers.append(compare)
    tour(desk)


@pytest.mark.parametrize(("question", "option"), [(500, 125), (40, 240), (300, 0)])
def test_a_question_at_the_limits_of_an_edition_fits(question, option, make_desk):
    def text_of(length):
        return ("Palabras que van llenando el renglón " * 20)[:length]

    options = (text_of(option),) * 4 if option else ()
    card = Desafio("d1", text_of(question), options, 0, "" if option else text_of(300))
    edition = replace(builtin_edition("casa"), desafio=(card,), translations=())
    desk, found = make_desk(size=(800, 480), edition=edition).begin(), set()
    desk.observers.append(lambda: found.update(flaws(desk.app)))
    desk.do(c.Buzz(0), c.PlayDesafio(1))
    desk.do(c.NameWinner(desk.state.pending.throwers[0]))
    desk.do(c.StartClock())
    desk.do(c.Verdict(False))
    desk.skip(lambda state: isinstance(state.pending, decisions.Answer), seconds=0)
    desk.do(c.TimeUp("answer"))
    desk.press("0" if option else "4")
    assert found == set()


def test_a_frame_with_no_time_draws_the_step_and_the_rest_of_the_board_follows(make_desk):
    desk = make_desk(size=(800, 480)).begin()
    desk.app.frame_s, surface = 0, desk.app.compositor.ui.surface
    desk.table.play(c.Buzz(0))
    desk.app.step()
    assert (desk.app.compositor.behind, "¿Qué van a hacer?" in desk.words()) == (True, True)
    desk.frame()
    paced = pygame.image.tobytes(surface, "RGB")
    desk.app.compositor.invalidate()
    desk.app.redraw()
    assert paced == pygame.image.tobytes(surface, "RGB")


def test_a_region_that_changes_in_every_frame_lets_the_others_be_drawn_on_a_slow_computer():
    compositor, drawn = Compositor(pygame.Surface((800, 480))), []

    def region(place, name, content, fleeting=False):
        box = Box(100 * place, 0, 100, 100)
        return Region(name, box, content, lambda ui: drawn.append(name), fleeting=fleeting)

    for frame in range(7):
        walking = [region(0, "highway", frame, True), region(1, "close-up", frame, True)]
        compositor.compose([*walking, region(2, "family", frame > 0)], until=0)
    assert drawn[3:] == ["highway", "close-up", "family", "highway", "close-up", "highway"]
    assert not compositor.behind


@pytest.mark.parametrize("face", ["text", "heavy", "title"])
@pytest.mark.parametrize("size", [13, 32, 72])
@pytest.mark.parametrize("capital", "ÁÉÍÓÚÜÑ")
def test_an_accented_capital_neither_lowers_its_line_nor_loses_its_accent(capital, size, face):
    def ink(line):
        return text.render_line(line, face, size, (0, 0, 0), 9999).get_bounding_rect()

    assert ink(f"{capital} gjy").bottom == ink("A gjy").bottom
    alone = text._font(face, size).render(capital, True, (0, 0, 0)).get_bounding_rect()
    assert ink(capital).height >= alone.height - 1


def test_a_crest_is_not_left_on_a_line_of_its_own():
    label = f"{sign('crest', 'red')} Artesanos-Artistas"
    room = text.width(label, "text", 48) - 10
    assert text.fit(label, "text", (48, 40), room, 200, False).lines == (label,)


def test_twelve_travellers_keep_their_whole_names_where_the_short_ones_leave_room(desk):
    desk.begin(16)
    away = [n for family in range(4) for n in desk.state.at_home(family)[1:]]
    names = ["MARÍA GUADALUPE", "JUAN MANUEL RAMÍREZ", *(f"Luz {n}" for n in range(10))]
    for player, name in zip(away, names, strict=True):
        correct(desk, players=[player], name=name, place="highway", square=20)
    desk.do(c.Correct(bazar=RICH))
    desk.wait(5)
    assert [name for name in names if name not in desk.words()] == []
    assert flaws(desk.app) == []
