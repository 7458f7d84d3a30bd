import pytest

from companion.engine import NOTHING, Reason, Tokens, dice_wanted, hiring_fee, propose_hire
from companion.engine import commands as c
from companion.engine import decisions as d
from tests.engine.kit import (
    BLUE,
    COLTAN_SQUARE,
    GATE,
    RED,
    SHORTCUT,
    TWO_BLUE_SQUARE,
    WHITE,
    YELLOW,
    Game,
)


def about_to_move(square, **fields):
    """A game in which Yellow's son is to move from that square, and his number."""
    game = Game()
    son = game.put(game.member(YELLOW), square, **fields)
    game.end_turn()
    return game, son


def test_H1_only_a_child_at_home_leaves_and_someone_stays():
    game = Game("father elder_son", "younger_son")
    assert game.why_not(c.Send(game.member(YELLOW, "father"))) == Reason.NOT_A_CHILD
    assert game.why_not(c.Send(game.member(BLUE))) == Reason.NOT_AT_HOME
    game.next_turn()
    assert game.why_not(c.Send(game.member(RED, "younger"))) == Reason.SOMEONE_MUST_STAY


def test_H1_the_traveller_leaves_with_nothing_moves_that_round_and_represents_no_more():
    game = Game()
    son = game.send()
    assert (game.player(son).square, game.player(son).haul, game.values()[YELLOW]) == (0, NOTHING, 12)
    game.end_turn()
    assert game.pending == d.Travel(son)
    game.next_turn()
    game.do(c.PlayDesafio(YELLOW))
    assert game.pending.throwers == (0, 1)


def test_H1_a_hire_who_has_just_come_home_and_is_sent_again_moves_that_round():
    game, son = about_to_move(4, homeward=True, employer=RED)
    game.next_turn(RED)
    game.do(c.Send(son))
    game.end_turn()
    assert game.pending == d.Travel(son)


def test_H2_a_move_is_two_throws_of_a_pair():
    game, son = about_to_move(0)
    assert dice_wanted(game.state) == ((son, "yellow", 2),)
    assert [game.why_not(c.MoveBy(total)) is None for total in (3, 4, 24, 25)] == [False, True, True, False]
    game.throw((6, 5))
    assert game.player(son).square == 0
    game.throw((2, 3))
    assert (game.player(son).square, game.pending) == (16, d.ClaimTurn((RED,)))


@pytest.mark.parametrize(
    ("square", "homeward", "haul"),
    [
        (TWO_BLUE_SQUARE - 5, False, Tokens(blue=2)),
        (TWO_BLUE_SQUARE + 5, True, Tokens(blue=2)),
        (COLTAN_SQUARE - 5, False, Tokens(coltan=1)),
        (TWO_BLUE_SQUARE - 1, False, NOTHING),
    ],
)
def test_H3_only_the_square_landed_on_pays_in_either_direction(square, homeward, haul):
    game, son = about_to_move(square, homeward=homeward)
    game.move(5)
    assert (game.player(son).haul, game.values(), game.pending) == (haul, [12] * 4, d.ClaimTurn((RED,)))


@pytest.mark.parametrize(("square", "homeward"), [(SHORTCUT - 4, False), (SHORTCUT + 4, True)])
def test_H3_a_regreso_al_bazar_brings_one_home_at_once(square, homeward):
    game, son = about_to_move(square, homeward=homeward, haul=Tokens(2))
    game.fill_bazar(Tokens(red=5))
    game.move(4)
    game.do(c.GoHome())
    assert (game.player(son).place, game.values()[YELLOW], game.bazar) == ("home", 19, NOTHING)


def test_H3_a_regreso_al_bazar_may_be_declined():
    game, son = about_to_move(0)
    game.move(SHORTCUT)
    game.do(c.KeepGoing())
    assert (game.player(son).square, game.player(son).homeward) == (SHORTCUT, False)


@pytest.mark.parametrize(("excess", "haul"), [(0, NOTHING), (GATE - COLTAN_SQUARE, Tokens(coltan=1))])
def test_H4_turning_back_counts_the_excess_homeward(excess, haul):
    game, son = about_to_move(GATE - 4)
    game.move(4 + excess)
    assert game.pending == d.Gate(son, excess)
    game.do(c.GoHome())
    assert (game.player(son).square, game.player(son).haul) == (GATE - excess, haul)
    game.skip_to_move(son)
    assert game.why_not(c.GoHome()) == game.why_not(c.Cross()) == Reason.NOT_NOW
    game.move(9)
    assert game.player(son).square == GATE - excess - 9


def test_H5_crossing_ends_that_players_game_alone_and_the_haul_is_kept():
    game, son = about_to_move(GATE - 1, haul=Tokens(3))
    game.move(20)
    game.do(c.Cross())
    game.next_turn(YELLOW)
    game.end_turn()
    assert (game.player(son).place, game.player(son).haul) == ("crossed", Tokens(3))
    assert game.pending == d.ClaimTurn((RED,))


def test_H6_the_first_home_in_a_round_takes_the_bazar_and_later_ones_a_coltan():
    game, _ = about_to_move(4, homeward=True, haul=Tokens(2))
    second = game.put(game.member(RED), 2, homeward=True, haul=Tokens(3))
    next_round = game.put(game.member(WHITE), 5, homeward=True)
    game.fill_bazar(Tokens(blue=6, coltan=1))
    game.move(4)
    assert (game.tokens(YELLOW), game.bazar) == (Tokens(11, 1, 1, 7, 1), NOTHING)
    game.fill_bazar(Tokens(5))
    game.skip_to_move(second)
    game.move(24)
    assert (game.tokens(RED), game.bazar, game.player(second).haul) == (
        Tokens(4, 9, 1, 1, 1),
        Tokens(5),
        NOTHING,
    )
    game.next_turn(BLUE)
    game.skip_to_move(next_round)
    game.move(4)
    assert (game.values()[WHITE], game.bazar) == (12 - 1 + 5 + 4, NOTHING)


@pytest.mark.parametrize(
    ("family", "square", "fields", "reason"),
    [
        (RED, 14, {}, Reason.NOT_IN_RED_ZONE),
        (RED, 15, {}, None),
        (RED, 30, {}, None),
        (RED, 31, {}, Reason.NOT_IN_RED_ZONE),
        (RED, 20, {"homeward": True}, Reason.HOMEWARD),
        (RED, 20, {"employer": BLUE}, Reason.ALREADY_HIRED),
        (RED, 20, {"place": "home"}, Reason.NOT_TRAVELLING),
        (YELLOW, 20, {}, Reason.OWN_FAMILY),
    ],
)
def test_H7_another_familys_outbound_traveller_in_the_red_zone_is_hired_once(family, square, fields, reason):
    game = Game()
    traveller = game.put(game.member(family), square, **fields)
    assert game.why_not(propose_hire(game.state, YELLOW, traveller)) == reason


@pytest.mark.parametrize(("held", "fee"), [(Tokens(7), 7), (Tokens(21), 7), (Tokens(1, coltan=6), 9)])
def test_H7_the_fee_is_a_third_and_at_least_seven_and_goes_to_the_bazar(held, fee):
    game = Game()
    game.give(YELLOW, held)
    traveller = game.put(game.member(RED), 20)
    assert game.why_not(c.Hire(traveller, Tokens(1))) == Reason.WRONG_VALUE
    game.hire(traveller)
    assert (game.bazar.value, game.values()[YELLOW]) == (fee, held.value - fee)
    assert (game.player(traveller).employer, game.pending) == (YELLOW, d.Market(YELLOW))


def test_H7_a_family_that_cannot_pay_cannot_hire():
    game = Game()
    game.give(YELLOW, Tokens(6))
    traveller = game.put(game.member(RED), 20)
    assert hiring_fee(game.state, YELLOW) == 7
    assert game.why_not(propose_hire(game.state, YELLOW, traveller)) == Reason.CANNOT_PAY_FEE


@pytest.mark.parametrize(
    ("employer", "play", "gain"),
    [
        (YELLOW, lambda game: game.reto(), 4),
        (YELLOW, lambda game: game.reto(passed=False), 0),
        (YELLOW, lambda game: game.coperacha(), 4),
        (RED, lambda game: game.coperacha(RED), -2),
        (YELLOW, lambda game: game.desafio(RED, right=False, rebote=True), 2 + 4),
        (YELLOW, lambda game: game.desafio(RED, right=True), -1),
        (RED, lambda game: game.desafio(RED, right=True), 1 + 4),
    ],
)
def test_H8_each_travelling_hire_adds_two_tokens_to_a_card_won(employer, play, gain):
    game = Game()
    for family in (WHITE, BLUE):
        game.put(game.member(family), 20, employer=employer)
    play(game)
    assert game.values()[employer] == 12 + gain


def test_H8_the_bonus_is_in_colours():
    game = Game()
    for family in (WHITE, BLUE):
        game.put(game.member(family), 20, employer=YELLOW)
    game.do(c.PlayCoperacha(), c.Pledge(()))
    assert game.why_not(c.Pay((Tokens(coltan=1),))) == Reason.COLOURS_ONLY


def test_H9_a_hire_comes_home_to_the_employer_and_is_its_child_from_then_on():
    game, son = about_to_move(4, homeward=True, employer=RED, haul=Tokens(3))
    game.fill_bazar(Tokens(5))
    game.next_turn(RED)
    assert (game.values(), son in game.state.at_home(RED)) == ([12, 20, 12, 12], True)
    game.reto()
    assert game.values()[RED] == 20
    game.put(son, 15)
    game.next_turn(YELLOW)
    assert game.why_not(propose_hire(game.state, YELLOW, son)) is None
    game.next_turn(RED)
    assert game.why_not(propose_hire(game.state, RED, son)) == Reason.OWN_FAMILY


def test_H9_a_hire_who_crosses_is_lost():
    game, _ = about_to_move(GATE - 1, employer=RED)
    game.move(4)
    game.do(c.Cross())
    game.next_turn(RED)
    game.reto()
    assert (game.values()[RED], game.points(RED)) == (12, 0)
