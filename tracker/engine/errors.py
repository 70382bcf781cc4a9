"""The ways in which an input can fail."""


class BadInput(Exception):
    """Something typed or read that cannot be used. The message is for the user and names the cause."""


class Cancelled(Exception):
    """Raised inside a rule to call off the command that it is running."""
