"""Pages on which the four families' buzzers answer, and the one that says whose is whose."""

from collections.abc import Callable, Hashable
from functools import partial

from companion._i18n import L_, LazyText, _
from companion._signs import colour_of, family_label, sign
from companion._wording import family_name
from companion.buttons import Assigned, LampMode, Pressed, Signal
from companion.computer import ComputerFlow, ComputerScene
from companion.engine import FAMILIES
from companion.ui import Choices, Figure, Group, Step, Viewer, Words

_LIT_S = 0.8
TICK = sign("yes")


class BuzzerPage(ComputerScene):
    """A press lights its family's card and lamp, plays its sound, and never reaches the game."""

    awaited: int | None = None

    def __init__(self, flow: ComputerFlow) -> None:
        super().__init__(flow)
        self.lit_until: dict[int, float] = {}

    def _lit(self, family: int) -> bool:
        return self.computer.clock() < self.lit_until.get(
            family, float("-inf")
        ) or self.computer.buzzers.held(family)

    def light(self, family: int) -> None:
        self.lit_until[family] = self.computer.clock() + _LIT_S
        self.computer.chime(f"buzz{family}")

    def on_signal(self, signal: Signal) -> bool:
        if isinstance(signal, Pressed):
            self.light(signal.seat)
        return isinstance(signal, Pressed)

    def lamps(self) -> list[LampMode]:
        return ["blink" if n == self.awaited else "on" if self._lit(n) else "off" for n in FAMILIES]

    def watch(self) -> Hashable:
        return tuple(map(self._lit, FAMILIES)), self.computer.buzzers.stuck

    def cards(self, status: Callable[[int], str]) -> Figure:
        """Each family's colour, name, key and status, and whether it is lit, stuck and awaited."""
        state, keys, stuck = self.state, self.computer.buzzers.key_names, self.computer.buzzers.stuck
        said = [_("Stuck: let go of it") if n in stuck else status(n) for n in FAMILIES]
        cards = tuple(
            (
                colour_of(state, n),
                family_name(state, n),
                keys[n],
                said[n],
                self._lit(n),
                n in stuck,
                n == self.awaited,
            )
            for n in FAMILIES
        )
        return Figure("buzzers", cards, "\n".join(f"{family_label(state, n)}: {said[n]}" for n in FAMILIES))


class AssignBuzzers(BuzzerPage):
    """Each press is kept at once, so the buzzers and the settings agree however the page is left."""

    name = "buzzers"

    def __init__(self, flow: ComputerFlow) -> None:
        super().__init__(flow)
        self._labels: dict[int, str] = {}
        self._assignments = self.computer.buzzers.assignments
        self._await(0)

    def _await(self, family: int | None) -> None:
        self.awaited = family
        self.computer.buzzers.assign(family)

    def _go_on(self) -> None:
        later = FAMILIES[self.awaited + 1 :] if self.awaited is not None else ()
        self._await(next((family for family in later if family not in self._labels), None))

    def _keep(self) -> None:
        self._assignments = self.computer.buzzers.assignments
        self.computer.change_settings(assignments=self._assignments)

    def _reset(self) -> None:
        self.computer.buzzers.assignments, self._labels = (), {}
        self._keep()
        self._await(0)
        self.flow.say(L_("The buzzers are back in the order in which they are wired."))

    def on_signal(self, signal: Signal) -> bool:
        if not isinstance(signal, Assigned):
            return super().on_signal(signal)
        buzzers, state = self.computer.buzzers, self.state
        button = buzzers.assignments[signal.seat]
        owner = next((f for f in self._labels if f != signal.seat and self._assignments[f] == button), None)
        if owner is not None:
            buzzers.assignments = self._assignments
            self._await(signal.seat)
            self.flow.say(
                L_("That buzzer already belongs to {family}.", family=LazyText(family_name, state, owner))
            )
            return True
        self._labels[signal.seat] = signal.label
        self.light(signal.seat)
        self._keep()
        self._go_on()
        return True

    def on_leave(self) -> None:
        self.computer.buzzers.assign(None)

    def _status(self, family: int) -> str:
        if family == self.awaited:
            return _("Press it now")
        if family in self._labels:
            return f"{TICK} {self._labels[family]}"
        return _("Skipped") if self.awaited is None or family < self.awaited else _("Waiting")

    def step(self, viewer: Viewer) -> Step:
        state = self.state
        if self.awaited is None:
            prompt, ways = _("That is all. Try them out!"), [self.done()]
        else:
            prompt = _("{family}: press your buzzer", family=family_label(state, self.awaited))
            ways = [self.back(), self.offer("skip", _("Skip this family"), self._go_on, default=True)]
        families = (
            self.offer(f"family:{n}", family_label(state, n), partial(self._await, n)) for n in FAMILIES
        )
        return Step(
            title=_("Each family, press your buzzer"),
            kicker=_("Any button will do, however it is wired."),
            body=(Words(prompt, "card"), Group((self.cards(self._status), Choices(tuple(families))))),
            offers=(self.offer("reset", _("Reset"), self._reset), *ways),
            note=_("Each family's key works as well."),
        )
