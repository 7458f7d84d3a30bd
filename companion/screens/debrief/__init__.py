"""After the game: the slides, the closing lines, the record and the report."""

from companion.screens.debrief._closing import closing_body
from companion.screens.debrief._debriefing import Debriefing, Slides
from companion.screens.debrief._details import DateQuestion, DetailsPage, details_gist, first_details
from companion.screens.debrief._documents import (
    comparison_kinds,
    folder_for,
    forget,
    game_kinds,
    room_kinds,
    title_of,
)
from companion.screens.debrief._marked_moments import mark_offer, mark_with_note
from companion.screens.debrief._overview import Overview, sending_offers
from companion.screens.debrief._polls import with_poll_closed
from companion.screens.debrief._reading import Reading, report_page
from companion.screens.debrief._remarks import add_remark
from companion.screens.debrief._sending import Sending
from companion.screens.debrief._slideshow import Slideshow

__all__ = [
    "DateQuestion",
    "Debriefing",
    "DetailsPage",
    "Overview",
    "Reading",
    "Sending",
    "Slides",
    "Slideshow",
    "add_remark",
    "closing_body",
    "comparison_kinds",
    "details_gist",
    "first_details",
    "folder_for",
    "forget",
    "game_kinds",
    "mark_offer",
    "mark_with_note",
    "report_page",
    "room_kinds",
    "sending_offers",
    "title_of",
    "with_poll_closed",
]
