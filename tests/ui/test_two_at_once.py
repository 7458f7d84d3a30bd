"""A tap does not count for something that another person has changed since it was seen."""

import pytest

from companion.engine import commands as c
from companion.engine import decisions as d
from tests.screens.test_player_turn import taxes

pytestmark = pytest.mark.usefixtures("english")


def test_u1_nobody_agrees_to_colours_that_a_relative_has_just_changed(party):
    taxes(party)
    ana, beto, carla = map(party.phone, ("Ana", "Beto", "Carla"))
    assert party.shows(beto) == party.shows(carla) == "colours"
    party.tap(ana, "add:red")
    assert (beto.act("done"), carla.act("done"), beto.act("done")) == ("late", "done", "done")


def test_u1_the_remote_does_not_pay_colours_that_a_family_has_just_changed(party):
    taxes(party)
    ana, remote = party.phone("Ana"), party.remote()
    party.tap(ana, "add:red")
    assert remote.act("done") == "late" and isinstance(party.state.pending, d.Settle)
    assert remote.act("done") == "done" and party.state.bazar.red == 1


def test_l6_a_die_typed_for_one_player_does_not_go_to_the_next_because_a_phone_has_just_rolled(party):
    party.begin()
    for _step in range(2):
        party.press("undo")
    party.press("pause")
    ana, remote = party.phone("Ana"), party.remote()
    assert party.tap(ana, "roll") == "done"
    assert remote.act("face:3") == "late"


def test_u1_a_roll_that_arrives_after_its_throw_does_not_make_the_next_one(party):
    party.begin().play(c.Buzz(0), c.PlayReto())
    ana = party.phone("Ana")
    assert party.shows(ana) == "seat" and "roll" in ana.parts
    party.play(c.Throw(((1, 1), (1, 1))))
    position = party.game.position
    assert (ana.act("roll"), party.game.position) == ("late", position)
    assert (ana.act("roll"), party.game.position) == ("done", position + 1)


def let_in(party, name, part):
    """The facilitator answers a request from over whatever page is open, and goes back to that."""
    phone = party.phone(name, seated=False)
    assert party.tap(phone, part) == "done"
    party.press("phones")
    party.press("grant:")
    if party.tv.step.name == "phones":
        party.press("back")
    return phone


def test_l7_a_half_typed_note_outlasts_a_latecomers_arrival(party):
    party.begin()
    for action in (("mark",), ("mark",), ("text", "A medias")):
        party.press(*action)
    let_in(party, "Iris", "arrival")
    assert party.state.players[-1].name == "Iris"
    party.press("accept")
    assert party.game.table.workshop.moments[0].note == "A medias"


@pytest.mark.parametrize("request_", ["seat:1", "arrival"])
def test_g5_a_correction_that_was_open_meanwhile_is_kept_and_does_not_unseat_a_newcomer(party, request_):
    party.begin()
    for action in (("correct",), ("awards", 2), ("tab:4",), ("arrival",), ("name", "Juan")):
        party.press(*action)
    iris = let_in(party, "Iris", request_)
    party.press("name", "Juana")
    party.press("apply")
    names = [player.name for player in party.state.players]
    assert (party.state.families[0].awards, names[-1], names.count("Iris")) == (2, "Juana", 1)
    assert party.shows(iris) and "Iris" in iris.view["step"]["kicker"]
