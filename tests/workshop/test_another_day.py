"""The room's time runs out, and the group comes back."""

from msgspec.structs import replace

from companion._signs import heap
from companion.engine import Tokens
from companion.engine import commands as c
from companion.table import DEBRIEF_S
from tests.workshop.kit import LEAD
from tests.workshop.test_room_running import under_way

HAUL = Tokens(3, 0, 2, 0, 1)


def one_table(room):
    room.deal(8, names=[f"p{n}" for n in range(8)])
    room.tap("", "continue continue")
    room.play(1, c.NameWinner(0))
    room.table(1).leave_room_in(DEBRIEF_S + 5)
    room.base.wait(8)
    room.base.wait(0)
    return room


def test_when_time_runs_out_the_facilitator_is_asked_and_nobody_has_won(room):
    one_table(room).base.wait(60)
    assert room.step().name == "out-of-time" and room.table(1).position == 2
    room.tap("", "more")
    assert room.step().name == "claim" and not room.table(1).paused
    room.table(1).leave_room_in(DEBRIEF_S)
    room.base.wait(5)
    room.tap("", "finish")
    assert room.table(1).state.finished


def test_one_table_comes_back_to_a_roll_call_a_recap_and_what_to_put_back(rooms):
    room = one_table(rooms())
    players = list(room.table(1).state.players)
    players[1] = replace(players[1], place="highway", square=7, haul=HAUL)
    room.play(1, c.Correct(players=tuple(players)))
    room.tap("", "another-day")
    room.controller.close()
    room = rooms()
    room.tap("", "resume")
    assert room.step().name == "roll-call" and room.table(1).room_s is None
    room.tap("", "player:0 continue", new=1)
    state = room.table(1).state
    assert [state.players[n].place for n in (0, 1, 8)] == ["absent", "highway", "home"] and state.at_home(
        0
    ) == [8]
    assert room.step().title == "Where we left off"
    room.tap("", "next")
    for words in (
        f"{players[1].name}, square 7: {heap(HAUL)}",
        heap(state.families[2].tokens),
        players[7].name,
    ):
        assert words in str(room.step()).encode().decode("unicode_escape")
    room.tap("", "continue")
    assert room.step().name == "claim"
    room.tap("", "menu home resume")
    assert room.step().name == "claim"


def test_a_room_deals_with_the_absent_the_new_and_new_phones_in_one_step(rooms):
    room = under_way(rooms(), phones=24)
    room.tap(LEAD, "menu time")
    room.tap(LEAD, "accept back table:2", number="11")
    room.base.wait(65)
    assert [room.step(each).name for each in ("", LEAD, "h1")] == [
        "out-of-time",
        "out-of-time",
        "room-paused",
    ]
    first, third = (room.table(n).state.players for n in (1, 3))
    gone = {first[0].name, first[1].name, third[0].name}  # a whole family, and one whose phone is new
    room.tap(LEAD, "another-day")
    room.controller.close()
    was, room = room, rooms()
    room.connect(*was.computer.network.known - gone)
    room.tap("", "resume")
    room.join("Nueva")
    room.connect("other")
    room.tap("other", "join", name=third[0].name)
    room.tap(LEAD, "missing continue")
    state = room.table(1).state
    assert [p.place for p in state.players[:2]] == ["absent"] * 2 and state.at_home(0) == [
        room.tables[0].seats["Nueva"]
    ]
    assert room.tables[2].seats["other"] == 0 and room.step("Nueva").title == "Nueva, go to table 1"
    room.tap(LEAD, "continue start")
    room.tap("h1", "menu")


def test_a_family_that_is_all_absent_gets_someone_from_another(room):
    one_table(room).tap("", "another-day resume player:0 player:1 continue")
    assert [len(room.table(1).state.at_home(family)) for family in range(4)] == [1, 1, 2, 2]


def test_a_roll_call_that_leaves_too_few_is_refused_and_changes_nothing(room):
    one_table(room).tap("", "another-day resume " + " ".join(f"player:{n}" for n in range(6)) + " continue")
    assert room.step().name == "roll-call" and room.view().notice and room.table(1).position == 2
