"""`companion edition`: export a built-in edition, check one, or import questions into one."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from companion._errors import CompanionError
from companion._i18n import _, language
from companion.cli._shared import json_option, lang_option, print_json

if TYPE_CHECKING:
    from companion.editions import Columns, QuestionFile
    from companion.engine import Edition

_folder_argument = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
_base_option = click.option(
    "--from", "base", metavar="NAME", help="The built-in edition to start from, if not the usual one."
)


@click.group("edition", no_args_is_help=False)
@lang_option
def command() -> None:
    """Make an edition of your own: prices, highway and cards."""


def _builtin(name: str | None) -> "Edition":
    from companion.editions import BUILTIN_EDITIONS, builtin_edition

    if name is not None and name not in BUILTIN_EDITIONS:
        names = ", ".join(BUILTIN_EDITIONS)
        raise CompanionError(
            _("No built-in edition is called «{name}»; use one of: {names}.", name=name, names=names)
        )
    return builtin_edition(name or BUILTIN_EDITIONS[0]).in_language(language())


def _report(folder: Path, as_json: bool) -> None:
    from msgspec import to_builtins

    from companion.editions import check_edition

    found = check_edition(folder)
    if as_json:
        problems = to_builtins(found.problems)
        record = {"ok": found.ok, "problems": problems, "cards": found.cards}
        notices = {"notices": to_builtins(found.notices)} if found.notices else {}
        print_json(record | {"content_hash": found.content_hash} | notices)
    elif found.ok:
        print(*found.notices, found.summary, sep="\n")
    elif len(found.problems) > 1 or found.notices:
        print(*found.notices, *found.problems, sep="\n", flush=True)
    if not found.ok:
        raise CompanionError(found.summary)


@command.command()
@_folder_argument
@_base_option
@json_option
@lang_option
def export(folder: Path, base: str | None, as_json: bool) -> None:
    """Write a built-in edition into DIR, in one language, for editing. Nothing is overwritten."""
    from companion.editions import write_edition

    write_edition(_builtin(base), folder)
    if not as_json:
        print(_("The edition's files are in {folder}.", folder=folder))
    _report(folder, as_json)


@command.command()
@_folder_argument
@json_option
@lang_option
def check(folder: Path, as_json: bool) -> None:
    """List every problem of the edition in DIR, each with its file, row and cure."""
    _report(folder, as_json)


def _columns(flag: str, given: str | None, *, several: bool = False) -> tuple[int, ...]:
    """From «B», «2», «B-E» or «B,C,F», counting from 0."""
    from companion.editions import column_name

    names = {name: n for n in range(50) for name in (column_name(n), str(n + 1))}
    found: list[int] = []
    for part in given.upper().split(",") if given is not None else ():
        ends = [names.get(end.strip(), -1) for end in re.split("[-:]", part, maxsplit=1)]
        found += range(ends[0], ends[-1] + 1)
        if not 0 <= ends[0] <= ends[-1] or (len(found) > 1 and not several):
            like = "B-E" if several else "B"
            raise CompanionError(
                _(
                    "{flag} cannot be «{given}»; name columns as a spreadsheet does, like {like}.",
                    flag=flag,
                    given=given,
                    like=like,
                )
            )
    return tuple(found)


def _layout(
    question: str | None, answer: str | None, options: str | None, wrong: str | None
) -> "Columns | None":
    from companion.editions import Columns

    if {question, answer, options, wrong} == {None}:
        return None
    asked, right = _columns("--question", question), _columns("--answer", answer)
    among, others = _columns("--options", options, several=True), _columns("--wrong", wrong, several=True)
    every = asked + right + among + others
    if not asked or not right or (among and others) or len(set(every)) < len(every):
        raise CompanionError(
            _("Give --question and --answer, with --options, --wrong or neither, and each column only once.")
        )
    return Columns(asked[0], right[0], among, others)


def _first_card(found: "QuestionFile") -> str:
    card = found.cards[0]
    return _(
        "The first card would ask «{question}», with «{answer}» as right.",
        question=card.question,
        answer=card.right,
    )


def _question_for_the_user(file: Path, found: "QuestionFile") -> CompanionError:
    """Flags are suggested only where the cells bear them out."""
    from companion.editions import column_name

    assert found.doubt and found.columns
    columns, said = found.columns, {"file": file.name, "cause": found.doubt.cause}
    if columns.answer is None or not found.cards or found.to_confirm:
        sentence = _(
            "{file}: {cause}, and its cells do not show the right answers; add a column headed «answer», "
            "or name the columns with --question, --answer and --options or --wrong.",
            **said,
        )
        return CompanionError(sentence)
    if columns.options and not found.answer_kind:
        return CompanionError(
            _(
                "{file}: {cause}; give --answer-is index if the first option is 0, "
                "or --answer-is number if it is 1, with its columns if it has no headings.",
                **said,
            )
        )
    named = {"--question": [columns.question], "--options": columns.options, "--answer": [columns.answer]}
    flags = [f"{flag} {','.join(map(column_name, them))}" for flag, them in named.items() if them]
    flags += [f"--answer-is {found.answer_kind}"] if found.answer_kind in ("number", "index") else []
    advice = _("{file}: {cause}; say how to read it, perhaps with {flags}.", flags=" ".join(flags), **said)
    return CompanionError(f"{advice} {_first_card(found)}")


def _tell_import(found: "QuestionFile", lines: list[str], as_json: bool) -> None:
    from companion._reading import quoted

    def record(remark: Any) -> dict[str, Any]:
        sheet = {"sheet": remark.sheet} if remark.sheet else {}
        return {"row": remark.row, "cause": remark.flaw.cause, "cure": remark.flaw.cure, **sheet}

    def with_question(remark: Any) -> str:
        """By which to find it in a Word document, whose lines have no numbers."""
        return (
            f"{remark} {quoted(remark.draft.question)}"
            if remark.draft and remark.draft.question
            else str(remark)
        )

    if as_json:
        skipped, notes = (list(map(record, remarks)) for remarks in (found.skipped, found.notes))
        print_json({"imported": len(found.cards), "skipped": skipped, "notes": notes, "messages": lines})
    elif said := [*found.notes, *map(with_question, found.skipped), *lines]:
        print(*said, sep="\n", flush=True)


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@_folder_argument
@click.option("--add", is_flag=True, help="Keep the Desafío cards that the edition has.")
@click.option("--question", metavar="COLUMN", help="The column of the questions, like A.")
@click.option("--answer", metavar="COLUMN", help="The column of the right answer.")
@click.option(
    "--options", metavar="COLUMNS", help="The columns of the options, the right one among them, like B-E."
)
@click.option("--wrong", metavar="COLUMNS", help="The columns of the wrong answers, instead of --options.")
@click.option(
    "--answer-is",
    type=click.Choice(["letter", "number", "index", "text"]),
    help="How the answer names its option; a number counts from 1, an index from 0.",
)
@click.option("--first-row", type=click.IntRange(1), metavar="N", help="The row of the first question.")
@click.option("--sheet", metavar="NAME", help="Read only this sheet of a workbook.")
@click.option("--yes", is_flag=True, help="Save the cards although the import asked about their answers.")
@_base_option
@json_option
@lang_option
def import_(file: Path, folder: Path, add: bool, base: str | None, as_json: bool, **given: Any) -> None:
    """Make the questions in FILE the Desafío deck of the edition in DIR, which is made if it is not there."""
    from companion import editions
    from companion._reading import Flaw, read_bytes

    columns = _layout(given["question"], given["answer"], given["options"], given["wrong"])
    start = _builtin(base)
    if not file.exists():
        raise CompanionError(_("There is no file {file}; check its name.", file=file))
    try:
        found = editions.read_questions(
            read_bytes(file, editions.limits.MAX_DECK_BYTES),
            language=editions.edition_language(folder, start.language),
            columns=columns,
            answer_kind=given["answer_is"],
            first_row=given["first_row"],
            sheet=given["sheet"],
        )
    except Flaw as flaw:
        raise CompanionError(f"{file.name}: {flaw}") from flaw
    if found.doubt:
        raise _question_for_the_user(file, found)
    if not found.cards:
        _tell_import(found, [], as_json)
        raise CompanionError(
            f"{file.name}: {next((left for left in found.skipped if left.draft), found.skipped[0])}"
        )
    if found.to_confirm and not given["yes"]:
        question = _(
            "{file}: {cause}. {card} If that is so, add --yes.",
            file=file.name,
            cause=found.to_confirm.cause,
            card=_first_card(found),
        )
        raise CompanionError(question)
    size, kept = editions.install_questions(found.cards, folder, start, add=add)
    lines = [
        _(
            "Questions brought in: {n}. Left out: {left}. The Desafío deck in {folder} now has {size}.",
            n=len(found.cards),
            left=len(found.skipped),
            folder=folder,
            size=size,
        ),
        found.shuffled and _("The right answer was always in the same place, so the options were shuffled."),
        *(_("The deck that it replaces was kept as {path}.", path=path) for path in kept),
        editions.short_deck_warning(size),
        not (check := editions.check_edition(folder)).ok and check.summary,
    ]
    _tell_import(found, [line for line in lines if line], as_json)
