"""A teacher's question file, in whatever shape it has, as Desafío cards."""

from companion.editions._question_files._headings import AnswerKind, Columns, column_name
from companion.editions._question_files._read import QuestionFile, Remark, card_words, read_questions

__all__ = [
    "AnswerKind",
    "Columns",
    "QuestionFile",
    "Remark",
    "card_words",
    "column_name",
    "read_questions",
]
