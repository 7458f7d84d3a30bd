"""What one player alone is to know, and every way for it to reach them without the room's seeing it."""

from functools import partial

from companion._i18n import L_, LazyText, Text, _
from companion._wording import member_name
from companion.session import TableFlow, TableScene
from companion.ui import Block, Choices, Confirm, Group, Offer, Step, Viewer, Words

PEEK_S = 8.0


class Peek(TableScene):
    """The last resort, on the TV while the others turn their backs. It goes by itself."""

    name = "peek"
    holds_clocks = True

    def __init__(self, flow: TableFlow, secret: Text) -> None:
        super().__init__(flow)
        self._secret, self._ends_at = secret, self.computer.clock() + PEEK_S

    def tick(self, now: float) -> None:
        if now >= self._ends_at:
            self.flow.pop()

    def step(self, viewer: Viewer) -> Step:
        return Step(
            kicker=_("Backs turned, please"),
            body=(Words(str(self._secret), "alert"),),
            offers=(self.back(_("Hide it"), default=True),),
            note=_("This goes on by itself."),
        )


def peek_offer(scene: TableScene, player: int, secret: Text) -> Offer:
    warning = L_(
        "Everyone but {player} and the facilitator: turn your backs. The secret will be on the TV.",
        player=LazyText(member_name, scene.state, player),
    )
    return scene.opens(
        "peek", _("Show it on the TV"), Confirm, warning, partial(scene.flow.open, Peek, secret), number=7
    )


def for_the_facilitator(viewer: Viewer, text: str) -> list[Block]:
    if viewer.role != "facilitator" or not text:
        return []
    return [Words(_("Only you see this: {text}", text=text), "secret")]


def task_block(scene: TableScene, viewer: Viewer, player: int, task: Text) -> Group:
    """How someone who has left the table learns what to watch for."""
    if scene.session.has_live_phone(player):
        return Group((Words(_("Your phone has something for you to watch for."), "large"),))
    where = (
        _("The facilitator has something for you to watch for.")
        if scene.session.remotes
        else _("There is something for you alone to watch for.")
    )
    if scene.session.remotes and scene.session.number:
        where = _("Your host's phone has something for you to watch for.")
    ways = Choices((peek_offer(scene, player, task),), "row")
    return Group((Words(where, "large"), *for_the_facilitator(viewer, str(task)), ways))
