"""One attempt to hand a notice to its receiver."""

import asyncio
import hmac
from base64 import b64decode, b64encode
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, Final, TypeVar

import anyio
import httpx
import msgspec
import structlog
from socksio import SOCKSError

from domain.kernel.causes import Cause, because
from infra import notice_channels, push_subscriptions
from infra.notice_channels import Channel
from services.context import Context
from services.errors import Refusal
from services.notices import web_push
from services.notices.allow_list import AllowList
from services.notices.destinations import Webhook, destination_of, scheme_of
from services.notices.mail import send_mail
from services.notices.mail_urls import MAIL_SCHEMES
from services.notices.messages import Notice
from services.notices.replies import MAX_REPLY_BYTES, failure_in, service_at

if TYPE_CHECKING:
    from apprise import NotifyBase

PATIENCE_SECONDS: Final = 15
SECRET_PREFIX: Final = "whsec_"

T = TypeVar("T")
log = structlog.get_logger()
_tls_context: Final = cache(httpx.create_ssl_context)


async def checked_destination(context: Context, url: str) -> "Webhook | NotifyBase":
    return await _in_thread(lambda: destination_of(url, AllowList(context.settings.notice_allow)))


async def send(context: Context, channel: Channel, notice: Notice) -> Cause | None:
    """Returns why it failed, in words fit for the channel's owner, who also finds them stored."""
    error = await _attempt(context, channel, notice)
    if error is not None and error.code == "push_subscription_gone":
        await notice_channels.delete(context.db, channel.id)
    else:
        await notice_channels.record_attempt(context.db, channel.id, context.now(), error)
    return error


async def _attempt(context: Context, channel: Channel, notice: Notice) -> Cause | None:
    # Outside the attempt: that Postgres is away is no fault of the receiver.
    push_secret = await push_subscriptions.server_secret(context.db) if channel.is_push else None
    try:
        # Checked each time: the operator's list may have shrunk since the channel was added.
        if push_secret is not None:
            endpoint = web_push.checked_endpoint(channel.url, context.settings)
            request = web_push.request_for(channel, notice, push_secret, context.now())
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await _push(endpoint, *request)
        destination = await checked_destination(context, channel.url)
        async with asyncio.timeout(PATIENCE_SECONDS):
            if isinstance(destination, Webhook):
                return await _post(destination, channel.secret or "", notice, context.now())
            now = context.now()
            return await _in_thread(lambda: _hand_over(destination, channel.url, notice, now))
    except Refusal as refusal:
        assert isinstance(refusal.cause, Cause), "a destination is refused with a cause"
        return refusal.cause
    except TimeoutError:
        return because("receiver_timed_out", n=PATIENCE_SECONDS)
    except (httpx.ProxyError, SOCKSError):
        return because("proxy_failed")
    except httpx.HTTPError:
        return because("receiver_unreachable")
    except Exception as error:
        # Only the type: a library's message may quote the URL, with its credentials.
        log.error("notice_sender_failed", channel=channel.id, error=type(error).__name__)
        return because("sending_failed")


def _hand_over(plugin: "NotifyBase", url: str, notice: Notice, now: datetime) -> Cause | None:
    # Imported late, like Apprise itself.
    from services.notices.plugins import notify

    body = f"{notice.body}\n{notice.url}"
    if scheme_of(url) in MAIL_SCHEMES:
        return send_mail(plugin, url, notice.title, body, now, PATIENCE_SECONDS)
    return notify(plugin, url, notice.title, body)


async def _post(webhook: Webhook, secret: str, notice: Notice, now: datetime) -> Cause | None:
    body, timestamp = msgspec.json.encode(notice), str(int(now.timestamp()))
    key = b64decode(secret.removeprefix(SECRET_PREFIX))
    signature = hmac.digest(key, f"{notice.id}.{timestamp}.".encode() + body, "sha256")
    headers = {
        "Content-Type": "application/json",
        "Webhook-Id": notice.id,
        "Webhook-Timestamp": timestamp,
        "Webhook-Signature": f"v1,{b64encode(signature).decode()}",
    }
    url = webhook.url
    async with _posting(url, body, headers) as response:
        # Only a known service's reply is read, and only its start, however large it is.
        service = service_at(url.scheme, url.host)
        reply = await anext(response.aiter_bytes(MAX_REPLY_BYTES), b"") if service else b""
        return failure_in(service, response.status_code, reply, str(url))


async def _push(endpoint: httpx.URL, body: bytes, headers: dict[str, str]) -> Cause | None:
    async with _posting(endpoint, body, headers) as response:
        if response.status_code in web_push.GONE:
            return because("push_subscription_gone")
        return failure_in(None, response.status_code, b"", str(endpoint))


@asynccontextmanager
async def _posting(
    url: httpx.URL, body: bytes, headers: dict[str, str]
) -> AsyncIterator[httpx.Response]:
    transport = await _in_thread(lambda: _transport_to(url))
    headers = {**headers, "User-Agent": "Shiguan"}
    async with (
        httpx.AsyncClient(transport=transport, follow_redirects=False, timeout=None) as client,
        client.stream("POST", url, content=body, headers=headers) as response,
    ):
        yield response


def _transport_to(url: httpx.URL) -> httpx.AsyncHTTPTransport:
    from services.notices.proxies import proxy_for

    return httpx.AsyncHTTPTransport(verify=_tls_context(), proxy=proxy_for(str(url)))


async def _in_thread(work: Callable[[], T]) -> T:
    """In a thread outside any shared pool, so that a stuck receiver holds up nothing else."""
    limiter = anyio.CapacityLimiter(1)
    return await anyio.to_thread.run_sync(work, abandon_on_cancel=True, limiter=limiter)
