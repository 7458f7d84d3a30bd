"""The practice round, followed key by key on the real screen."""

from types import SimpleNamespace

import pytest

from companion._i18n import set_language
from companion.display import _theme as theme
from companion.display._advice import key_for
from companion.engine import events as ev
from companion.screens.practice._coach import BUZZ_AFTER_S
from tests.display.kit import Desk, flaws
from tests.display.scenes import walk

READING_S = 6  # at each step, before the key is pressed


def advice(desk):
    return desk.app.tv.view.advice


def band(app):
    """The app, as if it had drawn only the advice. The rest is the usual picture, in a smaller window."""
    ui, top = app.compositor.ui, app.compositor.ui.xy((0, theme.HEIGHT))[1]
    written = [text for text in app.compositor.written if text.area.top >= top]
    assert written
    compositor = SimpleNamespace(ui=ui, written=written, controls=app.compositor.controls)
    return SimpleNamespace(compositor=compositor, screen=app.screen)


def follow(desk, each=lambda desk: None, most=200):
    """Do as the band says until the last page; gives the keys pressed."""
    keys = []
    while desk.name != "practised":
        assert most and desk.table, f"stuck at «{desk.name}»: {advice(desk)}"
        most -= 1
        each(desk)
        seen = advice(desk), desk.app.tv.view.step.scene
        desk.wait(READING_S if seen[0].press else BUZZ_AFTER_S / 2)
        if seen[0].press and seen == (advice(desk), desk.app.tv.view.step.scene):
            keys.append(key_for(desk.app.tv.view, seen[0]))
            desk.press(keys[-1]) if keys[-1] else desk.tap(seen[0].press.id)
    return keys


@pytest.mark.parametrize("language", ["es", "en"])
def test_the_keys_that_it_names_lead_through_every_lesson_in_ten_minutes(tmp_path, moments, language):
    set_language(language)
    desk, found = Desk(tmp_path, size=(800, 480)), set()
    desk.choose("practice")
    keys = follow(desk, lambda desk: found.update(flaws(band(desk.app))))
    events = [event for move in desk.table.moves for event in move.events]
    assert {event.kind for event in events if isinstance(event, ev.CardDrawn)} == {
        "desafio",
        "reto",
        "coperacha",
    }
    assert {ev.Traded, ev.Departed, ev.Travelled, ev.TilesLost, ev.Awarded} <= set(map(type, events))
    assert "" not in keys
    assert keys.count("ctrl+z") == 1
    assert all(done for _lesson, done in advice(desk).lessons)
    assert (desk.state.round, found, flaws(desk.app)) == (2, set(), [])
    assert desk.now < 600
    desk.close()


def test_a_game_that_was_left_unfinished_is_still_there_afterwards(tmp_path):
    desk = Desk(tmp_path, size=(800, 480)).begin()
    path, position = desk.table.path, desk.table.position
    walk(desk, "ESC home practice ESC home")
    assert flaws(desk.app) == []  # the first screen at its fullest
    walk(desk, "resume")
    assert (desk.table.path, desk.table.position, advice(desk)) == (path, position, None)
    desk.close()
