"""One attempt to hand a notice to its receiver."""

import asyncio
import hmac
from base64 import b64decode, b64encode
from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, Final, TypeVar

import anyio
import httpx
import msgspec
import structlog

from infra import notice_channels
from infra.notice_channels import Channel
from services.context import Context
from services.errors import Refusal
from services.notices.allow_list import AllowList
from services.notices.destinations import Webhook, destination_of
from services.notices.messages import Notice

if TYPE_CHECKING:
    from apprise import NotifyBase

PATIENCE_SECONDS: Final = 15
SECRET_PREFIX: Final = "whsec_"

T = TypeVar("T")
log = structlog.get_logger()
_tls_context: Final = cache(httpx.create_ssl_context)


async def checked_destination(context: Context, url: str) -> "Webhook | NotifyBase":
    return await _in_thread(lambda: destination_of(url, AllowList(context.settings.notice_allow)))


async def send(context: Context, channel: Channel, notice: Notice) -> str | None:
    """Returns why it failed, in words fit for the channel's owner, who also finds them stored."""
    error = await _attempt(context, channel, notice)
    await notice_channels.record_attempt(context.db, channel.id, context.now(), error)
    return error


async def _attempt(context: Context, channel: Channel, notice: Notice) -> str | None:
    try:
        # Checked each time: the operator's list may have shrunk since the channel was added.
        destination = await checked_destination(context, channel.url)
        async with asyncio.timeout(PATIENCE_SECONDS):
            if isinstance(destination, Webhook):
                return await _post(destination, channel.secret or "", notice, context.now())
            body = f"{notice.body}\n{notice.url}"
            sent = await _in_thread(
                lambda: destination.notify(body=body, title=notice.title, body_format="text")
            )
            return None if sent else "the service could not be reached, or refused the notice"
    except Refusal as refusal:
        return refusal.detail
    except TimeoutError:
        return f"the receiver did not answer within {PATIENCE_SECONDS} s"
    except httpx.HTTPError:
        return "the receiver could not be reached"
    except Exception as error:
        # Only the type: a library's message may quote the URL, with its credentials.
        log.error("notice_sender_failed", channel=channel.id, error=type(error).__name__)
        return "sending failed unexpectedly"


async def _post(webhook: Webhook, secret: str, notice: Notice, now: datetime) -> str | None:
    body, timestamp = msgspec.json.encode(notice), str(int(now.timestamp()))
    key = b64decode(secret.removeprefix(SECRET_PREFIX))
    signature = hmac.digest(key, f"{notice.id}.{timestamp}.".encode() + body, "sha256")
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Shiguan",
        "Webhook-Id": notice.id,
        "Webhook-Timestamp": timestamp,
        "Webhook-Signature": f"v1,{b64encode(signature).decode()}",
    }
    verify = await _in_thread(_tls_context)
    async with (
        httpx.AsyncClient(verify=verify, follow_redirects=False, timeout=None) as client,
        # Streamed, so that the answer's body is never read, however large it is.
        client.stream("POST", webhook.url, content=body, headers=headers) as response,
    ):
        if response.is_success:
            return None
        note = ", and redirects are not followed" if response.is_redirect else ""
        return f"the receiver answered {response.status_code}{note}"


async def _in_thread(work: Callable[[], T]) -> T:
    """In a thread outside any shared pool, so that a stuck receiver holds up nothing else."""
    limiter = anyio.CapacityLimiter(1)
    return await anyio.to_thread.run_sync(work, abandon_on_cancel=True, limiter=limiter)
