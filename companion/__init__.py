"""The companion for the board game «De par en par».

A name is public when a package lists it in `__all__`. Modules that start with `_` are private.
"""
