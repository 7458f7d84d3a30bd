"""What the parts of the display share: the view that is on the TV, and the ways to answer it."""

from dataclasses import dataclass

from companion._i18n import Text
from companion.display._sound import Speaker
from companion.display._window import Window
from companion.session import View
from companion.ui import AUDIENCE
from companion.workshop import Controller


@dataclass(eq=False)
class Tv:
    controller: Controller
    speaker: Speaker
    window: Window | None
    view: View

    def post(self, part: str, value: object = None) -> None:
        """Take up an offer of the step on the screen, or set one of its fields."""
        self.controller.post(AUDIENCE, self.view.step.id, part, value)

    def say(self, text: Text) -> None:
        self.controller.say(text)

    def mention(self, text: Text) -> None:
        self.controller.say(text, brief=True)
