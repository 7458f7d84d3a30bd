"""The driver and pyserial on a pty, with the test playing the box. The firmware is in tests/hardware."""

import binascii
import contextlib
import os
import random
import select
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.buttons import Margin, Pressed, Won
from companion.buttons._box_clock import BoxClock
from companion.buttons._protocol import LONGEST_LINE, LineReader, Press
from companion.buttons._serial import SerialBuzzers

tty = pytest.importorskip("tty", reason="needs a pty")


def line(text):
    return b"%s*%04X\r\n" % (text.encode(), binascii.crc_hqx(text.encode(), 0xFFFF))


class Box:
    def __init__(self, bench):
        self.bench = bench
        self.master, slave = os.openpty()
        tty.setraw(slave)
        self.name = os.ttyname(slave)
        os.close(slave)
        self.booted = bench.now

    def stamped(self, kind, mask, ago_ms=0):
        return line(f"{kind} {round((self.bench.now - self.booted) * 1e6 - ago_ms * 1000):08X} {mask:X}")

    def send(self, data):
        os.write(self.master, data)

    def greet(self, held=0):
        self.send(line("DPEP 1") + self.stamped("H", held))

    def heard(self):
        data = b""
        with contextlib.suppress(OSError):
            while select.select([self.master], [], [], 0)[0] and (more := os.read(self.master, 4096)):
                data += more
        return data

    @property
    def is_open(self):
        watch = select.poll()
        watch.register(self.master, select.POLLHUP)
        return not watch.poll(0)

    def pull(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None


class Usb:
    """The computer's list of ports, and the driver that searches it."""

    def __init__(self, bench):
        self.bench, self.ports, self.boxes = bench, [], []
        self.driver = SerialBuzzers(clock=bench.clock)
        bench.add(self.driver)

    def plug(self, vid=0x2341, pid=0x0043):
        self.boxes.append(box := Box(self.bench))
        self.ports.append(SimpleNamespace(device=box.name, vid=vid, pid=pid))
        return box

    def connected(self):
        box = self.plug()
        self.wait(10)
        box.greet()
        self.wait(10)
        return box

    def wait(self, ms, stride=1):
        for _turn in range(ms // stride):
            self.driver.pump()
            self.bench.now += (stride - 1) / 1000
            self.bench.wait(1)


@pytest.fixture
def usb(bench, monkeypatch, english):
    usb = Usb(bench)
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: list(usb.ports))
    yield usb
    bench.buzzers.close()
    for box in usb.boxes:
        box.pull()


def test_K10_a_box_that_is_deaf_then_noisy_then_starts_at_zero_is_found(usb, bench):
    box = usb.plug()
    bench.buzzers.set_lamps(["on", "off", "blink", "off"])
    usb.wait(2000, stride=50)
    assert box.heard().count(b"?") > 4 and usb.driver.status() is None
    box.booted = bench.now
    box.send(b"\x00\xff\xfe" + box.stamped("P", 1) + b"\x80half a li")
    usb.wait(300, stride=50)
    assert b"?" in box.heard()
    box.greet()
    usb.wait(10)
    assert usb.driver.status().ok and box.heard() == b"L1020\n" and bench.signals == []


def test_a_box_press_that_arrives_late_still_beats_a_later_pin(usb, bench):
    box = usb.connected()
    bench.race()
    usb.wait(10)
    held_up = box.stamped("P", 0b0100)
    usb.wait(4)
    bench.pins.press(0)
    usb.wait(16)
    box.send(held_up)
    usb.wait(2)
    [won] = bench.seen(Won)
    assert (won.seat, won.runner_up, won.margin_ms) == (2, 0, pytest.approx(4, abs=2))


def test_a_connected_box_delays_other_kinds_by_25_ms_and_only_in_a_contest(usb, bench):
    usb.connected()
    bench.race([0])
    bench.keys("Q")
    usb.wait(1)
    assert bench.seats(Won) == [0]
    bench.race()
    bench.keys("P")
    usb.wait(24)
    assert bench.seats(Won) == [0] and bench.buzzers.busy
    usb.wait(2)
    assert bench.seats(Won) == [0, 1]


def test_a_heartbeat_between_two_close_presses_cannot_swap_them(usb, bench):
    box = usb.plug()
    usb.wait(10)
    box.send(line("DPEP 1") + box.stamped("H", 0, ago_ms=9))
    usb.wait(10)
    bench.race()
    usb.wait(20)
    box.send(box.stamped("P", 2, ago_ms=6) + box.stamped("H", 2) + box.stamped("P", 1, ago_ms=5))
    usb.wait(5)
    [won] = bench.seen(Won)
    [second] = bench.seen(Margin) or [won]
    assert (won.seat, second.margin_ms) == (1, 1.0)


def test_P9_K11_K12_a_pulled_cable_and_a_new_name_give_no_phantom_buzz(usb, bench):
    old = usb.connected()
    old.send(old.stamped("P", 0b1000))
    usb.wait(2)
    assert bench.buzzers.held(3)
    new = usb.plug()
    old.pull()
    del usb.ports[0]
    bench.signals.clear()
    usb.wait(2)
    status = usb.driver.status()
    assert (status.ok, status.fix) == (False, "Check its USB cable.") and not bench.buzzers.held(3)

    bench.race()
    bench.keys("Z")
    usb.wait(2)
    assert bench.seats(Won) == [2]

    bench.race(ticket=2)
    usb.wait(2100, stride=50)
    new.send(new.stamped("P", 0b0001))
    new.greet(held=0b0001)
    usb.wait(50)
    assert new.name in usb.driver.status().detail and usb.driver.status().ok
    assert bench.seats(Pressed) == [2]
    new.send(new.stamped("P", 0b0010))
    usb.wait(5)
    assert bench.seats(Won) == [2, 1]


def test_K12_a_box_that_falls_silent_is_closed_and_then_tried_again(usb):
    box = usb.connected()
    usb.wait(1900, stride=100)
    assert box.is_open
    usb.bench.now += 0.2
    usb.driver.pump()
    assert not box.is_open and "stopped answering" in usb.driver.status().detail
    usb.wait(7000, stride=100)
    box.greet()
    usb.wait(10)
    assert usb.driver.status().ok


def test_K13_a_port_that_vanishes_gets_a_hint_and_is_retried(usb, tmp_path):
    usb.ports.append(SimpleNamespace(device=str(tmp_path / "ttyUSB0"), vid=0x1A86, pid=0x7523))
    usb.wait(1)
    usb.ports.clear()
    usb.wait(3000, stride=100)
    assert "brltty" in usb.driver.status().fix
    box = usb.plug(0x1A86, 0x7523)
    usb.wait(2000, stride=100)
    box.greet()
    usb.wait(10)
    assert usb.driver.status().ok


def test_other_devices_are_not_opened_or_only_twice(usb):
    modem, built_in, printer = usb.plug(0x1234, 1), usb.plug(None, None), usb.plug(0x0403, 0x6001)
    usb.wait(1000, stride=100)
    assert (modem.is_open, built_in.is_open, printer.is_open) == (False, False, True)
    usb.wait(5000, stride=100)
    assert printer.is_open
    usb.wait(3000, stride=100)
    for _look in range(10):
        usb.wait(1000, stride=100)
        assert not printer.is_open
    assert usb.driver.status() is None


def test_another_protocol_version_is_named_and_not_obeyed(usb, bench):
    box = usb.plug()
    usb.wait(5)
    box.send(line("DPEP 2") + box.stamped("H", 0) + box.stamped("P", 1))
    usb.wait(5)
    assert "another version" in usb.driver.status().detail and bench.signals == []


def test_a_port_in_use_is_left_to_its_user(usb):
    box = usb.connected()
    assert SerialBuzzers(box.name).probe().detail == f"Another program is using {box.name}."


def test_noise_between_lines_loses_no_press_and_makes_none(usb, bench):
    box = usb.connected()
    for seed in range(20):
        box.send(random.Random(seed).randbytes(2000))
        usb.wait(2)
    box.send(box.stamped("P", 1).replace(b" 1*", b" 3*") + b"\xff" + box.stamped("P", 4))
    usb.wait(2)
    assert bench.seats(Pressed) == [2]


def test_on_its_own_thread_it_wakes_the_loop_and_leaves_the_lamps_out(usb, bench, eventually):
    box, woken = usb.plug(), []
    bench.buzzers.set_lamps(["on"] * 4)
    bench.buzzers.start()
    eventually(lambda: b"?" in box.heard())
    box.greet()
    eventually(lambda: b"L1111" in box.heard())
    bench.buzzers.wake = lambda: woken.append(True)
    box.send(box.stamped("P", 2))
    eventually(lambda: woken)
    assert [press.seat for press in bench.buzzers.step(bench.now)] == [1]
    bench.buzzers.close()
    eventually(lambda: box.heard().endswith(b"L0000\n"))
    eventually(lambda: not box.is_open)


GOOD = line("P 0000ABCD 5")
noise = st.binary(max_size=200) | st.text("DPEH 0123456789ABCDEF*\r\n", max_size=200).map(str.encode)


@given(st.lists(noise, max_size=6), st.integers(0, len(GOOD)))
def test_any_bytes_are_survived_and_the_next_good_line_is_read(pieces, cut):
    reader = LineReader()
    for piece in pieces:
        assert reader.feed(piece) == [] and len(reader.unfinished) <= LONGEST_LINE
    assert reader.feed(GOOD[:cut]) + reader.feed(GOOD[cut:]) == [Press(0xABCD, frozenset({0, 2}))]


def test_no_single_wrong_byte_passes_for_a_message():
    for place in range(len(GOOD) - 2):
        for byte in set(range(256)) - {GOOD[place]}:
            assert LineReader().feed(GOOD[:place] + bytes([byte]) + GOOD[place + 1 :]) == []


def test_an_endless_line_takes_no_more_memory():
    reader = LineReader()
    for _piece in range(2500):
        reader.feed(b"P" * 4096)
    assert len(reader.unfinished) == LONGEST_LINE


@pytest.mark.parametrize("rate", [0.995, 1, 1.005])
def test_the_boxs_clock_is_followed_through_90_minutes_of_drift_delay_and_a_wrap(rate):
    clock, delays = BoxClock(), random.Random(1)

    def micros(seconds):
        return round(seconds * rate * 1e6) % 2**32

    for tenth in range(54_000):
        now = tenth / 10
        clock.hear(micros(now), now + 0.0016 + (delays.uniform(0, 0.016) if tenth % 3 else 0))
        if tenth % 50 == 5:
            assert clock.time_of_press(micros(now + 0.05), now + 0.07) == pytest.approx(now + 0.05, abs=0.003)


def test_a_restart_whose_greeting_was_lost_starts_the_clock_again():
    clock = BoxClock()
    clock.hear(600_000_000, 700.0)
    clock.hear(100_000, 701.0)
    assert clock.time_of_press(150_000, 701.06) == pytest.approx(701.05, abs=0.002)
