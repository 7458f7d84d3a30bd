"""A teacher's own questions: from a file to a game, with a look at each card on the way."""

from companion.screens.questions._sources import Questions, question_upload

__all__ = ["Questions", "question_upload"]
