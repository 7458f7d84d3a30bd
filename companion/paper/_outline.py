"""What the report says, section by section, for the PDF, the .docx and the page on a phone alike."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from companion._i18n import _, ngettext
from companion._wording import capitalised, listed, points_text, term_name
from companion.debrief import (
    Answers,
    CommonGood,
    Debrief,
    Learning,
    Said,
    learning,
    percent_text,
    subject_name,
    wealth_hint,
)
from companion.paper import _report_drawings as drawings
from companion.paper._chart import chart
from companion.paper._pagination import Part
from companion.paper._sections import Drawing, Grid, Item, Passage, Section

_QUOTED_IN_A_DOCX = 3


def _size_text(learned: Learning) -> str:
    tables, minutes = len(learned.tables), max(table.minutes for table in learned.tables)
    counts = (
        "De par en par",
        ngettext("{n} player", "{n} players", learned.players),
        ngettext("{n} table", "{n} tables", tables) if tables > 1 else "",
        ngettext("{n} minute of play", "{n} minutes of play", minutes),
    )
    return " · ".join(filter(None, counts))


def _who_took_part(learned: Learning) -> str:
    if learned.tables[1:]:
        return _(
            "{n} people, at {tables} tables of four families.", n=learned.players, tables=len(learned.tables)
        )
    names = learned.tables[0].names
    count = _("{n} people, in four families", n=learned.players)
    return f"{count}: {listed(names).removesuffix('.')}." if len(names) == learned.players else f"{count}."


def _opening(learned: Learning) -> Iterator[Item]:
    about = [Passage(value, label) for label, value in learned.about]
    yield Drawing(partial(drawings.side_by_side, learned.about), about)
    introduction = _(
        "«De par en par» is a board game about the collaborative economy. Four families build their homes "
        "with scarce resources, and at every turn choose whether to cooperate, to compete, or to send "
        "someone away to try their luck."
    )
    yield Passage(introduction, kind="note")
    yield Passage(learned.objective, _("The objective"))
    yield Passage(_who_took_part(learned), _("Who took part"))
    if ideas := [subject_name(idea.name).lower() for idea in learned.ideas]:
        yield Passage(f"{capitalised(listed(ideas))}.", _("Ideas at play"))


def _before_and_after(learned: Learning) -> Iterator[Item]:
    if learned.stances:
        shares = [
            {answers.when: answers.agreement for answers in stance.answers} for stance in learned.stances
        ]
        whens = [when for when in (_("Before"), _("After")) if any(when in each for each in shares)]
        rows = [
            (s.text, *(each.get(w, "–") for w in whens))
            for s, each in zip(learned.stances, shares, strict=True)
        ]
        table = Grid(("", *whens), rows, (2.6, *[1] * len(whens)))
        yield Drawing(partial(drawings.stance_bars, learned.stances), [table])
    if predicted := learned.prediction:
        yield Passage(f"{predicted.text} {predicted.gist} {predicted.outcome}", _("Their prediction"))
    if learned.turnout:
        yield Passage(learned.turnout, kind="note")


def _quotes(lines: Iterable[Said]) -> list[Passage]:
    return [Passage(f"«{line.text}»", line.who or subject_name(line.about)) for line in lines]


def _by_subject(said: Sequence[Said]) -> list[list[Said]]:
    return [[line for line in said if line.about == about] for about in dict.fromkeys(s.about for s in said)]


def _a_few(said: Sequence[Said], count: int) -> list[Said]:
    """Of the lines that were chosen, or else of all: one about each subject before a second about any."""
    subjects = _by_subject([line for line in said if line.shown] or said)
    return [line for turn in zip_longest(*subjects) for line in turn if line][:count]


def _commitments(learned: Learning, most: int) -> list[Passage]:
    """From all along the list, so that they are not all one family's, or one table's."""
    every, count = learned.commitments, min(most, len(learned.commitments))
    return [Passage(f"«{c.text}»", c.who) for c in (every[n * len(every) // count] for n in range(count))]


def first_page(learned: Learning, quoted: int) -> Iterator[Section]:
    """For a client who was not there and may read no further. It quotes so many lines of each kind."""
    title = learned.details.title or _("Workshop report")
    yield Section(title, [*_opening(learned)], subtitle=_size_text(learned), logo=learned.details.logo)
    hint = _("Those who agree") if learned.stances else ""
    yield Section(_("Before and after"), [*_before_and_after(learned)], hint)
    for title, some, count in (
        (_("What they said"), _quotes(_a_few(learned.said, quoted)), len(learned.said)),
        (_("What they will do"), _commitments(learned, quoted), len(learned.commitments)),
    ):
        hint = _("{n} of {all}. They are all further on.", n=len(some), all=count)
        yield Section(title, some, hint if len(some) < count else "")


def _hardest(learned: Learning) -> Iterator[Passage]:
    for result in learned.hardest:
        answer = _(
            "The answer: «{right}». The commonest mistake: «{wrong}».",
            right=result.options[result.answer],
            wrong=result.commonest_mistake,
        )
        share = percent_text(result.right, result.guesses)
        yield Passage(result.question, share, aside=answer, bar=result.right / result.guesses)


def _ideas(learned: Learning) -> Iterator[Passage]:
    for idea in learned.ideas:
        yield Passage(idea.title, kind="heading")
        yield from (Passage(text, label) for label, text in idea.lines)
        yield Passage(idea.question, _("To think about"))


def _poll_in_full(rows: Sequence[tuple[str, Answers]]) -> Grid:
    options = rows[0][1].options
    cells = [(f"{answers.when}: {text}", *map(str, answers.counts)) for text, answers in rows]
    bars = [[count / answers.people for count in answers.counts] for _text, answers in rows]
    return Grid((_("People"), *options), cells, (2.2, *[1] * len(options)), bars)


def more_learning(learned: Learning, quoted: int) -> Iterator[Section]:
    """With whatever a first page that `quoted` so many lines had no room for."""
    hint = _("How many of the room's guesses were right.")
    yield Section(_("The hardest Desafíos"), [*_hardest(learned)], hint)
    yield Section(_("From the game to their work"), [*_ideas(learned)])
    stances = [(stance.text, answers) for stance in learned.stances for answers in stance.answers]
    predicted = [(learned.prediction.text, learned.prediction.answers)] if learned.prediction else []
    polls = [_poll_in_full(rows) for rows in (stances, predicted) if rows]
    yield Section(_("The polls in full"), polls, _("How many people gave each answer."))
    if len(_a_few(learned.said, quoted)) < len(learned.said):
        lines = _quotes(line for subject in _by_subject(learned.said) for line in subject)
        yield Section(_("All that they said"), lines, _("In their own words."))
    if learned.commitments[quoted:]:
        yield Section(_("All that they will do"), _commitments(learned, len(learned.commitments)))


def game_page(story: Debrief, table: str) -> Iterator[Section]:
    """Who won, who played, and what happened."""
    title = " · ".join(filter(None, (_("How the game went"), table)))
    yield Section(title, (), subtitle=f"De par en par · {drawings.size_text(story)}")
    result = Drawing(partial(drawings.banner, story.result), [*map(Passage, story.result)])
    yield Section(_("Who won") if story.finished else _("How it stands"), [result])
    yield Section(
        _("The families"), [Passage(listed(s.members), s.name, colour=s.colour) for s in story.scores]
    )
    played = _("Played with «{name}».", name=story.edition)
    if story.house_rules:
        played += " " + _("House rules: {rules}.", rules=" · ".join(story.house_rules))
    happened = [Passage(point.text, _("Minute {n}", n=point.minute)) for point in story.highlights]
    title = _("Three things that happened") if happened[2:] else _("What happened")
    yield Section(title, [*happened, Passage(played, kind="note")])


def _by_family(story: Debrief, corner: str, rows: Sequence[Sequence[str]], *more: str) -> Grid:
    head = (corner, *(score.name for score in story.scores), *more)
    return Grid(head, rows, [1] * len(head))


def figures_page(story: Debrief, chart_height: float) -> Iterator[Section]:
    """With no height for the chart, it has no hints about what only a PDF draws."""
    terms = zip(*(score.terms for score in story.scores), strict=True)
    points = [(term_name(each[0].kind), *(points_text(term.points) for term in each)) for each in terms]
    points.append((_("Total"), *(points_text(score.points) for score in story.scores)))
    table = Drawing(
        lambda pen, _size: Part(132, partial(drawings.points_table, pen, story)),
        [_by_family(story, "", points)],
    )
    yield Section(_("Points, term by term"), [table], drawings.points_hint(story) if chart_height else "")
    ends = (_("Wealth at the start"), story.timeline[0]), (_("Wealth at the end"), story.timeline[-1])
    wealth = [(label, *map(str, (*sample.wealth, sample.bazar))) for label, sample in ends]
    lines = Drawing(
        lambda pen, _size: Part(chart_height, partial(chart, pen, story)),
        [_by_family(story, "", wealth, "Bazar")],
    )
    yield Section(_("Wealth over time"), [lines], wealth_hint())
    moments = [
        Passage(point.text, _("Minute {n}", n=point.minute), number=number)
        for number, point in enumerate(story.turning_points, 1)
    ]
    yield Section(
        _("Turning points"), moments, _("Their numbers mark them on the chart.") if chart_height else ""
    )


def _help(story: Debrief) -> Drawing:
    gifts = [
        (
            giver.name,
            *("" if taker is giver else each.gist for taker, each in zip(story.scores, row, strict=True)),
        )
        for giver, row in zip(story.scores, story.dealings, strict=True)
    ]
    note = _("What each family put into the other's Coperachas, or gave in trades beyond what it got.")
    instead = _by_family(story, _("Who, to whom"), gifts), Passage(note, kind="note")
    return Drawing(lambda pen, _size: Part(196, partial(drawings.dealings_table, pen, story)), instead)


def _common_good(story: Debrief, good: CommonGood) -> Iterator[Item]:
    yield Passage(good.text)
    head = (_("Family"), _("Coperachas joined"), _("Paid into the Bazar"), _("Got from the bank"))
    amounts = zip(story.scores, good.joined, good.paid, good.received, strict=True)
    most = max(1, *good.paid, *good.received)
    bars = [(0, paid / most, got / most) for paid, got in zip(good.paid, good.received, strict=True)]
    yield Grid(head, [(score.name, *map(str, each)) for score, *each in amounts], (1.9, 1, 1, 1), bars)


def last_pages(story: Debrief) -> Iterator[Section]:
    """What there is to talk about."""
    colours = [score.colour for score in story.scores]
    yield Section(_("Who helped whom"), [_help(story)])
    if story.common_good:
        yield Section(_("What the table gained, and who paid"), [*_common_good(story, story.common_good)])
    journeys = [Passage(each.story, each.name, colour=colours[each.family]) for each in story.journeys]
    yield Section(_("Those who left"), journeys or [Passage(_("Nobody took the highway."))])
    questions = [Passage(question.text, question.heading) for question in story.questions]
    yield Section(_("Let's talk about it"), [Drawing(partial(drawings.topics, story.questions), questions)])
    tasks = [Passage(w.task, w.name, colour=colours[w.family]) for w in story.watchers + story.lookouts]
    yield Section(_("Seen from outside"), tasks, _("What those who left had to watch for."))
    notes = [
        Passage(
            note.text or note.scene, _("Minute {n}", n=note.minute), aside=note.scene if note.text else ""
        )
        for note in story.notes
    ]
    yield Section(_("The facilitator's notes"), notes)


class PlainSection(NamedTuple):
    """A section with no drawings, for a .docx or a page on a phone to lay out."""

    title: str
    items: Sequence[Passage | Grid]
    new_page: bool


def _plain(section: Section) -> Iterator[Passage | Grid]:
    if section.subtitle:
        yield Passage(section.subtitle, kind="heading")
    if section.hint and section.items:
        yield Passage(section.hint, kind="note")
    for item in section.items:
        for each in item.instead if isinstance(item, Drawing) else [item]:
            if isinstance(each, Passage) and each.aside:
                each = each._replace(text=f"{each.text}\n{each.aside}")
            yield each


def outline(tables: Sequence[Debrief]) -> list[PlainSection]:
    """Of one workshop's tables. The first section's title is the document's."""
    learned = learning(tables)
    first, more = [*first_page(learned, _QUOTED_IN_A_DOCX)], [*more_learning(learned, _QUOTED_IN_A_DOCX)]
    chapters = [first, more] if learned.turnout else [first + more]
    for number, story in enumerate(tables, 1):
        name = story.details.table or (_("Table {n}", n=number) if tables[1:] else "")
        chapters.append([*game_page(story, name), *figures_page(story, 0), *last_pages(story)])
    return [
        PlainSection(section.title, [*_plain(section)], new_page=not n and chapter is not chapters[0])
        for chapter in chapters
        for n, section in enumerate(each for each in chapter if each.items or each.subtitle)
    ]
