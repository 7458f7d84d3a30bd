"""The host's script: the workshop's timeline, what to say at each stage, and what to do in trouble."""

from functools import partial
from itertools import accumulate
from typing import NamedTuple

from companion._box import Box
from companion._i18n import _
from companion.engine import Edition
from companion.paper import _art as art
from companion.paper._fonts import BLACK, BOLD, TEXT, TITLE, sizes
from companion.paper._pagination import Part, together
from companion.paper._pen import CREAM, MUTED, ROSA, TEAL, Pen
from companion.paper._table import Column, table_head

_SHARES = (1.9, 4.4, 4.7)
_HEAD_H, _GUTTER = 16, 16
# The first round is slow, and the last is announced in good time: each gets this part of the game.
_ROUND_SHARE = 1 / 6


class Stage(NamedTuple):
    minutes: int
    name: str
    do: str
    say: str


def stages(edition: Edition) -> list[Stage]:
    game = max(1, round(edition.clocks.game_s / 60))
    a_round = round(game * _ROUND_SHARE)
    return [
        Stage(
            4,
            _("Welcome"),
            _(
                "Choose New game. If phones are used, everyone scans the code, types their name and takes "
                "the poll."
            ),
            _(
                "Today you are four families of one town. Each wants to finish its house, and none has all "
                "that it needs. How you get it is up to you."
            ),
        ),
        Stage(
            3,
            _("How to play"),
            _("Open How to play. It runs by itself; Space holds it."),
            _("There is no need to remember it all: the screen will ask one thing at a time."),
        ),
        Stage(
            5,
            _("The families"),
            _("Seat each family together, with its summary card and any tokens. Try the buzzers."),
            _("Find your family. Every decision is unanimous, so talk to each other."),
        ),
        Stage(
            a_round,
            _("First round"),
            _("Read each screen aloud. Press the number of what they decide; Enter is the pink button."),
            _("Buzz, and agree on one action. Then comes the market: does anyone buy or trade?"),
        ),
        Stage(
            game - 2 * a_round,
            _("The game"),
            _("Give no advice. F10 marks a moment for the debrief: a deal, a refusal, a departure."),
            _("Whoever takes to the highway talks to nobody from now on. Watch what happens here."),
        ),
        Stage(
            a_round,
            _("Last round"),
            _("When the top line says that no more rounds fit, press F7. The Yate ends the game sooner."),
            _("This is the last round, and every family gets its turn. Look at what scores."),
        ),
        Stage(
            2,
            _("Results"),
            _("Read out who won and why, and lead the applause."),
            _("The game is over. Step out of your role, and take a breath."),
        ),
        Stage(
            12,
            _("Debrief"),
            _("Go through the slides with ← →. Read one question, and wait. Travellers speak first."),
            _(
                "What happened? Why? Where have you seen it outside this room? Migration may be someone's "
                "own story here: it is fine not to answer."
            ),
        ),
        Stage(
            4,
            _("Closing"),
            _("Take the closing poll and each family's commitment. Save or send makes the report."),
            _("What will you do differently tomorrow? One sentence is enough. Thank you for playing."),
        ),
    ]


def _troubles() -> list[tuple[str, str]]:
    return [
        (_("A wrong key."), _("Ctrl+Z undoes it. F3 goes back several moves.")),
        (_("Table and screen disagree."), _("F2 corrects tokens, rooms and travellers.")),
        (_("A quarrel over a rule."), _("F1 shows it, and stops the clocks. Your word is final.")),
        (_("Someone arrives or leaves."), _("F2, Players.")),
        (_("A buzzer or the camera fails."), _("Q, P, Z and M are the buzzers. R rolls the dice.")),
        (_("A phone will not connect."), _("Esc, 9 shows the code. You can enter any move for them.")),
        (_("The power goes."), _("Nothing is lost: open the program, Resume the game, and Space.")),
        (_("Time is short."), _("Esc, 1 sets when you must leave. Cut the game, never the debrief.")),
        (_("One voice decides for all."), _("Before you press, ask the quietest whether they agree.")),
        (_("Someone is upset."), _("Space pauses. Let them step out, and talk to them in private.")),
    ]


def _hours(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"


def _stage_row(pen: Pen, stage: Stage, begins: int, size: float) -> Part:
    say = _("“{words}”", words=stage.say)
    widths = [cell.w - 10 for cell in pen.area.split(*_SHARES)]
    height = max(
        size * 2.6,
        pen.measure(stage.do, widths[1], TEXT, size).height,
        pen.measure(say, widths[2], BOLD, size).height,
    )

    def draw(box: Box) -> None:
        when, doing, saying = (cell.inset(3, 1)._replace(w=cell.w - 10) for cell in box.split(*_SHARES))
        name, clock = Box(when.x, when.cy - size * 1.3, when.w, size * 2.6).top(size * 1.4)
        pen.text(name, stage.name, TITLE, size * 1.1, ROSA)
        pen.text(clock, f"{_hours(begins)} · {stage.minutes} min", BLACK, size * 0.9, MUTED)
        pen.text(doing, stage.do, size=size)
        pen.text(saying, say, BOLD, size, TEAL)
        pen.rule(box, box.y2, weight=0.4)

    return Part(height + size * 0.8, draw)


def _trouble_panel(pen: Pen, size: float) -> Part:
    troubles, width = _troubles(), (pen.area.w - 20 - _GUTTER) / 2
    tallest = max(pen.measure(cure, width, TEXT, size).height for _trouble, cure in troubles)
    rows = (len(troubles) + 1) // 2

    def draw(box: Box) -> None:
        box = box.top(10)[1]
        pen.rect(box, CREAM, radius=10)
        title, body = box.inset(10, 6).top(18, 2)
        pen.text(title, _("When something goes wrong"), TITLE, 13, ROSA)
        cells = [cell for column in body.columns(2, _GUTTER) for cell in column.rows(rows)]
        for (trouble, cure), cell in zip(troubles, cells, strict=False):
            above, below = cell.top(size * 1.25)
            pen.text(above, trouble, BLACK, size)
            pen.text(below, cure, size=size, top=True)

    return Part(42 + rows * (tallest + size * 1.55), draw)


def script_page(edition: Edition, pen: Pen) -> None:
    """In the largest type that keeps it to one page."""
    timeline = stages(edition)
    *begins, ends = accumulate((stage.minutes for stage in timeline), initial=0)
    hint = _("{time} h in all. Come 15 minutes early, to try the screen and the sound.", time=_hours(ends))
    body = art.heading(pen, _("The host's script"), hint)
    titles = _("When"), _("What you do"), _("What you say")
    head = Part(_HEAD_H, partial(table_head, pen, list(map(Column, titles, _SHARES))))
    for size in sizes(11):
        rows = [_stage_row(pen, stage, at, size) for stage, at in zip(timeline, begins, strict=True)]
        if (page := together([head, *rows, _trouble_panel(pen, size)])).height <= body.h:
            break
    page.draw(body)
