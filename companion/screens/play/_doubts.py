"""A throw that the camera doubts: which dice stand, and each doubted one enlarged beside its best guess."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from companion._i18n import _
from companion._signs import sign
from companion.ui import Block, Choices, Figure, Group, Offer, Viewer

if TYPE_CHECKING:
    from companion.dice_vision import Die, Throw

_SHOWN = 4  # more would be too small for the back of the room; the rest come up once these are settled


class Guess(NamedTuple):
    """The doubted `die` would be face number `place` of a `hand`."""

    hand: int
    place: int
    die: "Die"


class Doubts:
    """`sure` holds each hand's values that need no answer, and `answers` those typed for the dice on show."""

    def __init__(self, throw: "Throw", hands: Sequence[tuple[str, int]]) -> None:
        """`hands` holds the colour and the count that each thrower was asked for."""
        self.throw = throw
        self.sure: list[list[int]] = []
        self.answers: dict[Guess, int] = {}
        self.picked: Guess | None = None
        self._guesses: list[Guess] = []
        self._close_ups: dict[Die, bytes] = {}
        for hand, (colour, count) in enumerate(hands):
            seen = [die for die in throw.reading.dice if die.colour == colour]
            if len(seen) > count:  # with spare dice of a colour in the tray, none of them can be trusted
                seen = []
            self.sure.append([die.value for die in seen if not die.doubt])
            # A die left from the last throw is read well enough, and Enter must not play it again.
            doubted = [die for die in seen if die.doubt and die.doubt != "unthrown"]
            self._guesses += [Guess(hand, *each) for each in enumerate(doubted, len(self.sure[hand]))]

    def shown(self, faces: Sequence[Sequence[int]]) -> list[Guess]:
        """The next guesses that are not among `faces`. They keep their places until all are settled."""
        return [guess for guess in self._guesses if guess.place >= len(faces[guess.hand])][:_SHOWN]

    def marked(self, faces: Sequence[Sequence[int]]) -> Guess | None:
        """The one that a digit is for: the one picked, or else the first with no answer."""
        return self.picked or next((guess for guess in self.shown(faces) if guess not in self.answers), None)

    def value(self, guess: Guess) -> int:
        return self.answers.get(guess, guess.die.value)

    @cached_property
    def _overview(self) -> bytes:
        from companion.dice_vision import overview

        return overview(self.throw.picture, self.throw.reading.dice)

    def picture(self, viewer: Viewer) -> Figure:
        """The whole tray, with its dice marked."""
        if viewer.role == "audience":
            return Figure("photo", self.throw)
        return Figure("jpeg", self._overview, _("The tray, with a ring around each die that was found"))

    def _enlarged(self, die: "Die") -> Figure:
        from companion.dice_vision import close_up

        if die not in self._close_ups:
            self._close_ups[die] = close_up(self.throw.picture, die)
        return Figure("jpeg", self._close_ups[die], _("The doubtful die, enlarged"))

    def cards(self, guesses: Sequence[Guess], picks: Sequence[Offer]) -> Block:
        """Each of several has its button among `picks`. A lone guess is drawn as a die too."""
        if len(guesses) == 1:
            die = guesses[0].die
            both = self._enlarged(die), Figure("picture", ("die", die.colour, str(die.value)))
            return Group(both, (3, 2), _("Is it a {n}?", n=die.value), marked=True)
        cards = []
        for guess, pick in zip(guesses, picks, strict=True):
            answer = self.answers.get(guess)
            title = f"{sign('yes')} {answer}" if answer else _("Is it a {n}?", n=guess.die.value)
            blocks = self._enlarged(guess.die), Choices((pick,), "row")
            cards.append(Group(blocks, (), title, guess.die.colour, marked=pick.selected))
        return Group(tuple(cards), (1,) * len(cards))
