"""A step on the stage or as a page, and the keys that mean more than its buttons show."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from msgspec.structs import replace

from companion._box import Box
from companion._i18n import L_, _
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._controls import DIGITS, Choice, Control
from companion.display._layouts import layout_of
from companion.display._moments import draw_backdrop, moment_of
from companion.display._steps._blocks import Blocks
from companion.display._steps._checkup import draw_test_pattern
from companion.display._steps._figures import MOTIONS
from companion.display._steps._highway_editor import CURSOR_KEYS
from companion.display._steps._keyboard import Keyboard
from companion.display._steps._next_turn import draw_next_turn
from companion.display._tv import Tv
from companion.display._ui import GAP, Ui
from companion.engine import COLOURS
from companion.session import Board
from companion.ui import Choices, Figure, Group, Line, Number, Offer, Pick, Step, Transfer, Words

WHOLE = Box(0, 0, theme.WIDTH, theme.HEIGHT)
_CARD_COLOURS = {"desafio": theme.CLAY, "reto": theme.TEAL, "coperacha": theme.LEAF}
_OPTION_LETTERS = "abcd"


def _card(ui: Ui, stage: Box, kind: str, kicker: str) -> Box:
    """The whole stage as a card, in the colour of its deck; gives the room on it."""
    head, face = stage.inset(10).top(74)
    ui.panel(stage, _CARD_COLOURS.get(kind, theme.ROSA), 24, under=face)
    ui.panel(face, theme.PAPER, 16)
    ui.text(kicker, head.inset(18, 0).bottom(6)[1], theme.LARGE, theme.WHITE, face="heavy", narrow=True)
    return face.inset(18, 14)


def _stage(ui: Ui, step: Step, board: Board | None) -> tuple[Box, Box]:
    stage, large = layout_of(board).stage, bool(board and board.focus == "card")
    if board and large:
        body = _card(ui, stage, board.state.card.kind if board.state.card else "", step.kicker)
    else:
        ui.panel(stage, theme.PAPER, 24)
        line, body = stage.inset(28, 14).top(51 * bool(step.kicker))
        ui.text(step.kicker, line, 42, theme.TEAL, face="heavy", narrow=True)
    if step.name == "market":  # title, note and buttons share a line, and the goods get the rest
        line, body = body.top(72, 10)
        title, foot = line.left(250, GAP)
        ui.text(step.title, title, theme.HEADLINE, face="heavy", narrow=True)
        return body, foot
    if step.title:
        line, body = body.top(140 if large else 72, 10)
        size = 80 if large else theme.HEADLINE
        ui.text(step.title, line, size, align="centre" if large else "left", face="heavy", narrow=True)
    foot, body = body.bottom(68, 12)
    return body, foot


def _sheet(ui: Ui, step: Step) -> tuple[Box, Box]:
    """Draw a page's ground and title; gives the boxes for its body and its footer."""
    if step.name == "screen":
        draw_test_pattern(ui, WHOLE)
        paper = WHOLE.inset(150, 140)
    else:
        ui.bunting(Box(20, 6, 1880, 50))
        paper = Box(40, 72, 1840, 984)
    ui.panel(paper, theme.PAPER, 28)
    head, body = paper.inset(44, 24).top(76, 4)
    ui.text(step.title, head, theme.HEADLINE, theme.ROSA, face="title")
    if step.kicker:
        line, body = body.top(46)
        ui.text(step.kicker, line, 32, theme.MUTED)
    foot, body = body.top(14)[1].bottom(76, 18)
    return body, foot


def _cover(ui: Ui, step: Step, blocks: Blocks) -> None:
    """The first screen: the game's name beside its offers."""
    ui.bunting(Box(20, 8, 1880, 96))
    doors, rest = Box(60, 140, 1000, 900).top(380)
    about, offers, *others = step.body
    if invitation := [block for block in others if isinstance(block, Group)]:
        card = doors.middle(520, doors.h)
        ui.panel(card, theme.WHITE, 24)
        blocks.column(card.inset(8), invitation)
    else:
        ui.picture((art.gate,), doors.at(0.5, 0.56), 290)
    for colour, across in zip(COLOURS, (0.05, 0.17, 0.83, 0.95), strict=True):
        ui.picture((art.crest, colour), doors.at(across, 0.8), 110)
    title, rest = rest.top(170)
    ui.text(step.title, title, 128, theme.MARIGOLD, "centre", face="title")
    line, rest = rest.top(70, 16)
    ui.text(step.kicker, line, 42, theme.WHITE, "centre")
    assert isinstance(about, Words)
    if about.tone == "alert":
        ui.panel(rest, theme.MARIGOLD)
        ui.text(about.text, rest.inset(20, 10), theme.NOTE)
    else:
        ui.text(about.text, rest.inset(40, 20), theme.NOTE, theme.LILAC, "centre", top=True)
    paper = Box(1110, 150, 750, 890)
    ui.panel(paper, theme.PAPER, 28)
    foot, body = paper.inset(28).bottom(76, GAP * 2)
    blocks.column(body, [offers])
    for cell, offer in zip(foot.columns(len(step.offers), GAP), step.offers, strict=True):
        ui.button(cell, blocks.choice(offer), 32)


class StepScreen:
    """One is made for each question, and keeps only where the focus is and which line is being typed.

    `name` names its screenshot. While `typing`, letters are text, not buzzers or shortcuts.
    """

    def __init__(self, tv: Tv) -> None:
        self.tv = tv
        self.line_screen: LineScreen | None = None
        step = self.step
        self._keyboard = Keyboard(tv, step.entry or Line("", "", "", 0), self._typed, self._write)
        self._seen: tuple[Step, Step] | None = None
        self._figures: dict[str, Any] = {}
        self.focus = 0 if step.body and isinstance(step.body[0], Number | Pick) else None

    @property
    def step(self) -> Step:
        return self.tv.view.step

    @property
    def name(self) -> str:
        return self.step.name

    @property
    def typing(self) -> bool:
        return bool(self.step.entry and not self.step.entry.digits)

    @property
    def takes_repeats(self) -> bool:
        """Whether the key that has just made a move counts again at once."""
        return self._offered("face:1")

    def watch(self) -> Hashable:
        """It is drawn again whenever this gives something new."""
        step, now = self.step, self.tv.controller.computer.clock()
        if not self._seen or self._seen[0] is not step:
            body = step.body[bool(moment_of(step)) :]  # a moment's own words are laid over its backdrop
            self._seen, before = (step, replace(step, id="", scene="", body=body)), self._figures
            self._figures = {part.name: part.data for part in step.parts() if isinstance(part, Figure)}
            if ("camera" in before) != ("camera" in self._figures):
                self.focus = None if "camera" in before else 1  # the first edge, after the picture
        moving = [MOTIONS[name](data, now) for name, data in self._figures.items() if name in MOTIONS]
        return self._seen[1], self._keyboard.capital, self._keyboard.behind, *moving

    def post(self, part: str, value: object = None) -> None:
        self.tv.post(part, value)

    def _edit(self, line: Line) -> None:
        self.line_screen = LineScreen(self, line)

    def _offered(self, id_: str) -> bool:
        return any(isinstance(part, Offer) and part.id == id_ for part in self.step.parts())

    def back(self) -> None:
        if self._offered("back") or self.tv.view.board:
            self.post("back" if self._offered("back") else "menu")

    def _typed(self) -> str:
        return self.step.entry.value if self.step.entry else ""

    def _write(self, text: str) -> None:
        if entry := self.step.entry:
            self.post(entry.id, text)

    def on_text(self, text: str) -> None:
        self._keyboard.type(text)

    def _answer(self, letter: str) -> None:
        """A printed card may have lettered options. A clicker sends B too, so that one only points."""
        option = _OPTION_LETTERS.index(letter)
        if letter != "b":
            self.tv.post(f"option:{option}")
        else:
            self.focus = option
            self.tv.mention(L_("Enter answers 2. A clicker sends B too, so B alone does not."))

    def on_key(self, key: str) -> bool:
        step = self.step
        rows = [block.offer for block in step.body if isinstance(block, Transfer) and block.offer]
        rows += [part for part in step.parts() if isinstance(part, Offer) and part.id.startswith("doubt:")]
        turning = {"pageup": "previous", "pagedown": "next"}
        if self.focus is None or all(isinstance(block, Words | Figure) for block in step.body):
            turning |= {"left": "previous", "right": "next"}
        if self.typing and self._keyboard.on_key(key):
            pass
        elif (
            key in CURSOR_KEYS
            and "highway" in self._figures
            and (self.focus is None or key in ("up", "down"))
        ):
            highway, cursor = self._figures["highway"]
            if self.focus is None:
                self.post("square", max(1, min(highway.last - 1, cursor + CURSOR_KEYS[key])))
            self.focus = None
        elif key in turning and self._offered(turning[key]):
            self.tv.post(turning[key])
        elif key in _OPTION_LETTERS and self._offered(f"option:{_OPTION_LETTERS.index(key)}"):
            self._answer(key)
        elif key in ("up", "down", "left", "right", "tab") and rows:
            chosen = next(n for n, row in enumerate(rows) if row.selected)
            self.tv.post(rows[(chosen + (-1 if key in ("up", "left") else 1)) % len(rows)].id)
        elif key == "f1" and step.name == "rule":
            self.back()
        else:
            return False
        return True

    def _entry(self, ui: Ui, body: Box, entry: Line) -> None:
        if not entry.digits:
            self._keyboard.draw(ui, body)
            return
        field, pad = body.middle(body.w, 300).left(460, 40)
        ui.framed(field, theme.WHITE, theme.ROSA, 5)
        shown = f"{entry.value or entry.placeholder} {entry.label}".strip()
        ui.text(shown, field, 128, theme.INK if entry.value else theme.MUTED, "centre", face="heavy")
        *cells, last = pad.grid(len(DIGITS) + 1, 6, GAP)
        for cell, digit in zip(cells, DIGITS, strict=True):
            ui.key(cell, Choice(digit, partial(self.on_text, digit), digit), theme.HEADLINE)
        ui.key(last, Choice("←", self._keyboard.erase, "backspace"), theme.HEADLINE)

    def draw(self, ui: Ui) -> None:
        step = self.step
        blocks = Blocks(ui, self.tv, step, self.post, self._edit)
        if step.name == "start":
            return _cover(ui, step, blocks)
        if moment := moment_of(step):
            buttons = [blocks.choice(part) for part in step.parts() if isinstance(part, Offer)]
            if step.passing:
                ui.add(Control(WHOLE, partial(self.post, "next"), focusable=False))
            return draw_backdrop(ui, step, moment, buttons)
        match step.name, step.body:
            case "claim", (Choices((Offer(picture=(_buzzer, colour)) as buzz,)),):
                stage = layout_of(self.tv.view.board).stage
                return draw_next_turn(ui, stage, step, colour, blocks.choice(buzz))
        body, foot = _sheet(ui, step) if step.page else _stage(ui, step, self.tv.view.board)
        if step.entry:
            self._entry(ui, body, step.entry)
        else:
            blocks.column(body, step.body)
        if step.pad:
            pad, foot = foot.left(len(step.pad) * (128 if step.pad[0].picture else 72), GAP)
            blocks.row(pad, step.pad)
        return ui.footer(foot, [blocks.choice(offer) for offer in step.offers], step.note)


class LineScreen(StepScreen):
    """One of a step's lines, filling the screen while it is typed. It is posted once it is accepted.

    With a line that is `replaced`, Esc keeps what was typed too, and a blank keeps the old text.
    """

    def __init__(self, under: StepScreen, line: Line) -> None:
        self._under, self._line = under, line
        super().__init__(under.tv)

    @property
    def step(self) -> Step:
        line, offers = self._line, (Offer("back", _("Back")), Offer("accept", _("Accept"), default=True))
        hint = _("Type to replace it, or erase a letter to mend it.") if line.replaced else ""
        return Step(name="text", page=True, title=line.label, kicker=hint, entry=line, offers=offers)

    def post(self, part: str, value: object = None) -> None:
        line, text = self._line, self._line.value.strip()
        if isinstance(value, str):
            self._line = replace(line, value=value)
            return
        self._under.line_screen = None
        if text if line.replaced else part == "accept":
            self.tv.post(line.id, text)
