"""What the debrief's slides say, on the TV and in the PDF alike. Those with nothing to show are left out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from companion import _palette as palette
from companion import _pictures as pictures
from companion._i18n import N_, _
from companion.debrief._data import CommonGood, Debrief, Question, Said, wealth_hint
from companion.debrief._ideas import Idea
from companion.debrief._learning import Learning, learning
from companion.debrief._polls import Prediction
from companion.debrief._slide_layout import Bar, GridRow, Painting, SlideLine
from companion.ui import Block, Figure, Words

_T = TypeVar("_T")

WATCHERS = "watchers"  # the slide that travellers answer
_MAIN_IDEAS = 2
_LINES_OF_A_ROOM = 12  # about so many closing lines are shown; the report has them all
_ILLUSTRATIONS = {"cooperation": "coperacha", "competition": "rivals", "migration": "gate"}
_FATES: dict[str, tuple[Painting, str]] = {
    "travelling": ((pictures.die, "white", 5), N_("On the way")),
    "home": ((pictures.stall,), N_("Came home")),
    "joined": ((pictures.stall,), N_("New family")),
    "crossed": ((pictures.gate,), N_("Crossed over")),
    "left": ((pictures.badge, "no", palette.MUTED), N_("Left the game")),
}


class Slide(NamedTuple):
    """One that `asks` something takes lines from the phones, which are kept under the name `about`.

    An `optional` one is shown only if the facilitator asks for it.
    """

    name: str
    title: str
    body: tuple[Block, ...]
    hint: str = ""
    asks: str = ""
    about: str = ""
    optional: bool = False


def in_parts(items: Sequence[_T], most: int) -> Iterator[tuple[str, Sequence[_T]]]:
    """As few parts as will do, of like sizes, each with what its title ends in."""
    parts = -(-len(items) // most)
    for n in range(parts):
        ending = f" ({n + 1}/{parts})" if parts > 1 else ""
        yield ending, items[n * len(items) // parts : (n + 1) * len(items) // parts]


def lines_figure(lines: Sequence[SlideLine], illustration: str = "") -> Figure:
    words = "\n".join(f"{line.label}: {line.text}" if line.label else line.text for line in lines)
    if illustration:
        return Figure("debrief-illustrated", (illustration, lines), words)
    return Figure("debrief-lines", lines, words)


def listed_slides(name: str, title: str, lines: Iterable[SlideLine], most: int = 4) -> Iterator[Slide]:
    for ending, part in in_parts(tuple(lines), most):
        yield Slide(name, title + ending, (lines_figure(part),))


def grid_figure(labels: Sequence[str], rows: Sequence[GridRow]) -> Figure:
    lines = (f"{title}: {' | '.join(cells)}" for title, cells, _bars in rows)
    return Figure("debrief-grid", (labels, rows), "\n".join((" | ".join(labels), *lines)))


def wealth_figure(story: Debrief) -> Figure:
    return Figure("debrief-wealth", story, "\n".join(f"{s.name}: {s.wealth}" for s in story.scores))


def _bars_figure(groups: Sequence[tuple[str, Sequence[Bar]]]) -> Figure:
    lines = ((title, *(f"{label}: {text}" for label, _full, text, _out in bars)) for title, bars in groups)
    words = "\n".join(line for group in lines for line in group if line)
    return Figure("debrief-bars", groups, words)


def question_slides(questions: Sequence[Question]) -> Iterator[Slide]:
    for n, (topic, group) in enumerate(groupby(questions, lambda question: question.topic)):
        asked = list(group)
        title = f"{asked[0].heading} · " + _("Let's talk about it")
        figure = lines_figure([SlideLine(question.text) for question in asked], _ILLUSTRATIONS[topic])
        yield Slide(topic, title, (figure,), asks=figure.words, optional=n > 0)


def _help(story: Debrief) -> Slide:
    gifts = "\n".join(
        f"{giver.name} → {taker.name}: {dealings.gist}"
        for giver, row in zip(story.scores, story.dealings, strict=True)
        for taker, dealings in zip(story.scores, row, strict=True)
        if dealings.help or dealings.exchanged
    )
    nobody = lines_figure([SlideLine(_("No family gave anything to another in this game."))], "families")
    figure = Figure("debrief-help", story, gifts) if gifts else nobody
    hint = _("What each family put into the other's Coperachas, or gave in trades beyond what it got.")
    return Slide("help", _("Who helped whom"), (figure,), hint, optional=True)


def _common_good(story: Debrief, good: CommonGood) -> Slide:
    amounts = {_("Said yes"): good.joined, _("Paid"): good.paid, _("Received"): good.received}
    rows = [(title, [*map(str, each)], [n / max(1, *each) for n in each]) for title, each in amounts.items()]
    body = Words(good.text, "large"), grid_figure([score.name for score in story.scores], rows)
    return Slide("common-good", _("What the table gained, and who paid"), body)


def game_slides(story: Debrief, with_notes: bool) -> Iterator[Slide]:
    """One table's game. Without the facilitator's notes, a marked moment shows what had just happened."""

    def pawn(family: int) -> Painting:
        return pictures.pawn, story.scores[family].colour

    hint = wealth_hint() + (" " + _("The pink numbers are the turning points.")) * bool(story.turning_points)
    yield Slide("wealth", _("Wealth and the Bazar over time"), (wealth_figure(story),), hint)
    points = (
        SlideLine(point.text, _("Minute {n}", n=point.minute), number=number)
        for number, point in enumerate(story.turning_points, 1)
    )
    yield from listed_slides("turning-points", _("Turning points"), points, 5)
    notes = (SlideLine((with_notes and n.text) or n.scene, _("Minute {n}", n=n.minute)) for n in story.notes)
    yield from listed_slides("moments", _("Moments that we marked"), notes)
    yield _help(story)
    if story.common_good:
        yield _common_good(story, story.common_good)
    fates = {fate: (picture, _(words)) for fate, (picture, words) in _FATES.items()}
    journeys = (SlideLine(j.story, j.name, pawn(j.family), fate=fates[j.fate]) for j in story.journeys)
    for slide in listed_slides("travellers", _("Those who left"), journeys):
        yield slide._replace(optional=True)
    tasks = [SlideLine(one.task, one.name, pawn(one.family)) for one in story.watchers + story.lookouts]
    hint = _("They had this to watch for: ask them.")
    for ending, part in in_parts(tasks, 3):
        yield Slide(WATCHERS, _("What the watchers saw") + ending, (lines_figure(part, "alone"),), hint, hint)
    yield from question_slides(story.questions)


def _prediction(predicted: Prediction) -> Slide:
    answers, came_true = predicted.answers, _("This is what happened")
    bars = [
        (option, count / max(answers.counts), f"{count} · {came_true}" if true else str(count), true)
        for n, (option, count) in enumerate(zip(answers.options, answers.counts, strict=True))
        for true in [n == predicted.happened]
    ]
    asks = f"{predicted.gist} {predicted.outcome} " + _("Why do you think that was?")
    body = _bars_figure([("", bars)]), Words(predicted.outcome, "caption")
    return Slide("prediction", _("What we predicted, and what happened"), body, predicted.text, asks)


def _idea(idea: Idea) -> Slide:
    body = (
        lines_figure([SlideLine(text, label) for label, text in idea.lines]),
        Words(idea.question, "caption"),
    )
    return Slide(idea.name, idea.title, body, _("From the game to your work"), idea.question)


def _answers(said: Iterable[Said]) -> Iterator[Slide]:
    return listed_slides("said", _("What we said"), (SlideLine(s.text, s.who) for s in said if s.shown))


def debrief_slides(stories: Sequence[Debrief], of_the_games: Iterable[Slide]) -> Iterator[Slide]:
    """The games' own slides, then the ideas and the close. The lines chosen for a slide come after it."""
    learned, slides = learning(stories), list(of_the_games)
    if learned.prediction:
        first_question = next((n for n, slide in enumerate(slides) if slide.asks), len(slides))
        slides.insert(first_question, _prediction(learned.prediction))
    slides += (_idea(idea)._replace(optional=n >= _MAIN_IDEAS) for n, idea in enumerate(learned.ideas))
    answered = {line.about for line in learned.said}
    for slide, following in zip(slides, [*slides[1:], None], strict=True):
        about = slide.name if slide.asks else ""
        yield slide._replace(about=about, optional=slide.optional and about not in answered)
        if slide.asks and not (following and following.name == slide.name):
            for said in _answers(line for line in learned.said if line.about == about):
                title = slide.title.partition(" (")[0]  # with no count of its parts
                yield said._replace(hint=title, asks=slide.asks, about=about)
    asked = {slide.name for slide in slides if slide.asks}
    yield from _answers(line for line in learned.said if line.about not in asked)  # of a room's own slides
    hint = _("One line from each family or person. It goes in the report.")
    yield Slide("closing", _("What will you do differently?"), (), hint)
    every = 1 + len(learned.commitments) // _LINES_OF_A_ROOM if stories[1:] else 1
    commitments = (
        SlideLine(line.text, line.who, (pictures.crest, story.scores[line.family].colour))
        for story in stories
        for line in story.commitments[::every]
    )
    yield from listed_slides("commitments", _("What we will do differently"), commitments)


def poll_slide(learned: Learning) -> Slide:
    groups = [
        (
            stance.text,
            [(a.when, a.agreeing / a.people, a.agreement, a.when == _("After")) for a in stance.answers],
        )
        for stance in learned.stances
    ]
    body = (_bars_figure(groups),) if groups else ()
    return Slide("poll", _("Before and after"), body, _("Those who agree, by their own report."))
