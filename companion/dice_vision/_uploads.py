"""A phone as the camera: one photo of a throw, checked like any other."""

import io
import threading
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, cached_property

from companion._errors import CompanionError
from companion._i18n import L_, _
from companion.dice_vision._matching import UNTOUCHED, paired
from companion.dice_vision._photos import DamagedError, TooLargeError, load_photo
from companion.dice_vision._reader import Reader
from companion.dice_vision._request import TEACHING_THROW, checked
from companion.dice_vision._search import Search
from companion.dice_vision._settling import with_dice
from companion.dice_vision._types import Die, Frame, Throw

MAX_PHOTO_BYTES = 40_000_000
_MOST_PIXELS = 5_000_000
_LOCK, _search = threading.Lock(), cache(Search)  # all the tables share one copy of the networks


def _picture(data: bytes) -> Frame:
    too_large = _("The photo is too large; set the camera to 12 megapixels or fewer and take another.")
    try:
        if len(data) > MAX_PHOTO_BYTES:
            raise CompanionError(too_large)
        photo = load_photo(io.BytesIO(data), _MOST_PIXELS)
    except TooLargeError:
        raise CompanionError(too_large) from None
    except DamagedError:
        photo = None
    if photo is None:
        raise CompanionError(_("That file is damaged or is no JPEG, PNG or WebP photo; take another."))
    return photo[0]


class PhotoReader:
    """Reads one game's photos, one at a time whichever threads bring them."""

    def __init__(self) -> None:
        self._used: tuple[Die, ...] = ()
        self._used_for: int | None = None

    @cached_property
    def _reader(self) -> Reader:
        return Reader(_search())

    def read(self, data: bytes, ticket: int, wanted: Mapping[str, int]) -> Throw:
        """The throw in a photo file's bytes, accepted if it surely has the `wanted` count of each colour.

        It may take seconds. Raises `CompanionError` for a file that is too large or is no photo.
        """
        with _LOCK:
            picture, count = _picture(data), sum(wanted.values())
            if count >= TEACHING_THROW:
                self._reader.learn(picture, handheld=True)
            throw = checked(ticket, 0, self._reader.read(picture, count), picture, wanted)
            dice = throw.reading.dice
            repeated = len(paired(dice, self._used, UNTOUCHED)) == len(dice) == len(self._used)
            if dice and repeated and ticket != self._used_for:
                again = with_dice(throw.reading, tuple(replace(die, doubt="unthrown") for die in dice))
                problem = L_("That photo was already used: take one of the new throw.")
                return replace(throw, reading=again, accepted=False, problem=problem)
            if len(dice) == count:  # the game may go on from it, even with doubted dice
                self._used, self._used_for = dice, ticket
            return throw
