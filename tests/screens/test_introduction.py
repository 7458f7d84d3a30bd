"""The introduction, through views and offers."""

from companion.engine import commands
from companion.ui import FACILITATOR
from tests.screens.pages import Pages

EACH_S = 180 / 11


def test_the_introduction_runs_by_itself_in_three_minutes_and_waits_on_its_last_slide(tmp_path):
    room, slides = Pages(tmp_path), []
    room.take("intro")
    for _slide in range(11):
        room.wait(EACH_S - 1)
        slides.append(room.step().note)
        room.wait(1.01)
    assert slides == [f"{n} / 11" for n in range(1, 12)]
    room.wait(60)
    assert "¿Quién gana?" in room.words(FACILITATOR)
    room.take("next")
    assert room.name == "start"


def test_the_remote_holds_and_turns_it_and_a_computer_that_slept_skips_nothing(tmp_path):
    room = Pages(tmp_path)
    room.take("intro previous next hold next previous", FACILITATOR)
    room.wait(60)
    room.take("hold", FACILITATOR)
    room.now += 600
    room.wait(0)
    room.wait(EACH_S - 1)
    assert room.step().note == "2 / 11"
    room.wait(1.1)
    assert room.post("next") == "done" and room.step().note == "3 / 11"  # It was meant for the second.


def test_during_a_game_the_introduction_teaches_that_game_and_stops_its_clock(tmp_path, english):
    room = Pages(tmp_path).begin(individual_winner="first")
    room.do(commands.Correct(length_s=50 * 60))
    room.take("menu intro")
    played = room.table.played_s
    room.take("next " * 9)
    assert "An award: +1.5. A hire: +1" in room.words(FACILITATOR) and "Crossed: −2" in room.words(
        FACILITATOR
    )
    room.take("next")
    assert "You have 50 minutes" in room.words(FACILITATOR) and "The first to cross" in room.words()
    assert room.table.played_s == played
    room.controller.close()


def test_a_house_rule_that_is_named_by_a_question_is_followed_by_no_colon(tmp_path, english):
    room = Pages(tmp_path).begin(individual_winner="first")
    room.take("rule contents subject:house-rules")
    assert "Of those who cross, who wins? " in room.words(FACILITATOR)
