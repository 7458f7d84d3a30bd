"""The practice round, followed as its advice says."""

from random import Random

import pytest

from companion.screens.practice._coach import BUZZ_AFTER_S
from companion.ui import FACILITATOR, Offer, Words


def advice(room):
    return room.view().advice


def do_as_advised(room):
    room.wait(BUZZ_AFTER_S / 2)
    if press := advice(room).press:
        typed = press.label.removeprefix("Type ")
        room.post(press.id, typed if typed != press.label else None)


def follow(room, each=lambda: None, most=400):
    while room.name != "practised":
        assert most and room.table, f"stuck at «{room.name}»: {advice(room)}"
        most -= 1
        each()
        do_as_advised(room)


def test_it_leaves_nothing_among_the_past_games_nor_on_the_disk(room):
    first = room.words()
    room.take("practice roll")
    folder = room.table.path.parent
    room.take("menu home")
    assert (room.name, room.words(), room.computer.shelf.paths()) == ("start", first, [])
    assert room.controller.workshops.today.last_games == []
    assert not folder.exists()


def test_after_any_slips_its_advice_still_leads_to_the_end(either):
    room, rng = either, Random(either.viewer is FACILITATOR)
    room.take("practice")

    def slip():
        room.wait()
        if rng.random() < 0.2 and not room.step().page:
            offers = [part.id for part in room.step().parts() if isinstance(part, Offer)]
            room.post(rng.choice([*offers, "undo"]))

    follow(room, slip)
    assert all(done for _lesson, done in advice(room).lessons)


def test_the_facilitators_phone_gets_the_advice_too(room):
    room.take("practice")
    first = room.step(FACILITATOR).body[0]
    assert isinstance(first, Words)
    assert advice(room).happens in first.text
    assert advice(room).press.label in first.text


def test_its_last_page_leads_to_more_rounds_with_the_bots(room):
    room.take("practice")
    follow(room)
    room.take("back")
    for _step in range(600):
        if room.state.round < 4:
            do_as_advised(room)
    assert room.state.round == 4


@pytest.mark.usefixtures("moments")
def test_its_last_page_leads_to_the_kit(either):
    either.take("practice")
    follow(either)
    either.take("print")
    assert (either.name, either.table, advice(either)) == ("printing", None, None)
