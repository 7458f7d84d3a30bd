"""Editions: the built-in one, and reading, checking and writing a folder that holds another.

`docs/editions.md` describes the format.
"""

from companion.editions import limits
from companion.editions._builtin import BUILTIN_EDITIONS, better_edition, builtin_edition
from companion.editions._folder import (
    EditionCheck,
    check_edition,
    free_folder,
    list_editions,
    load_edition,
    write_edition,
)
from companion.editions._install import (
    edition_language,
    install_questions,
    merged,
    question_flaws,
    short_deck_warning,
    with_questions,
)
from companion.editions._question_files import (
    AnswerKind,
    Columns,
    QuestionFile,
    Remark,
    column_name,
    read_questions,
)
from companion.editions._share import parse_share
from companion.editions._toml_in import USUAL_POINTS
from companion.editions._validation import edition_problems

__all__ = [
    "BUILTIN_EDITIONS",
    "USUAL_POINTS",
    "AnswerKind",
    "Columns",
    "EditionCheck",
    "QuestionFile",
    "Remark",
    "better_edition",
    "builtin_edition",
    "check_edition",
    "column_name",
    "edition_language",
    "edition_problems",
    "free_folder",
    "install_questions",
    "limits",
    "list_editions",
    "load_edition",
    "merged",
    "parse_share",
    "question_flaws",
    "read_questions",
    "short_deck_warning",
    "with_questions",
    "write_edition",
]
