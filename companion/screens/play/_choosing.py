"""Choosing one of a few moves."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import eq
from typing import Any

from companion._i18n import L_, Text, _
from companion._wording import narrate
from companion.engine import Command, Refusal, cautions, commands, legal_commands, play
from companion.session import TableFlow, TableScene
from companion.ui import Choices, Heading, Offer, Step, Viewer

_MOST_PLAIN = 20


def laid_out(offers: Sequence[Offer]) -> Choices:
    """As large as their number allows."""
    return Choices(tuple(offers), "tiles" if len(offers) <= 4 else "buttons")


def family_move(scene: TableScene, id_: str, label: str, command: Command, **looks: Any) -> Offer:
    """As `TableScene.move`. A family decides unanimously, so on a player's phone it takes a second tap."""
    offer = scene.move(id_, label, command, **looks)
    if not (scene.flow.hosting or offer.dimmed or cautions(scene.state, command)):
        what, play = "\n".join(filter(None, (label, offer.detail))), partial(scene.flow.play, command)
        ask = partial(scene.flow.confirm, L_("Does the whole family agree?"), what, play)
        scene.offer(id_, label, ask, leads=partial(eq, command))
    return offer


class OneOf(TableScene):
    def __init__(
        self,
        flow: TableFlow,
        name: str,
        topic: str,
        heading: Heading,
        offers: Callable[[TableScene], Sequence[Offer]],
        note: Text = "",
    ) -> None:
        super().__init__(flow)
        self.name, self.topic, self._heading, self._offers = name, topic, heading, offers
        self._note = note

    def step(self, viewer: Viewer) -> Step:
        kicker, title = map(str, self._heading)
        body = (laid_out(self._offers(self)),)
        return Step(kicker=kicker, title=title, body=body, offers=(self.back(),), note=str(self._note))


class LegalMoves(TableScene):
    """The engine's legal commands as a bare list, for when a decision's own scene keeps failing."""

    name = "plain"

    def step(self, viewer: Viewer) -> Step:
        state, offers = self.state, []
        # The sentence for an option would tell whether it is the right one.
        moves = [command for command in legal_commands(state) if not isinstance(command, commands.Letter)]
        for number, command in enumerate(moves[::-1][:_MOST_PLAIN], 1):
            outcome = play(state, command)
            assert not isinstance(outcome, Refusal)
            label = "".join(narrate(state, outcome[1], outcome[0])[:1])
            offers.append(self.move(f"move:{number}", label, command, number=number))
        return Step(kicker=_("Choose what happened at the table"), body=(Choices(tuple(offers)),))
