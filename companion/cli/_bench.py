"""`companion bench`."""

import os
import tempfile
from pathlib import Path

import click

from companion._i18n import N_, _
from companion.cli._shared import json_option, lang_option, print_json

_WITH_PHONES = 1.25  # times a frame without them
# Each figure's name, unit and budget.
_FIGURES: dict[str, tuple[str, str, float | None]] = {
    "start_s": (N_("Start to first screen"), "s", 1),
    "frame_ms_p99": (N_("Drawing a frame, 99th percentile"), "ms", 8),
    "new_prompt_ms_p99": (N_("Drawing a new prompt, 99th percentile"), "ms", None),
    "buzz_to_frame_ms_p99": (N_("Buzzer to frame, 99th percentile"), "ms", 20),
    "tap_to_frame_ms_p99": (N_("Phone's tap to frame, 99th percentile"), "ms", 50),
    "frame_with_phones_ms_p99": (N_("A frame with 17 phones, 99th percentile"), "ms", None),
    "undo_ms_p99": (N_("Undo, 99th percentile"), "ms", 20),
    "undo_far_ms_p99": (N_("Undo, many in a row, 99th percentile"), "ms", None),
    "undo_saved_ms_p99": (N_("Undo without drawing, 99th percentile"), "ms", None),
    "resume_ms": (N_("Resuming a 90-minute game"), "ms", 100),
    "idle_cpu_percent": (N_("CPU while only a clock runs"), "%", 5),
    "rss_mb": (N_("Memory, camera on"), "MB", 300),
    "move_ms": (N_("A move, saved and shown"), "ms", None),
    "long_game_move_ms": (N_("A move, in a game ten times as long"), "ms", None),
    "long_game_history_mb": (N_("Memory for that game's history"), "MB", None),
    "compare_40_s": (N_("Comparing 40 games"), "s", 5),
    "tap_to_view_6_tables_ms_p99": (N_("6 tables: tap to phones, 99th percentile"), "ms", 100),
    "frame_6_tables_ms_p99": (N_("6 tables: a frame, 99th percentile"), "ms", 12),
    "rss_6_tables_mb": (N_("6 tables and 102 phones: memory"), "MB", 400),
}


@click.command()
@click.option("--quick", is_flag=True, help="Only a few samples, to see that it runs.")
@json_option
@lang_option
def command(quick: bool, as_json: bool) -> None:
    """Measure speed and memory; takes about ten minutes."""
    import pygame

    from companion.display import start_video
    from companion.rehearsal import measure

    os.environ["SDL_AUDIODRIVER"] = "dummy"  # hundreds of buzzes would be no fun to hear
    if not start_video():
        os.environ["SDL_VIDEODRIVER"] = pygame.display.get_driver()
    with tempfile.TemporaryDirectory() as folder:
        figures = measure(Path(folder), quick=quick)
    pygame.quit()
    if as_json:
        print_json(figures)
        return
    for key, (name, unit, budget) in _FIGURES.items():
        if key == "frame_with_phones_ms_p99":
            budget = round(_WITH_PHONES * figures["frame_ms_p99"], 1)
        limit = _("at most {n} {unit}", n=budget, unit=unit) if budget else ""
        print(f"{_(name):50}{figures[key]:>8} {unit:4}{limit}".rstrip())
