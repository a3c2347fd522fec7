"""Turns a player's URL into something to send to, if the operator allows where it really leads."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Final
from urllib.parse import unquote

import httpx

from domain.kernel.causes import Cause, because
from services.errors import Forbidden, Invalid
from services.notices.allow_list import USUAL_PORTS, AllowList, Endpoint
from services.notices.mail_urls import MAIL_SCHEMES, mail_settings

if TYPE_CHECKING:
    from apprise import NotifyBase

MAX_URL_CHARS: Final = 1000
WEBHOOK_SCHEMES: Final = ("http", "https")
# Others make Apprise read local files, fetch keys, set headers, wait or follow redirects.
PARAMETERS: Final = (
    *("auth", "channel", "from", "key", "mode", "name", "pass", "password", "priority"),
    *("secret", "smtp", "thread", "to", "token", "topic", "user"),
)


@dataclass(frozen=True)
class Webhook:
    url: httpx.URL


def scheme_of(url: str) -> str:
    return url.partition("://")[0].lower()


def destination_of(url: str, allowed: AllowList) -> "Webhook | NotifyBase":
    """Raises a `Refusal`. The first Apprise URL loads every plugin, so call this in a thread."""
    if len(url) > MAX_URL_CHARS:
        raise _unusable(because("url_too_long", n=MAX_URL_CHARS))
    if not re.fullmatch(r"[A-Za-z0-9]+://\S+", url) or not url.isprintable():
        raise _unusable(because("url_malformed"))
    scheme = scheme_of(url)
    if not allowed.has_scheme(scheme):
        raise _not_allowed(f"{scheme}://")
    destination = _webhook(url) if scheme in WEBHOOK_SCHEMES else _plugin(url)
    if scheme in USUAL_PORTS:
        endpoint = _endpoint(scheme, destination)
        if not allowed.has_endpoint(scheme, endpoint):
            raise _not_allowed(f"{scheme}://{endpoint}")
    return destination


def _webhook(url: str) -> Webhook:
    try:
        return Webhook(httpx.URL(url))
    except (httpx.InvalidURL, ValueError):
        raise _unusable(because("url_not_web")) from None


def _plugin(url: str) -> "NotifyBase":
    # Imported late: a server that sends no notices never pays for its memory.
    from apprise import Apprise, AppriseAsset

    # Checked on the raw text, because a plugin acts on some parameters as soon as it is built.
    for pair in filter(None, re.split("[&;]", url.partition("?")[2])):
        if (name := pair.partition("=")[0].lower()) not in PARAMETERS:
            raise _unusable(because("url_parameter", name=name[:30], allowed=", ".join(PARAMETERS)))
    asset = AppriseAsset(
        app_id="Shiguan",
        app_desc="Shiguan",
        image_url_mask="",
        image_url_logo="",
        http_redirects=False,
    )
    is_mail = scheme_of(url) in MAIL_SCHEMES
    try:
        settings = mail_settings(url) if is_mail else url
        plugin = Apprise.instantiate(settings, asset) if settings else None
    except Exception:
        # Each plugin parses for itself, and may raise anything.
        plugin = None
    if plugin is None:
        raise _unusable(because("url_not_apprise", scheme=scheme_of(url)))
    if len(plugin) > 1:
        raise _unusable(because("url_many_recipients"))
    if is_mail and not getattr(plugin, "targets", None):
        raise _unusable(because("url_no_recipient"))
    return plugin


def _endpoint(scheme: str, destination: Any) -> Endpoint:
    """Read from the built plugin, since the host in a URL need not be the one contacted."""
    if isinstance(destination, Webhook):
        host, port = destination.url.raw_host.decode(), destination.url.port
    elif scheme in MAIL_SCHEMES:
        # Set by ?smtp=, or by the provider that Apprise infers from the address.
        host, port = destination.smtp_host, destination.port
    elif scheme.startswith("ntfy") and destination.mode == "cloud":
        host, port = httpx.URL(destination.cloud_notify_url).host, 443
    else:
        host, port = destination.host, destination.port
    host = str(host).lower()
    if ":" in host and not host.startswith("["):
        host = f"[{host}]"
    return Endpoint(host, USUAL_PORTS[scheme][0] if port is None else port)


def masked(url: str) -> str:
    """Enough to recognise a channel by. Any part of an Apprise URL may be a credential."""
    scheme, rest = scheme_of(url), url.partition("://")[2]
    if scheme in WEBHOOK_SCHEMES:
        return f"{scheme}://{httpx.URL(url).netloc.decode()}/…"
    if scheme in MAIL_SCHEMES and (to := re.search(r"[?&]to=(\w)[^&]*(@[\w.-]+)$", unquote(rest))):
        return f"{scheme}://{to[1]}…{to[2]}"
    return f"{scheme}://…{rest[-3:] if len(rest) >= 24 else ''}"


def _unusable(reason: Cause) -> Invalid:
    return Invalid("bad_notice_url", because("unusable_url", cause=reason))


def _not_allowed(where: str) -> Forbidden:
    return Forbidden("notice_not_allowed", because("destination_not_allowed", place=where))
