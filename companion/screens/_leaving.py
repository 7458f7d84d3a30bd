"""Leaving a game, quitting and switching off, with a warning of whatever that would lose."""

from functools import cache, partial
from typing import Any

from companion._errors import CompanionError
from companion._i18n import L_, LazyText, Text, _
from companion.kit import can_shut_down, shut_down
from companion.screens._unsent_lines import what_phones_lose
from companion.ui import Action, Confirm, Offer, Scene
from companion.workshop import Workshops

_can_shut_down = cache(can_shut_down)


def _switch_off(workshops: Workshops) -> None:
    workshops.close_tables()
    try:
        shut_down()
    except CompanionError as error:
        workshops.flow.say(str(error))


def _what_is_unsaved(workshops: Workshops) -> str:
    if not workshops.failing_to_save:
        return _("The phones' names, seats and poll answers are not on the disk. Free some space first.")
    if all(each.game.table.save_error and not each.game.table.unsaved for each in workshops.failing_to_save):
        return _("The last moves are only in an emergency copy. Free some space first, if you can.")
    return _("The last moves are not on the disk, and may be lost. Free some space first, if you can.")


class _Unsaved(Confirm):
    def __init__(self, workshops: Workshops, proceed: Action) -> None:
        detail = LazyText(_what_is_unsaved, workshops)
        of_a_game = L_("Leave with the game unsaved?")
        question = of_a_game if workshops.failing_to_save else L_("Leave without saving?")
        super().__init__(workshops.flow, detail, proceed, question)


def close_window(workshops: Workshops) -> None:
    """Quit, but ask first if something is unsaved: once, however often the window is told to close."""
    if workshops.opened.several:
        workshops.show(None)
    if isinstance(workshops.flow.scene, _Unsaved):
        workshops.flow.pop()
    if workshops.save_warning():
        workshops.flow.push(_Unsaved(workshops, workshops.computer.quit))
    else:
        workshops.computer.quit()


def leave(workshops: Workshops, proceed: Action, question: Text = "", detail: Text = "") -> None:
    """Leave the game, after the question if there is one, and never without a warning if it is unsaved."""
    flow, losing = workshops.flow, next(filter(what_phones_lose, workshops.tables), None)
    if workshops.failing_to_save:
        flow.push(_Unsaved(workshops, proceed))
    elif losing and not workshops.opened.playing:  # a table that ended early still has the room's debrief
        loss = LazyText(what_phones_lose, losing, workshops.opened is workshops.today)
        flow.confirm(question or L_("Close this game?"), loss, proceed)
    elif question:
        flow.confirm(question, detail, proceed)
    else:
        proceed()


def _end_the_program(workshops: Workshops, proceed: Action, question: Text, detail: Text) -> None:
    if workshops.register_unsaved:
        workshops.flow.push(_Unsaved(workshops, proceed))
    else:
        leave(workshops, proceed, question, detail)


def home_offer(scene: Scene, workshops: Workshops, **looks: Any) -> Offer:
    return scene.offer("home", _("Start screen"), partial(leave, workshops, workshops.close_tables), **looks)


def leaving_offers(scene: Scene, workshops: Workshops) -> list[Offer]:
    computer, tables = workshops.computer, workshops.tables
    # A phone cannot start the program again.
    on_a_phone = any(map(workshops.is_facilitator, computer.network.present))
    question = L_("Quit?") if on_a_phone or not all(each.game.state.finished for each in tables) else ""
    kept = any(not each.coach for each in tables)
    detail = LazyText.joined("", (L_("The game stays saved"), ".")) if kept else ""
    quit_ = partial(_end_the_program, workshops, computer.quit, question, detail)
    offers = [scene.offer("quit", _("Quit"), quit_)]
    if not computer.loop.lockstep and _can_shut_down():
        switch_off = partial(
            _end_the_program,
            workshops,
            partial(_switch_off, workshops),
            L_("Switch the computer off?"),
            L_("Everything is saved. Pull the plug once the green light has stopped."),
        )
        offers.append(scene.offer("switch-off", _("Switch off"), switch_off))
    return offers
