"""The screen, in pygame. It holds no rule, and has no public names: use the `companion` command."""

__all__: list[str] = []
