"""The rule behind the present prompt, and all the others a key away."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion._i18n import _
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._box import Box
from companion.display._controls import Choice
from companion.display._screen import Page
from companion.display._teaching._context import present_state, present_topic
from companion.display._teaching._legends import draw_keys, draw_symbols
from companion.display._teaching._scenes import illustrate
from companion.display._teaching._topics import TOPICS, Ours, Topic
from companion.display._text import LINE_HEIGHT
from companion.display._ui import Ui

if TYPE_CHECKING:
    from companion.display._app import App

SUBJECTS = (*TOPICS, "symbols", "keys")
_LEAST_GAP = 20
_MOST_GAP = 56


def _sentences(ui: Ui, box: Box, lines: Sequence[str]) -> None:
    """A list with bullets, all in the largest size at which it fits."""
    bullets, words = box.left(44, 8)
    texts = [line + "\N{NO-BREAK SPACE}*" * isinstance(line, Ours) for line in lines]
    step = LINE_HEIGHT * ui.scale / ui.scale_y
    for size in (size for size in theme.SIZES if size <= theme.HEADLINE):
        heights = [len(ui.fit(text, words, size).lines) * (size + 1) * step + 4 for text in texts]
        if (spare := box.h - sum(heights)) >= _LEAST_GAP * (len(texts) - 1):
            break
    gap = min(_MOST_GAP, spare / max(1, len(texts) - 1))
    words = words.middle(words.w, sum(heights) + gap * (len(texts) - 1))
    for line, text, height in zip(lines, texts, heights, strict=True):
        row, words = words.top(height, gap)
        ours = isinstance(line, Ours)
        bullet = (art.symbol, "blue", theme.TEAL if ours else theme.ROSA)
        ui.picture(bullet, (bullets.centre[0], row.y + size * step / 2), 28)
        ui.text(text, row, size, theme.TEAL if ours else theme.INK, top=True)


class RulePage(Page):
    name = "rule"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.subject = present_topic(app)

    def _open(self, subject: str) -> None:
        self.subject, self.focus = subject, None

    def _turn(self, step: int) -> None:
        self._open(SUBJECTS[(SUBJECTS.index(self.subject) + step) % len(SUBJECTS)])

    def on_key(self, key: str) -> bool:
        if step := {"left": -1, "pageup": -1, "right": 1, "pagedown": 1}.get(key):
            self._turn(step)
        elif key == "f1":
            self.back()
        return bool(step) or key == "f1"

    def _draw_rule(self, ui: Ui, topic: Topic) -> tuple[Box, str]:
        body, foot = self.frame(ui, _(topic.title))
        side, words = body.left(480, 28)
        label, picture = side.bottom(76, 12)
        illustrate(ui, picture, [topic.scene])
        ui.panel(label, theme.SAND, 18)
        source = _("Rulebook {section}", section=topic.section)
        ui.text(source, label.inset(12, 4), theme.BODY, align="centre", face="heavy")
        lines = topic.lines(present_state(self.app))
        _sentences(ui, words, lines)
        ours = any(isinstance(line, Ours) for line in lines)
        return foot, _("* Not in the rulebook: our ruling, or a house rule.") if ours else ""

    def draw(self, ui: Ui) -> None:
        note = ""
        if self.subject == "symbols":
            body, foot = self.frame(ui, _("The board's symbols"))
            draw_symbols(ui, body)
        elif self.subject == "keys":
            body, foot = self.frame(ui, _("The companion's keys"))
            draw_keys(ui, body, self.app.room.buzzers.key_names)
        else:
            foot, note = self._draw_rule(ui, TOPICS[self.subject])
        place = f"{SUBJECTS.index(self.subject) + 1} / {len(SUBJECTS)}"
        ui.text(place, Box(foot.x + foot.w - 200, 104, 200, 60), theme.BODY, theme.MUTED, "right")
        choices = [
            Choice(_("Symbols"), partial(self._open, "symbols"), "1", tag="symbols"),
            Choice(_("Keys"), partial(self._open, "keys"), "2", tag="keys"),
            Choice("← " + _("Previous"), partial(self._turn, -1), tag="previous"),
            Choice(_("Next") + " →", partial(self._turn, 1), tag="next"),
            Choice(_("Back"), self.back, "esc", default=True, tag="back"),
        ]
        ui.footer(foot, choices, note, theme.TEAL)
