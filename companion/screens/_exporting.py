"""The ways that a file leaves the program: to a USB stick, to the computer's own programs, or to a phone."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion._causes import cause_of
from companion._errors import CompanionError
from companion._files import unused_path, write_atomically
from companion._i18n import L_, LazyText, _, language, speaking
from companion.computer import ComputerFlow, ComputerScene
from companion.debrief import Debrief
from companion.kit import Stick, can_open_files, open_path, save_to_stick
from companion.screens._sticks import with_stick
from companion.ui import File, JobResult, Offer, Viewer, wait_for

if TYPE_CHECKING:
    from companion.paper import Document

_EDITABLE = (".docx", ".xlsx")  # never replaced: someone may have worked on the last one


class Verbatim(NamedTuple):
    """In place of a `Document`, for a file that is only copied."""

    data: bytes
    warning: str = ""


class OutputFile(NamedTuple):
    """`make` is slow, but needs no room on the disk."""

    file_name: str
    make: Callable[[], "Document | Verbatim"]


class Export(NamedTuple):
    """Files that are saved or sent together. `always_named` is for a save, which holds its players' names.

    A report has `stories`, which is slow, and gives the games for reading it on a phone.
    """

    label: str
    outputs: tuple[OutputFile, ...]
    always_named: bool = False
    stories: Callable[[], list[Debrief]] | None = None


def _made(outputs: Sequence[OutputFile]) -> tuple[dict[str, bytes], list[str]]:
    """The files by name, and any warnings about them."""
    made = {output.file_name: output.make() for output in outputs}
    warnings = dict.fromkeys(each.warning for each in made.values() if each.warning)
    return {name: each.data for name, each in made.items()}, list(warnings)


def _to_stick(outputs: Sequence[OutputFile], stick: Stick) -> JobResult:
    files, warnings = _made(outputs)
    names = save_to_stick(stick, files.items())
    return JobResult(
        "on-the-stick",
        L_("Saved. You can pull the USB stick now"),
        LazyText.joined("\n", (L_("On {stick}:", stick=stick.title), *names, *warnings)),
    )


def _to_computer(
    outputs: Sequence[OutputFile], folder: Path, show: Callable[[list[Path]], list[Path]]
) -> JobResult:
    (files, warnings), paths = _made(outputs), list[Path]()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            paths.append(unused_path(folder / name) if name.endswith(_EDITABLE) else folder / name)
            write_atomically(paths[-1], data)
    except OSError as error:
        raise CompanionError(
            _("It cannot be saved ({why}); close it if it is open, or use a USB stick.", why=cause_of(error))
        ) from error
    for path in show(paths):
        open_path(path)
    return JobResult(
        "on-the-computer",
        L_("Saved on this computer"),
        LazyText.joined(
            "\n", (*(path.name for path in paths), L_("In the folder {folder}", folder=folder), *warnings)
        ),
    )


def download(output: OutputFile) -> File:
    """It is made on another thread, in the language of whoever asks now."""
    return File(output.file_name, speaking(language())(lambda: output.make().data))


class ExportPage(ComputerScene):
    """A page that offers to save or send files. On this computer they are written in `folder`."""

    def __init__(self, flow: ComputerFlow, folder: Path) -> None:
        super().__init__(flow)
        self._folder, self._desktop = folder, can_open_files()

    def _keep(self, export: Export, show: Callable[[list[Path]], list[Path]]) -> None:
        job = partial(_to_computer, export.outputs, self._folder, show)
        wait_for(self.flow, L_("The files are being made."), job)

    def export_offers(self, viewer: Viewer, export: Export) -> Iterator[Offer]:
        to_stick = partial(with_stick, self.flow, partial(_to_stick, export.outputs))
        opening = self._desktop and viewer.role != "facilitator"
        yield self.offer(
            "stick",
            _("Save to a USB stick"),
            to_stick,
            detail=_("Plug it into the computer first"),
            number=1,
            default=not opening,
        )
        if viewer.role == "facilitator":
            for n, output in enumerate(export.outputs):
                get = partial(download, output)
                yield self.offer(f"download:{n}", _("Download to this phone"), get, detail=output.file_name)
        elif opening:
            show = partial(self._keep, export, lambda paths: [paths[0].parent])
            detail, default = _("To attach or copy it"), export.always_named
            yield self.offer("folder", _("Open its folder"), show, detail=detail, number=2, default=default)
            if not export.always_named:
                show, detail = partial(self._keep, export, list), _("To read, print or project it")
                yield self.offer("open", _("Open"), show, detail=detail, number=3, default=True)
        else:
            keep = partial(self._keep, export, lambda _paths: [])
            yield self.offer("folder", _("Save on this computer"), keep, number=2)
