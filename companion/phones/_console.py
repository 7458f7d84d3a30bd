"""The facilitator's remote in this computer's own browser, served on loopback alone."""

import webbrowser
from functools import partial

from companion._i18n import L_
from companion.phones._exchange import new_key
from companion.phones._listener import Listener, listen
from companion.phones._phones import Phones, serve_routes
from companion.workshop import Controller

_LOOPBACK = "127.0.0.1"
_TYPING_S = 90.0  # for which the address stays on the screen, if no browser opens


class Console(Phones):
    """A server of its own, whatever the phones' is doing. Only a browser that `show` sent to it gets a view.

    Such a browser is no guest of a workshop: it stays for the next group, and is forgotten with the program.
    """

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, bind=_LOOPBACK, port=0)
        self._exchange.private = True

    @property
    def url(self) -> str:
        return f"http://{_LOOPBACK}:{self._listener.port}/" if self._listener else ""

    def show(self) -> None:
        """Open it in the browser, by a new link that works once."""
        if not self._listener or not self._listener.alive:
            try:
                serve = partial(serve_routes, self._exchange)
                self._listener = Listener(listen(_LOOPBACK, self._port), serve, self._free)
            except OSError:
                return self._controller.say(L_("The console could not start on this computer."))
            self._port = self._listener.port
        self._exchange.key = new_key()
        return self._computer.loop.in_background(partial(webbrowser.open, self.link), self._opened)

    def _opened(self, found_a_browser: bool) -> None:
        if not found_a_browser and self.link:
            advice = L_("No browser opened. Open one on this computer, and type {address}", address=self.link)
            self._controller.workshops.tv.say(advice, seconds=_TYPING_S)

    def _claimed(self, phone: str) -> None:
        self._exchange.seated |= {phone}
        self._tend()

    def _tend(self) -> None:
        browsers, admitted = self._exchange.browsers.copy(), self._exchange.seated
        self._tell(consoles={phone: phone in browsers and browsers[phone].present for phone in admitted})

    def _forget_everyone(self) -> None:
        self._tell(consoles={})
