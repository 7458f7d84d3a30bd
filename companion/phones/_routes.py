"""The HTTP side: the page, a phone's view by stream or by asking, and its actions."""

import asyncio
import gzip
import logging
import socket
import time
import zlib
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any
from urllib.parse import quote

import msgspec
from aiohttp import web

from companion._files import FONTS
from companion._i18n import LANGUAGES
from companion.phones import _limits as limits
from companion.phones import _wire as wire
from companion.phones._connections import Connections
from companion.phones._exchange import Browser, Exchange
from companion.phones._guard import add_headers, allow, ballot_key_of, give_token, guard, phone_of, too_many
from companion.phones._pictures import icon, sprite
from companion.session import BUZZ
from companion.ui import File, Upload

_PAGE = Path(__file__).parent / "page"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_CONSOLE = b'<link rel="stylesheet" href="console.css"><script type="module" src="console.js"></script>'
_PATIENCE_S = 3.0  # after which a phone is told to ask again
_ACTIONS_KEPT = 64

_log = logging.getLogger("companion.phones")
_unheard = logging.Logger("phones' bad requests", logging.CRITICAL)  # a flood must not fill the disk
_Id = Annotated[str, msgspec.Meta(min_length=1, max_length=200)]


class _Action(msgspec.Struct):
    """`id` is the phone's own, and the same in every retry. `at` is when it was tapped, on our clock.

    One that `follows` was made without waiting for the phone's earlier ones to be answered.
    """

    id: _Id
    step: _Id
    part: _Id
    value: int | str | tuple[int, ...] | None = None
    at: float | None = None
    follows: bool = False


_Actions = Annotated[list[_Action], msgspec.Meta(min_length=1, max_length=limits.ACTIONS_AT_ONCE)]


class _Claim(msgspec.Struct):
    key: _Id


class _Routes:
    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self._heavy = asyncio.Lock()  # one upload or report at a time
        self._arrivals = limits.Allowances(limits.NEW_PHONES_PER_ADDRESS)
        self._actions = limits.Allowances(limits.ACTIONS_PER_ADDRESS)
        files = {path.name: path.read_bytes() for path in _PAGE.iterdir()}
        files["index.html"] = files["index.html"].replace(b"<!-- pictures -->", sprite().encode())
        files["index.html"] = files["index.html"].replace(b"<!-- console -->", _CONSOLE * exchange.private)
        files["icon.svg"] = icon().encode()
        files["title.ttf"] = (FONTS / "FredokaOne-Regular.ttf").read_bytes()
        self._files = {name: (data, gzip.compress(data)) for name, data in files.items()}

    async def file(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info.get("name", "index.html")
        if name not in self._files:
            raise web.HTTPNotFound  # never a redirect, which a phone would take for a sign-in portal
        plain, packed = self._files[name]
        headers = {"ETag": f'"{zlib.crc32(plain):x}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        response = web.Response(headers=headers, content_type=_TYPES.get(Path(name).suffix, "font/ttf"))
        if request.headers.get("If-None-Match") == headers["ETag"]:
            response.set_status(304)
        elif "gzip" in request.headers.get("Accept-Encoding", ""):
            response.body, response.headers["Content-Encoding"] = packed, "gzip"
        else:
            response.body = plain
        if name == "index.html":
            give_token(request, response)
        else:
            response.force_close()  # or a room that loads the page at once would hold six connections each
        return response

    def _browser(self, request: web.Request) -> Browser:
        phone = phone_of(request, private=self._exchange.private)
        if not phone:
            raise web.HTTPUnauthorized
        if self._exchange.private and phone not in self._exchange.seated and request.path != "/claim":
            raise web.HTTPForbidden
        now, known = (
            self._exchange.clock(),
            phone in self._exchange.browsers or phone in self._exchange.seated,
        )
        if not known and not self._arrivals.take(request.remote, now):
            raise too_many()
        browser = self._exchange.browser(phone)
        browser.ballot_key = browser.ballot_key or ballot_key_of(request)
        if not browser.requests.take(now):
            raise too_many()
        language = request.query.get("language", browser.language)
        if language in LANGUAGES and language != browser.language:
            browser.language = language
            browser.asked += 1
        browser.asked += not browser.present  # no views are made for a phone that is away
        browser.heard = time.monotonic()
        return browser

    def _news(self, request: web.Request, browser: Browser, outcomes: Sequence[str] = ()) -> web.Response:
        body = wire.news(self._exchange, browser, request.query.get("have", ""), outcomes)
        return web.Response(body=body, content_type="application/json")

    async def view(self, request: web.Request) -> web.StreamResponse:
        browser = self._browser(request)
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_S):
                await self._exchange.fresh(browser)
        return self._news(request, browser)

    async def events(self, request: web.Request) -> web.StreamResponse:
        """Always the latest view and never a backlog, so a phone that stops reading costs nothing."""
        browser = self._browser(request)
        if browser.stream:
            browser.stream.cancel()
        browser.stream = asyncio.current_task()
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        response.force_close()
        have = ""
        with suppress(ConnectionError):
            await response.prepare(request)
            await self._exchange.fresh(browser)
            while True:
                news, data = browser.news, wire.news(self._exchange, browser, have)
                have = wire.tag(self._exchange, browser)
                await response.write(b"data: " + data + b"\n\n")
                allow(request, limits.IDLE_S)
                with suppress(TimeoutError):
                    async with asyncio.timeout(limits.HEARTBEAT_S):
                        await news.wait()
        return response

    async def claim(self, request: web.Request) -> web.StreamResponse:
        browser = self._browser(request)
        if not self._exchange.claim(browser, (await _read(request, _Claim)).key):
            raise web.HTTPForbidden
        await self._exchange.fresh(browser)
        return self._news(request, browser)

    async def act(self, request: web.Request) -> web.StreamResponse:
        """Several are carried out in order, as far as the first that is not done."""
        browser = self._browser(request)
        sent: _Action | list[_Action] = await _read(request, _Action | _Actions)
        arrived, outcomes = self._exchange.clock(), []
        for action in sent if isinstance(sent, list) else [sent]:
            value = limits.credited(action.at, arrived) if action.part == BUZZ else action.value
            outcomes.append(await self._once(request, browser, action, value))
            if outcomes[-1] != "done":
                break
        return self._news(request, browser, outcomes)

    async def upload(self, request: web.Request) -> web.StreamResponse:
        """Nothing is read unless this phone was asked for a file, nor while the last is being dealt with."""
        browser = self._browser(request)
        try:
            action = msgspec.convert(dict(request.query), _Action)
        except msgspec.ValidationError:
            raise web.HTTPBadRequest from None
        if action.id in browser.actions:
            return self._news(request, browser, [await self._once(request, browser, action, None)])
        if not _upload(browser, action.part):
            raise web.HTTPForbidden
        if self._heavy.locked():
            raise too_many()
        async with self._heavy:
            allow(request, limits.UPLOAD_S)
            with suppress(TimeoutError):
                async with asyncio.timeout(limits.UPLOAD_WAIT_S):
                    while (field := _upload(browser, action.part)) and field.busy:
                        browser.heard = time.monotonic()
                        await browser.news.wait()
            allow(request, limits.UPLOAD_S)
            data = await _body(request, limits.UPLOAD_BYTES)
            name = PureWindowsPath(request.query.get("name", "")).name[-100:]
            browser.asked += not browser.present
            browser.heard = time.monotonic()  # or a slow upload would leave the phone counted as gone
            return self._news(
                request, browser, [await self._once(request, browser, action, File(name, lambda: data))]
            )

    async def _once(self, request: web.Request, browser: Browser, action: _Action, value: object) -> str:
        """However often an action is sent, the game is handed it once, and each copy gets its outcome."""
        if action.id not in browser.actions:
            under_way = sum(not task.done() for task in browser.actions.values())
            now = self._exchange.clock()
            allowed = browser.acts.take(now) and (
                browser.phone in self._exchange.seated or self._actions.take(request.remote, now)
            )
            if under_way >= limits.ACTIONS_PER_PHONE or not allowed:
                raise too_many()
            browser.actions[action.id] = asyncio.create_task(self._carry_out(browser, action, value))
        task = browser.actions[action.id]
        if len(browser.actions) > _ACTIONS_KEPT:
            del browser.actions[next(iter(browser.actions))]
        await asyncio.wait([task], timeout=_PATIENCE_S)
        return task.result() if task.done() else "waiting"

    async def _carry_out(self, browser: Browser, action: _Action, value: object) -> str:
        try:
            outcome = await self._exchange.act(browser, action.step, action.part, value, action.follows)
            if not isinstance(outcome, File):
                return outcome
            async with self._heavy:
                browser.download = outcome.name, await asyncio.to_thread(outcome.read)
        except Exception:
            _log.exception("A phone's action failed")
            return "failed"
        return "file"

    async def download(self, request: web.Request) -> web.StreamResponse:
        browser = self._browser(request)
        if not browser.download:
            raise web.HTTPNotFound
        name, data = browser.download
        allow(request, limits.UPLOAD_S)
        return web.Response(
            body=data,
            content_type="application/pdf" if name.endswith(".pdf") else "application/octet-stream",
            headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"},
        )


def _upload(browser: Browser, id_: str) -> Upload | None:
    parts = browser.sent.view.step.parts() if browser.sent else ()
    return next((part for part in parts if isinstance(part, Upload) and part.id == id_), None)


async def _body(request: web.Request, most: int) -> bytes:
    if (request.content_length or 0) > most:
        raise web.HTTPRequestEntityTooLarge(most, request.content_length or 0)
    return await request.clone(client_max_size=most + 1).read()


async def _read(request: web.Request, kind: Any) -> Any:
    try:
        return msgspec.json.decode(await _body(request, limits.ACTION_BYTES), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise web.HTTPBadRequest from None


def _application(exchange: Exchange) -> web.Application:
    routes = _Routes(exchange)
    app = web.Application(middlewares=[guard(exchange)])
    app.on_response_prepare.append(add_headers)
    table: tuple[tuple[str, str, Callable[[web.Request], Awaitable[web.StreamResponse]]], ...] = (
        ("GET", "/", routes.file),
        ("GET", "/view", routes.view),
        ("GET", "/events", routes.events),
        ("GET", "/download", routes.download),
        ("POST", "/act", routes.act),
        ("POST", "/upload", routes.upload),
        ("POST", "/claim", routes.claim),
        ("GET", "/{name}", routes.file),
    )
    app.add_routes(web.route(*row) for row in table)
    return app


async def serve(exchange: Exchange, sock: socket.socket) -> None:
    """Until cancelled."""
    runner = web.AppRunner(
        _application(exchange),
        access_log=None,
        logger=_unheard,
        handler_cancellation=True,
        shutdown_timeout=0.2,
        auto_decompress=False,
        lingering_time=1,
        max_line_size=limits.HEADER_BYTES,
        max_field_size=limits.HEADER_BYTES,
    )
    await runner.setup()
    assert runner.server
    connections = Connections(runner.server)
    server = await asyncio.get_running_loop().create_server(connections, sock=sock)
    try:
        while True:
            await asyncio.sleep(limits.IDLE_S / 10)
            connections.cut_stalled()
    finally:
        server.close()
        connections.cut_all()
        await runner.cleanup()
