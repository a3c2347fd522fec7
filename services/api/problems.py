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

from domain.kernel.errors import BadInput, IllegalAnswer, NewerRules, PromptClosed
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


def respond(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    response = _as_problem(request, error)
    return error_page(request, response.content.status) if wants_page(request) else response


def _as_problem(request: Request[Any, Any, Any], error: Exception) -> Response[ProblemDocument]:
    match error:
        case Refusal():
            return _refused(error)
        case IllegalAnswer():
            return _problem(422, "illegal_answer", str(error))
        case BadInput():
            return _problem(422, "bad_input", str(error))
        case PromptClosed():
            return _problem(409, "prompt_closed", str(error) or "this prompt is not open")
        case NewerRules():
            return _refused(Unavailable("newer_rules", "this match needs a newer server", 10))
        case infra_errors.Unavailable():
            return _refused(Unavailable("unavailable", str(error)))
        case ValidationException():
            return _refused(Invalid("invalid_request", _invalid_fields(error)))
        case HTTPException(status_code=413):
            limit = request.route_handler.resolve_request_max_body_size()
            return _refused(TooLarge("too_large", f"the body is too large: at most {limit} bytes"))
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
    return _problem(refusal.status, refusal.code, refusal.detail, headers)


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
    status: int, code: str, detail: str, headers: Mapping[str, str] | None = None
) -> Response[ProblemDocument]:
    # A detail may quote the request, which need not be short or even encodable.
    detail = detail[:MAX_DETAIL_CHARS].encode(errors="replace").decode()
    problem = ProblemDocument("about:blank", HTTPStatus(status).phrase, status, detail, code)
    return Response(problem, status_code=status, media_type=MEDIA_TYPE, headers=headers)
