"""What every form of the report says about learning: the PDF, the .docx and the page on a phone."""

from collections.abc import Sequence
from itertools import zip_longest

from companion._i18n import _, ngettext
from companion._wording import capitalised, listed
from companion.debrief import Idea, Learning, QuestionResult, Said, Takeaway, percent, subject_name


def introduction() -> str:
    return _(
        "«De par en par» is a board game about the collaborative economy. Four families build their homes "
        "with scarce resources, and at every turn choose whether to cooperate, to compete, or to send "
        "someone away to try their luck."
    )


def size_of(learned: Learning) -> str:
    tables, minutes = len(learned.tables), max(table.minutes for table in learned.tables)
    counts = (
        "De par en par",
        ngettext("{n} player", "{n} players", learned.players),
        ngettext("{n} table", "{n} tables", tables) if tables > 1 else "",
        ngettext("{n} minute of play", "{n} minutes of play", minutes),
    )
    return " · ".join(filter(None, counts))


def who_took_part(learned: Learning) -> str:
    if learned.tables[1:]:
        return _(
            "{n} people, at {tables} tables of four families.", n=learned.players, tables=len(learned.tables)
        )
    names = learned.tables[0].names
    count = _("{n} people, in four families", n=learned.players)
    return f"{count}: {listed(names).removesuffix('.')}." if len(names) == learned.players else f"{count}."


def subjects(learned: Learning) -> str:
    """The ideas that the group's own moves gave a case of."""
    names = [subject_name(idea.name).lower() for idea in learned.ideas]
    return f"{capitalised(listed(names))}." if names else ""


def prediction_text(learned: Learning) -> str:
    if not (predicted := learned.prediction):
        return ""
    return f"{predicted.text} {predicted.gist} {predicted.outcome}"


def said_by(line: Said) -> str:
    return line.who or subject_name(line.about)


def a_few(said: Sequence[Said], count: int) -> list[Said]:
    """Of the lines that were chosen, or else of all: one about each subject before a second about any."""
    pool = [line for line in said if line.shown] or said
    subjects = (
        [line for line in pool if line.about == about] for about in dict.fromkeys(s.about for s in pool)
    )
    return [line for turn in zip_longest(*subjects) for line in turn if line][:count]


def a_spread(lines: Sequence[Takeaway], most: int) -> list[Takeaway]:
    """From all along the list, so that they are not all one family's, or one table's."""
    count = min(most, len(lines))
    return [lines[n * len(lines) // count] for n in range(count)]


def some_of(shown: int, count: int) -> str:
    return _("{n} of {all}. They are all further on.", n=shown, all=count) if shown < count else ""


def by_subject(said: Sequence[Said]) -> list[Said]:
    subjects = [line.about for line in said]
    return sorted(said, key=lambda line: subjects.index(line.about))


def idea_lines(idea: Idea) -> tuple[tuple[str, str], ...]:
    return *idea.lines, (_("To think about"), idea.question)


def right_text(result: QuestionResult) -> str:
    share = percent(result.right, result.guesses)
    return _("{share}% ({n} of {all})", share=share, n=result.right, all=result.guesses)


def answer_text(result: QuestionResult) -> str:
    return _(
        "The answer: «{right}». The commonest mistake: «{wrong}».",
        right=result.options[result.answer],
        wrong=result.commonest_mistake,
    )
