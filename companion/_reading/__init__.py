"""Reading files that people edit: bytes to text, TOML to checked values, and saying what is wrong."""

from companion._reading._archive import parse_xml, unzipped, zipped
from companion._reading._flaw import Flaw, quoted
from companion._reading._text import decode, fold, mend, read_bytes, tidy, too_large, unreadable, visible
from companion._reading._toml import Field, KeyPath, NewerFormat, TomlFile, check_format, parse_toml

__all__ = [
    "Field",
    "Flaw",
    "KeyPath",
    "NewerFormat",
    "TomlFile",
    "check_format",
    "decode",
    "fold",
    "mend",
    "parse_toml",
    "parse_xml",
    "quoted",
    "read_bytes",
    "tidy",
    "too_large",
    "unreadable",
    "unzipped",
    "visible",
    "zipped",
]
