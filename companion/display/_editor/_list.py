from companion.display._controls import Choice
from companion.display._screen import Page


class EditionsPage(Page):
    name = "editions"

    def __init__(self, app, begin=None):
        super().__init__(app)
        self._begin = begin

    def draw(self, ui):
        _body, foot = self.frame(ui, "EditionsPage")
        ui.footer(foot, [Choice("OK", self._begin or self.back, default=True, tag="next")])
