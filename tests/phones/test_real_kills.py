"""The real program gets SIGKILL the moment a phone is told «done», and the next start has what it sent."""

import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager

import pytest

from companion.engine import Tokens
from companion.engine import commands as c
from companion.phones import Phone
from companion.table import Shelf, read_save
from tests.phones.kit import until
from tests.session.test_nothing_lost import drive_away
from tests.table.kit import saved_game

pytestmark = pytest.mark.usefixtures("english")


def take(phone, part, value=None):
    until(lambda: phone.look() and part in phone.parts and phone.act(part, value) == "done", 60)


@contextmanager
def killed_afterwards(party, *phones):
    """Gives those phones, connected to the real program with the party's game open."""
    game = party.game.table.path.stem
    party.close()
    flags = ["--phones", "--bind", "127.0.0.1", "--port", "0", "--camera", "off"]
    command = [sys.executable, "-m", "companion", *flags, "--data-dir", party.folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process, ExitStack() as clients:
        try:
            url, link = (re.search(r"http://\S+", process.stdout.readline().decode())[0] for _n in range(2))
            remote = clients.enter_context(closing(Phone(link)))
            for part in ("past", f"game:{game}", "open"):
                take(remote, part)
            yield [clients.enter_context(closing(Phone(url, cookie=phone.cookie))) for phone in phones]
        finally:
            process.kill()


def started_again(parties, *phones):
    party = parties()
    for part in ("past", "game:", "open"):
        party.press(part)
    return party, *(party.phone(cookie=phone.cookie) for phone in phones)


def test_l4_pledges_survive_sigkill(party, parties):
    phones = party.begin().phone("Carla"), party.phone("Eva")
    party.card(c.PlayCoperacha())
    with killed_afterwards(party, *phones) as (carla, eva):
        take(carla, "yes")
        take(eva, "no")
    party, carla, eva = started_again(parties, *phones)
    assert carla.parts["yes"].get("selected") and eva.parts["no"].get("selected")


def test_l4_a_proposal_survives_sigkill(party, parties):
    phones = party.begin().phone("Ana"), party.phone("Carla")
    party.market()
    with killed_afterwards(party, phones[0]) as (ana,):
        for action in (("trade",), ("family:1",), ("give:0", Tokens(yellow=2)), ("propose",)):
            take(ana, *action)
    party, carla = started_again(parties, phones[1])
    party.tap(carla, "accept:")
    assert party.state.families[1].tokens.yellow == 11


def test_l4_a_closing_line_survives_sigkill(party, parties):
    phone = party.begin().phone("Ana")
    party.play(c.EndGame())
    with killed_afterwards(party, phone) as (ana,):
        take(ana, "text", "Pedir ayuda")
        take(ana, "accept")
    party, ana = started_again(parties, phone)
    assert party.game.table.workshop.commitment(0, 0) == "Pedir ayuda" and "change" in ana.parts


CRASHING = """
import signal, sys
from pathlib import Path
from companion.cli import main
from companion.display import Window

signal.signal(signal.SIGINT, signal.default_int_handler)  # tests run in the background inherit it ignored
events = Window.events
Window.events = lambda window: 1 / 0 if Path(sys.argv[-1], "crash").exists() else events(window)
main(sys.argv[1:])
"""


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("end", ["SIGTERM", "SIGINT", "crash"])
def test_l3_stopped_while_saving_fails_the_game_is_all_there_at_the_next_start(tmp_path, end):
    @contextmanager
    def program():
        flags = ["--resume", "--phones", "--bind", "127.0.0.1", "--port", "0", "--camera", "off"]
        command = [sys.executable, "-c", CRASHING, *flags, "--data-dir", tmp_path]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            try:
                _url, link = (re.search(rb"http://\S+", process.stdout.readline())[0] for _line in range(2))
                with closing(Phone(link.decode())) as remote:
                    until(remote.look)
                    yield process, remote
            finally:
                process.kill()

    path = saved_game(Shelf(tmp_path / "saves"), 3).path
    with program() as (process, remote), drive_away(path.parent):
        until(lambda: remote.look() and remote.act("last-round") == "done")
        until(lambda: remote.look() and remote.view.get("warning"))
        (tmp_path / "crash").touch() if end == "crash" else process.send_signal(getattr(signal, end))
        assert process.wait(20) == {"SIGTERM": 0, "SIGINT": 130, "crash": 1}[end]
    assert not read_save(path).state.last_round
    (tmp_path / "crash").unlink(missing_ok=True)
    with program():
        assert read_save(path).state.last_round
