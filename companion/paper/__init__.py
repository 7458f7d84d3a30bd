"""PDFs: the print-and-play kit, and a game's debrief."""

from companion.paper._kit import kit_pdf
from companion.paper._output import write_pdf
from companion.paper._pen import Document, Paper
from companion.paper._report import report_pdf

__all__ = ["Document", "Paper", "kit_pdf", "report_pdf", "write_pdf"]
