"""The facilitator's name and logo, which this computer remembers for the next workshop."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from companion._i18n import L_, _
from companion._reading import unreadable
from companion.computer import Computer, ComputerFlow, ComputerScene
from companion.table import Details, one_line
from companion.ui import File, Step, Viewer, Words

_FILE = "facilitator.json"


class _Letterhead(Struct):
    """Field names here are the file's format."""

    name: str = ""
    logo: bytes = b""


def remembered(computer: Computer) -> Details:
    kept = computer.drafts.read(computer.data_dir / _FILE, _Letterhead) or _Letterhead()
    return Details(facilitator=one_line(kept.name, 3 * len(kept.name))[: Details.LONGEST], logo=kept.logo)


def remember(flow: ComputerFlow, field: str, details: Details) -> None:
    """Only the `field` that was changed: the other may be that of someone else's game."""
    computer, file = flow.computer, flow.computer.data_dir / _FILE
    was = remembered(computer)
    name = (details if field == "facilitator" else was).facilitator
    logo = (details if field == "logo" else was).logo

    def tell(written: bool) -> None:
        if not written:
            flow.say(L_("It is in this report, but the disk could not keep it for the next."))

    computer.drafts.put(file, _Letterhead(name, logo))
    flow.in_background(partial(computer.drafts.write, file), tell)


def _read(file: File) -> bytes:
    from companion.paper import small_logo

    try:
        return small_logo(file.read())
    except OSError as error:
        raise unreadable(error) from error


class LogoPage(ComputerScene):
    name = "logo"

    def __init__(self, flow: ComputerFlow, has_one: bool, keep: Callable[[bytes], object]) -> None:
        super().__init__(flow)
        self._has_one, self._keep = has_one, keep

    def _done(self, logo: bytes) -> None:
        if self in self.flow.scenes:
            self.flow.close(self)
            self._keep(logo)

    def _take(self, file: File) -> None:
        self.flow.in_background(partial(_read, file), self._done, lambda why: self.flow.say(str(why)))

    def step(self, viewer: Viewer) -> Step:
        how = _("Drop a picture on this window, or choose one on the facilitator's phone.")
        label = _("PNG or JPEG") if viewer.role == "audience" else _("Choose a picture")
        remove = self.offer("remove", _("Remove"), partial(self._done, b""))
        return Step(
            kicker=_("It heads the report, and this computer remembers it."),
            title=_("Your logo"),
            body=(Words(how * (viewer.role == "audience"), "card"), self.upload("logo", label, self._take)),
            offers=(*[remove] * self._has_one, self.back(default=True)),
        )
