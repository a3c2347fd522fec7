"""The digest chain: HMAC-SHA256 under the seed, over RFC 8785 canonical JSON.

    digest 0 = HMAC(seed, canonical(header))
    digest n = HMAC(seed, digest n-1 + canonical({"at": at, "event": event, "seq": n}))

A plain hash would let a player test guesses at hidden events against a receipt.
"""

import hmac
from typing import Any, Final

import msgspec

from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.kernel.events import Event
from domain.kernel.randomness import keyed

MAX_INTEGER: Final = 2**53 - 1

_sorted: Final = msgspec.json.Encoder(order="sorted").encode
# Every digit becomes 0, and the first byte of each character past U+FFFF becomes 0xF0.
_SHAPES: Final = bytes.maketrans(b"123456789\xf1\xf2\xf3\xf4", b"000000000\xf0\xf0\xf0\xf0")
_NEEDS_CARE: Final = (b"0.", b"0e", b"0" * 16, b"\xf0")


def canonical(value: Any) -> bytes:
    """The canonical form of decoded JSON. Raises `BadInput` for what the format leaves out."""
    try:
        quick = _sorted(value)
        # It is right unless it holds a float, a long number or a key that UTF-16 sorts otherwise.
        shapes = quick.translate(_SHAPES)
        if any(sign in shapes for sign in _NEEDS_CARE):
            return msgspec.json.encode(_ordered(value))
        return quick
    except UnicodeEncodeError:
        raise BadInput(because("lone_surrogate")) from None


def _ordered(value: Any) -> Any:
    kind = type(value)
    if kind is dict:
        keys = sorted(value) if "".join(value).isascii() else sorted(value, key=_utf16)
        return {key: _ordered(value[key]) for key in keys}
    if kind is list or kind is tuple:
        return [_ordered(item) for item in value]
    if kind is float:
        raise BadInput(because("not_whole_number", value=str(value)))
    if kind is int and abs(value) > MAX_INTEGER:
        raise BadInput(because("number_too_large"))
    return value


def _utf16(key: str) -> bytes:
    return key.encode("utf-16-be")


def canonical_event(event: Event) -> bytes:
    """The JSON to store for a new event. Events hold no floats, and only ASCII keys."""
    return _sorted(event)


def first_digest(seed: bytes, header: bytes) -> bytes:
    """`header` is canonical JSON."""
    return hmac.digest(seed, header, "sha256")


def next_digest(seed: bytes, previous: bytes, seq: int, at: str, event: bytes) -> bytes:
    """`event` is canonical JSON, and `at` is as `times.iso` writes it."""
    linked = b'%b{"at":"%b","event":%b,"seq":%d}' % (previous, at.encode(), event, seq)
    mac = keyed(seed).copy()
    mac.update(linked)
    return mac.finalize()
