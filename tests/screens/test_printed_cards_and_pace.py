"""What the facilitator types is what is played."""

import pytest
from msgspec.structs import replace

from companion.editions import builtin_edition
from companion.engine import Share, Tokens
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.ui import FACILITATOR, Offer, Viewer
from tests.session.kit import Workshop

ENGLISH = Viewer("audience", "en")


@pytest.fixture
def room(tmp_path):
    room = Workshop(tmp_path, builtin_edition("vecinos")).begin(8, own_cards=True)
    yield room
    room.controller.close()


def to_the_share(room):
    """Of a Coperacha, with a Bazar of 6."""
    families = tuple(replace(family, tokens=Tokens(5, 5, 5, 5)) for family in room.state.families)
    room.do(c.Correct(families=families, bazar=Tokens(5)), c.Buzz(0), c.PlayCoperacha())
    room.do(c.Pledge((1,)), c.EnterContribution(1))
    room.take("done")
    assert isinstance(room.state.pending, d.AskShare) and room.state.bazar.value == 6


def labels(room):
    return [part.label for part in room.step(ENGLISH).parts() if isinstance(part, Offer)]


def test_v4_every_share_on_the_editions_cards_has_a_button(room):
    to_the_share(room)
    offered = [
        room.controller.ways(ENGLISH, c.EnterShare(card.share))[0][0] for card in room.state.edition.coperacha
    ]
    assert all(part.startswith("share:") for part in offered) and {"1/6", "20%"} <= set(labels(room))
    room.take(room.controller.ways(ENGLISH, c.EnterShare(Share(1, 6)))[0][0])
    assert room.state.pending.dues[0].value == 1


def test_v4_any_fraction_can_be_entered_exactly(room):
    to_the_share(room)
    room.take("fraction")
    for number in ("5", "0", "4", "6"):
        assert isinstance(room.state.pending, d.AskShare)
        room.post("number", number)
        room.take("accept")
    assert room.state.pending.dues[0].value == 5


def test_v4_a_printed_reto_is_not_handed_over(room):
    room.do(c.Buzz(0), c.PlayReto(), c.NameWinner(room.state.at_home(0)[0]))
    assert "Keep it" in str(room.step(ENGLISH)) and "hand it" not in str(room.step(ENGLISH))


def test_l7_a_typed_length_is_kept_when_the_last_round_is_called(room):
    room.take("menu pace")
    room.post("minutes", 45)
    room.post("room", 70)
    room.take("last-round")
    assert (room.state.length_s, room.state.last_round) == (45 * 60, True) and room.table.room_s > 69 * 60


def test_l7_a_length_that_is_refused_stays_on_the_screen_with_the_reason(room):
    room.take("menu pace")
    room.post("room", 5)
    room.take("last-round")
    assert room.part("room").value == 5 and room.controller.view(ENGLISH).notice and not room.state.last_round


def test_v9_the_remotes_menu_has_no_two_buttons_with_one_label(room):
    room.take("menu", FACILITATOR)
    view = room.controller.view(FACILITATOR)
    found = [part.label for part in (*view.step.parts(), *view.tools) if isinstance(part, Offer)]
    assert len(found) == len(set(found)) and room.post("language", viewer=FACILITATOR) == "done"


def test_v9_a_question_is_answered_with_yes_or_no(room):
    room.do(c.Buzz(0))
    room.take("ask-to-undo")
    assert labels(room) == ["No", "Yes"]
