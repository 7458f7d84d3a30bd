"""Several tables at once, and a workshop that goes on another day."""

from companion.screens.room._another_day import another_day_offer, follow_the_days, set_time_to_leave
from companion.screens.room._debrief import follow_the_debrief
from companion.screens.room._overview import Room
from companion.screens.room._pause import WhereToSit, back_to_the_room, hold_the_tables

__all__ = [
    "Room",
    "WhereToSit",
    "another_day_offer",
    "back_to_the_room",
    "follow_the_days",
    "follow_the_debrief",
    "hold_the_tables",
    "set_time_to_leave",
]
