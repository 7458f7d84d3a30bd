"""The figures of a full room: 6 tables and 102 phones, in mid-game, with the room on the TV.

`bench` runs `report` in a process of its own, so that its memory is the room's alone.
"""

import json
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from threading import Thread
from typing import IO

import pygame

from companion.display import Window, start_video
from companion.engine import MAX_PLAYERS, Command, commands
from companion.phones import Phone, Phones
from companion.rehearsal._bench import (
    MID_GAME_MOVES,
    SIZE,
    Live,
    next_move,
    p99_ms,
    peak_memory_mb,
    saved_game,
)
from companion.rehearsal._crowd import connected
from companion.rehearsal._on_phones import serve
from companion.rehearsal._room import HOSTS, ROOM_NAMES
from companion.simulation import BotTable
from companion.table import Shelf
from companion.ui import AUDIENCE
from companion.workshop import Guest

_A_TABLE = 1 + MAX_PLAYERS  # its host's phone, and then its players'


class _Room:
    """Each host taps once a second, whatever brings a bot's next move nearer."""

    def __init__(self, live: Live, phones: Phones) -> None:
        self._live, self._phones, self._controller = live, phones, live.controller
        self._bots, self._free = BotTable(Random(1)), deque(range(len(HOSTS)))
        self._wanted: dict[int, tuple[int, Command]] = {}
        self.taps: list[float] = []
        self.frames: list[float] = []

    def frame(self) -> None:
        with self._phones.frame():
            self._live.window.show(self._live.app.step())

    def _new_phone(self) -> tuple[str, str]:
        """Its id and its cookie."""
        network = self._controller.computer.network
        before = network.known
        with closing(Phone(self._phones.url, meanwhile=self.frame)) as phone:
            self.frame()
        return min(network.known - before), phone.cookie

    def seat(self, shelf: Shelf) -> list[str]:
        """Gives the phones' cookies."""
        workshops, tables = self._controller.workshops, []
        cookies = dict(self._new_phone() for _phone in range(len(HOSTS) * _A_TABLE))
        for number, host in enumerate(HOSTS):
            remote, *players = list(cookies)[number * _A_TABLE :][:_A_TABLE]
            workshops.admit(remote, Guest(host, host=number + 1, taught=True))
            for phone, name in zip(players, ROOM_NAMES[number * MAX_PLAYERS :], strict=False):
                workshops.admit(phone, Guest(name))
            table = shelf.reopen(saved_game(shelf, MID_GAME_MOVES, number), [])
            tables.append((table, {phone: n for n, phone in enumerate(players)}))
        workshops.begin(tables)
        self._controller.refresh()
        return list(cookies.values())

    def _tap(self, index: int, crowd: IO[str]) -> None:
        workshops = self._controller.workshops
        table = workshops.tables[index].game.table
        if self._wanted.get(index, (None,))[0] != table.position:
            self._wanted[index] = table.position, next_move(self._bots, table.state)
        command, host = self._wanted[index][1], workshops.viewer(workshops.opened.host_of(index + 1))
        if isinstance(command, commands.Correct):
            table.play(command)
        if ways := self._controller.ways(host, command):
            print(json.dumps([index * _A_TABLE, _A_TABLE, *ways[0]]), file=crowd, flush=True)
        else:
            self._free.append(index)

    def play(self, samples: int, orders: IO[str], answers: IO[str]) -> None:
        app, redraw, show = self._live.app, self._live.app.redraw, self._live.window.show
        spent = 0.0

        def hear() -> None:
            for first, seconds in map(json.loads, answers):
                self.taps += [seconds] if seconds else []
                self._free.append(first // _A_TABLE)

        def timed_redraw(*, animate: bool = True) -> None:
            nonlocal spent
            began = time.perf_counter()
            redraw(animate=animate)
            spent += time.perf_counter() - began

        def timed_show(areas: list[pygame.Rect]) -> None:
            began = time.perf_counter()
            show(areas)
            self.frames.append(spent + time.perf_counter() - began)

        @contextmanager
        def around_frame() -> Iterator[None]:
            nonlocal spent
            spent = 0.0
            with self._phones.frame():
                yield
            if self._free and not self._controller.writing:
                self._tap(self._free.popleft(), orders)
            if not hearing.is_alive():
                raise RuntimeError("the phones stopped")
            app.running = len(self.taps) < samples or not self.frames

        while self._controller.workshops.opened.paused:
            self._controller.post(AUDIENCE, self._controller.view(AUDIENCE).step.id, "start")
            self.frame()
            time.sleep(0.05)
        hearing = Thread(target=hear, daemon=True)
        hearing.start()
        app.redraw, self._live.window.show = timed_redraw, timed_show  # type: ignore[method-assign, assignment]
        app.around_frame = around_frame
        app.run()


def report(folder: Path, samples: int) -> None:
    """Prints the figures as JSON."""
    start_video()
    shelf = Shelf(folder / "saves")
    with ExitStack() as stack:
        live = stack.enter_context(closing(Live(Window(size=SIZE), shelf)))
        phones = stack.enter_context(closing(serve(live.controller)))
        room = _Room(live, phones)
        room.play(samples, *stack.enter_context(connected(phones, room.seat(shelf), room.frame)))
    figures = {
        "tap_to_view_6_tables_ms_p99": p99_ms(room.taps),
        "frame_6_tables_ms_p99": p99_ms(room.frames),
        "rss_6_tables_mb": peak_memory_mb(),
    }
    print(json.dumps(figures))
