"""Moments: each is clean, holds the clocks, gives way to one press, and is never played twice."""

from dataclasses import replace
from itertools import pairwise
from typing import get_args

import numpy as np
import pygame
import pytest
from msgspec import structs

from companion._i18n import set_language
from companion.display._board import PAGE_NOTICE
from companion.display._moments import moment_of
from companion.display._tunes import TUNES, synthesise
from companion.editions import builtin_edition
from companion.engine import Desafio
from companion.engine import commands as c
from companion.session._moment import MomentKind
from companion.ui import FACILITATOR, Rows, Words
from tests.display.kit import LONGEST_NAME, flaws
from tests.display.moments import moves_with_moments
from tests.display.scenes import child_of

pytestmark = pytest.mark.usefixtures("moments")


def showing(desk):
    return moment_of(desk.app.tv.view.step)


def each_moment(desk, name="", **rules):
    """Each as it begins. What the caller leaves of it is skipped."""

    def those_of_the_move():
        while moment := showing(desk):
            scene = desk.app.tv.view.step.scene
            yield moment
            if desk.app.tv.view.step.scene == scene:
                desk.app.tv.post("next")
                desk.look()

    desk.begin(16, name, starter=None, **rules)
    yield from those_of_the_move()
    for command in moves_with_moments(desk, name, **rules):
        desk.do(command)
        yield from those_of_the_move()


def pixels(desk):
    return pygame.image.tobytes(desk.app.compositor.ui.surface, "RGB")


def at_a_departure(desk):
    desk.begin().do(c.Buzz(0), c.Send(child_of(desk.state, 0)))
    assert desk.name == "departure"
    return desk


def test_nothing_in_a_moment_moves_over_a_notice(make_desk):
    desk = make_desk(size=(800, 480), edition=builtin_edition())
    ui = desk.app.compositor.ui
    notice, looks = ui.surface.subsurface(ui.rect(PAGE_NOTICE.inset(20, 4))), set()
    for moment in each_moment(desk):
        for _part in range(3):
            desk.app.tv.say("The disk is full.")
            desk.wait(min(moment.seconds * 0.32, 2))
            looks.add(pygame.image.tobytes(notice, "RGB"))
            assert len(looks) == 1, moment.kind
        assert flaws(desk.app) == []


@pytest.mark.parametrize(("size", "language"), [((800, 480), "es"), ((640, 480), "en")], ids=str)
def test_P10_every_moment_is_clean_and_drawn_by_parts_as_it_would_be_whole(size, language, make_desk):
    set_language(language)
    desk, seen = make_desk(size=size, edition=builtin_edition()), set()
    window = desk.app.compositor.ui.surface.copy()
    desk.observers.append(
        lambda: window.blits([(desk.app.compositor.ui.surface, a, a) for a in desk.changed])
    )
    for moment in each_moment(desk, LONGEST_NAME):
        seen.add(moment.kind)
        for _part in range(3):
            desk.wait(moment.seconds * 0.32)
        assert flaws(desk.app) == []
        by_parts = pixels(desk)
        assert pygame.image.tobytes(window, "RGB") == by_parts, moment.kind
        desk.app.compositor.invalidate()
        desk.frame()
        assert pixels(desk) == by_parts, moment.kind
    assert seen == set(get_args(MomentKind))


def test_nothing_flashes_and_every_moment_moves_and_sounds(make_desk):
    """WCAG 2.3.1 allows three flashes a second. Here no ninth of the screen brightens and darkens twice."""
    desk, played = make_desk(size=(192, 108)), []
    desk.app.tv.speaker.play = played.append
    for moment in each_moment(desk):
        lights, frames = [], set()
        for _frame in range(int(min(moment.seconds, 8) * 10) - 1):
            desk.wait(0.1)
            frames.add(pixels(desk))
            light = (pygame.surfarray.array3d(desk.app.compositor.ui.surface) / 255) ** 2.2 @ (
                0.21,
                0.72,
                0.07,
            )
            lights.append(light.reshape(3, 64, 3, 36).mean((1, 3)).ravel())
        for ninth in np.diff(lights, axis=0).T:
            jumps = [(n, step > 0) for n, step in enumerate(ninth) if abs(step) > 0.1]
            turns = [n for (_m, was), (n, rises) in pairwise(jumps) if rises != was]
            assert all(third - first >= 10 for first, third in zip(turns, turns[2:], strict=False)), (
                moment.kind
            )
        assert len(frames) > 8, moment.kind
        assert played and set(played) <= set(TUNES), moment.kind
        played.clear()


def test_every_tune_is_heard_and_none_clicks_nor_clips_beside_another():
    for name in TUNES:
        level = np.abs(np.frombuffer(synthesise(name), np.int16))
        assert 3000 < level.max() < 2**15 / 2 and max(level[0], *level[-4:]) < 100, name


def test_calm_moments_stand_still_and_chime_once(make_desk):
    desk, played = make_desk(size=(320, 180)), []
    desk.begin().press("esc")
    desk.tap("calm")
    assert desk.computer.settings.calm
    desk.app.tv.speaker.play = played.append
    for moment in each_moment(desk):
        first = pixels(desk)
        desk.wait(min(moment.seconds, 3.4) - 0.1)
        assert (pixels(desk) == first, desk.app.moving) == (True, False), moment.kind
        assert set(played) <= {"soft", "tokens", "built"} and played[-1] == "soft"


def test_the_clocks_stand_still_and_it_ends_with_no_key(desk):
    at_a_departure(desk)
    clocks = desk.table.played_s, desk.table.dial().left
    desk.wait(showing(desk).seconds - 0.1)
    assert (desk.name, desk.table.played_s, desk.table.dial().left) == ("departure", *clocks)
    desk.wait(0.2)
    desk.wait(2)
    assert (desk.name, desk.table.played_s) == ("market", pytest.approx(clocks[0] + 2))


@pytest.mark.parametrize("key", ["enter", "1", "t", "space", "esc", "f7", "pagedown", "click"])
def test_a_press_skips_a_moment_and_does_nothing_else(key, desk):
    position = at_a_departure(desk).table.position
    if key == "click":
        desk.click(desk.app.compositor.controls("screen")[0])
    else:
        desk.press(key)
    assert (desk.name, desk.depth, desk.table.position, desk.table.paused) == ("market", 0, position, False)


def test_a_press_that_comes_just_after_the_end_does_not_close_the_market(desk):
    at_a_departure(desk).wait(showing(desk).seconds + 0.01)
    desk.press("enter")
    assert desk.name == "market"


def test_neither_undo_nor_redo_plays_a_moment(desk):
    at_a_departure(desk).press("ctrl+z")
    assert desk.name == "action"
    desk.press("ctrl+y")
    assert desk.name == "market"
    desk.do(c.CloseMarket())
    desk.press("ctrl+z")
    assert desk.name == "market"


def test_a_buzzer_does_not_skip_a_moment(desk):
    desk.begin().press("f7")
    desk.buzz(0)
    assert (desk.name, desk.state.played) == ("last-round", ())


@pytest.mark.parametrize("no_tokens", [False, True])
def test_only_what_must_be_handed_over_waits(no_tokens, make_desk):
    desk = make_desk(size=(192, 108))
    waiting = {m.kind for m in each_moment(desk, no_tokens=no_tokens) if not desk.app.tv.view.step.passing}
    assert waiting == ({"crossed"} if no_tokens else {"crossed", "homecoming", "cataclysm", "disbanded"})


def test_C12_the_reveal_has_answer_votes_and_why_on_the_tv_and_on_the_remote(make_desk):
    desk = make_desk(edition=builtin_edition())
    moments = each_moment(desk)
    next(moment for moment in moments if moment.kind == "missed")
    card = desk.state.drawn_card
    assert card.why not in str(desk.app.tv.view.step) and showing(desk).reveal is None
    moment = next(moments)
    desk.wait(moment.seconds - 0.1)
    sizes = {text.text: text.size for text in desk.app.compositor.written}
    assert sizes[card.options[card.answer]] == max(sizes.values())
    assert card.why in desk.words() and sum(moment.reveal.votes) == 14
    parts = list(desk.app.controller.view(FACILITATOR).step.parts())
    (votes,) = (part.rows for part in parts if isinstance(part, Rows))
    assert tuple(int(count) for _option, count in votes) == moment.reveal.votes
    assert card.why in [part.text for part in parts if isinstance(part, Words)]


def test_C12_until_the_drum_stops_the_tv_is_the_same_for_a_right_and_a_wrong_answer(make_desk):
    def roll(wrong):
        desk, played = make_desk(size=(320, 180)).begin(), []
        desk.do(c.Buzz(0), c.PlayDesafio(1))
        desk.do(c.NameWinner(desk.state.pending.throwers[0]), c.StartClock())
        desk.wait(2)
        card = desk.state.drawn_card
        for player in range(len(desk.state.players)):
            desk.table.guess(player, card.answer)
        desk.app.tv.speaker.play = played.append
        desk.do(c.Letter((card.answer + wrong) % len(card.options)))
        desk.wait(0.6)
        desk.buzz(0)  # who would have the rebote
        seen = pixels(desk), desk.app.tv.view.notice, [*played]
        desk.wait(1)
        return seen, desk.name, played[-1]

    (right, *then_right), (wrong, *then_wrong) = roll(False), roll(True)
    assert right[1:] == wrong[1:] and "roll" in right[2] and right[0] == wrong[0]
    assert (then_right, then_wrong) == (["reveal", "cheer"], ["missed", "wrong"])


@pytest.mark.parametrize(("question", "option"), [(500, 125), (40, 240)])
def test_a_reveal_at_the_limits_of_an_edition_fits(question, option, make_desk):
    words = "Palabras que van llenando el renglón " * 20
    card = Desafio("d1", words[:question], (words[:option],) * 4, 0, why=words[:200])
    edition = structs.replace(builtin_edition(), desafio=(card, card), translations=())
    desk = make_desk(size=(800, 480), edition=edition)
    desk.computer.settings = replace(desk.computer.settings, calm=True)
    next(moment for moment in each_moment(desk, LONGEST_NAME) if moment.kind == "reveal")
    assert flaws(desk.app) == []


def test_the_podium_keeps_the_winner_for_last_and_leads_to_the_scores(make_desk, english):
    desk = make_desk(size=(480, 270), edition=builtin_edition())
    podium = next(moment for moment in each_moment(desk) if moment.kind == "podium")
    winner = podium.houses[0].name
    assert desk.state.pending.result.team == (0,) and winner == "Financiers"
    desk.wait(podium.beats[-1] - 0.1)
    assert winner not in desk.words() and podium.houses[-1].name in desk.words()
    desk.wait(4)
    assert winner in desk.words() and "Knew the most" in desk.words()
    desk.wait(4)
    assert desk.name == "results"


def test_after_very_many_moments_the_lesser_ones_give_way(make_desk):
    desk = make_desk(size=(192, 108)).begin()
    departures = 0
    while departures < 60:
        desk.do(c.Correct(turn=(1, 0)), c.Buzz(0), c.Send(child_of(desk.state, 0)))
        if not showing(desk):
            break
        departures += 1
        desk.wait(showing(desk).seconds + 0.1)
        desk.table.undo()
    assert 160 < departures * 3.4 < 180
    desk.press("f7")
    assert desk.name == "last-round"


def open_the_menu_from_the_remote(desk):
    controller = desk.app.controller
    controller.post(FACILITATOR, controller.view(FACILITATOR).step.id, "menu")
    desk.look()
    assert desk.name == "menu"


def test_a_moment_under_a_page_goes_on_afterwards_unless_its_move_was_undone(desk):
    desk.begin().press("f7")
    open_the_menu_from_the_remote(desk)
    desk.wait(30)
    desk.press("esc")
    assert desk.name == "last-round"
    open_the_menu_from_the_remote(desk)
    desk.tap("undo")
    assert (desk.name, desk.state.last_round) == ("claim", False)
