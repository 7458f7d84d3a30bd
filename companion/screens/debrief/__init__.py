"""After the game: the slides, the closing lines, the record and the report."""

from companion.screens.debrief._closing import closing_body
from companion.screens.debrief._debriefing import Debriefing, TableDebrief
from companion.screens.debrief._details import DateQuestion, DetailsPage, details_gist, first_details
from companion.screens.debrief._documents import (
    comparison_exports,
    delete_reports,
    folder_for,
    game_exports,
    room_exports,
    title_of,
)
from companion.screens.debrief._marked_moments import mark_offer, mark_with_note
from companion.screens.debrief._polls import with_poll_closed
from companion.screens.debrief._remarks import add_remark
from companion.screens.debrief._report_page import ReportPage, report_page
from companion.screens.debrief._save_or_send import SaveOrSend
from companion.screens.debrief._slideshow import Slideshow
from companion.screens.debrief._workshop_page import WorkshopPage, report_offers

__all__ = [
    "DateQuestion",
    "Debriefing",
    "DetailsPage",
    "ReportPage",
    "SaveOrSend",
    "Slideshow",
    "TableDebrief",
    "WorkshopPage",
    "add_remark",
    "closing_body",
    "comparison_exports",
    "delete_reports",
    "details_gist",
    "first_details",
    "folder_for",
    "game_exports",
    "mark_offer",
    "mark_with_note",
    "report_offers",
    "report_page",
    "room_exports",
    "title_of",
    "with_poll_closed",
]
