"""What a game gives to talk about, alone or beside others: plain data and sentences, for screen and paper."""

from companion.debrief._comparison import Comparison, compare, compare_saves
from companion.debrief._data import (
    CommonGood,
    Dealings,
    Debrief,
    Question,
    QuestionResult,
    Said,
    Score,
    wealth_hint,
)
from companion.debrief._debrief import debrief, with_voices
from companion.debrief._learning import Learning, learning, subject_name, usual_objective
from companion.debrief._measures import Measure
from companion.debrief._notes import date_text, month_names
from companion.debrief._plot import Plot, peak, spread
from companion.debrief._polls import (
    POLL_QUESTIONS,
    Answers,
    Stance,
    percent,
    percent_text,
    poll_options,
    poll_text,
)
from companion.debrief._slide_layout import SLIDE_FIGURES, SlideLine
from companion.debrief._slides import (
    WATCHERS,
    Slide,
    debrief_slides,
    game_slides,
    grid_figure,
    in_parts,
    lines_figure,
    listed_slides,
    poll_slide,
    question_slides,
    wealth_figure,
)
from companion.debrief._summary import GameSummary
from companion.debrief._watch_tasks import road_task, watch_task
from companion.debrief._without_names import mentioned, written

__all__ = [
    "POLL_QUESTIONS",
    "SLIDE_FIGURES",
    "WATCHERS",
    "Answers",
    "CommonGood",
    "Comparison",
    "Dealings",
    "Debrief",
    "GameSummary",
    "Learning",
    "Measure",
    "Plot",
    "Question",
    "QuestionResult",
    "Said",
    "Score",
    "Slide",
    "SlideLine",
    "Stance",
    "compare",
    "compare_saves",
    "date_text",
    "debrief",
    "debrief_slides",
    "game_slides",
    "grid_figure",
    "in_parts",
    "learning",
    "lines_figure",
    "listed_slides",
    "mentioned",
    "month_names",
    "peak",
    "percent",
    "percent_text",
    "poll_options",
    "poll_slide",
    "poll_text",
    "question_slides",
    "road_task",
    "spread",
    "subject_name",
    "usual_objective",
    "watch_task",
    "wealth_figure",
    "wealth_hint",
    "with_voices",
    "written",
]
