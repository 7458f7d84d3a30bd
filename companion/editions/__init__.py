"""Editions: the built-in one, and reading, checking and writing a folder that holds another."""

from companion.editions._builtin import builtin_edition

__all__ = ["builtin_edition"]
