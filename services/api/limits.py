"""What any request must satisfy before a route sees it."""

import re
from codecs import BOM_UTF8
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any, Final, TypeAlias

import msgspec
import msgspec.inspect
from litestar import Request
from litestar.exceptions import InternalServerException

from domain.kernel.causes import because, misfit
from services.errors import Invalid, Malformed

MAX_BODY_BYTES: Final = 64 * 1024
MAX_NESTING: Final = 16
TAKES_NUL: Final = "takes_nul"
"""The `opt` of a route that stores nothing of its body, and says itself what is wrong with it."""
_ESCAPE: Final = re.compile(rb"\\(?:ud[89ab]..\\ud[c-f]..|(?P<lone>ud[89a-f]..)|.)", re.IGNORECASE)

AnyRequest: TypeAlias = Request[Any, Any, Any]


class GuardedRequest(Request[Any, Any, Any]):
    """Decodes only JSON that every layer below can hold: shallow, valid UTF-8, without NUL."""

    __slots__ = ()

    async def body(self) -> bytes:
        try:
            body = await super().body()
        except InternalServerException:
            # litestar's word for a client that hung up, which is no fault of the server's.
            raise Malformed("incomplete_body", "the connection closed in mid-body") from None
        expected = self.route_handler.parsed_data_field
        if not body and expected is not None and expected.is_required:
            raise Malformed("bad_json", "the body is empty")
        return body

    async def json(self) -> Any:
        body = await self.body()
        try:
            value = msgspec.json.decode(body.removeprefix(BOM_UTF8))
        except RecursionError:
            raise _too_deep() from None
        except UnicodeDecodeError:
            raise Malformed("bad_json", "the body is not valid UTF-8") from None
        except msgspec.DecodeError as error:
            raise Malformed(
                "bad_json", f"the body is not valid JSON: {_fault(body, error)}"
            ) from None
        _check_value(value, 1, takes_nul=TAKES_NUL in self.route_handler.opt)
        expected = self.route_handler.parsed_data_field
        try:
            return value if expected is None else _converted(value, expected.annotation)
        except msgspec.ValidationError as error:
            raise Invalid("invalid_request", because("in_body", cause=misfit(str(error)))) from None


def _fault(body: bytes, error: msgspec.DecodeError) -> str:
    """msgspec takes a lone surrogate for the end of the data."""
    lone = next((x for x in _ESCAPE.finditer(body[: 4 * MAX_BODY_BYTES]) if x["lone"]), None)
    return str(error) if lone is None else f"half of a surrogate pair (byte {lone.start()})"


def _converted(value: object, shape: Any) -> Any:
    """litestar's own conversion is lax: it would take "1" for 1."""
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError:
        return msgspec.convert(_as_meant(value, msgspec.inspect.type_info(shape)), shape)


def _as_meant(value: object, shape: msgspec.inspect.Type) -> object:
    """Many clients write null for a field that they leave unset, and 60.0 for 60."""
    match value, shape:
        case float(number), _ if number.is_integer():
            return int(number)
        case list(items), msgspec.inspect.CollectionType(item_type=item_type):
            return [_as_meant(item, item_type) for item in items]
        case dict(given), msgspec.inspect.StructType(fields=fields):
            meant = dict(given)
            for field in fields:
                name = field.encode_name
                if given.get(name) is not None:
                    meant[name] = _as_meant(given[name], field.type)
                elif not field.required and not getattr(field.type, "includes_none", False):
                    meant.pop(name, None)
            return meant
    return value


def _check_value(value: object, depth: int, *, takes_nul: bool) -> None:
    if isinstance(value, str):
        if "\0" in value and not takes_nul:
            raise _holds_nul("body")
    elif isinstance(value, list | dict):
        if depth > MAX_NESTING:
            raise _too_deep()
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            _check_value(item, depth + 1, takes_nul=takes_nul)


async def refuse_nul_in_url(request: AnyRequest) -> None:
    """Postgres cannot even compare text that holds a NUL."""
    if "\0" in request.scope["path"] or b"%00" in request.scope["query_string"]:
        raise _holds_nul("address")


def _too_deep() -> Malformed:
    return Malformed("too_deep", f"the JSON body is nested deeper than {MAX_NESTING} levels")


def _holds_nul(part: str) -> Malformed:
    return Malformed("nul_character", f"the {part} holds a NUL character")


def client_address(request: AnyRequest) -> str:
    """Whom to count an anonymous request against. uvicorn has already applied trusted proxies."""
    try:
        address = ip_address(request.client.host if request.client else "")
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        # One household has a whole /64.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
