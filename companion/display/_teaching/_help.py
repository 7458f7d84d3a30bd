"""The rule behind the present prompt, and all the others a key away."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion._i18n import N_, _
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._box import Box
from companion.display._controls import LIST_KEYS, Choice
from companion.display._screen import Page
from companion.display._teaching._context import present_state, present_topic
from companion.display._teaching._layout import TURNING_KEYS
from companion.display._teaching._legends import draw_keys, draw_symbols
from companion.display._teaching._scenes import illustrate
from companion.display._teaching._topics import TOPICS, Ours, Topic
from companion.display._text import LINE_HEIGHT
from companion.display._ui import Ui

if TYPE_CHECKING:
    from companion.display._app import App

_TITLES = {
    **{subject: topic.title for subject, topic in TOPICS.items()},
    "symbols": N_("The board's symbols"),
    "keys": N_("The keys"),
}
SUBJECTS = tuple(_TITLES)
_LEAST_GAP = 28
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


class ContentsPage(Page):
    name = "rule-contents"

    def __init__(self, app: "App", present: str, choose: Callable[[str], object]) -> None:
        super().__init__(app)
        self._present, self._choose = present, choose

    def _open(self, subject: str) -> None:
        self.app.pop()
        self._choose(subject)

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, _("All the rules"))
        cells = [cell for column in body.columns(3, 14) for cell in column.rows(-(-len(SUBJECTS) // 3), 8)]
        for subject, key, cell in zip(SUBJECTS, LIST_KEYS, cells, strict=False):
            opens = partial(self._open, subject)
            ui.button(
                cell,
                Choice(_(_TITLES[subject]), opens, key, default=subject == self._present, tag=subject),
                32,
            )
        ui.footer(foot, [self.back_choice()])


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
        if step := TURNING_KEYS.get(key):
            self._turn(step)
        elif key == "f1":
            self.back()
        return bool(step) or key == "f1"

    def _list_all(self) -> None:
        self.app.push(ContentsPage(self.app, self.subject, self._open))

    def _draw_rule(self, ui: Ui, body: Box, topic: Topic) -> str:
        """Gives the footnote."""
        side, words = body.left(480, 28)
        label, picture = side.bottom(76, 12)
        illustrate(ui, picture, topic.scene)
        ui.panel(label, theme.SAND, 18)
        source = _("Rulebook {section}", section=topic.section)
        ui.text(source, label.inset(12, 4), theme.BODY, align="centre", face="heavy")
        lines = topic.lines(present_state(self.app))
        _sentences(ui, words.bottom(8)[1], lines)
        ours = any(isinstance(line, Ours) for line in lines)
        return _("* Our ruling, or a house rule.") if ours else ""

    def draw(self, ui: Ui) -> None:
        body, foot = self.frame(ui, _(_TITLES[self.subject]))
        note = ""
        if self.subject == "symbols":
            draw_symbols(ui, body)
        elif self.subject == "keys":
            draw_keys(ui, body, self.app.room.buzzers.key_names)
        else:
            note = self._draw_rule(ui, body, TOPICS[self.subject])
        place = f"{SUBJECTS.index(self.subject) + 1} / {len(SUBJECTS)}"
        ui.text(place, Box(foot.x + foot.w - 200, 104, 200, 60), theme.BODY, theme.MUTED, "right")
        choices = [
            Choice(_("Contents"), self._list_all, "1", tag="contents"),
            Choice(_("Keys"), partial(self._open, "keys"), "2", tag="keys"),
            Choice("← " + _("Previous"), partial(self._turn, -1), tag="previous"),
            Choice(_("Next") + " →", partial(self._turn, 1), tag="next"),
            Choice(_("Back"), self.back, "esc", default=True, tag="back"),
        ]
        ui.footer(foot, choices, note, theme.TEAL)
