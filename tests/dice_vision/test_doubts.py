"""A doubted die at the table: enlarged beside its guess, and settled with one key."""

import base64

import cv2
import numpy as np
import pytest

from companion._i18n import set_language
from companion.dice_vision import Die, close_up, overview
from companion.engine import commands as c
from companion.ui import AUDIENCE, FACILITATOR, REACTION_S, Figure
from tests.dice_vision.trays import doubted_throw, tray
from tests.display.kit import SIZES, Desk, flaws


@pytest.fixture
def make_desk(tmp_path, english):
    desks = []

    def make(size=(960, 540), players=8):
        desks.append(Desk(tmp_path, size).begin(players))
        desks[-1].do(c.Buzz(0), c.PlayReto())
        return desks[-1]

    yield make
    for desk in desks:
        desk.close()


def show(desk, *hands):
    desk.computer.on_throw(doubted_throw(desk.table, *hands))
    desk.look()


def thrown(desk):
    return [sorted(hand) for hand in desk.table.moves[-1].events[0].faces]


def jpegs(desk, viewer):
    parts = desk.app.controller.view(viewer).step.parts()
    return [part.data for part in parts if isinstance(part, Figure) and part.name == "jpeg"]


def decoded(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


@pytest.mark.parametrize(("key", "value"), [("enter", 5), ("2", 2)])
@pytest.mark.parametrize("doubt", ["unclear", "cocked", "cut"])
def test_enter_confirms_the_guess_and_a_digit_mends_it(make_desk, doubt, key, value):
    desk = make_desk()
    show(desk, [3, 4], [(5, doubt), 1])
    assert "Is it a 5?" in desk.words()
    desk.press(key)
    assert thrown(desk) == [[3, 4], [1, value]]


def test_a_digit_answers_the_first_doubt_backspace_asks_again_and_enter_confirms_the_rest(make_desk):
    desk = make_desk()
    show(desk, [(3, "unclear"), 4], [(5, "unclear"), (1, "unclear")])
    desk.press("backspace", "2", "6", "backspace")
    assert "Yes: 2, 5, 1" in desk.words()
    desk.press("enter")
    assert thrown(desk) == [[2, 4], [1, 5]]


@pytest.mark.parametrize("pick", [["g"], ["right", "right"], ["left", "left"], []])
def test_the_third_of_four_is_picked_by_its_key_the_arrows_or_a_click_and_mended_alone(make_desk, pick):
    desk = make_desk()
    show(desk, [(3, "unclear"), (4, "unclear")], [(5, "unclear"), (1, "unclear")])
    before = jpegs(desk, AUDIENCE)
    desk.press(*pick) if pick else desk.tap("doubt:2")
    desk.press("6")
    assert "Yes: 3, 4, 6, 1" in desk.words() and jpegs(desk, AUDIENCE) == before
    desk.press("enter")
    assert thrown(desk) == [[3, 4], [1, 6]]


def test_a_digit_that_went_to_the_wrong_die_can_be_changed(make_desk):
    desk = make_desk()
    show(desk, [(3, "unclear"), 4], [(5, "unclear"), 1])
    desk.press("6", "e", "3", "6")
    assert thrown(desk) == [[3, 4], [1, 6]]


def six_doubts(make_desk):
    desk = make_desk(players=16)
    show(desk, *[[(n, "unclear"), (n + 1, "unclear")] for n in (1, 3, 5)], [2, 2])
    return desk


@pytest.mark.parametrize(
    "keys", ["1 enter", "enter enter", "enter 1", "1 2 3 4 4", "1 2 3 4 enter", "enter enter enter"]
)
def test_no_run_of_keys_answers_dice_that_have_only_just_come_up(make_desk, keys):
    desk = six_doubts(make_desk)
    for key in keys.split():
        desk.press(key)
    assert "Yes: 5, 6" in desk.words()


def test_nor_dice_that_were_read_behind_another_screen(make_desk):
    desk = make_desk()
    desk.press("t")
    show(desk, [3, 4], [(5, "unclear"), 1])
    desk.wait(5)
    desk.press("esc", "enter")
    assert "Is it a 5?" in desk.words()
    desk.wait(REACTION_S)
    desk.press("enter")
    assert thrown(desk) == [[3, 4], [1, 5]]


def test_nor_does_a_second_tap_once_the_remote_has_them(make_desk):
    desk = six_doubts(make_desk)
    post(desk, "accept")
    post(desk, "accept")
    assert "Yes: 5, 6" in desk.words() and "just changed" in desk.notice.text


def test_enter_confirms_no_more_dice_than_the_tv_and_the_remote_show(make_desk):
    desk = six_doubts(make_desk)
    position = desk.table.position
    for enlarged, label in [(4, "Yes: 1, 2, 3, 4"), (2, "Yes: 5, 6")]:
        assert desk.table.position == position and label in desk.words()
        assert jpegs(desk, AUDIENCE) == jpegs(desk, FACILITATOR)[:-1]
        assert len(set(jpegs(desk, AUDIENCE))) == enlarged
        desk.press("enter")
        desk.wait(REACTION_S)
    assert thrown(desk) == [[1, 2], [3, 4], [5, 6], [2, 2]]


def test_a_doubted_die_is_asked_before_one_that_was_not_seen(make_desk):
    desk = make_desk()
    show(desk, [4], [6, (5, "unclear")])
    desk.press("1")
    position = desk.table.position
    desk.press("enter")
    assert desk.table.position == position
    desk.press("2")
    assert thrown(desk) == [[2, 4], [1, 6]]


@pytest.mark.parametrize("second", [[1, (5, "unthrown")], [1, 2, (5, "unclear")]])
def test_enter_plays_no_die_that_was_left_lying_or_is_one_too_many(make_desk, second):
    desk = make_desk()
    position = desk.table.position
    show(desk, [3, 4], second)
    desk.press("enter", "enter")
    assert desk.table.position == position


def test_the_remote_gets_the_close_up_and_the_marked_tray(make_desk):
    desk = make_desk()
    show(desk, [3, 4], [(5, "unclear"), 1])
    enlarged, whole = jpegs(desk, FACILITATOR)
    assert jpegs(desk, AUDIENCE) == [enlarged]
    assert (decoded(enlarged).shape, decoded(whole).shape) == ((240, 240, 3), (360, 640, 3))
    assert len(base64.b64encode(enlarged + whole)) < 60_000


def test_the_pictures_show_the_doubted_die_itself(reader):
    picture, die = (
        tray([("red", 3, 300, 200), ("blue", 5, 700, 400)]),
        Die(6, "blue", 700, 400, 48, "unclear"),
    )
    assert [seen.value for seen in reader.read(decoded(close_up(picture, die))).dice] == [5]
    rows, columns = np.nonzero(cv2.inRange(decoded(overview(picture, [die])), (200, 0, 200), (255, 120, 255)))
    assert np.hypot(columns.mean() * 1.5 - die.x, rows.mean() * 1.5 - die.y) < die.size / 2


def test_the_remote_s_tray_has_no_english_initial_for_a_colour():
    blue, white = (overview(tray([]), [Die(5, colour, 700, 400, 48)]) for colour in ("blue", "white"))
    assert blue == white


@pytest.mark.parametrize(("size", "language"), list(zip(SIZES[:4], ["es", "en", "es", "es"], strict=True)))
def test_the_guesses_are_laid_out_cleanly(make_desk, size, language):
    set_language(language)
    desk = make_desk(size)
    show(desk, [(3, "unclear"), (4, "unclear")], [(5, "unclear"), (1, "unclear")])
    for guess in "3451":
        assert list(flaws(desk.app)) == []
        desk.press(guess)
    assert thrown(desk) == [[3, 4], [1, 5]]


def post(desk, part, seen=None):
    """A tap on the remote, made on the step `seen` however long ago."""
    controller = desk.app.controller
    outcome = controller.post(FACILITATOR, seen or remote_step(desk).id, part, follows=True)
    desk.frame()
    return outcome.result(0)


def remote_step(desk):
    return desk.app.controller.view(FACILITATOR).step


def test_a_slow_digit_is_not_given_to_a_die_that_the_keyboard_has_picked_since(make_desk):
    desk = make_desk()
    show(desk, [(3, "unclear"), 4], [(5, "unclear"), 1])
    seen = remote_step(desk).id
    desk.press("f")
    assert post(desk, "face:2", seen) == "late"


def test_a_pause_keeps_the_answers_and_the_key_that_ends_it_confirms_nothing(make_desk):
    desk = make_desk()
    show(desk, [(3, "unclear"), 4], [(5, "unclear"), 1])
    desk.press("2", "space")
    assert desk.table.paused
    desk.press("space")
    assert "Yes: 2, 5" in desk.words()


def test_a_new_throw_replaces_guesses_that_were_half_answered(make_desk):
    desk = make_desk()
    show(desk, [(3, "unclear"), 4], [(5, "cocked"), 1])
    desk.press("3")
    show(desk, [3, 4], [(6, "unclear"), 2])
    desk.press("enter")
    assert thrown(desk) == [[3, 4], [2, 6]]


@pytest.mark.parametrize("part", ["face:2", "accept"])
def test_a_slow_answer_is_not_given_to_the_die_of_a_newer_throw(make_desk, part):
    desk = make_desk()
    show(desk, [3, 4], [(5, "cocked"), 1])
    seen = remote_step(desk).id
    show(desk, [(5, "unclear"), 4], [6, 1])
    assert post(desk, part, seen) == "late"


@pytest.mark.parametrize("part", ["face:2", "accept"])
def test_a_second_tap_on_a_slow_link_does_not_answer_a_die_that_was_never_shown(make_desk, part):
    desk = make_desk(players=16)
    show(desk, *[[(5, "unclear")] * 2] * 4)
    seen = remote_step(desk).id
    assert [post(desk, part, seen), post(desk, part, seen), post(desk, part)] == ["done", "late", "done"]


@pytest.mark.parametrize("key", ["enter", "2"])
def test_a_doubt_answered_on_the_remote_and_the_keyboard_at_once_is_answered_once(make_desk, key):
    desk = make_desk()
    show(desk, [(3, "unclear"), 4], [(5, "unclear"), 1])
    post(desk, "face:3")
    desk.press(key)
    assert "Is it a 5?" in desk.words()


@pytest.mark.parametrize("key", ["enter", "2"])
def test_a_key_pressed_just_as_a_doubt_appears_does_not_answer_it(make_desk, key):
    desk = make_desk()
    desk.computer.on_throw(doubted_throw(desk.table, [3, 4], [(5, "unclear"), 1]))
    desk.frame()
    desk.press(key)
    assert "Is it a 5?" in desk.words()


def test_an_undone_answer_leaves_no_guess_for_enter_to_play(make_desk):
    desk = make_desk()
    position = desk.table.position
    show(desk, [3, 4], [(5, "unclear"), 1])
    desk.press("enter")
    assert (post(desk, "undo"), desk.table.position) == ("done", position)
    assert jpegs(desk, FACILITATOR) == []


def test_the_remote_has_the_doubt_in_its_own_language(make_desk):
    desk = make_desk()
    show(desk, [3, 4], [(5, "cocked"), 1])
    step = desk.app.controller.view(FACILITATOR._replace(language="es")).step
    assert "dado marcado" in step.title and step.offers[-1].label == "Sí, es 5"
    assert "Is it a 5?" in desk.words()
