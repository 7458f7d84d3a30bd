"""Finding the serial buzzer box, and keeping hold of it."""

import contextlib
import errno
import threading
import time
from collections import Counter, deque
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from companion._i18n import N_, _
from companion.buttons._box_connection import BoxConnection
from companion.buttons._device import Change, Clock, Device
from companion.buttons._protocol import BAUD, lamps_line
from companion.buttons._seating import place_of
from companion.buttons._signals import SEATS, DeviceStatus, LampMode

if TYPE_CHECKING:
    from serial import Serial

# Arduino's own vendor numbers, and the CH340, FTDI and CP210x chips of the clones.
ARDUINO_VENDORS = (0x2341, 0x2A03)
CLONE_CHIPS = ((0x1A86, 0x7523), (0x0403, 0x6001), (0x10C4, 0xEA60))

SEARCH_EVERY_S = 2.0
_CHANCES = 2  # Just after plugging in, ModemManager may swallow the first answer.
_READ_WAIT_S = 0.05
_LAG_S = 0.025  # 3 ms of debouncing, 2 on the wire, and up to 16 inside an FTDI chip.
_MOST_BYTES = 4096
_MOST_CHANGES = 1024
_DARK: tuple[LampMode, ...] = ("off", "off", "off", "off")


class _Trouble(NamedTuple):
    detail: str
    fix: str


_ABSENT = _Trouble(N_("No buzzer box was found."), N_("If you have one, plug in its USB cable."))
_LOST = _Trouble(N_("The buzzer box on {port} stopped answering."), N_("Check its USB cable."))
_SILENT = _Trouble(
    N_("What is on {port} does not answer as a buzzer box."), N_("Load hardware/box/box.ino onto it.")
)
_FOREIGN = _Trouble(
    N_("The buzzer box on {port} has another version of the firmware."),
    N_("Load hardware/box/box.ino onto it."),
)
_FORBIDDEN = _Trouble(
    N_("There is no permission to open {port}."),
    N_("Close any program that uses it; on Linux, join the group «dialout» and log in again."),
)
_IN_USE = _Trouble(N_("Another program is using {port}."), N_("Close that program."))
_UNOPENED = _Trouble(
    N_("{port} cannot be opened."),
    N_("Check the cable and the port's name; on Linux, if the port appears and vanishes, uninstall brltty."),
)


class SerialBuzzers(Device):
    """The Arduino box of `hardware/box`, on `port`, or wherever it answers if that is None, or "off".

    A port that twice gave no answer is left alone until it is plugged in again, as opening it may reset
    somebody else's device.
    """

    kind = "serial"

    def __init__(self, port: str | None = None, *, clock: Clock = time.monotonic) -> None:
        super().__init__()
        self._named, self._clock = port, clock
        self._port: Serial | None = None
        self._connection: BoxConnection | None = None
        self._next_search = float("-inf")
        self._untried: list[str] = []
        self._unanswered: Counter[str] = Counter()
        self._boxes: set[str] = set()
        self._trouble: tuple[_Trouble, str] | None = None
        self._connected_to: str | None = None
        self._name = ""
        self._changes: deque[Change] = deque(maxlen=_MOST_CHANGES)
        self._lamps = _DARK
        self._read_wait = 0.0
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        if self._thread is None and self._named != "off":
            self._read_wait = _READ_WAIT_S
            self._thread = threading.Thread(target=self._run, name="buzzer box", daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread:
            self._thread.join(timeout=2)
        else:
            self._say_goodbye()

    def probe(self) -> DeviceStatus:
        """Instead of `start`: try every likely port once, which takes up to 4 s each, and let go."""
        self._read_wait = _READ_WAIT_S
        self.pump()
        while not self._connected_to and (self._port or self._untried):
            self.pump()
        silent = sorted(self._unanswered)
        status = self.status() or self._status_of(*((_SILENT, silent[0]) if silent else (_ABSENT, "")))
        self.close()
        return status

    def _run(self) -> None:
        while not self._closing.is_set():
            self.pump()
            if not (self._port or self._untried):
                self._closing.wait(SEARCH_EVERY_S)
        self._say_goodbye()

    def pump(self) -> None:
        """One turn of the port's work. `start` repeats it on a thread; a test may call it in lockstep."""
        if self._port and self._connection:
            try:
                self._talk(self._port, self._connection)
            except Exception:  # A pulled cable gives SerialException, OSError or termios.error.
                self._hang_up(_LOST if self._connected_to else _UNOPENED)
            return
        if not self._untried and self._clock() >= self._next_search:
            self._next_search = self._clock() + SEARCH_EVERY_S
            self._untried = self._likely_ports()
        if self._untried:
            self._open(self._untried.pop(0))

    def _likely_ports(self) -> list[str]:
        if self._named:
            return [] if self._named == "off" else [self._named]
        try:
            from serial.tools.list_ports import comports

            ports = comports()
        except Exception:  # Such as a port that vanishes while it is being described.
            return []
        names = {p.device for p in ports if p.vid in ARDUINO_VENDORS or (p.vid, p.pid) in CLONE_CHIPS}
        self._unanswered = Counter({name: n for name, n in self._unanswered.items() if name in names})
        return sorted(name for name in names if self._unanswered[name] < _CHANCES)

    def _open(self, name: str) -> None:
        self._name = name
        try:
            from serial import Serial

            port = Serial(name, BAUD, timeout=self._read_wait, write_timeout=1, exclusive=True)
        except Exception as error:
            self._report(_why_unopened(error))
            return
        with contextlib.suppress(Exception):  # Only some Linux drivers have it.
            getattr(port, "set_low_latency_mode")(True)  # noqa: B009
        self._port, self._connection = port, BoxConnection(self._clock())

    def _talk(self, port: "Serial", connection: BoxConnection) -> None:
        data = port.read(1)
        if data:
            data += port.read(min(port.in_waiting, _MOST_BYTES))
        now = self._clock()
        self._deliver(connection.hear(data, now))
        if connection.is_over(now):
            if connection.version is None and not self._named and self._name not in self._boxes:
                self._unanswered[self._name] += 1
                self._hang_up(None)
            elif connection.version is None:
                self._hang_up(_LOST if self._name in self._boxes else _SILENT)
            else:
                self._hang_up(_LOST if connection.understood else _FOREIGN)
            return
        if connection.understood and not self._connected_to:
            self._boxes.add(self._name)
            self._connected_to, self._trouble, self._untried = self._name, None, []
            self.wake()
        if line := connection.say(self._lamps, now):
            port.write(line)

    def _say_goodbye(self) -> None:
        if self._port and self._connected_to:
            with contextlib.suppress(Exception):
                self._port.write(lamps_line(_DARK))
        self._hang_up(None)

    def _hang_up(self, trouble: _Trouble | None) -> None:
        """At once: while a dead port is open, the box comes back under another name."""
        if self._port and self._connection:
            with contextlib.suppress(Exception):
                self._port.close()
            self._deliver(self._connection.end(self._clock()))
        if trouble:
            self._report(trouble)
        self._port = self._connection = self._connected_to = None

    def _report(self, trouble: _Trouble) -> None:
        if self._trouble != (trouble, self._name):
            self._trouble = trouble, self._name
            self.wake()

    def _deliver(self, changes: list[Change]) -> None:
        if changes:
            self._changes.extend(changes)
            self.wake()

    def poll(self, now: float) -> list[Change]:
        return [self._changes.popleft() for _change in range(len(self._changes))]

    def set_lamps(self, modes: Mapping[str, LampMode]) -> None:
        self._lamps = tuple(modes.get(f"serial:{place}", "off") for place in SEATS)

    @property
    def lag(self) -> float:
        return _LAG_S if self._connected_to else 0.0

    @property
    def busy(self) -> bool:
        return bool(self._changes)

    def label(self, button: str) -> str:
        return _("button {number} of the buzzer box", number=place_of(button) + 1)

    def status(self) -> DeviceStatus | None:
        if trouble := self._trouble:
            return self._status_of(*trouble)
        if port := self._connected_to:
            return DeviceStatus(self.kind, True, _("The buzzer box answers on {port}.", port=port))
        return None

    def _status_of(self, trouble: _Trouble, port: str) -> DeviceStatus:
        return DeviceStatus(self.kind, False, _(trouble.detail, port=port), _(trouble.fix))


def _why_unopened(error: Exception) -> _Trouble:
    number = getattr(error, "errno", None)
    if number == errno.EACCES or "PermissionError" in str(error):  # On Windows pyserial keeps only the text.
        return _FORBIDDEN
    return _IN_USE if number in (errno.EAGAIN, errno.EBUSY) else _UNOPENED
