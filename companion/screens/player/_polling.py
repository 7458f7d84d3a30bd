"""A poll on a player's phone: one question at a time, a tap each, as blocks for whatever page is there."""

from functools import partial

from companion._i18n import _
from companion.computer import ComputerScene
from companion.debrief import poll_options, poll_text
from companion.screens.player._report_copy import past_copy
from companion.table import ASKED, FEWEST, When
from companion.ui import Block, Choices, Group, Words
from companion.workshop import Polls, Workshop


def is_asked(scene: ComputerScene, polls: Polls, when: When, phone: str) -> bool:
    key = scene.computer.network.ballot_keys.get(phone)
    return bool(key and polls.is_open(when) and not polls.has_answered(when, key))


def poll_blocks(scene: ComputerScene, polls: Polls, when: When, phone: str) -> list[Block]:
    """The last tap sends them all. Nobody is shown their own answers back."""
    key, questions = scene.computer.network.ballot_keys.get(phone, ""), ASKED[when]
    if not is_asked(scene, polls, when, phone):
        thanked = polls.is_open(when) and polls.has_answered(when, key)
        return [Words(_("Thank you. The poll is anonymous."), "note")] if thanked else []
    given = polls.drafts.setdefault((phone, when), [])

    def send() -> None:
        polls.answer(when, key, {q: n for q, n in zip(questions, given, strict=False) if n is not None})
        del polls.drafts[phone, when]
        scene.computer.touch()

    def choose(option: int | None) -> None:
        given.append(option)
        if len(given) == len(questions):
            send()

    question = questions[len(given)]
    options = tuple(
        scene.offer(f"poll:{n}", label, partial(choose, n)) for n, label in enumerate(poll_options(question))
    )
    others = (
        scene.offer("poll-back", _("Previous"), given.pop)
        if given
        else scene.offer("poll-decline", _("No, thanks"), send),
        scene.offer("poll-skip", _("Skip this one"), partial(choose, None)),
    )
    blocks = (
        Words(poll_text(question, polls.wording), "heading"),
        Choices(options, columns=1),
        Choices(others, "row"),
        Words(_("Optional and anonymous: only the group's totals are kept."), "note"),
    )
    title = _("Question {n} of {all}", n=len(given) + 1, all=len(questions))
    return [Group(blocks, title=title, about=question)]


def lobby_blocks(scene: ComputerScene, workshop: Workshop, phone: str) -> list[Block]:
    """For a phone that waits for a game: the poll before the first, and its copy of the last one's report."""
    polls = workshop.polls
    if not polls.box("before").closed and not polls.is_open("before"):
        return [Words(_("A short poll opens here once {n} people are in.", n=FEWEST), "note")]
    return [*poll_blocks(scene, polls, "before", phone), *past_copy(scene, workshop, phone)]
