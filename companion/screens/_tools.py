"""The offers that the facilitator has on every screen, such as undo, pause and the menu."""

from functools import partial

from companion._i18n import _
from companion.screens._leaving import close_window
from companion.screens._menu import Menu, toggle_last_round
from companion.screens._preferences import console_offer, language_offer, mute_offer
from companion.screens.debrief import mark_offer
from companion.screens.play import Correction, History, ask_to_undo, redo, toggle_pause, undo
from companion.screens.room import back_to_the_room
from companion.screens.rules import RulePage
from companion.screens.setup import PhonesPage, phones_offer
from companion.session import TableFlow
from companion.ui import Offer, Scene, Viewer
from companion.workshop import Requests, Workshops


def tools(scene: Scene, viewer: Viewer, workshops: Workshops, requests: Requests) -> list[Offer]:
    """`scene` only carries the bindings. A page that has been opened offers what it needs itself.

    A host has only those of the table.
    """
    flow, computer, offers = scene.flow, workshops.computer, []
    if viewer.role != "host":
        offers += [
            language_offer(scene, computer),
            mute_offer(scene, computer, _("Sound"), selected=not computer.settings.muted),
            scene.offer("close-window", "", partial(close_window, workshops)),
            *back_to_the_room(scene, viewer, workshops, requests),
        ]
    if viewer.role == "audience":
        offers.append(console_offer(scene, workshops.tv))
    if flow.notice and flow.notice.anyway:
        offers.append(scene.offer("anyway", _("Allow anyway"), flow.notice.anyway))
    if requests.waiting and flow is workshops.flow and not flow.find(PhonesPage):
        offers.append(phones_offer(scene, workshops, requests))
    if not isinstance(flow, TableFlow) or any(above.page for above in flow.scenes[1:]):
        return offers
    game = flow.game
    if not flow.scene.holds_clocks and not flow.scene.page:
        offers.append(
            scene.offer("pause", _("Play") if game.table.paused else _("Pause"), partial(toggle_pause, flow))
        )
    if not game.state.finished:
        offers.append(mark_offer(scene, flow))
    return [
        *offers,
        scene.offer("undo", _("Undo"), partial(undo, flow), dimmed=game.position == 1),
        scene.offer("ask-to-undo", "", partial(ask_to_undo, flow)),
        scene.offer("redo", _("Redo"), partial(redo, flow), dimmed=game.position == game.table.length),
        scene.opens("rule", _("Rule"), RulePage),
        scene.opens("menu", _("Menu"), Menu, workshops, requests),
        scene.opens("correct", _("Correct"), Correction),
        scene.opens("history", _("History"), History),
        scene.offer(
            "last-round", _("Last round"), partial(toggle_last_round, flow), selected=game.state.last_round
        ),
    ]
