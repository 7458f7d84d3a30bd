"""Where the server's thread and the game's meet. The game is only ever handed whole, checked requests."""

import asyncio
import secrets
import time
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.phones import _limits as limits
from companion.session import Pulse, View
from companion.ui import File, Viewer
from companion.workshop import Controller

_KEY_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_key() -> str:
    return "".join(secrets.choice(_KEY_LETTERS) for _ in range(12))


class SentView(NamedTuple):
    """A view that the game made for a phone, when its browser's `wanted` stood at `asked`."""

    viewer: Viewer
    view: View
    asked: int


@dataclass(eq=False)
class Browser:
    """A phone, screen or console. The server's thread writes all of it but `answered`."""

    phone: str
    language: str = ""
    ballot_key: str = ""
    heard: float = field(default_factory=time.monotonic)
    asked: int = 1
    answered: int = 0
    sent: SentView | None = None
    pulse: Pulse | None = None
    serial: int = 0
    encoded: bytes = b""
    news: asyncio.Event = field(default_factory=asyncio.Event)
    stream: asyncio.Task[object] | None = None
    actions: dict[str, asyncio.Task[str]] = field(default_factory=dict)
    download: tuple[str, bytes] | None = None
    requests: limits.Allowance = field(default_factory=lambda: limits.Allowance(limits.REQUESTS_PER_PHONE))
    acts: limits.Allowance = field(default_factory=lambda: limits.Allowance(limits.ACTIONS_PER_PHONE))

    @property
    def wanted(self) -> int:
        """Grows whenever the phone must have a view that is newer than the last."""
        return self.asked + self.answered

    @property
    def present(self) -> bool:
        return time.monotonic() - self.heard < limits.GONE_S

    @property
    def streaming(self) -> bool:
        return bool(self.stream and not self.stream.done())

    def ring(self) -> None:
        """Wake whatever awaits its `news`."""
        news, self.news = self.news, asyncio.Event()
        news.set()


class Exchange:
    """`run` tells this start of the program from the last, whose views had the same numbers."""

    def __init__(self, controller: Controller) -> None:
        self.post, self.clock, self.wake = (
            controller.post,
            controller.computer.clock,
            controller.computer.loop.wake,
        )
        self.run = secrets.token_hex(4)
        self.key = new_key()
        self.private = False  # the console's: only those who are `seated` get a view
        self.browsers: dict[str, Browser] = {}
        self.claims: deque[str] = deque()
        # Set by the game's thread, each as a whole.
        self.hosts: frozenset[str] = frozenset()
        self.seated: frozenset[str] = frozenset()
        self._serial = 0

    # The rest is for the server's thread.

    def browser(self, phone: str) -> Browser:
        """When there are too many, the one with no seat that has been silent longest is forgotten."""
        if phone not in self.browsers:
            strangers = [browser for browser in self.browsers.values() if browser.phone not in self.seated]
            if len(self.browsers) >= limits.PHONES and strangers:
                forgotten = self.browsers.pop(min(strangers, key=lambda browser: browser.heard).phone)
                if forgotten.stream:
                    forgotten.stream.cancel()
            self.browsers[phone] = Browser(phone)
        return self.browsers[phone]

    def deliver(self, views: dict[str, SentView], pulses: dict[str, Pulse | None]) -> None:
        for browser in self.browsers.values():
            pulse = pulses.get(browser.phone)
            ticked, browser.pulse = pulse != browser.pulse, pulse
            if sent := views.get(browser.phone):
                if browser.sent and browser.sent.view.step.scene != sent.view.step.scene:
                    browser.download = None  # it may be of a game that has been deleted, or of another group
                if not browser.sent or browser.sent.view is not sent.view:
                    self._serial += 1
                    browser.serial, browser.encoded = self._serial, b""
                browser.sent = sent
            if sent or ticked:
                browser.ring()

    async def fresh(self, browser: Browser) -> SentView:
        """The phone's view, once the game has answered its latest asking."""
        asked = browser.wanted
        while not browser.sent or browser.sent.asked < asked:
            self.wake()
            await browser.news.wait()
        return browser.sent

    def claim(self, browser: Browser, key: str) -> bool:
        """The facilitator's link, which works once."""
        if not self.key or not secrets.compare_digest(key.encode(), self.key.encode()):
            return False
        self.key = ""
        self.claims.append(browser.phone)
        browser.asked += 1
        return True

    async def act(self, browser: Browser, step: str, part: str, value: object, follows: bool) -> str | File:
        def ask_again(_posted: object) -> None:
            browser.answered += 1  # on the game's thread, which so makes the next view in the same frame

        posted = self.post((await self.fresh(browser)).viewer, step, part, value, follows=follows)
        posted.add_done_callback(ask_again)
        outcome = await asyncio.wrap_future(posted)
        await self.fresh(browser)
        return outcome
