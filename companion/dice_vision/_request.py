"""One request for a throw: decides which settled trays are news, and whether they are what was asked for."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from companion._i18n import LazyText
from companion.dice_vision._matching import NUDGED, UNTOUCHED, carried_over, is_new_throw, paired
from companion.dice_vision._motion import moved, thumbnail
from companion.dice_vision._settling import Sighting, in_plain_view, with_dice
from companion.dice_vision._types import Die, Frame, Reading, Throw
from companion.dice_vision._wording import miscount, reason_for

TEACHING_THROW = 16  # dice


def _problem(reading: Reading, wanted: Mapping[str, int]) -> str:
    reason = reason_for(reading.dice, reading.hand) or ""
    # A doubted die may hide another or be misnamed, so its cure comes before the count's.
    doubted = reading.hand or any(die.doubt not in (None, "unthrown") for die in reading.dice)
    return reason if doubted or not reading.dice else miscount(reading.dice, wanted) or reason


def checked(ticket: int, at: float, reading: Reading, picture: Frame, wanted: Mapping[str, int]) -> Throw:
    """The throw, accepted if the reading is confident and has the `wanted` count of each colour."""
    wanted = dict(wanted)
    accepted = reading.confident and Counter(die.colour for die in reading.dice) == Counter(wanted)
    problem = None if accepted else LazyText(_problem, reading, wanted)
    return Throw(ticket, at, reading, picture, accepted, problem, wanted)


def _counts(throw: Throw) -> Counter[str]:
    return Counter(die.colour for die in throw.reading.dice)


def _shown(throw: Throw) -> Counter[tuple[str, int, bool]]:
    return Counter((die.colour, die.value, bool(die.doubt)) for die in throw.reading.dice)


def _doubts(throw: Throw) -> int:
    return sum(bool(die.doubt) for die in throw.reading.dice)


class Request:
    def __init__(self, ticket: int, wanted: Mapping[str, int], picture: Frame | None) -> None:
        self.ticket, self.wanted, self.count = ticket, dict(wanted), sum(wanted.values())
        self.picture = picture  # the tray at the moment of asking
        self.lying: tuple[Die, ...] | None = None  # the dice on it; None until it has been read
        self.taught = False
        self._refused: list[Throw] = []  # what was told of the dice that lie there now

    def take_over(self, earlier: "Request", seen: tuple[Die, ...]) -> bool:
        """After a pause, go on with a refused throw if most of it is still `seen`, so it can be mended."""
        told = earlier._refused[-1].reading.dice if earlier._refused else ()
        if earlier.ticket != self.ticket or not told or 2 * len(paired(seen, told, NUDGED)) < len(told):
            return False
        self.picture, self.lying, self._refused = earlier.picture, earlier.lying, earlier._refused
        return True

    def judge(self, sighting: Sighting, now: float) -> Throw | None:
        dice, lying = sighting.reading.dice, self.lying or ()
        if not is_new_throw(dice, lying):
            if self.picture is not None and in_plain_view(sighting.picture, self.picture, lying + dice):
                self.lying, self.picture = dice, sighting.picture
            return None
        reading = with_dice(sighting.reading, self._marked(dice, lying))
        throw = checked(self.ticket, now, reading, sighting.picture, self.wanted)
        if not (sighting.final or sighting.overdue) and (not throw.accepted or self._refused):
            return None
        if throw.accepted:
            return throw
        if not self._refused or all(is_new_throw(dice, each.reading.dice) for each in self._refused):
            self._refused = []
        elif self._is_repeat(throw):
            return None
        self._refused.append(throw)
        return throw

    def _marked(self, dice: tuple[Die, ...], lying: tuple[Die, ...]) -> tuple[Die, ...]:
        # One die may land near where a twin lay, but not half of them.
        left = carried_over(dice, lying)
        if len(left) < max(3, len(dice) / 2):
            pairs = paired(dice, lying, UNTOUCHED).items()
            left = {
                i: j for i, j in pairs if (dice[i].colour, dice[i].value) == (lying[j].colour, lying[j].value)
            }
        return tuple(replace(die, doubt="unthrown") if i in left else die for i, die in enumerate(dice))

    def _is_repeat(self, throw: Throw) -> bool:
        """Is this a refusal of the same dice with nothing mended? A noisy picture never reads twice alike."""
        last = self._refused[-1]
        dice, before = throw.reading.dice, last.reading.dice
        if throw.reading.hand:
            return True
        told = [each for each in self._refused if not each.reading.hand]
        alike = [_doubts(each) for each in told if _counts(each) == _counts(throw)]
        if alike and (_doubts(throw) < min(alike) or _shown(throw) == _shown(last)):
            return _doubts(throw) >= min(alike)
        # Other counts or values are news once a die has moved, but not while one is hidden or merely misread.
        return bool(told) and not (
            moved(thumbnail(last.picture), thumbnail(throw.picture))
            and in_plain_view(throw.picture, last.picture, before + dice)
        )
