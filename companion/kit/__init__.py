"""The table's computer: its settings file, the doctor's checks, and a safe shutdown."""

from companion.kit._check import Check, playable, summary
from companion.kit._doctor import (
    check_buzzers,
    check_display,
    check_settings,
    check_sound,
    check_storage,
    run_checks,
)
from companion.kit._power import can_shut_down, check_power, shut_down
from companion.kit._settings import Settings
from companion.kit._settings_file import load_settings, save_settings

__all__ = [
    "Check",
    "Settings",
    "can_shut_down",
    "check_buzzers",
    "check_display",
    "check_power",
    "check_settings",
    "check_sound",
    "check_storage",
    "load_settings",
    "playable",
    "run_checks",
    "save_settings",
    "shut_down",
    "summary",
]
