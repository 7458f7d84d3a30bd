"""The sentences that tell a table what to do about its dice."""

from collections import Counter
from collections.abc import Mapping, Sequence

from companion._i18n import _, ngettext
from companion.dice_vision._types import Die, Doubt

# When dice are doubted for several reasons, the first of these is told: its cure often mends the rest.
_URGENCY: tuple[Doubt, ...] = ("blurred", "stacked", "covered", "cut", "cocked", "unthrown", "unclear")


def _about(doubt: Doubt, n: int) -> str:
    match doubt:
        case "blurred":
            return ngettext(
                "The marked die is blurred: let it stop, or focus the camera.",
                "The marked dice are blurred: let them stop, or focus the camera.",
                n,
            )
        case "stacked":
            return ngettext(
                "The marked die lies on another: throw it again.",
                "The marked dice lie on others: throw them again.",
                n,
            )
        case "covered":
            return ngettext(
                "The marked die is partly hidden: uncover it.",
                "The marked dice are partly hidden: uncover them.",
                n,
            )
        case "cut":
            return ngettext(
                "The marked die is cut by the picture's edge: slide it inwards.",
                "The marked dice are cut by the picture's edge: slide them inwards.",
                n,
            )
        case "cocked":
            return ngettext(
                "The marked die is cocked: throw it again.",
                "The marked dice are cocked: throw them again.",
                n,
            )
        case "unthrown":
            return ngettext(
                "The marked die was already lying there: throw it too.",
                "The marked dice were already lying there: throw them too.",
                n,
            )
        case "unclear":
            return ngettext(
                "The marked die is hard to read: slide it to a clearer spot, or type its value.",
                "The marked dice are hard to read: slide them to a clearer spot, or type their values.",
                n,
            )


def reason_for(dice: Sequence[Die], hand: bool) -> str | None:
    """Why these dice cannot be trusted, or None if they can."""
    if not dice:
        return _("No dice are in sight: throw them where the camera sees them.")
    if hand:
        return _("A hand is over the dice: take it away.")
    doubts = Counter(die.doubt for die in dice)
    return next((_about(doubt, doubts[doubt]) for doubt in _URGENCY if doubts[doubt]), None)


def counted(colour: str, n: int) -> str:
    match colour:
        case "yellow":
            return ngettext("{n} yellow die", "{n} yellow dice", n)
        case "red":
            return ngettext("{n} red die", "{n} red dice", n)
        case "white":
            return ngettext("{n} white die", "{n} white dice", n)
        case "blue":
            return ngettext("{n} blue die", "{n} blue dice", n)
    return ngettext("{n} die of another colour", "{n} dice of other colours", n)


def _listed(counts: Counter[str]) -> str:
    *most, last = (counted(colour, n) for colour, n in counts.items())
    before = ", ".join(most)
    return _("{most} and {last}", most=before, last=last) if most else last


def miscount(dice: Sequence[Die], wanted: Mapping[str, int]) -> str | None:
    """How the dice differ from those asked for, or None if they do not."""
    seen: Counter[str] = Counter(die.colour for die in dice)
    spare, missing = seen - Counter(wanted), Counter(wanted) - seen
    sentences = []
    if spare:
        sentences.append(_("Take {dice} out.", dice=_listed(spare)))
    if missing:
        sentences.append(
            ngettext("{dice} is missing.", "{dice} are missing.", missing.total(), dice=_listed(missing))
        )
    return " ".join(sentences) or None
