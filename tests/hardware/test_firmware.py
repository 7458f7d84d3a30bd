"""The real firmware under simavr, talking to the real driver over a pty, both on the simulator's clock."""

import itertools
import os
import random
import select
import shutil
import subprocess
from pathlib import Path

import pytest

from companion.buttons import Buzzers, Margin, Pressed, Won
from companion.buttons._serial import SerialBuzzers

HERE = Path(__file__).parent
NEEDED = ("/usr/share/arduino/hardware/arduino/avr", "/usr/include/simavr", "/usr/include/libelf.h")

pytestmark = pytest.mark.skipif(
    not (shutil.which("avr-gcc") and shutil.which("gcc") and all(Path(path).exists() for path in NEEDED)),
    reason="needs the Debian packages gcc gcc-avr avr-libc arduino-core-avr libsimavr-dev libelf-dev",
)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firmware")
    subprocess.run([HERE.parents[1] / "hardware/box/build.sh", folder], check=True)
    libraries = ["-lsimavr", "-lelf", "-lutil"]
    subprocess.run(["gcc", "-O1", HERE / "rig.c", "-o", folder / "rig", *libraries], check=True)
    return folder


class Uno:
    def __init__(self, process):
        self.process = process
        self.now = 0.0
        self.lamps = self.closed = 0
        self.signals = []
        [self.port] = self._answer()
        self.tap = os.open(self.port, os.O_RDWR | os.O_NOCTTY)
        self.driver = SerialBuzzers(self.port, clock=lambda: self.now)
        self.buzzers = Buzzers([self.driver], clock=lambda: self.now)

    def _answer(self):
        return next(line for line in self.process.stdout if line.startswith("= ")).split()[1:]

    def tell(self, command):
        print(command, file=self.process.stdin, flush=True)
        micros, self.lamps = map(int, self._answer())
        self.now = micros / 1e6

    def wait(self, ms, stride=2):
        while ms > 0:
            self.tell(f"run {round(min(ms, stride) * 1000)}")
            self.driver.pump()
            for _piece in range(100):  # A busy kernel hands over a line in pieces.
                if not select.select([self.tap], [], [], 0)[0]:
                    break
                self.driver.pump()
            self.signals += self.buzzers.step(self.now)
            ms -= stride

    def hold(self, *places):
        self.tell(f"pins {sum(1 << place for place in places)}")

    def race(self):
        self.signals.clear()
        self.buzzers.open_race(range(4), 1, self.now)
        self.wait(2)

    def seen(self, kind):
        return [signal for signal in self.signals if isinstance(signal, kind)]

    def result(self):
        [won] = self.seen(Won)
        [second] = self.seen(Margin) or [won]
        return won.seat, second.runner_up, second.margin_ms


@pytest.fixture
def uno(built):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([built / "rig", built / "box.elf"], **pipes) as process:
        uno = Uno(process)
        uno.wait(120)
        assert [status.ok for status in uno.buzzers.status()] == [True]
        yield uno
        uno.buzzers.close()
        os.close(uno.tap)


@pytest.mark.parametrize("apart_ms", [1, 0.2])
def test_close_presses_are_ranked_by_the_boxs_clock(uno, apart_ms):
    for order in [(3, 2, 1, 0), (0, 3, 1, 2), (2, 0, 3, 1)]:
        uno.race()
        for count in range(1, 5):
            uno.hold(*order[:count])
            uno.wait(apart_ms)
        uno.wait(20)
        assert tuple(press.seat for press in uno.seen(Pressed)) == order
        assert uno.result() == (order[0], order[1], pytest.approx(apart_ms, abs=0.05))
        uno.hold()
        uno.wait(40)


def test_a_press_is_won_within_7_ms_and_dated_within_2(uno):
    uno.wait(100, stride=0.25)  # A heartbeat, read as promptly as the driver's thread would read it.
    uno.race()
    edge = uno.now
    uno.hold(1)
    uno.wait(7, stride=0.5)
    [won] = uno.seen(Won)
    assert won.at == pytest.approx(edge, abs=0.002)


def test_ties_alternate(uno):
    winners = []
    for _round in range(4):
        uno.race()
        uno.hold(0, 2)
        uno.wait(20)
        uno.hold()
        uno.wait(40)
        winners.append(uno.result())
    assert sorted(winners) == [(0, 2, 0.0)] * 2 + [(2, 0, 0.0)] * 2


def test_P8_a_bouncy_switch_is_one_press_and_beats_a_later_clean_one(uno):
    uno.race()
    for closed in [(3,), (0,)] + [(0, 3), (0,)] * 4 + [(0, 3)]:
        uno.hold(*closed)
        uno.wait(1)
    uno.wait(50)
    assert [press.seat for press in uno.seen(Pressed)] == [3, 0]
    assert uno.result() == (3, 0, pytest.approx(1, abs=0.05))


def test_K5_spikes_are_no_buzz_and_a_20_ms_tap_is(uno):
    uno.race()
    for gap_ms in (0.05, 1, 4, 10) * 3:
        uno.hold(0, 1, 2, 3)
        uno.wait(0.05)
        uno.hold()
        uno.wait(gap_ms)
    assert uno.signals == []
    uno.hold(2)
    uno.wait(20)
    assert uno.buzzers.held(2)
    uno.hold()
    uno.wait(40)
    assert uno.result() == (2, None, None) and not uno.buzzers.held(2)


def test_lamps_light_blink_and_go_out_when_the_computer_falls_silent(uno):
    uno.buzzers.set_lamps(["on", "off", "blink", "off"])
    uno.wait(10)
    shown = set()
    for _look in range(3):
        uno.wait(125, stride=25)
        shown.add(uno.lamps)
    assert shown == {0b0001, 0b0101}
    uno.tell("run 3100000")
    assert uno.lamps == 0


def test_K10_a_reset_with_a_button_held_gives_no_buzz_and_the_lamps_come_back(uno):
    uno.buzzers.set_lamps(["off", "on", "off", "off"])
    uno.hold(0)
    uno.wait(20)
    uno.race()
    uno.tell("reset")
    assert uno.lamps == 0
    uno.wait(60)
    assert (uno.signals, uno.lamps, uno.buzzers.held(0)) == ([], 0b0010, True)
    uno.hold(0, 3)
    uno.wait(20)
    assert uno.result() == (3, None, None)


def test_modem_commands_and_noise_change_nothing(uno):
    uno.buzzers.set_lamps(["off", "off", "off", "on"])
    uno.wait(10)
    os.write(uno.tap, b"AT+GCAP\r\nL111\nL11111\nL1131\nxL1111\n" + random.Random(1).randbytes(300) + b"\n")
    uno.race()
    uno.hold(1)
    uno.wait(80)
    assert (uno.result(), uno.lamps) == ((1, None, None), 0b1000)


def test_a_race_across_the_wrap_of_micros(uno, built):
    symbols = subprocess.check_output(["avr-nm", built / "box.elf"], text=True).split()
    address = int(symbols[symbols.index("timer0_overflow_count") - 2], 16) & 0xFFFF
    overflows_left = 150  # Each is 1.024 ms.
    uno.tell(f"poke {address} {2**22 - overflows_left}")
    uno.wait(overflows_left * 1.024 - 4)
    uno.race()
    for closed in itertools.accumulate([(2,), (1,)]):
        uno.hold(*closed)
        uno.wait(2.5)
    uno.wait(20)
    assert uno.result() == (2, 1, pytest.approx(2.5, abs=0.05))
