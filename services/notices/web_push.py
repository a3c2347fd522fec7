"""A notice as a Web Push request: encrypted for one browser (RFC 8291), and signed (RFC 8292)."""

import hmac
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import datetime, timedelta
from typing import Final

import http_ece
import httpx
import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02

from domain.kernel.causes import because
from infra.notice_channels import Channel
from infra.settings import Settings
from services.errors import Forbidden, Invalid
from services.notices.allow_list import USUAL_PORTS, AllowList, Endpoint
from services.notices.destinations import WEBHOOK_SCHEMES
from services.notices.messages import Notice

PUSH_SERVICES: Final = (
    "https://fcm.googleapis.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)
MAX_ENDPOINT_CHARS: Final = 2000
GONE: Final = (404, 410)
LONGEST_KEPT: Final = timedelta(days=3)
"""By a push service, for a device that is off."""
_SIGNATURE_LIFE: Final = timedelta(hours=12)
_AUTH_BYTES: Final = 16
_NEWS: Final = ("started", "ended")


def push_services(settings: Settings) -> AllowList:
    """Raises `BadInput` for a mistake in the operator's additions."""
    added = (each if "://" in each else f"https://{each}" for each in settings.push_allow)
    return AllowList((*PUSH_SERVICES, *added), "SHIGUAN_PUSH_ALLOW", WEBHOOK_SCHEMES)


def checked_endpoint(endpoint: str, settings: Settings) -> httpx.URL:
    """Raises a `Refusal`."""
    if len(endpoint) > MAX_ENDPOINT_CHARS:
        too_long = because("url_too_long", n=MAX_ENDPOINT_CHARS)
        raise Invalid("bad_subscription", because("unusable_url", cause=too_long))
    try:
        url = httpx.URL(endpoint)
    except (httpx.InvalidURL, ValueError):
        url = None
    if url is None or url.userinfo or not re.fullmatch(r"https?://[!-~]+", endpoint):
        raise Invalid("bad_subscription", because("unusable_url", cause=because("url_not_web")))
    port = USUAL_PORTS[url.scheme][0] if url.port is None else url.port
    host = url.raw_host.decode()
    place = Endpoint(f"[{host}]" if ":" in host else host, port)
    if not push_services(settings).has_endpoint(url.scheme, place):
        refused = because("push_service_unknown", place=f"{url.scheme}://{place}"[:100])
        raise Forbidden("push_not_allowed", refused)
    return url


def check_keys(browser_key: str, auth: str) -> None:
    """Raises `Invalid`."""
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(browser_key))
        is_usable = len(_decoded(auth)) == _AUTH_BYTES
    except ValueError:
        is_usable = False
    if not is_usable:
        raise Invalid("bad_subscription", because("push_keys_unusable"))


def public_key(server_secret: bytes) -> str:
    """As a browser wants it for `applicationServerKey`."""
    key = _private_key(server_secret).public_key()
    return _encoded(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def request_for(
    channel: Channel, notice: Notice, server_secret: bytes, now: datetime
) -> tuple[bytes, dict[str, str]]:
    """The body and the headers."""
    assert channel.browser_key is not None and channel.secret is not None
    endpoint, link, auth = httpx.URL(channel.url), httpx.URL(notice.url), _decoded(channel.secret)
    # Each notice of a match replaces the last. A start may arrive after the first move's.
    tag = f"{notice.match or ''}{'-start' if notice.kind == 'started' else ''}" or notice.kind
    message = {
        "kind": notice.kind,
        "title": notice.title,
        "body": notice.body,
        "path": link.path,
        "tag": tag,
        "language": channel.language,
    }
    body: bytes = http_ece.encrypt(
        msgspec.json.encode(message),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=_decoded(channel.browser_key),
        auth_secret=auth,
    )
    claims = {
        "aud": f"{endpoint.scheme}://{endpoint.netloc.decode()}",
        "exp": int((now + _SIGNATURE_LIFE).timestamp()),
        "sub": f"https://{link.netloc.decode()}",
    }
    # Its own check of `sub` refuses a port, and a host without a dot.
    signer = Vapid02(_private_key(server_secret), conf={"no-strict": True})
    kept = min(notice.deadline - now, LONGEST_KEPT) if notice.deadline else LONGEST_KEPT
    return body, {
        **signer.sign(claims),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(0, int(kept.total_seconds()))),
        # The push service reads this, and a match's id lets anyone watch it.
        "Topic": _encoded(hmac.digest(auth, tag.encode(), "sha256")[:24]),
        "Urgency": "normal" if notice.kind in _NEWS else "high",
    }


def _private_key(server_secret: bytes) -> ec.EllipticCurvePrivateKey:
    # Any number of 255 bits but zero lies below the curve's order.
    return ec.derive_private_key((int.from_bytes(server_secret) >> 1) or 1, ec.SECP256R1())


def _encoded(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _decoded(text: str) -> bytes:
    if not re.fullmatch(r"[\w+/-]{1,100}={0,2}", text, re.ASCII):
        raise ValueError("not base64")
    return urlsafe_b64decode(text + "==")
