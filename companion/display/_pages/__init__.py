"""Screens that fill the display."""

from companion.display._pages._correction import CorrectionPage
from companion.display._pages._history import HistoryPage
from companion.display._pages._menu import MenuPage
from companion.display._pages._results import ResultsPage
from companion.display._pages._start import StartPage

__all__ = ["CorrectionPage", "HistoryPage", "MenuPage", "ResultsPage", "StartPage"]
