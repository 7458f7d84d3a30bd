"""What is printed or sent: the print-and-play kit, a game's report and slides, and several games compared."""

from companion.paper._balance import BalanceRow, balance_pdf
from companion.paper._comparison import comparison_pdf
from companion.paper._docx import report_docx
from companion.paper._kit import Needs, kit_parts, kit_pdf
from companion.paper._logo import small_logo
from companion.paper._outline import outline
from companion.paper._output import write_document
from companion.paper._pen import Document, Paper
from companion.paper._report import report_pdf
from companion.paper._sections import Grid, Passage
from companion.paper._slides import slides_pdf
from companion.paper._workbook import comparison_xlsx

__all__ = [
    "BalanceRow",
    "Document",
    "Grid",
    "Needs",
    "Paper",
    "Passage",
    "balance_pdf",
    "comparison_pdf",
    "comparison_xlsx",
    "kit_parts",
    "kit_pdf",
    "outline",
    "report_docx",
    "report_pdf",
    "slides_pdf",
    "small_logo",
    "write_document",
]
