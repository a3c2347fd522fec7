"""Every error leaves the API as an RFC 9457 problem document."""

import math
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, Final

import structlog
from litestar import Request, Response
from litestar.exceptions import HTTPException, ValidationException
from litestar.types import ExceptionHandlersMap
from msgspec import Struct

from domain.kernel.causes import Cause, because
from domain.kernel.errors import BadInput, IllegalAnswer, NewerRules, PromptClosed
from domain.kernel.packs import MissingPack
from infra import errors as infra_errors
from services.errors import Invalid, Refusal, TooLarge, TryLater, Unauthenticated, Unavailable
from services.web.pages import error_page, wants_page

MEDIA_TYPE: Final = "application/problem+json"
MAX_DETAIL_CHARS: Final = 500

log = structlog.get_logger()


class ProblemDocument(Struct, frozen=True):
    type: str
    title: str
    status: int
    detail: str
    code: str
    """Stable, for programs to act on and clients to translate."""
    cause: Cause | None = None
    """What `detail` was made from, where it says more than `code`."""


def respond(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    response = _as_problem(request, error)
    problem = response.content
    return error_page(request, problem.status, problem.code) if wants_page(request) else response


def _as_problem(request: Request[Any, Any, Any], error: Exception) -> Response[ProblemDocument]:
    match error:
        case Refusal():
            return _refused(error)
        case IllegalAnswer():
            return _problem(422, "illegal_answer", error.cause)
        case BadInput():
            return _problem(422, "bad_input", error.cause)
        case PromptClosed():
            return _problem(409, "prompt_closed", error.cause or "this prompt is not open")
        case MissingPack():
            return _problem(409, "missing_pack", error.cause)
        case NewerRules():
            return _refused(Unavailable("newer_rules", "this match needs a newer server", 10))
        case infra_errors.Unavailable():
            return _refused(Unavailable("unavailable", str(error)))
        case ValidationException():
            return _refused(Invalid("invalid_request", _invalid_fields(error)))
        case HTTPException(status_code=413):
            limit = request.route_handler.resolve_request_max_body_size() or 0
            return _refused(TooLarge("too_large", because("body_too_large", n=limit)))
        case HTTPException(status_code=status) if status != 500:
            code = HTTPStatus(status).name.lower()
            return _problem(status, code, error.detail, error.headers)
    log.error("request_failed", method=request.method, exc_info=error)
    return _problem(500, "internal_error", "the server failed; its log has the cause")


HANDLERS: Final[ExceptionHandlersMap] = {Exception: respond}


def _refused(refusal: Refusal) -> Response[ProblemDocument]:
    headers = {}
    if isinstance(refusal, TryLater):
        headers["Retry-After"] = str(max(1, math.ceil(refusal.retry_after)))
    if isinstance(refusal, Unauthenticated):
        headers["WWW-Authenticate"] = "Bearer"
    return _problem(refusal.status, refusal.code, refusal.cause, headers)


def _invalid_fields(error: ValidationException) -> str:
    if not isinstance(error.extra, list):
        return error.detail
    causes = []
    for field in error.extra:
        # litestar calls the body "data".
        key = field.get("key", "data")
        causes.append(f"{'body' if key == 'data' else key}: {field['message']}")
    return "; ".join(causes)


def _problem(
    status: int, code: str, why: Cause | str, headers: Mapping[str, str] | None = None
) -> Response[ProblemDocument]:
    detail, cause = _fit_text(str(why)), _fit_cause(why) if isinstance(why, Cause) else None
    problem = ProblemDocument("about:blank", HTTPStatus(status).phrase, status, detail, code, cause)
    return Response(problem, status_code=status, media_type=MEDIA_TYPE, headers=headers)


def _fit_text(text: str) -> str:
    """It may quote the request, which need not be short or even encodable."""
    return text[:MAX_DETAIL_CHARS].encode(errors="replace").decode()


def _fit_cause(cause: Cause) -> Cause:
    arguments = dict(cause.arguments)
    for name, value in cause.arguments.items():
        if not isinstance(value, int):
            arguments[name] = _fit_text(value) if isinstance(value, str) else _fit_cause(value)
    return Cause(cause.code, arguments)
