"""A scene builds one screen's step, and a flow is one viewer's stack of scenes."""

import logging
import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, Self, TypeVar, TypeVarTuple

from companion._errors import CompanionError
from companion._i18n import L_, Text, _
from companion.ui._loop import Action, Loop
from companion.ui._step import AUDIENCE, File, Line, Number, Offer, Pick, Step, Upload, Viewer, Words

_log = logging.getLogger(__name__)
_T = TypeVar("_T")
_Ts = TypeVarTuple("_Ts")
_S = TypeVar("_S", bound="Scene")
NOTICE_S = 6.0

# For bots: whether an offer is on the way to what they want to do; for a field, the value that is.
Leads = Callable[[Any], object]


class Binding(NamedTuple):
    """What an offer or a field does."""

    act: Callable[..., object]
    leads: Leads | None = None


class TimedNotice(NamedTuple):
    """A notice, and until when it shows. `anyway` does what was refused, if the facilitator insists."""

    text: Text
    until: float
    anyway: Action | None = None
    brief: bool = False


class Scene:
    """Subclasses build a `Step` with `offer` and the fields, which bind each part to what it does.

    The step is built again after every input and move, and whenever `watch` gives something new, so words
    that are kept between steps are `LazyText`. `name` names its screenshot, and `topic` its rule.
    """

    name = ""
    topic = ""
    page = True  # it fills the screen, and the game's clocks stand still
    holds_clocks = False
    private = False  # once the facilitator's phone has opened or used it, the TV does not show it
    fleeting = False  # the next move closes it

    def __init__(self, flow: "Flow") -> None:
        self.flow = flow
        self.serial = next(flow.loop.serials)
        self.bound: dict[str, Binding] = {}
        self.curtain: Curtain | None = None  # what the TV shows in its place
        self.has_entries = False  # as its last step told `discard`

    def step(self, viewer: Viewer) -> Step:
        return Step()

    @property
    def entering(self) -> bool:
        """Whether something has been half entered, which no clock may cut short."""
        return self is not self.flow.root

    @property
    def asking(self) -> str:
        """In a scene that asks one thing after another, which one: an input for the last is not for this."""
        return ""

    def watch(self) -> Hashable:
        return None

    def tick(self, now: float) -> None:
        """Called every frame while this scene is on top."""

    def on_leave(self) -> None:
        """This scene has been closed, by whatever route, or the program is ending."""

    # Offers

    def offer(self, id_: str, label: str, act: Action, *, leads: Leads | None = None, **looks: Any) -> Offer:
        """`looks` are the other fields of `Offer`. `act` may give a `File` to download."""
        self.bound[id_] = Binding(act, leads)
        return Offer(id_, label, **looks)

    def opens(
        self, id_: str, label: str, scene: "Callable[[Any, *_Ts], Scene]", *arguments: *_Ts, **looks: Any
    ) -> Offer:
        """An offer that opens `scene(flow, *arguments)` over this one."""
        return self.offer(id_, label, lambda: self.flow.open(scene, *arguments), **looks)

    def closes(self, id_: str, label: str, then: Action, **looks: Any) -> Offer:
        """An offer that closes this scene before it acts."""
        return self.offer(id_, label, partial(self.flow.pop, then), **looks)

    def asks(self, id_: str, label: str, question: Text, detail: Text, act: Action, /, **looks: Any) -> Offer:
        """An offer that acts only once its question has had a yes."""
        return self.offer(id_, label, partial(self.flow.confirm, question, detail, act), **looks)

    def done(self) -> Offer:
        """The way back from a page whose changes take effect at once."""
        return self.back(_("Done"), default=True)

    def back(self, label: str = "", *, default: bool = False) -> Offer:
        return self.offer("back", label or _("Back"), self.flow.pop, default=default)

    def discard(self, entered: bool, label: str = "") -> Offer:
        """The way back, which asks first if that loses what was `entered`: a clicker sends Esc too."""
        self.has_entries = entered
        if not entered:
            return self.back(label)
        question, detail = L_("Discard what you entered?"), L_("It has not been saved.")
        return self.asks("back", label or _("Back"), question, detail, self.flow.pop)

    # Fields

    def setter(self, attribute: str) -> Callable[[Any], None]:
        """For a field that only sets one of this scene's attributes."""
        return partial(setattr, self, attribute)

    def number(
        self,
        id_: str,
        label: str,
        value: int,
        limits: tuple[int, int],
        put: Callable[[int], object],
        **looks: Any,
    ) -> Number:
        self.bound[id_] = Binding(put)
        return Number(id_, label, value, *limits, **looks)

    def pick(
        self,
        id_: str,
        label: str,
        options: Sequence[tuple[Any, str]],
        value: object,
        put: Callable[[Any], object],
        hint: str = "",
    ) -> Pick:
        """One of a few (value, name) options."""
        values = [option for option, _name in options]
        self.bound[id_] = Binding(lambda place: put(values[place]))
        place = values.index(value) if value in values else 0
        return Pick(id_, label, place, tuple(name for _option, name in options), hint)

    def line(
        self,
        id_: str,
        label: str,
        value: str,
        limit: int,
        put: Callable[[str], object],
        *,
        leads: Leads | None = None,
        **looks: Any,
    ) -> Line:
        self.bound[id_] = Binding(put, leads)
        return Line(id_, label, value, limit, **looks)

    def upload(self, id_: str, label: str, take: Callable[[File], object], **looks: Any) -> Upload:
        self.bound[id_] = Binding(take)
        return Upload(id_, label, **looks)


class Confirm(Scene):
    """Something grave, asked about first. With a `question` it is a page."""

    likely = True  # whether Enter says yes

    def __init__(self, flow: "Flow", text: Text, proceed: Action, question: Text = "") -> None:
        super().__init__(flow)
        self._text, self._proceed, self._question = text, proceed, question
        self.page = bool(question)
        self.name = "are-you-sure" if question else "warning"

    def step(self, viewer: Viewer) -> Step:
        text, question = str(self._text), str(self._question)
        asks = question or text.endswith("?")
        no, yes = (_("No"), _("Yes")) if asks else (_("Better not"), _("Yes, go on"))
        offers = (
            self.back(no, default=not self.likely),
            self.closes("confirm", yes, self._proceed, leads=lambda _command: True, default=self.likely),
        )
        return Step(
            kicker="" if question else _("Before you go on"),
            title=question,
            body=(Words(text, "card" if question else "alert"),),
            offers=offers,
        )


class Curtain(Scene):
    """Stands on the TV for a private scene. The keyboard can close that scene, in case the phone is lost."""

    name = "curtain"

    def _close(self) -> None:
        while self.flow.scene.curtain:
            self.flow.pop()

    def step(self, viewer: Viewer) -> Step:
        question = L_("Close the page that is open on the facilitator's phone?")
        detail = L_("Whatever was typed there and not accepted is lost.")
        return Step(
            title=_("One moment"),
            body=(Words(_("The facilitator is busy on their phone."), "card"),),
            offers=(self.asks("back", _("Back"), question, detail, self._close),),
        )


class Flow:
    """The TV and the facilitator share one flow, and each player's phone has its own.

    Call `touch` when a step may have changed, so that it is built again.
    """

    def __init__(self, loop: Loop, touch: Action) -> None:
        self.loop, self.touch = loop, touch
        self.notice: TimedNotice | None = None
        self.uses = 0  # with the scene's serial, it makes the step's id
        self.actor = AUDIENCE  # who gave the last input
        self._stack: list[Scene] = []
        self._made_from: object = None
        self._watched: Hashable = None

    @property
    def scenes(self) -> Sequence[Scene]:
        """From the bottom up."""
        return self._stack

    @property
    def scene(self) -> Scene:
        return self._stack[-1]

    @property
    def root(self) -> Scene:
        return self._stack[0]

    @property
    def topic(self) -> str:
        """The rule behind the nearest scene that names one."""
        return next((scene.topic for scene in reversed(self._stack) if scene.topic), "actions")

    def find(self, kind: type[_S]) -> _S | None:
        return next((scene for scene in self._stack if isinstance(scene, kind)), None)

    def shown_to(self, viewer: Viewer) -> Scene:
        """The scene that this viewer may see, and act on."""
        return (viewer.to_scenes.role == "audience" and self.scene.curtain) or self.scene

    @property
    def _on_remote(self) -> bool:
        return self.actor.to_scenes.role == "facilitator"

    def used_by(self, viewer: Viewer) -> None:
        """Call before each input takes effect."""
        self.actor = viewer
        if self._on_remote and self.scene.private and not self.scene.curtain:
            self.scene.curtain = Curtain(self)

    def outdate(self) -> None:
        """What this step's offers act on has changed, so others' taps that are on their way are late."""
        self.uses += 1
        self.touch()

    # The stack

    def push(self, scene: Scene) -> None:
        """Whatever the facilitator's phone opens from a private scene is private too."""
        behind = self.scene.curtain if self._stack else None
        scene.curtain = (behind or (Curtain(self) if scene.private else None)) if self._on_remote else None
        self._stack.append(scene)
        self.touch()

    def open(self, scene: Callable[[Self, *_Ts], Scene], *arguments: *_Ts) -> None:
        self.push(scene(self, *arguments))

    def pop(self, then: Action | None = None) -> None:
        self._stack.pop().on_leave()
        self.touch()
        if then:
            then()

    def close(self, scene: Scene) -> None:
        """Close a scene, if it is still open, and all that lie over it."""
        while scene in self._stack:
            self.pop()

    def clear(self, keep: int = 0) -> None:
        """Close all but the first few."""
        while len(self._stack) > keep:
            self.pop()

    @contextmanager
    def setting_aside(self, scenes: Sequence[Scene]) -> Iterator[None]:
        """These stay open, whatever is closed meanwhile, and end on top."""
        self._stack[:] = [scene for scene in self._stack if scene not in scenes]
        yield
        self._stack += scenes

    def start_from(self, scene: Callable[..., Scene], *arguments: object, since: Hashable = None) -> None:
        """Make `scene(flow, *arguments)` the only one, unless the same call made the present root."""
        if not self._stack or self._made_from != (scene, arguments, since):
            self.clear()
            self._made_from = scene, arguments, since
            self.push(scene(self, *arguments))

    def tick(self, now: float) -> None:
        self.scene.tick(now)
        if self.notice and now >= self.notice.until:
            self.notice = None
            self.touch()
        if self._stack and (watched := self.scene.watch()) != self._watched:
            self._watched = watched
            self.touch()

    # Notices and questions

    def say(self, text: Text, *, brief: bool = False, seconds: float = NOTICE_S) -> None:
        """A `brief` notice leaves the tokens to move in view."""
        self.notice = TimedNotice(text, self.loop.clock() + seconds, brief=brief)
        self.touch()

    def mention(self, text: Text) -> None:
        """A brief notice, which gives way to any other."""
        if not self.notice or self.notice.brief:
            self.say(text, brief=True, seconds=NOTICE_S / 2)

    def object_to(self, text: Text, anyway: Action) -> None:
        """A notice that stays, with the offer to go on all the same."""
        self.notice = TimedNotice(text, math.inf, anyway)
        self.touch()

    def confirm(self, question: Text, detail: Text, proceed: Action) -> None:
        self.push(Confirm(self, detail, proceed, question))

    # Work for later

    def soon(self, work: Action) -> None:
        """Do it before the next input, once what the present one did is shown."""
        self.loop.queue.extendleft((self.touch, work))

    def in_background(
        self,
        job: Callable[[], _T],
        then: Callable[[_T], object],
        failed: Callable[[CompanionError], object] | None = None,
    ) -> None:
        """As `Loop.in_background`, and the step is built again afterwards.

        `failed` hears of whatever goes wrong, a bug included, so that no page is left waiting.
        """

        def attempt() -> Action:
            try:
                return partial(then, job())
            except CompanionError as error:
                if not failed:
                    raise
                return partial(failed, error)
            except Exception:
                if not failed or self.loop.lockstep:
                    raise
                _log.exception("A job failed")
                why = _("Something went wrong, and the log says what. The game is safe.")
                return partial(failed, CompanionError(why))

        def finish(outcome: Action) -> None:
            self.touch()
            outcome()

        self.loop.in_background(attempt, finish)
