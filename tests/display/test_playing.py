"""A facilitator's keys, clicks and slips."""

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from companion._wording import drawn_card
from companion.buttons import Buzzers
from companion.buttons._keyboard import KeyBuzzers
from companion.display._controls import KEY_CODES
from companion.editions import builtin_edition
from companion.engine import Tokens, dice_wanted, events
from companion.engine import commands as c
from companion.engine import decisions as d
from tests.display.kit import Desk, flaws, way_on
from tests.display.scenes import child_of

pytestmark = pytest.mark.usefixtures("english")


def key(name, kind=pygame.KEYDOWN, **fields):
    return pygame.Event(kind, **{"key": KEY_CODES[name], "scancode": 0, "mod": 0, "unicode": "", **fields})


def tap(name, **fields):
    return key(name, **fields), key(name, pygame.KEYUP, **fields)


def read_a_reto(desk, wanted):
    """Draw Retos until one suits."""
    while not (desk.name == "read-reto" and wanted(drawn_card(desk.state))):
        desk.do(c.Correct(turn=(1, 0)), c.Buzz(0), c.PlayReto())
        desk.do(c.NameWinner(desk.state.pending.throwers[0]))
    return drawn_card(desk.state)


def test_four_enters_set_a_game_up(desk):
    desk.press(*["enter"] * 4)
    assert (desk.name, len(desk.state.players)) == ("opening", 12)


def test_P12_keys_alone_play_a_whole_game_with_no_camera(desk):
    desk.press("enter", "8", "down", "2", "0")
    while not (desk.game and desk.state.finished):
        desk.choose(way_on(desk).tag)
        desk.wait(4)
    assert desk.state.round > 1


def test_a_whole_game_by_touch(desk):
    while not (desk.game and desk.state.finished):
        desk.click(way_on(desk))
        desk.wait(0 if desk.game is None or desk.app.tv.view.step.holds_clocks else 16)
    assert desk.key_presses == 0
    assert desk.state.round > 3


@pytest.mark.parametrize(("count", "why"), [("6", "not 6"), ("97", "holds 96"), ("0", "not 0")])
def test_a_wrong_player_count_is_refused_with_the_reason(desk, count, why):
    desk.press("enter", *count, "enter")
    assert desk.name == "set-up"
    assert why in desk.words()


def test_names_take_accents_and_the_buzzers_letters_but_not_the_key_that_opened_the_page(desk):
    desk.press("enter", "enter")
    desk.frame(key("n"), pygame.Event(pygame.TEXTINPUT, text="n"), key("n", pygame.KEYUP))
    desk.frame(key("m", scancode=pygame.KSCAN_M), pygame.Event(pygame.TEXTINPUT, text="M"))
    desk.type("un\u0303oz Pérez")
    desk.press("enter", "esc", "enter", "enter")
    assert [player.name for player in desk.state.players if player.name] == ["Muñoz Pérez"]


def test_a_doubled_enter_counts_once(desk):
    desk.begin().press("enter")
    desk.wait(0.15)
    desk.frame(*tap("enter"))
    assert desk.name == "action"


def test_a_held_enter_counts_once(desk):
    desk.begin()
    for _repeat in range(40):
        desk.wait(0.1)
        desk.frame(key("enter"))
    assert desk.name == "action"


def test_an_enter_meant_for_a_prompt_that_a_buzz_has_just_answered_is_dropped(desk):
    desk.begin().buzz(0)
    desk.frame(*tap("enter"))
    assert desk.name == "action"


def test_a_key_is_a_buzzer(desk):
    desk.begin(starter=1).frame(*tap("p", scancode=pygame.KSCAN_P))
    assert desk.state.pending == d.ChooseAction(1)


def test_the_first_to_buzz_is_shown_with_the_margin(desk):
    desk.begin(turn_order="first_to_buzz").press("enter", "6", "enter")
    desk.buzz(3, 1, apart_s=0.012)
    assert desk.state.pending == d.ChooseAction(3)
    assert "by 12 ms" in desk.words()


@pytest.mark.parametrize(
    ("slip", "why"),
    [
        (lambda desk: desk.buzz(2), "Buzzer of"),
        (lambda desk: desk.press("j"), "does nothing here"),
        (lambda desk: desk.press("5"), "Nobody from another family"),
        (lambda desk: desk.press("f6"), "nothing to redo"),
    ],
)
def test_what_is_not_legal_changes_nothing_and_the_screen_says_why(desk, slip, why):
    desk.begin().press("enter")
    before = desk.state
    slip(desk)
    assert (desk.state, desk.name) == (before, "action")
    assert why in desk.notice.text
    assert desk.notice.text in desk.words()


def test_P8_no_mix_of_buzzers_opens_a_page(desk):
    desk.begin().press("enter")
    for seats in ((0, 1), (1, 2, 3), (0, 1, 2, 3), (0, 0, 0)):
        desk.buzz(*seats)
        assert desk.name == "action"


def test_K18_a_family_that_missed_cannot_buzz_again(desk):
    desk.begin().press("enter", "1", "2", "t", "1", "enter", "0")
    desk.buzz(1)
    assert (desk.name, desk.state.pending.stopped) == ("rebote", None)
    desk.buzz(0)
    assert desk.state.pending.stopped == "buzz"


def test_the_markets_digits_always_mean_one_family_and_one_tile_and_its_letters_one_family(desk):
    desk.begin().press("enter", "6")
    keys = {control.tag: control.key for control in desk.app.compositor.controls("screen")}
    assert [keys[f"shop:{family}"] for family in range(4)] == [*"1234"]
    for family, letters in enumerate(("ey", "ui", "fg", "hv")):
        shelf = [key for tag, key in keys.items() if tag.startswith((f"buy:{family}", f"swap:{family}"))]
        assert shelf and shelf == [*letters[: len(shelf)]]
    desk.press("2", "3")
    assert [family.tiles for family in desk.state.families] == [(), (2,), (), ()]
    desk.tap("buy:2:0")
    assert desk.state.families[2].tiles == (0,)


def test_the_colours_of_a_payment_can_be_changed(desk):
    desk.begin().do(c.Correct(turn=(1, 3)), c.Buzz(3), c.Pass(), c.CloseMarket())
    desk.press("4", "down", "4", "down", "4", "down", "4", "enter")
    assert desk.state.bazar == Tokens(blue=4)


def test_a_strict_clock_waits_for_a_trade_that_is_being_entered(desk):
    desk.begin(strict_clock=True).press("enter", "6", "5", "1", "1")
    desk.wait(200)
    desk.press("enter")
    assert desk.state.families[1].tokens.yellow == builtin_edition("casa").families[1].tokens.yellow + 1
    assert desk.name == "claim"


def test_a_desafios_options_wait_for_the_clock_and_a_bare_enter_does_not_fail_the_player(desk):
    desk.begin().press("enter", "1", "2", "t", "1")
    card = drawn_card(desk.state)
    assert card.options[card.answer] not in desk.words()
    desk.press("enter")
    desk.buzz(1)
    desk.press("enter")
    assert desk.name == "answer-desafio"
    desk.press(str(card.answer + 1))
    assert desk.name == "pay-desafio"


def test_no_buzzer_puts_a_secret_on_the_screen_and_the_last_resort_asks_first_and_ends_by_itself(desk):
    card = read_a_reto(desk.begin(), lambda card: card.secret)
    desk.pins.press(0)
    desk.wait(3)
    assert card.secret not in desk.words()
    desk.pins.release(0)
    desk.press("7")
    assert ("turn your backs" in desk.words(), card.secret in desk.words()) == (True, False)
    desk.press("enter")
    assert card.secret in desk.words()
    desk.wait(9)
    assert (desk.name, card.secret in desk.words()) == ("read-reto", False)


def test_after_a_buzz_enter_neither_shows_a_solution_nor_awards_the_reto(desk):
    card = read_a_reto(desk.begin(), lambda card: card.solution)
    desk.press("enter")
    desk.buzz(0)
    position = desk.table.position
    desk.press("enter", "enter")
    desk.wait(3)
    desk.press("enter")
    assert (desk.table.position, card.solution in desk.words()) == (position, False)
    desk.press("3")
    assert desk.table.dial().running
    desk.buzz(0)
    desk.wait(2)
    desk.press("4")
    assert card.solution in desk.words()


def test_C8_own_cards_are_entered_in_the_rules_order(desk):
    desk.begin(own_cards=True).press("enter", "3")
    steps = [desk.name]
    desk.buzz(1, 3)
    for keys in (["enter"], ["3", "enter"], ["enter"], ["2"], ["enter"]):
        desk.press(*keys)
        steps.append(desk.name)
    assert steps == ["coperacha", "contribution", "pay-contribution", "share", "pay-coperacha", "market"]
    assert (desk.state.bazar.value, [f.awards for f in desk.state.families]) == (2, [0, 1, 0, 1])


@settings(max_examples=25)
@given(st.lists(st.sampled_from([*"1234567890", "backspace", "j", "-"]), max_size=14))
def test_typed_dice_are_the_digits_that_were_left_standing(tmp_path_factory, keys):
    desk = Desk(tmp_path_factory.mktemp("typed"), (480, 270)).begin()
    desk.do(c.Buzz(0), c.PlayReto())
    wanted, standing = sum(hand.dice for hand in dice_wanted(desk.state)), []
    for name in [*keys, *"123456"]:
        if len(standing) < wanted:
            desk.press(name)
            standing = standing[:-1] if name == "backspace" else standing + [name] * (name in "123456")
    desk.close()
    thrown = next(event for event in desk.table.moves[-1].events if isinstance(event, events.DiceThrown))
    assert [str(face) for hand in thrown.faces for face in hand] == standing


def test_with_a_camera_enter_does_not_invent_the_dice(make_desk):
    desk = make_desk(camera=True).begin(starter=None)
    desk.computer.camera.step(0)
    desk.press("enter", "enter")
    assert desk.game.position == 1
    desk.press("r")
    assert desk.game.position == 2


def test_a_throw_with_a_die_missing_is_completed_by_typing_that_die(make_desk):
    desk = make_desk(camera=True).begin(8)
    desk.do(c.Buzz(0), c.PlayReto())
    first, second = (hand.colour for hand in dice_wanted(desk.state))
    assert not desk.throw([(first, 2), (first, 2), (second, 6)])
    desk.look()
    assert "type what is missing" in desk.words()
    desk.press("5")
    assert [sorted(hand) for hand in desk.table.moves[-1].events[0].faces] == [[2, 2], [5, 6]]


def test_the_language_changes_at_any_time(desk):
    desk.begin().press("enter", "1")
    assert "Which family do you challenge?" in desk.words()
    desk.press("f4")
    assert "Which" not in desk.words()
    assert "Deshacer" in desk.words()


def test_a_new_game_draws_the_cards_that_the_last_one_did_not(desk):
    drawn = []
    for _game in range(2):
        desk.press("1", *["enter"] * 3)
        desk.do(c.NameWinner(0))
        for _card in range(len(desk.computer.edition.coperacha) // 2):
            desk.do(c.Correct(turn=(1, 0)), c.Buzz(0), c.PlayCoperacha())
            drawn.append(desk.state.card.index)
        desk.press("esc", "7")
    assert len(set(drawn)) == len(drawn)


def test_t6_a_swap_that_is_off_the_shelf_is_two_keys_away(make_desk):
    desk = make_desk(edition=builtin_edition())
    desk.begin().press("enter", "6")
    swap = next(
        s for s in desk.game.swaps if not desk.control(f"swap:{s.trade.first.family}:{s.trade.second.family}")
    )
    first, second = swap.trade.first.family, swap.trade.second.family
    desk.choose(f"shop:{first}")
    assert flaws(desk.app) == []
    desk.choose(f"swap:{first}:{second}")
    assert (desk.name, desk.state.families[first].tiles) == ("market", (swap.tile,))


def test_no_button_shows_a_key_that_has_been_given_to_a_buzzer(desk):
    desk.computer.buzzers = Buzzers([KeyBuzzers("EFRM")], clock=desk.clock)
    desk.begin(starter=None)
    assert desk.control("roll").key == "" and desk.control("outcome").key == "t"
    desk.do(c.NameWinner(0), c.Buzz(0), c.Pass())
    keys = {control.key for control in desk.app.compositor.controls("screen")}
    assert {*"yg"} <= keys and not {*"ef"} & keys


def test_the_goods_of_four_buyers_and_a_travellers_choice_read_from_the_back_row(make_desk):
    desk = make_desk(size=(1920, 1080)).begin()
    desk.do(c.Buzz(0), c.Send(child_of(desk.state, 0)))

    def smallest(*tags):
        boxes = [desk.app.compositor.ui.rect(desk.control(tag).box) for tag in tags]
        written = desk.app.compositor.written
        return min(each.size for each in written if len(each.text) > 1 and each.area.collidelist(boxes) >= 0)

    goods = [each.tag for each in desk.app.compositor.controls("screen") if each.key in [*"eyuifghv"]]
    assert len(goods) == 8 and smallest(*goods) >= 36
    squares = desk.state.edition.highway.squares
    desk.do(c.CloseMarket(), c.MoveBy(next(n for n, each in enumerate(squares) if each.shortcut)))
    assert desk.name == "shortcut" and smallest("go-home", "keep-going") >= 36


def test_the_market_and_the_tax_have_large_buttons_for_the_back_row(desk):
    desk.begin().do(c.Correct(turn=(1, 3)), c.Buzz(3), c.Pass())
    first, *others = desk.state.families
    families = replace(first, tokens=Tokens(2, 2)), *(replace(each, tokens=Tokens(1)) for each in others)
    desk.do(c.Correct(families=families))
    buy, shop = desk.control("buy:0:0").box, [desk.control(f"shop:{family}").box for family in (1, 2, 3)]
    assert buy.h > 150 and len({box.y for box in shop}) == 1
    desk.do(c.CloseMarket())
    desk.press("right", "right", "left")
    assert desk.app.tv.view.step.body[1].offer.selected
    assert min(desk.control(f"row:{row}").box.h for row in range(4)) > 250
