"""Waiting for a slow job, such as making a PDF, and the page that says how it went."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

from companion._errors import CompanionError
from companion._i18n import L_, LazyText, Text, _
from companion.ui._flow import Flow, Scene
from companion.ui._loop import Action
from companion.ui._step import Figure, Group, Step, Viewer, Words


class JobResult(NamedTuple):
    """How something went."""

    name: str
    title: Text
    detail: Text = ""
    sign: Literal["yes", "no", "flag"] = "yes"


Sequel = JobResult | Callable[[Any], Scene]  # what a job leads to: a result, or a scene to open


class ResultPage(Scene):
    """It stays until it has been read."""

    def __init__(self, flow: Flow, told: JobResult, again: Action | None = None) -> None:
        super().__init__(flow)
        self.name, self._told, self._again = told.name, told, again

    def step(self, viewer: Viewer) -> Step:
        told, offers = self._told, [self.done()]
        if self._again:
            offers = [self.back(), self.closes("retry", _("Try again"), self._again, default=True)]
        sign = Figure("picture", (told.sign,))
        body = Group((sign, Words(str(told.detail), "large")), (1, 4))
        return Step(title=str(told.title), body=(body,), offers=tuple(offers))


class _Abandoned(Exception):
    pass


class Progress:
    """How far a job has got. Its `report` also ends the job, once nobody waits for it."""

    def __init__(self) -> None:
        self.percent, self.abandoned = 0, False

    def report(self, done: int, total: int) -> None:
        if self.abandoned:
            raise _Abandoned
        self.percent = 100 * done // total


class _Waiting(Scene):
    """It can be left, so that a stick that hangs does not hold the room.

    If the job ends while another page lies over it, it does what comes `afterwards` once that has closed.
    """

    name = "working"

    def __init__(self, flow: Flow, detail: Text, progress: Progress | None) -> None:
        super().__init__(flow)
        self._detail, self._progress = detail, progress
        self.afterwards: Action | None = None

    def tick(self, now: float) -> None:
        if self.afterwards:
            self.afterwards()

    def watch(self) -> int | None:
        return self._progress.percent if self._progress else None

    def on_leave(self) -> None:
        if self._progress:
            self._progress.abandoned = True

    def step(self, viewer: Viewer) -> Step:
        percent = self.watch()
        bar = () if percent is None else (Figure("progress", percent, f"{percent}%"),)
        return Step(
            title=_("One moment…"), body=(Words(str(self._detail), "card"), *bar), offers=(self.back(),)
        )


def wait_for(
    flow: Flow, meanwhile: Text, job: Callable[[], Sequel], progress: Progress | None = None
) -> None:
    """Do `job` on another thread behind a waiting page, which gives way to what the job gives or raises."""
    waiting = _Waiting(flow, meanwhile, progress)
    again = partial(wait_for, flow, meanwhile, job, progress)
    if progress:
        progress.percent, progress.abandoned = 0, False

    def attempt() -> Sequel | None:
        try:
            return job()
        except _Abandoned:
            return None

    def failed(why: CompanionError) -> None:
        finish(JobResult("not-done", L_("It could not be done"), str(why), "no"))

    def finish(sequel: Sequel | None) -> None:
        if sequel and flow.scenes and flow.scene is waiting:
            flow.pop()
            if not isinstance(sequel, JobResult):
                flow.open(sequel)
            else:
                flow.push(ResultPage(flow, sequel, again if sequel.sign == "no" else None))
        elif waiting in flow.scenes:
            waiting.afterwards = partial(finish, sequel)
        elif isinstance(sequel, JobResult):
            flow.loop.tell(LazyText.joined(". ", (sequel.title, sequel.detail)))

    flow.push(waiting)
    flow.in_background(attempt, finish, failed)
