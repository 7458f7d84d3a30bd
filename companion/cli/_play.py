"""`companion` with no command: wire the real devices to the screen, and play."""

import logging
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import pygame

from companion._errors import CompanionError
from companion._i18n import _, set_language
from companion.cli._phones import PhoneSwitch, check_address
from companion.cli._shared import chosen_edition, print_error
from companion.computer import Computer
from companion.display import App, Window, connected_displays, start_video
from companion.editions import builtin_edition
from companion.engine import Edition
from companion.kit import Settings, buzzers_for, load_settings
from companion.screens import start
from companion.table import Shelf, only_copy, refuges_for
from companion.workshop import Controller

_log = logging.getLogger("companion")
_LOG_BYTES = 500_000
_FINDER_S = 10
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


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
        return chosen_edition(asked)
    if settings.edition:
        try:
            return chosen_edition(Path(settings.edition))
        except CompanionError as error:
            notices.append(_("The built-in edition is in use. {error}", error=error))
    return builtin_edition()


def _connect_camera(computer: Computer, spec: str | None) -> None:
    try:
        from companion.dice_vision import DiceCamera, open_source
    except Exception as error:  # OpenCV can fail to load in many ways
        raise CompanionError(
            _(
                "The camera cannot be used ({why}); play with --camera off, or extract the ZIP again or, "
                "with run.py, delete the folder .venv.",
                why=" ".join(str(error).split())[:200],
            )
        ) from error
    camera = DiceCamera(open_source(spec, prefer=computer.settings.camera), computer.report_throw)
    camera.tray = computer.settings.tray
    camera.start()
    computer.camera = camera


def _find_camera(computer: Computer) -> None:
    try:
        _connect_camera(computer, None)
    except Exception:  # no fault of a camera may stop a game
        _log.exception("No camera")


def _check_screen(screen: int | None) -> None:
    displays = connected_displays()
    if screen and screen > len(displays):
        sizes = ", ".join(f"{n}: {w}×{h}" for n, (w, h) in enumerate(displays, 1))
        raise CompanionError(
            _("There is no display {n}; those connected are {sizes}.", n=screen, sizes=sizes)
        )


@contextmanager
def _stopping_between_frames(app: App) -> Iterator[None]:
    """Nobody is there to be asked, and a move must not be cut in half. A second signal stops it at once."""
    came: list[int] = []

    def stop(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        came.append(number)
        app.running = False

    numbers = [getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)]
    with ExitStack() as stack:
        for number in numbers:
            if (was := signal.getsignal(number)) != signal.SIG_IGN:  # as under nohup
                signal.signal(number, stop)
                stack.callback(signal.signal, number, was or signal.SIG_DFL)
        yield
    if signal.SIGINT in came:
        raise KeyboardInterrupt


def _close(controller: Controller) -> None:
    table = controller.table
    controller.close()
    if table and table.unsaved:
        _log.error("The last moves of %s reached no disk", table.path)
        print_error(
            _(
                "The last moves could not be saved anywhere ({why}); free or check the disk.",
                why=table.save_error,
            )
        )


def play(
    *,
    language: str | None,
    resume: bool,
    windowed: bool,
    screen: int | None,
    phones: bool,
    bind: str | None,
    port: int | None,
    margin: float | None,
    camera: str | None,
    serial_port: str | None,
    edition_dir: Path | None,
    data_dir: Path,
) -> None:
    settings, notices = _settings(data_dir, language)
    check_address(bind, port)
    edition = _edition(edition_dir, settings, notices)
    buzzers = buzzers_for(settings, serial_port)
    shelf = Shelf(data_dir / "saves", refuges=refuges_for(data_dir))
    computer = Computer(data_dir, shelf, edition, buzzers, settings, notices=notices)
    with ExitStack() as stack:
        stack.callback(pygame.quit)
        stack.callback(lambda: computer.camera.close() if computer.camera else None)
        if camera not in (None, "off"):
            # GPIO's library changes the working directory, so the path must not depend on it.
            _connect_camera(computer, camera if camera.isdigit() else str(Path(camera).resolve()))
        if not start_video():
            raise CompanionError(
                _(
                    "There is no screen to play on; connect one, or watch a game in this terminal with "
                    "«companion demo»."
                )
            )
        _check_screen(screen)
        stack.enter_context(only_copy(data_dir))
        _start_log(data_dir)
        controller = start(computer)
        stack.callback(_close, controller)
        if asked := {
            name: value for name, value in (("screen", screen), ("margin", margin)) if value is not None
        }:
            controller.computer.change_settings(**asked)
        if resume and (unfinished := controller.workshops.unfinished(notices)):
            controller.resume(unfinished[0])
        window = Window(windowed=windowed, screen=computer.settings.screen, margin=computer.settings.margin)
        app = App(window, controller)
        window.show(app.step())
        stack.callback(buzzers.close)
        buzzers.start()
        if camera is None:
            finder = threading.Thread(target=_find_camera, args=(computer,), name="find-camera", daemon=True)
            finder.start()
            stack.callback(finder.join, _FINDER_S)  # or the camera would be started after it is closed
        with (
            _stopping_between_frames(app),
            closing(app),
            closing(PhoneSwitch(controller, on=phones, bind=bind, port=port)) as switch,
        ):
            app.around_frame = switch.frame
            app.run()
