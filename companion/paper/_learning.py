"""A report's first pages: what the group learned, for a client who was not there and may read no further."""

from collections.abc import Sequence
from functools import partial

from companion._box import Box
from companion._i18n import _
from companion.debrief import Answers, Idea, Learning, Stance
from companion.paper import _learning_words as words
from companion.paper._figures import bar, masthead
from companion.paper._flow import Part, gap, paginate, paragraph, row, section, together
from companion.paper._grid import grid
from companion.paper._logo import logo_picture
from companion.paper._pen import CREAM, MUTED, RULE, TEAL, Pen, tint
from companion.paper._table import Column
from companion.paper._type import BOLD, TEXT, TITLE, sizes

_SIZE = 10
_LABEL_W = 96
_FRONT_SIZES = (11, 10.5, 10)
_MOST_QUOTED, _FEWEST_QUOTED = 8, 2


def _about(pen: Pen, learned: Learning, size: float) -> Part:
    """Side by side."""
    count = max(3, len(learned.about))
    width = (pen.area.w + 12) / count - 12

    def draw(box: Box) -> None:
        for (label, value), cell in zip(learned.about, box.columns(count, 12), strict=False):
            above, below = cell.top(11)
            pen.text(above, label, BOLD, 8, MUTED)
            pen.text(below, value, size=size, top=True)

    heights = [pen.measure(value, width, TEXT, size).height + 17 for _label, value in learned.about]
    return Part(max(heights, default=0), draw)


def _labelled(pen: Pen, label: str, text: str, size: float) -> Part:
    return row(
        pen, partial(pen.text, text=label, font=BOLD, size=size - 0.5, colour=TEAL), _LABEL_W, text, size
    )


def stance_row(pen: Pen, stance: Stance, size: float, box: Box) -> None:
    """The statement, and a bar for each poll that asked it."""
    statement, bars = box.inset(0, 2).left(box.w * 0.48, 10)
    pen.text(statement, stance.text, size=size)
    height = min(bars.h, len(stance.answers) * size * 1.45)
    lines = bars._replace(y=bars.cy - height / 2, h=height).rows(len(stance.answers), 1.5)
    for answers, line in zip(stance.answers, lines, strict=True):
        when, track = line.left(size * 4.4, 2)
        after = answers.when == _("After")
        pen.text(when, answers.when, BOLD if after else TEXT, size - 1.5, MUTED)
        pen.rect(track, CREAM)
        if answers.agreeing:
            full = track._replace(w=track.w * answers.agreeing / answers.people)
            pen.rect(full, tint(TEAL, 0.45 if after else 0.18))
        pen.text(track.inset(4, 0), answers.agreement, BOLD, size - 1.5)
    pen.rule(box, box.y2, RULE, 0.4)


def _before_and_after(pen: Pen, learned: Learning, size: float) -> list[Part]:
    parts = [
        Part(
            max(
                len(stance.answers) * size * 1.45,
                pen.measure(stance.text, pen.area.w * 0.48, TEXT, size).height,
            )
            + 6,
            partial(stance_row, pen, stance, size),
        )
        for stance in learned.stances
    ]
    if learned.prediction:
        parts.append(_labelled(pen, _("Their prediction"), words.prediction_text(learned), size - 0.5))
    if parts:
        parts += [gap(4), paragraph(pen, learned.turnout, size - 1, BOLD, MUTED)]
    return section(pen, _("Before and after"), _("Those who agree") * bool(learned.stances), parts)


def _quotes(pen: Pen, lines: Sequence[tuple[str, str]], size: float) -> list[Part]:
    return [_labelled(pen, who, f"«{text}»", size) for who, text in lines]


def _front(pen: Pen, learned: Learning, size: float, quoted: int) -> Part:
    said = [(words.said_by(line), line.text) for line in words.a_few(learned.said, quoted)]
    every = learned.commitments
    will = [(line.who, line.text) for line in words.a_spread(every, quoted)]
    title = learned.details.title or _("Workshop report")
    return together(
        [
            masthead(pen, title, words.size_of(learned), logo_picture(learned.details.logo)),
            _about(pen, learned, size),
            paragraph(pen, words.introduction(), size - 1, colour=MUTED),
            _labelled(pen, _("The objective"), learned.objective, size),
            _labelled(pen, _("Who took part"), words.who_took_part(learned), size),
            *([_labelled(pen, _("Ideas at play"), words.subjects(learned), size)] if learned.ideas else []),
            *_before_and_after(pen, learned, size),
            *section(
                pen,
                _("What they said"),
                words.some_of(len(said), len(learned.said)),
                _quotes(pen, said, size),
            ),
            *section(
                pen, _("What they will do"), words.some_of(len(will), len(every)), _quotes(pen, will, size)
            ),
        ]
    )


def _hardest(pen: Pen, learned: Learning) -> list[Part]:
    width = pen.area.w - _LABEL_W - 8

    def part(question: str, answer: str, right: str, share: float) -> Part:
        above = pen.measure(question, width, BOLD, _SIZE, pen.area.h / 4).height + 1
        below = pen.measure(answer, width, TEXT, _SIZE - 1, pen.area.h / 4).height + 1

        def draw(box: Box) -> None:
            figure, text = box.inset(0, 3).left(_LABEL_W, 8)
            bar(pen, figure, right, share)
            first, second = text.top(above)
            pen.text(first, question, BOLD, _SIZE)
            pen.text(second, answer, size=_SIZE - 1)
            pen.rule(box, box.y2, RULE, 0.4)

        return Part(above + below + 6, draw)

    parts = [
        part(r.question, words.answer_text(r), words.right_text(r), r.right / r.guesses)
        for r in learned.hardest
    ]
    return section(pen, _("The hardest Desafíos"), _("How many of the room's guesses were right."), parts)


def _idea(pen: Pen, idea: Idea) -> Part:
    lines = words.idea_lines(idea)
    title = Part(22, lambda box: pen.text(box.top(5)[1], idea.title, TITLE, 12))
    return together([title, *(_labelled(pen, label, text, _SIZE - 0.5) for label, text in lines)])


def _spread(pen: Pen, learned: Learning) -> list[Part]:
    """Every count, for whoever wants more than the share who agree."""

    def table(rows: Sequence[tuple[str, Answers]]) -> list[Part]:
        columns = [Column("", 3), Column("", 0.8), *(Column(option, 1) for option in rows[0][1].options)]
        cells = [
            [(text, None), (a.when, None), *((str(count), count / a.people) for count in a.counts)]
            for text, a in rows
        ]
        first, *others = grid(pen, columns, cells, head_h=32)
        return [together([*filter(None, [first.head]), first, *others, gap(6)])]

    rows = [
        (stance.text * (not n), each) for stance in learned.stances for n, each in enumerate(stance.answers)
    ]
    parts = table(rows) if rows else []
    if predicted := learned.prediction:
        parts += table([(predicted.text, predicted.answers)])
    return section(pen, _("The polls in full"), _("How many people gave each answer."), parts)


def _everything_said(pen: Pen, learned: Learning) -> list[Part]:
    lines = [(words.said_by(line), line.text) for line in words.by_subject(learned.said)]
    return section(pen, _("All that they said"), _("In their own words."), _quotes(pen, lines, _SIZE - 0.5))


def learning_pages(pen: Pen, learned: Learning) -> list[Part]:
    """A page each. The first stands alone, with as many of people's lines as fit."""
    tries = [(size, quoted) for quoted in range(_MOST_QUOTED, _FEWEST_QUOTED, -1) for size in _FRONT_SIZES]
    tries += [(size, _FEWEST_QUOTED) for size in sizes(_FRONT_SIZES[0])]
    fronts = ((_front(pen, learned, size, quoted), quoted) for size, quoted in tries)
    front, quoted = next(each for each in fronts if each[0].height <= pen.area.h)
    will = [(line.who, line.text) for line in learned.commitments if len(learned.commitments) > quoted]
    rest = [
        *_hardest(pen, learned),
        *section(pen, _("From the game to their work"), "", [_idea(pen, idea) for idea in learned.ideas]),
        *_spread(pen, learned),
        *(
            _everything_said(pen, learned)
            if len(words.a_few(learned.said, quoted)) < len(learned.said)
            else ()
        ),
        *section(pen, _("All that they will do"), "", _quotes(pen, will, _SIZE - 0.5)),
    ]
    return paginate([front, *rest], pen.area.h)
