"""Why a use case refused. `code` is stable, for programs to act on; `detail` is for people."""

from typing import ClassVar

from domain.kernel.causes import Cause
from domain.kernel.errors import Explained


class Refusal(Explained):
    status: ClassVar[int]

    def __init__(self, code: str, detail: Cause | str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = str(detail)


class Malformed(Refusal):
    status = 400


class Unauthenticated(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    status = 409


class TooLarge(Refusal):
    status = 413


class Invalid(Refusal):
    status = 422


class TryLater(Refusal):
    def __init__(self, code: str, detail: Cause | str, retry_after: float = 2) -> None:
        super().__init__(code, detail)
        self.retry_after = retry_after


class TooMany(TryLater):
    status = 429


class Unavailable(TryLater):
    status = 503
