"""The report as a document that can be edited, in Word's own styles."""

import datetime
import io
from collections.abc import Sequence
from typing import Any

from companion._i18n import language
from companion._reading import visible
from companion.debrief import Debrief
from companion.paper._logo import fitted, logo_picture
from companion.paper._outline import outline
from companion.paper._pen import INK, MUTED, PAGES, ROSA, TEAL, Document, Paper
from companion.paper._sections import Grid, Passage

_MARGIN = 48
_PROOFING = {"es": "es-MX", "en": "en-US"}
_CELL = "Table Text"
_STYLES = {"plain": "Normal", "note": "Caption", "heading": "Heading 2"}
# Size, colour, and the space above and below.
_LOOKS = {
    "Normal": (10, INK, 3, 2),
    _CELL: (9, INK, 2, 2),
    "Title": (24, INK, 0, 4),
    "Heading 1": (14, ROSA, 10, 3),
    "Heading 2": (11, TEAL, 6, 3),
    "Caption": (9, MUTED, 3, 4),
}


def _set_up(document: Any, paper: Paper) -> None:
    from docx.enum.style import WD_STYLE_TYPE
    from docx.oxml.ns import qn
    from docx.shared import Pt, RGBColor

    page = document.sections[0]
    page.page_width, page.page_height = map(Pt, PAGES[paper][:2])
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(_MARGIN)
    document.styles.add_style(_CELL, WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Normal"]
    for name, (size, colour, above, below) in _LOOKS.items():
        style = document.styles[name]
        style.font.size, style.font.color.rgb = Pt(size), RGBColor(*colour)
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(above), Pt(below), 1
    document.styles["Normal"].font.name = "Calibri"
    document.styles["Caption"].font.bold = False
    for proofing in document.styles.element.iter(qn("w:lang")):
        proofing.set(qn("w:val"), _PROOFING.get(language(), language()))


def _passage(document: Any, passage: Passage, first: bool) -> None:
    paragraph = document.add_paragraph(style=_STYLES[passage.kind])
    if first and passage.kind == "note":
        paragraph.paragraph_format.keep_with_next = True
    if passage.lead:
        paragraph.add_run(visible(f"{passage.lead}: "), "Strong")
    paragraph.add_run(visible(passage.text))


def _table(document: Any, grid: Grid, width: float) -> None:
    from docx.shared import Pt

    table = document.add_table(0, len(grid.head), "Table Grid")
    table.autofit = False
    for column, share in zip(table.columns, grid.widths, strict=True):
        column.width = Pt(width * share / sum(grid.widths))
    for number, texts in enumerate((grid.head, *grid.rows)):
        for cell, text in zip(table.add_row().cells, texts, strict=True):
            (paragraph,) = cell.paragraphs
            paragraph.style = _CELL
            paragraph.add_run(visible(text), None if number else "Strong")
            paragraph.paragraph_format.keep_with_next = number < len(grid.rows)


def report_docx(tables: Sequence[Debrief], paper: Paper = "letter") -> Document:
    """Of one workshop's tables. It has all of the PDF but the chart; its `pages` are its sections."""
    import docx
    from docx.shared import Pt

    document, sections, details = docx.Document(), outline(tables), tables[0].details
    _set_up(document, paper)
    if picture := logo_picture(details.logo):
        logo = io.BytesIO()
        picture.save(logo, "PNG")
        document.add_picture(logo, *map(Pt, fitted(picture, 130, 44)))
    for number, section in enumerate(sections):
        heading = document.add_heading(visible(section.title), min(number, 1))
        heading.paragraph_format.page_break_before = section.new_page
        for item, before in zip(section.items, (None, *section.items), strict=False):
            if isinstance(item, Passage):
                _passage(document, item, first=before is None)
                continue
            if isinstance(before, Grid):  # Word would join them
                document.add_paragraph()
            _table(document, item, PAGES[paper][0] - 2 * _MARGIN)
    about = document.core_properties
    about.title, about.author, about.comments = visible(sections[0].title)[:255], "", ""
    about.created = about.modified = datetime.datetime.now(datetime.UTC)
    file = io.BytesIO()
    document.save(file)
    return Document(file.getvalue(), len(sections), kind="docx")
