"""Reads a service's reply. Many answer 200 whatever happened, and refuse in the body."""

import json
import re
from typing import Any, Final, NamedTuple
from urllib.parse import unquote

from domain.kernel.causes import Cause, because

MAX_REPLY_BYTES: Final = 16 * 1024
MAX_REASON_CHARS: Final = 200
_HIDDEN: Final = "***"
_WORD: Final = r"[\w-]{4,}"
_KEY_LIKE: Final = r"[A-Za-z0-9%+_-]{24,}"


class Service(NamedTuple):
    schemes: tuple[str, ...]
    hosts: tuple[str, ...]
    """For a player who gives the service's own address as a webhook."""
    code: str
    """The field that says whether the message was taken."""
    taken: int
    always_says: bool = False


_SERVICES: Final = (
    Service(("dingtalk",), ("oapi.dingtalk.com",), "errcode", 0, always_says=True),
    Service(("wecombot",), ("qyapi.weixin.qq.com",), "errcode", 0, always_says=True),
    Service(("feishu", "lark"), ("open.feishu.cn", "open.larksuite.com"), "code", 0),
    Service(("schan",), ("sctapi.ftqq.com", ".ft07.com"), "code", 0),
    Service(("pushplus",), ("www.pushplus.plus",), "code", 200),
    Service(("wxpusher",), ("wxpusher.zjiecode.com",), "code", 1000),
    Service(("bark", "barks"), ("api.day.app",), "code", 200),
    Service(("tgram",), ("api.telegram.org",), "error_code", 0),
    Service(("discord",), ("discord.com",), "code", 0),
    Service(("ntfy", "ntfys"), ("ntfy.sh",), "code", 0),
    Service(("gotify", "gotifys"), (), "errorCode", 0),
)
_REASONS: Final = ("errmsg", "msg", "message", "description", "errorDescription", "error", "status")


def service_at(scheme: str, host: str) -> Service | None:
    def is_it(service: Service) -> bool:
        domains = tuple(each for each in service.hosts if each.startswith("."))
        return scheme in service.schemes or host in service.hosts or host.endswith(domains)

    return next(filter(is_it, _SERVICES), None)


def failure_in(service: Service | None, status: int, body: bytes, url: str) -> Cause | None:
    """Why a reply does not count as a delivery, in words for the owner of `url`."""
    reply = _parsed(body) if service else {}
    if service is not None:
        # WxPusher gives each recipient a code of their own.
        recipients = reply["data"] if isinstance(reply.get("data"), list) else []
        for part in (reply, *(each for each in recipients if isinstance(each, dict))):
            if (code := part.get(service.code)) is not None and str(code) != str(service.taken):
                return refusal(code, next(filter(None, map(part.get, _REASONS)), ""), url)
    if 300 <= status < 400:
        return because("receiver_redirected", status=status)
    if not 200 <= status < 300:
        return because("receiver_answered", status=status)
    if service is not None and service.always_says and reply.get(service.code) is None:
        return because("service_unconfirmed")
    return None


def refusal(code: object, reason: object, url: str, *secrets: str) -> Cause:
    """One short line, without any part of `url`: a service may quote what it was sent."""
    text, address = f"{code} {reason}", re.sub(r"^\w+://|[?&]\w+=", " ", url)
    words = {*re.findall(_WORD, address), *re.findall(_WORD, unquote(address))}
    hidden = sorted(filter(None, {*words, *secrets}), key=len, reverse=True)
    text = re.sub("|".join([_KEY_LIKE, *map(re.escape, hidden)]), _HIDDEN, text, flags=re.I)
    text = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    if len(text) > MAX_REASON_CHARS:
        text = text[: MAX_REASON_CHARS - 1] + "…"
    return because("service_refused", reason=text)


def _parsed(body: bytes) -> dict[str, Any]:
    try:
        reply = json.loads(body[:MAX_REPLY_BYTES])
    except (ValueError, RecursionError):
        return {}
    return reply if isinstance(reply, dict) else {}
