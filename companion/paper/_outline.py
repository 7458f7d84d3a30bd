"""The report as plain sections of passages and tables, for a .docx or a page on a phone to lay out."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from companion._i18n import _
from companion._wording import listed, points_text, term_name
from companion.debrief import Debrief, Learning, learning, wealth_hint
from companion.paper import _figures as figures
from companion.paper import _learning_words as words

_ON_THE_FIRST_PAGE = 3


class Passage(NamedTuple):
    """`lead` is a word or two that stand out before the text."""

    text: str
    lead: str = ""
    kind: Literal["plain", "note", "heading"] = "plain"


class Grid(NamedTuple):
    """`first` is how many of the other columns' widths the first has."""

    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    first: float = 2


class Section(NamedTuple):
    title: str
    items: tuple[Passage | Grid, ...]
    new_page: bool = False


def _section(title: str, items: Iterable[Passage | Grid], note: str = "") -> Iterator[Section]:
    """Nothing if it would be empty."""
    if kept := tuple(item for item in items if (item.rows if isinstance(item, Grid) else item.text)):
        yield Section(title, (*kept, Passage(note, kind="note")) if note else kept)


def _from_a_new_page(sections: Iterable[Section]) -> Iterator[Section]:
    return (section._replace(new_page=not n) for n, section in enumerate(sections))


def _first_page(learned: Learning) -> Iterator[Section]:
    opening = (
        Passage(words.size_of(learned), kind="heading"),
        *(Passage(value, label) for label, value in learned.about),
        Passage(words.introduction(), kind="note"),
        Passage(learned.objective, _("The objective")),
        Passage(words.who_took_part(learned), _("Who took part")),
        Passage(words.subjects(learned), _("Ideas at play")),
    )
    yield from _section(learned.details.title or _("Workshop report"), opening)
    whens = [
        w for w in (_("Before"), _("After")) if any(a.when == w for s in learned.stances for a in s.answers)
    ]
    rows = tuple(
        (stance.text, *(next((a.agreement for a in stance.answers if a.when == w), "–") for w in whens))
        for stance in learned.stances
    )
    polls = (
        Grid((_("Those who agree"), *whens), rows, 2.6),
        Passage(words.prediction_text(learned), _("Their prediction")),
    )
    yield from _section(_("Before and after"), polls, learned.turnout)
    said = words.a_few(learned.said, _ON_THE_FIRST_PAGE)
    note = words.some_of(len(said), len(learned.said))
    yield from _section(_("What they said"), (Passage(f"«{s.text}»", words.said_by(s)) for s in said), note)
    will = words.a_spread(learned.commitments, _ON_THE_FIRST_PAGE)
    note = words.some_of(len(will), len(learned.commitments))
    yield from _section(_("What they will do"), (Passage(f"«{c.text}»", c.who) for c in will), note)


def _ideas(learned: Learning) -> Iterator[Passage]:
    for idea in learned.ideas:
        yield Passage(idea.title, kind="heading")
        yield from (Passage(text, label) for label, text in words.idea_lines(idea))


def _polls_in_full(learned: Learning) -> Iterator[Grid]:
    predicted = [(learned.prediction.text, learned.prediction.answers)] if learned.prediction else []
    for rows in ([(s.text, answers) for s in learned.stances for answers in s.answers], predicted):
        if rows:
            cells = tuple((f"{a.when}: {text}", *map(str, a.counts)) for text, a in rows)
            yield Grid((_("People"), *rows[0][1].options), cells, 2.2)


def _more_learning(learned: Learning) -> Iterator[Section]:
    rows = tuple((f"{r.question}\n{words.answer_text(r)}", words.right_text(r)) for r in learned.hardest)
    yield from _section(_("The hardest Desafíos"), [Grid(("Desafío", _("Guessed right")), rows, 4)])
    yield from _section(_("From the game to their work"), _ideas(learned))
    yield from _section(_("The polls in full"), _polls_in_full(learned))
    if len(words.a_few(learned.said, _ON_THE_FIRST_PAGE)) < len(learned.said):
        lines = words.by_subject(learned.said)
        yield from _section(
            _("All that they said"), (Passage(f"«{s.text}»", words.said_by(s)) for s in lines)
        )
    if learned.commitments[_ON_THE_FIRST_PAGE:]:
        yield from _section(
            _("All that they will do"), (Passage(f"«{c.text}»", c.who) for c in learned.commitments)
        )


def _minute(minute: int, text: str) -> Passage:
    return Passage(text, _("Minute {n}", n=minute))


def _game(story: Debrief, title: str) -> Iterator[Section]:
    scores = story.scores
    result = (figures.size_text(story), *story.headlines, figures.winners_text(story))
    yield from _section(title, map(Passage, result), figures.played_with(story))
    yield from _section(_("The families"), (Passage(listed(score.members), score.name) for score in scores))
    terms = zip(*(score.terms for score in scores), strict=True)
    points = (
        *((term_name(each[0].kind), *(points_text(term.points) for term in each)) for each in terms),
        (_("Total"), *(points_text(score.points) for score in scores)),
    )
    names = [score.name for score in scores]
    yield from _section(_("Points, term by term"), [Grid(("", *names), points, 1)])
    first, last = story.timeline[0], story.timeline[-1]
    wealth = tuple(
        (label, *map(str, (*sample.wealth, sample.bazar)))
        for label, sample in ((_("Wealth at the start"), first), (_("Wealth at the end"), last))
    )
    yield from _section(_("Wealth over time"), [Grid(("", *names, "Bazar"), wealth, 1)], wealth_hint())
    yield from _section(_("Turning points"), (_minute(p.minute, p.text) for p in story.turning_points))
    gifts = tuple(
        (giver.name, *("" if taker is giver else each.gist for taker, each in zip(scores, row, strict=True)))
        for giver, row in zip(scores, story.dealings, strict=True)
    )
    note = _("What each family put into the other's Coperachas, or gave in trades beyond what it got.")
    yield from _section(_("Who helped whom"), [Grid((_("Who, to whom"), *names), gifts, 1)], note)
    if good := story.common_good:
        head = (_("Family"), _("Coperachas joined"), _("Paid into the Bazar"), _("Got from the bank"))
        amounts = zip(scores, good.joined, good.paid, good.received, strict=True)
        table = Grid(head, tuple((score.name, *map(str, each)) for score, *each in amounts))
        yield from _section(_("What the table gained, and who paid"), [Passage(good.text), table])
    yield from _section(_("Those who left"), (Passage(j.story, j.name) for j in story.journeys))
    yield from _section(_("Let's talk about it"), (Passage(q.text, q.heading) for q in story.questions))
    tasks = (Passage(one.task, one.name) for one in story.watchers + story.lookouts)
    yield from _section(_("Seen from outside"), tasks, _("What those who left had to watch for."))
    notes = (
        _minute(n.minute, f"{n.text} ({n.scene})" if n.text and n.scene else n.text or n.scene)
        for n in story.notes
    )
    yield from _section(_("The facilitator's notes"), notes)


def outline(tables: Sequence[Debrief]) -> list[Section]:
    """Of one workshop's tables. The first section's title is the document's."""
    learned = learning(tables)
    more = _more_learning(learned)
    sections = [*_first_page(learned), *(_from_a_new_page(more) if learned.turnout else more)]
    for number, story in enumerate(tables, 1):
        name = story.details.table or (_("Table {n}", n=number) if tables[1:] else "")
        sections += _from_a_new_page(_game(story, " · ".join(filter(None, (_("How the game went"), name)))))
    return sections
