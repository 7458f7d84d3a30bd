"""The one kind of error that reaches a user."""


class CompanionError(Exception):
    """Its message is one translated sentence that names the cause and the cure."""
