"""`companion` with no command: wire the real devices to the screen, and play."""

import logging
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import filelock
import pygame

from companion._errors import CompanionError
from companion._i18n import _, set_language
from companion.buttons import Buzzers
from companion.display._app import App
from companion.display._pages._start import reopen
from companion.display._room import Room
from companion.display._window import open_window, start_video
from companion.editions import builtin_edition, load_edition
from companion.engine import Edition
from companion.kit import Settings, load_settings
from companion.table import Shelf

_log = logging.getLogger("companion")
_LOG_BYTES = 500_000


@contextmanager
def _only_copy(data_dir: Path) -> Iterator[None]:
    """Two copies would write over each other's saves. A folder that cannot be written needs no lock."""
    lock = filelock.FileLock(data_dir / "companion.lock", timeout=0)
    try:
        data_dir.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise CompanionError(
            _("The companion is already running; go to its window, or give this one another --data-dir.")
        ) from None
    except (OSError, NotImplementedError):
        pass
    try:
        yield
    finally:
        lock.release()


def _start_log(data_dir: Path) -> None:
    logging.raiseExceptions = False  # a full disk must not fill the terminal as well
    _log.setLevel(logging.INFO)
    _log.addHandler(logging.NullHandler())
    with suppress(OSError):
        handler = RotatingFileHandler(data_dir / "companion.log", "a", _LOG_BYTES, 1, "utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        _log.addHandler(handler)


def _settings(data_dir: Path, language: str | None) -> tuple[Settings, list[str]]:
    settings, notices = load_settings(data_dir)
    set_language(language or settings.language)
    return load_settings(data_dir) if notices else (settings, notices)  # again, to word them in that language


def _edition(asked: Path | None, settings: Settings, notices: list[str]) -> Edition:
    if asked:
        return load_edition(asked)
    if settings.edition:
        try:
            return load_edition(Path(settings.edition))
        except CompanionError as error:
            notices.append(_("The built-in edition is in use. {error}", error=error))
    return builtin_edition()


def _connect_camera(room: Room, spec: str | None) -> None:
    from companion.dice_vision import DiceCamera, open_source

    camera = DiceCamera(open_source(spec), room.throws.append)
    camera.tray = room.settings.tray
    camera.start()
    room.camera = camera


def _find_camera(room: Room) -> None:
    try:
        _connect_camera(room, None)
    except Exception:  # OpenCV can fail to load in many ways, and none may stop a game
        _log.exception("No camera")


def play(
    *,
    language: str | None,
    resume: bool,
    windowed: bool,
    camera: str | None,
    serial_port: str | None,
    edition_dir: Path | None,
    data_dir: Path,
) -> None:
    settings, notices = _settings(data_dir, language)
    edition = _edition(edition_dir, settings, notices)
    buzzers = Buzzers.find(settings, serial_port=serial_port)
    room = Room(data_dir, Shelf(data_dir / "saves"), edition, buzzers, settings, notices=notices)
    with ExitStack() as stack:
        stack.callback(pygame.quit)
        stack.callback(lambda: room.camera.close() if room.camera else None)
        if camera not in (None, "off"):
            # GPIO's library changes the working directory, so the path must not depend on it.
            _connect_camera(room, camera if camera.isdigit() else str(Path(camera).resolve()))
        if not start_video():
            raise CompanionError(
                _(
                    "There is no screen to play on; connect one, or watch a game in this terminal with "
                    "«companion demo»."
                )
            )
        stack.enter_context(_only_copy(data_dir))
        _start_log(data_dir)
        app = App(open_window(windowed=windowed), room)
        if resume and (unfinished := room.shelf.unfinished(notices)):
            reopen(app, unfinished[0])
        app.step()
        pygame.display.flip()
        stack.callback(buzzers.close)
        buzzers.start()
        if camera is None:
            threading.Thread(target=_find_camera, args=(room,), name="find-camera", daemon=True).start()
        with closing(app):
            app.run()
