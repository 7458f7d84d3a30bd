"""The TV's keys and mouse do not land on a button that has just taken another's place."""

import pygame
import pytest

from companion.display import key_events
from companion.editions import builtin_edition
from companion.rehearsal._on_phones import PhoneRig


@pytest.fixture
def rig(tmp_path):
    """Two phones ask to be the facilitator's, and the page of phones is open."""
    pygame.display.init()
    rig = PhoneRig(pygame.Surface((960, 540)), tmp_path, builtin_edition("casa"), 1, camera=False)
    remote = rig.open()
    rig.askers = [rig.handset(), rig.handset()]
    for phone in rig.askers:
        phone.act("facilitate")
    remote.look()
    remote.act("phones")
    rig.wait(2)
    yield rig
    rig.close()


def accept_the_first(rig, by):
    control = next(each for each in rig.app.compositor.controls() if str(each.tag).startswith("grant:"))
    place = rig.app.compositor.ui.xy(control.box.centre)
    click = pygame.Event(pygame.MOUSEBUTTONDOWN, pos=place, button=pygame.BUTTON_LEFT)
    rig.frame(*(key_events(control.key) if by == "key" else [click]))


def roles(rig):
    for phone in rig.askers:
        phone.look()
    return [phone.view["role"] for phone in rig.askers]


@pytest.mark.parametrize("by", ["key", "mouse"])
def test_u1_a_double_press_lets_in_one_request_and_not_the_next_too(rig, by):
    accept_the_first(rig, by)
    rig.wait(0.2)
    accept_the_first(rig, by)
    assert roles(rig) == ["facilitator", "player"]
    rig.wait(0.5)
    accept_the_first(rig, by)
    assert roles(rig) == ["facilitator"] * 2


@pytest.mark.parametrize("by", ["key", "mouse"])
def test_u1_a_press_meant_for_a_request_just_withdrawn_does_not_let_in_the_next(rig, by):
    first = rig.askers[0]
    assert first.act(first.look()["offers"][0]["id"]) == "done"
    rig.wait(0.5)
    accept_the_first(rig, by)
    assert roles(rig) == ["player"] * 2
    assert rig.app.tv.view.notice
