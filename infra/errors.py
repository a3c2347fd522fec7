"""Failures of the machine or of a server, whose message is fit to show to the operator."""


class CannotRun(Exception):
    """Something outside the program stands in the way. The message says what, in one line."""


class Unavailable(CannotRun):
    """A server does not answer just now. Trying again later may work."""


def first_line(error: BaseException) -> str:
    """A library's error, cut down to fit in a one-line message."""
    return next(iter(str(error).strip().splitlines()), type(error).__name__)
