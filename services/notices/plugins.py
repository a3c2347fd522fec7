"""Sends through an Apprise plugin, and judges the replies that it got.

A plugin says only yes or no, and some say yes to any 200. They call `requests` directly and take
no hook, so importing this module wraps its `Session.send`, for the calls of `notify` alone.
"""

from contextvars import ContextVar
from typing import Any, Final
from urllib.parse import unquote, urlsplit

import requests
from apprise import NotifyBase
from apprise.plugins.dingtalk import NotifyDingTalk

from domain.kernel.causes import Cause, because
from services.notices.destinations import scheme_of
from services.notices.proxies import proxy_for
from services.notices.replies import failure_in, service_at

_replies: Final[ContextVar[list[requests.Response] | None]] = ContextVar("replies", default=None)
_send: Final = requests.Session.send


def notify(plugin: NotifyBase, url: str, title: str, body: str) -> Cause | None:
    """Returns why it failed. It blocks."""
    if isinstance(plugin, NotifyDingTalk):
        _encode_signature_once(plugin)
    replies: list[requests.Response] = []
    token = _replies.set(replies)
    try:
        is_sent = plugin.notify(body=body, title=title, body_format="text")
    finally:
        _replies.reset(token)
    if replies:
        last = replies[-1]
        service = service_at(scheme_of(url), urlsplit(last.url).hostname or "")
        failure = failure_in(service, last.status_code, last.content, url)
        # Of a service that we do not know, the plugin is the better judge.
        if failure and (service is not None or not is_sent):
            return failure
    return None if is_sent else because("service_failed")


def _encode_signature_once(plugin: Any) -> None:
    """The plugin percent-encodes it, and then hands it to requests, which does so again."""
    sign = plugin.get_signature
    plugin.get_signature = lambda: tuple(map(unquote, sign()))


def _send_and_keep(
    session: requests.Session, request: requests.PreparedRequest, **options: Any
) -> requests.Response:
    replies = _replies.get()
    if replies is None:
        return _send(session, request, **options)
    proxy = proxy_for(request.url or "")
    options["proxies"] = {"all": proxy} if proxy else {}
    replies.append(_send(session, request, **options))
    return replies[-1]


requests.Session.send = _send_and_keep  # type: ignore[method-assign, assignment]
