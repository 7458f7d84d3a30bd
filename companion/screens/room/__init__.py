"""Several tables at once, and a workshop that goes on another day."""

from companion.screens.room._another_day import another_day_offer, interrupt_when_due, set_time_to_leave
from companion.screens.room._debrief import follow_the_debrief
from companion.screens.room._pause import WhereToSit, back_to_the_room, hold_the_tables
from companion.screens.room._room import Room

__all__ = [
    "Room",
    "WhereToSit",
    "another_day_offer",
    "back_to_the_room",
    "follow_the_debrief",
    "hold_the_tables",
    "interrupt_when_due",
    "set_time_to_leave",
]
