"""Why the room refuses an action. `code` is stable, for programs to act on."""


class Refused(Exception):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


class NotAllowed(Refused):
    """Not for this player."""


class NotNow(Refused):
    """Not in the state that the match is in."""
