"""Bots, the time that a real table takes, and what many games show about an edition."""

from companion.simulation._bots import BotTable
from companion.simulation._pace import seconds_for
from companion.simulation._report import Balance, simulate
from companion.simulation._styles import STYLES, Style

__all__ = ["STYLES", "Balance", "BotTable", "Style", "seconds_for", "simulate"]
