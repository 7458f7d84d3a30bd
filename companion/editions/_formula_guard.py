"""Cells that stay text when a spreadsheet opens the file."""

import re

# A formula can also start after a semicolon, where a spreadsheet set to another region splits the line.
_FORMULA = r"'*\s*[=+\-@＝＋－＠]"
_DATE_OR_PADDED = r"'*(?:\d+(?:[/:-]\d+)+|0\d+)$"
_NEEDS_GUARD = re.compile(rf"^(?={_FORMULA}|{_DATE_OR_PADDED})|(?<=;)(?={_FORMULA})")
_GUARD = re.compile(rf"^'(?={_FORMULA}|{_DATE_OR_PADDED})|(?<=;)'(?={_FORMULA})")


def guard(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would run as a formula, or turn into a date or a number."""
    return _NEEDS_GUARD.sub("'", text)


def unguard(text: str) -> str:
    return _GUARD.sub("", text) if "'" in text else text
