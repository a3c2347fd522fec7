"""The operator's list of the schemes and hosts that notices may go to."""

import re
from dataclasses import dataclass
from typing import Final

from domain.kernel.errors import BadInput

VENDOR_SCHEMES: Final = frozenset(
    {"tgram", "discord", "dingtalk", "feishu", "schan", "pushplus", "wxpusher", "wecombot"}
)
"""Their Apprise plugins contact only the vendor's own servers, whatever the URL says."""

USUAL_PORTS: Final[dict[str, tuple[int, ...]]] = {
    **dict.fromkeys(("http", "ntfy", "gotify", "bark", "json"), (80,)),
    **dict.fromkeys(("https", "ntfys", "gotifys", "barks", "jsons"), (443,)),
    **dict.fromkeys(("mailto", "mailtos"), (25, 465, 587)),
}
"""The schemes for which we can tell the host that will really be contacted."""

_HOST: Final = r"[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:]+\]"
_ENTRY: Final = re.compile(
    rf"(?P<scheme>[a-z0-9]+)(?:://(?:(?P<host>\*|(?:\*\.)?(?:{_HOST}))(?::(?P<port>\d{{1,5}}))?/?)?)?"
)


@dataclass(frozen=True)
class Endpoint:
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


@dataclass(frozen=True)
class _Entry:
    scheme: str
    host: str | None
    port: int | None

    def covers(self, endpoint: Endpoint) -> bool:
        # Anything but a plain name, such as "a.test/.example.org", could be read in two ways.
        if self.host is None or not re.fullmatch(_HOST, endpoint.host):
            return False
        ports = USUAL_PORTS[self.scheme] if self.port is None else (self.port,)
        if self.host.startswith("*"):
            return endpoint.host.endswith(self.host[1:]) and endpoint.port in ports
        return endpoint.host == self.host and endpoint.port in ports


class AllowList:
    """Raises `BadInput` for an entry that could not be enforced as it is written."""

    def __init__(
        self,
        entries: tuple[str, ...],
        variable: str = "SHIGUAN_NOTICE_ALLOW",
        schemes: tuple[str, ...] | None = None,
    ) -> None:
        self._entries = [_parse(entry, variable, schemes) for entry in entries]

    def has_scheme(self, scheme: str) -> bool:
        return any(entry.scheme == scheme for entry in self._entries)

    def ports_named(self, scheme: str) -> list[int]:
        return [entry.port for entry in self._entries if entry.scheme == scheme and entry.port]

    def has_endpoint(self, scheme: str, endpoint: Endpoint) -> bool:
        return any(entry.scheme == scheme and entry.covers(endpoint) for entry in self._entries)


def _parse(text: str, variable: str, schemes: tuple[str, ...] | None) -> _Entry:
    def refuse(reason: str) -> BadInput:
        # An entry with an @ was pasted with its password.
        return BadInput(f"{variable}: {text.rpartition('@')[2][:60]!r} {reason}")

    parts = _ENTRY.fullmatch(text.lower())
    if parts is None:
        raise refuse("must be SCHEME or SCHEME://HOST[:PORT]")
    scheme, host, port = parts["scheme"], parts["host"], parts["port"]
    if schemes is not None and scheme not in schemes:
        raise refuse(f"must begin with {' or '.join(schemes)}")
    if scheme in VENDOR_SCHEMES:
        if host is not None:
            raise refuse(f"takes no host: write {scheme}")
    elif scheme in USUAL_PORTS:
        if host is None:
            raise refuse(f"needs a host: write {scheme}://HOST, or {scheme}://* for any")
    elif host != "*" or port is not None:
        raise refuse(f"cannot be held to one host: write {scheme}://* to allow any")
    return _Entry(scheme, host, int(port) if port else None)
