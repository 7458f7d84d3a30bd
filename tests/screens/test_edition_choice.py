"""Set-up offers the edition that fits the minutes, and says what the rulebook teaches."""

import pytest
from msgspec.structs import replace

from companion._i18n import set_language
from companion.editions import BUILTIN_EDITIONS, better_edition, builtin_edition
from tests.session.kit import Workshop


@pytest.fixture
def room(tmp_path):
    set_language("en")
    room = Workshop(tmp_path, builtin_edition())
    room.take("new")
    return room


def begin(room):
    while not room.table:
        room.take(next(offer.id for offer in room.step().offers if offer.default))
    return room.state


@pytest.mark.parametrize("name", BUILTIN_EDITIONS)
@pytest.mark.parametrize(("minutes", "fits"), [(30, "corta"), (65, "corta"), (70, "tequio"), (120, "tequio")])
def test_the_edition_of_the_nearest_length_is_better_than_one_of_another_length(name, minutes, fits):
    wrong_length = (name == "corta") != (fits == "corta")
    assert better_edition(builtin_edition(name), minutes) is (builtin_edition(fits) if wrong_length else None)


def test_nothing_is_offered_in_place_of_a_users_own_edition():
    assert better_edition(replace(builtin_edition(), name="Mi caja"), 45) is None


def test_the_short_edition_is_played_for_the_minutes_typed_once_it_is_accepted(room):
    assert not room.part("fitting-edition")
    room.post("minutes", 40)
    assert "Short edition" in room.step().kicker
    room.take("fitting-edition")
    assert not room.part("fitting-edition")
    state = begin(room)
    assert (state.edition.highway, state.length_s) == (builtin_edition("corta").highway, 40 * 60)


def test_the_edition_does_not_change_unasked(room):
    room.post("minutes", 45)
    assert begin(room).edition.highway == builtin_edition("tequio").highway


def test_a_game_under_way_on_the_table_is_offered_no_other_edition(room):
    room.post("minutes", 45)
    room.post("under-way", 1)
    assert not room.part("fitting-edition")


def test_C11_set_up_says_that_cooperating_does_not_pay_and_offers_the_rule(room):
    room.take("lesson")
    assert "ends poorer" in room.step().body[0].text
    room.post("common_good", 1)
    room.take("back")
    assert "common good" in room.part("lesson").detail
    assert begin(room).rules.common_good
