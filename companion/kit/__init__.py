"""The computer: settings, the doctor, sound, USB sticks, its own Wi-Fi and a safe shutdown."""

from companion.kit._bundle import write_bundle
from companion.kit._check import Check, playable, summary
from companion.kit._clock import clock_is_trusted
from companion.kit._desktop import can_open_files, open_path
from companion.kit._doctor import (
    check_buzzers,
    check_settings,
    check_sound,
    check_storage,
    run_checks,
)
from companion.kit._hotspot import Hotspot, installed_hotspot, start_hotspot, stop_hotspot
from companion.kit._network import check_phones
from companion.kit._power import can_shut_down, check_power, shut_down
from companion.kit._settings import Settings, buzzers_for
from companion.kit._settings_file import load_settings, save_settings
from companion.kit._sound import SOUND_RATE, SoundOutput, open_sound, outputs_to_try, sound_outputs
from companion.kit._stick_drivers import Stick
from companion.kit._sticks import browsed_stick, find_sticks, opened_stick, save_to_stick
from companion.kit._video import tune_video

__all__ = [
    "SOUND_RATE",
    "Check",
    "Hotspot",
    "Settings",
    "SoundOutput",
    "Stick",
    "browsed_stick",
    "buzzers_for",
    "can_open_files",
    "can_shut_down",
    "check_buzzers",
    "check_phones",
    "check_power",
    "check_settings",
    "check_sound",
    "check_storage",
    "clock_is_trusted",
    "find_sticks",
    "installed_hotspot",
    "load_settings",
    "open_path",
    "open_sound",
    "opened_stick",
    "outputs_to_try",
    "playable",
    "run_checks",
    "save_settings",
    "save_to_stick",
    "shut_down",
    "sound_outputs",
    "start_hotspot",
    "stop_hotspot",
    "summary",
    "tune_video",
    "write_bundle",
]
