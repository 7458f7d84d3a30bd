"""What a screen says is true, and is said as a person would say it."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from companion._i18n import speaking
from companion._signs import sign
from companion._wording import member_name
from companion.engine import Tokens, deal_players, decisions
from companion.engine import commands as c
from companion.table import read_save
from companion.ui import AUDIENCE, FACILITATOR, Offer, Pick, Viewer, Words
from tests.session.kit import Workshop

OLD_SAVES = Path(__file__).parent.parent / "table"
RICH = Tokens(30, 30, 30, 30, 9)
SPANISH = Viewer("facilitator", "es")


def words(step):
    return " ".join([step.kicker, step.title, step.note, *(p.text for p in step.parts() if type(p) is Words)])


def give(room, *purses):
    families = list(room.state.families)
    families[: len(purses)] = (replace(f, tokens=t) for f, t in zip(families, purses, strict=False))
    room.do(c.Correct(families=tuple(families)))


def put_child(room, family, **changes):
    players = list(room.state.players)
    child = next(n for n in room.state.at_home(family) if players[n].is_child)
    players[child] = replace(players[child], place="highway", **changes)
    room.do(c.Correct(players=tuple(players)))
    return child


def roles_shown(room):
    picks = [p for p in room.step().parts() if isinstance(p, Pick) and p.id.startswith("role:")]
    return {pick.id: pick.options[pick.value] for pick in picks}


def test_s4_the_draw_makes_nobody_a_son_or_a_daughter_and_the_facilitator_can_say_it(room):
    room.take("new continue")
    roles = roles_shown(room)
    assert set(roles.values()) == {"Father", "Mother", "Elder child", "Younger child"}
    field = next(id_ for id_, role in roles.items() if role == "Younger child")
    room.post(field, room.part(field).options.index("Younger daughter"))
    assert roles_shown(room) == {**roles, field: "Younger daughter"}
    room.take("continue continue")
    assert Counter(player.female for player in room.state.players if player.is_child)[True] == 1


@pytest.mark.parametrize("count", [7, 12, 16])
def test_s4_no_deal_decides_a_childs_sex(count):
    players = [player for seed in range(20) for player in deal_players(count, Random(seed))]
    assert {(player.role, player.female) for player in players} == {
        ("father", False),
        ("mother", True),
        ("elder", None),
        ("younger", None),
    }


def test_s7_a_printed_cataclysm_is_offered_and_strikes_in_round_1(room):
    room.begin(own_cards=True).take("buzz:0 coperacha cataclysm")
    assert (room.state.round, room.state.cataclysm_came) == (1, True)


def test_v6_an_even_trade_is_not_nothing_in_who_helped_whom(room):
    room.begin().do(c.Buzz(0), c.Pass())
    give(room, RICH, RICH)
    room.do(c.Trade(c.Offer(0, Tokens(2)), c.Offer(1, Tokens(red=2))), c.EndGame())
    while room.step().name != "debrief-wealth":
        room.take("next")
    room.take("slides")
    room.take("slide:help")
    (figure,) = room.step(SPANISH).body
    assert figure.words.splitlines() == [
        "Financieros → Artesanos-Artistas: trueque",
        "Artesanos-Artistas → Financieros: trueque",
    ]


@pytest.mark.parametrize(("held", "verb"), [(Tokens(0, 2), "falta"), (Tokens(), "faltan")])
def test_v9_what_is_lacking_agrees_in_number(room, held, verb):
    room.begin().do(c.Buzz(0), c.Pass())
    give(room, held)
    room.take("shop:0")
    kitchen = next(part for part in room.step(SPANISH).parts() if getattr(part, "label", "") == "Cocina")
    assert f"les {verb} " in kitchen.detail
    room.take(kitchen.id)
    assert f": {verb} " in room.controller.view(SPANISH).notice.text


def test_v9_one_hire_earns_a_bonus_in_the_singular(room):
    room.begin().do(c.Buzz(0))
    put_child(room, 1, square=3, employer=0)
    room.do(c.PlayCoperacha(), c.Pledge(()))
    while room.step().name != "pay-bonus":
        room.take(next(offer.id for offer in room.step().offers if offer.default))
    assert room.step(SPANISH).title == "Por su contratación reciben 2 fichas más"


def test_v6_a_typed_0_minutes_starts_no_game(room):
    room.take("new")
    room.post("minutes", 0)
    room.take("continue")
    assert room.step().name == "set-up"
    assert "minute" in room.controller.view(AUDIENCE).notice.text


@pytest.mark.parametrize("nearer", [1, 2])
def test_v6_hiring_is_barred_for_the_reason_of_the_traveller_who_could_be_hired(room, nearer):
    room.begin().do(c.Buzz(0))
    for family in (1, 2):
        put_child(room, family, square=room.state.edition.highway.red_zone[0] if family == nearer else 1)
    give(room, Tokens(3))
    assert room.part("hire").dimmed
    assert room.part("hire").detail == "The fee is 7 tokens, more than they have."


def test_v6_no_one_travellers_reason_stands_for_them_all(room):
    room.begin().do(c.Buzz(0))
    put_child(room, 1, square=room.state.edition.highway.red_zone[0], homeward=True)
    put_child(room, 2, square=1)
    assert room.part("hire").detail == "Nobody on the highway can be hired now."


def test_v6_a_hire_comes_home_as_the_pawn_that_left(room):
    room.begin()
    put_child(room, 1, square=3, homeward=True, employer=0, haul=Tokens(2))
    room.do(c.Buzz(0), c.Pass(), c.CloseMarket(), c.Buzz(1), c.Pass(), c.CloseMarket(), c.MoveBy(5))
    employer, own = (sign("pawn", family.colour) for family in room.state.edition.families[:2])
    haul = room.controller.view(AUDIENCE).board.news.transfers[0]
    assert (own in haul, employer in haul) == (True, False)


def test_e5_the_gate_says_who_would_win_and_what_the_family_loses(room):
    room.begin()
    child = put_child(room, 0, square=room.state.edition.highway.last - 4, haul=Tokens(red=5))
    room.do(c.Buzz(0), c.Pass(), c.CloseMarket(), c.MoveBy(4))
    crossing, back = ([words.text for words in way.blocks[1:]] for way in room.step().body[0].blocks)
    assert crossing[0].endswith("Financiers: −1 → −2 pts")
    assert crossing[1].endswith(f"{member_name(room.state, child)} would win")
    assert "You keep 5 tokens, and the Financiers get none" in room.part("cross").detail
    assert (back[0], "a tie" in back[1]) == ("Nobody's points change", True)


@pytest.mark.parametrize("excess", [0, 5])
def test_h4_the_square_offered_at_the_gate_is_the_one_turned_back_to(room, excess):
    room.begin()
    child = put_child(room, 0, square=room.state.edition.highway.last - 4)
    room.do(c.Buzz(0), c.Pass(), c.CloseMarket(), c.MoveBy(4 + excess))
    promised = room.part("go-home").detail
    room.take("go-home")
    assert promised.endswith(f"square {room.state.players[child].square}")


@pytest.mark.parametrize("name", ["李明", "محمد", "Ana 李"])
def test_v7_letters_that_cannot_be_drawn_are_refused_with_a_message(room, name):
    room.take("new continue name:0")
    assert room.post("text", name) == "refused"
    assert room.part("text").value == ""
    assert "other letters" in room.controller.view(AUDIENCE).notice.text


@pytest.mark.parametrize("name", ["Łucja", "Nguyễn", "Дмитрий", "Ελένη", "O’Neil", "Ñuu Savi"])
def test_v7_letters_that_can_be_drawn_are_taken(room, name):
    room.take("new continue name:0")
    assert (room.post("text", name), room.part("text").value) == ("done", name)


def test_v7_a_line_break_or_an_odd_space_keeps_the_words_apart(room):
    room.take("new continue name:0")
    room.post("text", "Ana\N{NO-BREAK SPACE}de\nLeón")
    assert room.part("text").value == "Ana de León"


def test_v9_the_remote_names_no_key(room):
    room.begin()
    assert "key" in room.part("buzz:0").detail
    assert "key" not in room.part("buzz:0", FACILITATOR).detail


def test_v9_the_cataclysm_takes_half_in_words(room):
    room.begin(own_cards=True).do(c.Correct(turn=(2, 0)), c.Buzz(0), c.PlayCoperacha(), c.DrawCataclysm())
    while room.step().name != "pay-cataclysm":
        room.wait()
        room.post(next(offer.id for offer in room.step().offers if offer.default))
    assert room.step(SPANISH).title == "Cada familia pierde la mitad de sus fichas"


def test_v9_a_desafios_two_representatives_are_told_apart(room):
    room.begin(players=16).do(c.Buzz(0), c.PlayDesafio(1))
    room.do(c.NameWinner(room.state.pending.throwers[0]))
    first, second = room.controller.view(SPANISH).board.news.story
    assert first.startswith("Por los Artesanos-Artistas")
    assert second.startswith("Por los Financieros")


def test_v9_no_two_buttons_of_a_market_or_a_trade_read_alike_on_the_remote(room):
    room.begin().do(c.Buzz(0), c.Pass())
    give(room, RICH, RICH, Tokens(), Tokens())
    for path in ("", "trade pair:2:3"):
        room.take(path)
        offers = [part for part in room.step(FACILITATOR).parts() if isinstance(part, Offer) and part.label]
        assert max(Counter((offer.label, offer.detail) for offer in offers).values()) == 1


def test_v9_unnamed_travellers_of_two_families_are_told_apart_when_hiring(room):
    room.begin(players=16).do(c.Buzz(0))
    for family in (1, 2):
        put_child(room, family, square=room.state.edition.highway.red_zone[0])
    room.take("hire")
    assert len({offer.label for offer in room.step(FACILITATOR).body[0].offers}) == 2


def test_v9_no_share_is_left_as_a_half_in_figures(tmp_path):
    with speaking("es"):
        room = Workshop(tmp_path).begin()
    halves = [n for n, card in enumerate(room.state.edition.coperacha) if tuple(card.share) == (1, 2)]
    room.do(c.Buzz(0), c.PlayCoperacha())
    while room.state.card.index not in halves:
        room.do(c.ChangeCard())
    room.do(c.Pledge(()))
    assert not isinstance(room.state.pending, decisions.AskPledges)
    assert "la mitad del Bazar" in " ".join(room.controller.view(SPANISH).board.news.story)
    room.controller.close()


@pytest.mark.parametrize("save", sorted(OLD_SAVES.glob("format_[12]/*.sqlite")), ids=lambda path: path.stem)
def test_s4_an_old_saves_children_stay_the_sons_and_daughters_that_they_were(cli, save):
    assert {player.female for player in read_save(save).state.players} == {False, True}
    assert "Hijo/a" not in cli("replay", save)[1]
