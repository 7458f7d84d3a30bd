"""What the facilitator has entered is not lost to one press."""

import pytest

from companion.engine import commands as c
from companion.ui import REACTION_S


def type_names(room, count):
    room.take("new continue names")
    for n in range(count):
        room.post("text", f"Ana {n}")
        room.take("accept")


def seated(room):
    return [part.label for part in room.step().parts() if getattr(part, "id", "").startswith("name:")]


@pytest.mark.parametrize(
    ("path", "field", "value"),
    [
        ("correct", "awards", 3),
        ("menu mark", "text", "Se pelearon"),
        ("menu workshop details client", "text", "UNAM"),
    ],
)
def test_going_back_asks_first_only_once_something_has_been_entered(room, path, field, value):
    room.begin().take(path)
    page = room.step().name
    room.post(field, value)
    room.take("back back back back")
    assert (room.step().name, room.part(field).value) == (page, value)
    room.take("back confirm")
    assert room.step().name not in (page, "are-you-sure")
    room.take(path.split()[-1] + " back")
    assert room.step().name not in (page, "are-you-sure")


def test_typed_names_outlast_any_run_of_backs_and_a_new_draw_is_asked_about(room):
    type_names(room, 12)
    before = seated(room)
    room.take("redraw back back back back back back continue")
    assert seated(room) == before
    room.take("redraw confirm")
    assert seated(room) != before
    assert sorted(seated(room)) == sorted(before)


def test_a_typed_name_that_loses_its_place_takes_the_next_one_added(room):
    type_names(room, 12)
    before = sorted(seated(room))
    room.post("size:0", 2)
    room.post("size:3", 4)
    assert sorted(seated(room)) == before
    for count in (8, 12):
        room.take("back")
        room.post("players", count)
        room.take("continue")
    assert sorted(seated(room)) == before


@pytest.mark.parametrize(("after_s", "stays"), [(0.4, True), (REACTION_S, False)])
def test_a_familys_key_just_after_its_own_buzz_does_not_take_its_pledge_back(room, after_s, stays):
    room.begin().do(c.Buzz(0), c.PlayCoperacha())
    room.wait(2)
    room.buzz(1)
    room.wait(after_s)
    room.post("pledge:1")
    assert room.part("pledge:1").selected == stays
    room.post("pledge:1")
    assert room.part("pledge:1").selected != stays


def test_the_slides_keep_their_place_over_a_look_at_the_results(room):
    room.begin().do(c.EndGame())
    room.take("next next next")
    place = room.step().note
    room.take("back next")
    assert room.step().note == place
    assert place.startswith("3 /")
