"""What a group said: its polls' totals, and its lines in the debrief. Part of the save format."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

FEWEST = 5  # nothing is shown of fewer people's answers
When = Literal["before", "after"]
ASKED: dict[When, tuple[str, ...]] = {
    "before": ("prediction", "trust", "sharing", "asking"),
    "after": ("trust", "sharing", "asking", "worth"),
}

_Count = Annotated[int, Meta(ge=0, le=10_000)]
Counts = tuple[_Count, _Count, _Count, _Count, _Count]  # how many chose each option, from least to most
NOBODY: Counts = (0, 0, 0, 0, 0)


class Totals(Struct, frozen=True, omit_defaults=True):
    """One poll, by question: what `people` answered on their `phones`, and what a show of `hands` gave."""

    people: _Count = 0
    phones: dict[str, Counts] = {}
    hands: dict[str, Counts] = {}

    def counts(self, question: str) -> tuple[int, ...]:
        both = zip(self.phones.get(question, NOBODY), self.hands.get(question, NOBODY), strict=True)
        return tuple(map(sum, both))

    @property
    def answered(self) -> int:
        return self.people + max(map(sum, self.hands.values()), default=0)

    def showable(self) -> "Totals":
        """The phones must be enough by themselves, as anyone in the room could count the hands."""
        phones, hands = (
            {question: counts for question, counts in source.items() if sum(counts) >= FEWEST}
            for source in (self.phones, self.hands)
        )
        return Totals(self.people if phones else 0, phones, hands)


class PollResults(Struct, frozen=True, omit_defaults=True):
    """Of the whole workshop, so the saves of its `tables` have the same, under one `id`.

    `wording` has the questions that the facilitator reworded.
    """

    LONGEST: ClassVar[int] = 120

    id: str = ""
    wording: dict[str, str] = {}
    before: Totals = Totals()
    after: Totals = Totals()
    tables: int = 1


class Remark(Struct, frozen=True, omit_defaults=True):
    """A line in answer to the debrief's slide of the name `about`. One that is `shown` may reach the TV.

    Only a traveller's report says which `player` it is from.
    """

    LONGEST: ClassVar[int] = 140
    MOST: ClassVar[int] = 400  # at a table

    about: str
    text: str
    shown: bool = False
    player: Annotated[int, Meta(ge=0)] | None = None
