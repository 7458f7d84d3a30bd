"""The phones as the game's thread sees them."""

import errno
import logging
import socket
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace

from companion._addresses import Address, addresses
from companion.phones._exchange import Browser, Exchange, SentView
from companion.phones._listener import FIRST_PORT, Listener, listen
from companion.session import Pulse, View
from companion.ui import Viewer
from companion.workshop import Controller

_EVERYWHERE = "0.0.0.0"
_RETRY_S = 5.0
_ADDRESSES_EVERY_S = 3.0
_SLICE_S = 0.002  # of making views, after which the game gets its turn

_log = logging.getLogger("companion.phones")


async def serve_routes(exchange: Exchange, sock: socket.socket) -> None:
    from companion.phones._routes import (
        serve,
    )  # aiohttp takes a while to load, and this is not the game's thread

    await serve(exchange, sock)


def _clocks(pulse: Pulse | None, view: View) -> Pulse | None:
    """All that a phone is sent of its table's pulse."""
    if not pulse or not view.board or view.board.state.finished:
        return None
    return replace(pulse, flashing=(), stuck=(), devices=())


def _gist(viewer: Viewer, view: View) -> object:
    """All that a phone is sent of a view."""
    board = view.board if viewer.role != "player" or not view.board else view.board.turn
    return viewer, replace(view, board=None, pulse=None), board


class Phones:
    """Serves the views to phones, from a thread of its own. If that fails, the game goes on.

        with closing(Phones(controller)) as phones:
            while controller.computer.running:
                with phones.frame():
                    controller.advance(clock())

    With no `port`, it is the last one used. `hosts` are names for this computer besides its own.
    `on_open` is given the players' address and the facilitator's link, whenever the address changes.
    """

    def __init__(
        self,
        controller: Controller,
        *,
        bind: str | None = None,
        port: int | None = None,
        hosts: Collection[str] = (),
        on_open: Callable[[str, str], object] | None = None,
    ) -> None:
        self._controller, self._computer = controller, controller.computer
        self._network, self._kept = controller.computer.network, controller.workshops.file.contents
        self._bind, self._hosts, self._on_open = bind or _EVERYWHERE, frozenset(hosts), on_open
        self._port = (
            (self._kept.port if 0 < self._kept.port < 1 << 16 else FIRST_PORT) if port is None else port
        )
        self._exchange = Exchange(controller)
        self._free = threading.Event()
        self._free.set()
        self._listener: Listener | None = None
        self._tried_at = self._looked_at = float("-inf")
        self._addresses = self._find_addresses()
        self._sent: dict[Browser, tuple[object, SentView, object]] = {}
        self._published: object = None
        self._pulses: dict[str, Pulse | None] = {}
        self._tend()

    @property
    def url(self) -> str:
        """What the code on the TV holds; empty while nothing is served."""
        return self._network.url

    @property
    def link(self) -> str:
        """Makes the first phone that opens it the facilitator's; empty once used."""
        return f"{self.url}#{self._exchange.key}" if self.url and self._exchange.key else ""

    @contextmanager
    def frame(self) -> Iterator[None]:
        """Around each advance and its drawing: the server waits, and phones are told afterwards."""
        self._free.clear()
        try:
            yield
            try:
                self._tend()
                self._publish()
            except Exception:
                if self._computer.loop.lockstep:
                    raise
                _log.exception("The phones could not be told")
        finally:
            self._free.set()

    def hear_everyone(self) -> None:
        """For bots, which ask for a view only when they need one, and never go away."""
        for browser in self._exchange.browsers.copy().values():
            browser.heard = time.monotonic()

    def close(self) -> None:
        self._free.set()
        if self._listener:
            self._listener.close()
        self._listener = None
        self._forget_everyone()

    def _claimed(self, phone: str) -> None:
        self._controller.make_facilitator(phone)

    def _forget_everyone(self) -> None:
        self._tell(url="", present=frozenset(), known=frozenset())

    def _tell(self, **facts: object) -> None:
        if any(getattr(self._network, name) != fact for name, fact in facts.items()):
            vars(self._network).update(facts)
            self._controller.refresh()

    def _find_addresses(self) -> tuple[Address, ...]:
        found = addresses()
        if self._bind != _EVERYWHERE:
            found = [each for each in found if each.ip == self._bind] or [Address(self._bind, "", "other")]
        return tuple(found)

    def _open(self) -> None:
        self._tried_at = time.monotonic()
        try:
            self._listener = Listener(
                listen(self._bind, self._port), partial(serve_routes, self._exchange), self._free
            )
        except OSError as error:
            absent = error.errno == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror)
            self._tell(failure="address" if absent else "port")
        else:
            self._port = self._kept.port = self._listener.port

    def _tend(self) -> None:
        """Keep the server up, and what the computer knows of the network in step with it."""
        network, exchange, now = self._network, self._exchange, time.monotonic()
        if self._listener and not self._listener.alive:
            self._listener = None
            exchange.browsers.clear()
            self._tell(url="", failure="other", present=frozenset())
        if not self._listener and now - self._tried_at >= _RETRY_S:
            self._open()
        if not self._listener:
            return
        if now - self._looked_at >= _ADDRESSES_EVERY_S:
            self._looked_at = now
            self._computer.loop.in_background(self._find_addresses, partial(setattr, self, "_addresses"))
        ips, chosen = [each.ip for each in self._addresses], self._computer.settings.phones_address
        url = f"http://{chosen if chosen in ips else next(iter(ips), '127.0.0.1')}:{self._listener.port}/"
        moved, browsers = url != network.url, exchange.browsers.copy()
        guests = self._controller.workshops.today.guests | self._controller.workshops.opened.guests
        exchange.hosts, exchange.seated = self._hosts | {*ips}, frozenset(guests)
        # Strangers coming and going change no view, but for the first.
        if browsers and not network.known:
            self._controller.refresh()
        network.known = frozenset(browsers)
        network.ballot_keys = {
            phone: browser.ballot_key for phone, browser in browsers.items() if browser.ballot_key
        }
        present = frozenset(phone for phone in guests if phone in browsers and browsers[phone].present)
        self._tell(url=url, addresses=self._addresses, failure="", present=present)
        if moved and self._on_open:
            self._on_open(url, self.link)

    def _publish(self) -> None:
        """Views for the phones that are there: first those awaiting an answer, then the facilitator's."""
        controller, exchange = self._controller, self._exchange
        if not self._listener or controller.writing:
            return
        asked = {
            browser: browser.wanted
            for browser in exchange.browsers.copy().values()
            if browser.present or browser.streaming
        }
        while exchange.claims:
            self._claimed(exchange.claims.popleft())
        if self._published == (published := (controller.stamp, asked)):
            return
        self._published = published
        known = self._sent = {browser: last for browser, last in self._sent.items() if browser in asked}
        waiting = [
            browser for browser in asked if browser not in known or known[browser][1].asked != asked[browser]
        ]
        stale = [
            browser
            for browser, (revision, *_rest) in known.items()
            if browser not in waiting and revision != controller.revision(controller.viewer(browser.phone))
        ]
        stale.sort(key=lambda browser: controller.viewer(browser.phone).role == "player")
        views, until = {}, time.perf_counter() + _SLICE_S
        for browser in (*waiting, *stale):
            if time.perf_counter() > until and not controller.computer.loop.lockstep:
                self._published = None
                self._computer.loop.wake()
                break
            viewer = controller.viewer(browser.phone, browser.language)
            view = controller.view(viewer)
            gist, last = _gist(viewer, view), known.get(browser)
            sent = SentView(viewer, last[1].view if last and last[2] == gist else view, asked[browser])
            known.pop(browser, None)  # so that those who have waited longest stand first
            known[browser] = controller.revision(viewer), sent, gist
            if not last or sent.view is not last[1].view or sent.asked != last[1].asked:
                views[browser.phone] = sent
        pulses = {
            browser.phone: _clocks(controller.pulse(sent.viewer), sent.view)
            for browser, (_at, sent, _seen) in known.items()
        }
        if views or pulses != self._pulses:
            self._pulses = pulses
            self._listener.call(partial(exchange.deliver, views, pulses))
