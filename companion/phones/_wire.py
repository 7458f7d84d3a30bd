"""What a phone is sent. Whatever is not named here, the board's state above all, stays on the computer."""

from collections.abc import Sequence
from functools import cache

import msgspec
from msgspec.structs import replace

from companion._emblems import RESOURCES
from companion._i18n import LANGUAGES, _, language_name, speaking
from companion._signs import SIGNS, heap, pawn_colour, player_label
from companion._wording import family_name, resource_name, tile_name
from companion.engine import FAMILIES
from companion.phones import _limits as limits
from companion.phones._exchange import Browser, Exchange, SentView
from companion.session import Board
from companion.ui import Block, Figure, Group

_TOOLS = ("undo", "pause", "rule", "mark", "menu", "phones", "room")  # the menu has the others


def _sign_name(name: str, colour: str = "") -> str:
    """For a screen reader. Crests and pawns always stand beside a name."""
    named = {"award": _("Awards"), "bolt": _("Two actions"), "yes": _("Yes"), "no": _("No")}
    return resource_name(colour) if name == "token" else named.get(name, "")


@cache
def _words(language: str) -> msgspec.Raw:
    with speaking(language):
        words = {
            "languages": {code: language_name(code) for code in LANGUAGES},
            "signs": [("-".join(picture), _sign_name(*picture)) for picture in SIGNS],
            "resources": [(resource, resource_name(resource)) for resource in RESOURCES],
            "clocks": {"claim": _("To buzz"), "turn": _("Turn"), "answer": _("To answer"), "game": _("Game")},
            "language": _("Language"),
            "paused": _("Paused"),
            "table": _("The table"),
            "more": _("One more"),
            "less": _("One less"),
            "offline": _("No connection. Trying again… Check that you are on the room's Wi-Fi."),
            "retrying": _("That has not got through yet. Trying again…"),
            "working": _("One moment…"),
            "late": _("Too late: the screen had changed, so that did not count."),
            "hasty": _("The screen had just changed, so that last tap did nothing."),
            "halted": _("One key did not count, nor those after it. Look at the screen, then go on."),
            "download": _(
                "If the browser says that it cannot download the file securely, choose to keep it."
            ),
            "lost": _("That may not have got through. Look at the TV before you try again."),
            "refused": _("That cannot be done now."),
            "failed": _("The computer could not do that. Try it from the computer."),
            "large": _("That file is over {n} MB; choose a smaller one.", n=limits.UPLOAD_BYTES // 10**6),
            "spent": _("That link is used or old. Tap «I am the facilitator», and confirm at the computer."),
            "mostBytes": limits.UPLOAD_BYTES,
        }
    return msgspec.Raw(msgspec.json.encode(words))


def _without_data(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    return tuple(
        replace(block, data=block.data if block.name in ("picture", "jpeg") else None)
        if isinstance(block, Figure)
        else replace(block, blocks=_without_data(block.blocks))
        if isinstance(block, Group)
        else block
        for block in blocks
    )


def _table(board: Board) -> object:
    state = board.state
    families = [
        {
            "name": family_name(state, n),
            "colour": state.edition.families[n].colour,
            "tokens": state.families[n].tokens,
            "lines": [", ".join(tile_name(state, tile) for tile in state.families[n].tiles), board.wants[n]],
        }
        for n in FAMILIES
    ]
    travellers = [
        _(
            "{player}, on square {square}, carries {haul}",
            player=player_label(state, n),
            square=state.players[n].square,
            haul=heap(state.players[n].haul),
        )
        for n in state.travellers()
    ]
    road = [(pawn_colour(state, n), state.players[n].square) for n in state.travellers()]
    return {
        "families": families,
        "highway": {"name": _("The highway"), "last": state.edition.highway.last, "pawns": road},
        "bazar": state.bazar,
        "lines": [*travellers, board.pace],
        "news": board.news,
        "undone": board.undone,
    }


def _encoded(sent: SentView) -> bytes:
    view, step, hosting = sent.view, sent.view.step, sent.viewer.role != "player"
    if sent.viewer.role == "screen":
        step = replace(step, pad=(), offers=())
    with speaking(view.language):
        return msgspec.json.encode(
            {
                "role": sent.viewer.role,
                "language": view.language,
                "words": _words(view.language),
                "step": replace(step, body=_without_data(step.body)),
                "tools": [tool for tool in view.tools if tool.id in _TOOLS],
                "notice": view.notice,
                "warning": view.warning,
                "turn": view.board.turn if view.board and not view.board.state.finished else "",
                "table": _table(view.board) if view.board and hosting else None,
            }
        )


def tag(exchange: Exchange, browser: Browser) -> str:
    """Names a view; within one run, a later view has a higher number."""
    return f"{exchange.run}.{browser.serial}"


def news(exchange: Exchange, browser: Browser, have: str, outcomes: Sequence[str] = ()) -> bytes:
    """The time and the clocks; the view too, unless the phone has it."""
    outcome = outcomes[-1] if outcomes else None
    message = {
        "tag": tag(exchange, browser),
        "pulse": browser.pulse,
        "outcome": outcome,
        "outcomes": outcomes,
    }
    if browser.sent and have != message["tag"]:
        browser.encoded = browser.encoded or _encoded(browser.sent)
        return msgspec.json.encode({**message, "view": msgspec.Raw(browser.encoded), "now": exchange.clock()})
    return msgspec.json.encode({**message, "now": exchange.clock()})
