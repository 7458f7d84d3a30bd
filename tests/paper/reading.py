"""Reading a PDF back."""

import io

from pypdf import PdfReader


def pages_of(data):
    """Each page's text, with single spaces."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(data)).pages]


def squeezed(text):
    """Without spaces, so that it does not matter where lines break."""
    return "".join(text.split())
