"""What `companion read-dice` does with one file."""

import itertools
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2

from companion._errors import CompanionError
from companion._i18n import _, ngettext
from companion.dice_vision._photos import DamagedError, TooLargeError, load_photo, too_many_pixels, unreadable
from companion.dice_vision._pictures import marked
from companion.dice_vision._reader import Reader
from companion.dice_vision._types import COLOURS, Frame, Reading
from companion.dice_vision._video import VideoFile, head_of, throws_in
from companion.dice_vision._wording import counted

_MOST_PIXELS = 26_000_000


@dataclass(frozen=True, eq=False)
class FileReading:
    """A photo, or one throw of a video, `at_s` seconds in.

    A photo of over 26 megapixels is halved: one pixel of `picture` and `reading` spans `scale` of the file's.
    """

    name: str
    reading: Reading
    picture: Frame
    at_s: float | None = None
    scale: int = 1

    def record(self) -> dict[str, Any]:
        reading = self.reading
        dice = [
            {
                "value": die.value,
                "colour": die.colour,
                "x": round(die.x * self.scale),
                "y": round(die.y * self.scale),
                "size": round(die.size * self.scale),
                "doubt": die.doubt,
            }
            for die in reading.dice
        ]
        when = {} if self.at_s is None else {"at_s": round(self.at_s, 2)}
        verdict = {"confident": reading.confident, "reason": reading.reason, "ms": round(reading.ms, 1)}
        return {"image": self.name, **when, **verdict, "dice": dice}

    def sentence(self) -> str:
        groups = []
        for colour in COLOURS:
            values = sorted(
                f"{d.value}{'?' if d.doubt else ''}" for d in self.reading.dice if d.colour == colour
            )
            if values:
                groups.append(f"{counted(colour, len(values))} ({' '.join(values)})")
        where = self.name if self.at_s is None else f"{self.name}, {self.at_s:.1f} s"
        listed = f" {', '.join(groups)}." if groups else ""
        return f"{where}:{listed} {self.reading.reason or ''}".rstrip()

    def annotate(self, folder: Path) -> Path:
        """Write the picture with each die ringed into `folder`, under a name that is not yet taken."""
        picture = marked(self.picture, self.reading.dice)
        stem = Path(self.name).stem + ("" if self.at_s is None else f"-{self.at_s:.2f}s")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            names = (folder / f"{stem}-dice{f'-{n}' if n > 1 else ''}.jpg" for n in itertools.count(1))
            path = next(name for name in names if not name.exists())
            path.write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
        except (OSError, cv2.error):
            raise CompanionError(
                _("Nothing can be written in «{path}»; choose another folder.", path=folder)
            ) from None
        return path


def _photo(path: Path) -> tuple[Frame, int] | None:
    try:
        return load_photo(path, _MOST_PIXELS)
    except DamagedError as error:
        raise unreadable(path) from error
    except TooLargeError as error:
        if error.megapixels:
            raise too_many_pixels(path, error.megapixels) from None
        message = _("«{path}» is too large for the free memory; use a smaller copy.", path=path)
        raise CompanionError(message) from None


def _held_to(reading: Reading, count: int | None) -> Reading:
    found = len(reading.dice)
    if not reading.confident or count in (None, found):
        return reading
    reason = ngettext(
        "{n} die is in sight, not {count}.", "{n} dice are in sight, not {count}.", found, count=count
    )
    return replace(reading, confident=False, reason=reason)


def read_file(name: str, reader: Reader, count: int | None = None) -> Iterator[FileReading]:
    """One result for a photo; one for each throw of a video. `count` is how many dice were thrown."""
    path = Path(name)
    head_of(path)
    if photo := _photo(path):
        picture, scale = photo
        yield FileReading(name, _held_to(reader.read(picture, count), count), picture, scale=scale)
        return
    with closing(VideoFile(path, unreadable(path))) as video:
        for at, sighting in throws_in(video, reader, count):
            yield FileReading(name, _held_to(sighting.reading, count), sighting.picture, at)
