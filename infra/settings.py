"""The operator's settings. The field `foo_bar` is read from the variable `SHIGUAN_FOO_BAR`."""

from collections.abc import Mapping
from ipaddress import ip_network
from typing import Annotated, Any, Literal, get_origin
from urllib.parse import parse_qs, urlsplit

import msgspec
from msgspec import Meta

from domain.kernel.errors import BadInput
from domain.kernel.options import FLAGS

PREFIX = "SHIGUAN_"


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """A `bool` is written on or off, a `tuple[str, ...]` with commas; empty means the default."""

    # Left empty, each of these is filled in with the address of a private server.
    database_url: str = ""
    redis_url: str = ""
    database_pool_size: Annotated[int, Meta(ge=2, le=500)] = 10
    # Off fetches the private servers' programs even where some are installed.
    installed_servers: bool = True
    cache_folder: str = ""
    conda_mirror: str = ""
    stall_seconds: Annotated[float, Meta(gt=0)] = 60

    public_url: str = ""
    rate_limits: bool = True
    # If set, nobody can sign up without it, not even as a guest.
    signup_code: str = ""
    # Sent as a Bearer token, it opens the figures of /metrics that move with secret play.
    metrics_token: str = ""
    # Where notices may be sent, each as SCHEME or SCHEME://HOST[:PORT]. See docs/notices.md.
    notice_allow: tuple[str, ...] = ()
    # Push services besides the browsers' own, each as HOST[:PORT] or http://HOST[:PORT].
    push_allow: tuple[str, ...] = ()
    # Addresses or networks whose X-Forwarded-For and X-Forwarded-Proto are believed.
    trusted_proxies: tuple[str, ...] = ()
    # Holds the operator's own decks, each as `<game id>.toml`.
    decks_folder: str = ""
    # Holds the operator's own packs, each a folder. See docs/packs.md.
    packs_folder: str = ""
    # Holds the operator's own portraits and sounds. See docs/hosting.md.
    media_folder: str = ""

    log_level: Literal["debug", "info", "warning", "error"] = "info"
    log_format: Literal["auto", "json", "text"] = "auto"

    def __post_init__(self) -> None:
        _require_url("redis_url", self.redis_url, "redis", "rediss", "unix")
        _require_url("conda_mirror", self.conda_mirror, "https", "http", "file")
        _require_url("public_url", self.public_url, "https", "http")
        for proxy in self.trusted_proxies:
            _require_network("trusted_proxies", proxy)
        msgspec.structs.force_setattr(self, "public_url", self.public_url.rstrip("/"))
        msgspec.structs.force_setattr(self, "redis_url", _checking_host_name(self.redis_url))

    def __repr__(self) -> str:
        # Several fields hold passwords, and a repr ends up in logs.
        return "Settings(...)"

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> "Settings":
        given = {
            field.name: _parse(field, text)
            for field in msgspec.structs.fields(cls)
            if (text := environment.get(variable(field.name), "").strip())
        }
        return cls(**given)

    def to_environment(self) -> dict[str, str]:
        """The variables that give a child process these same settings."""
        return {
            variable(name): ",".join(value) if isinstance(value, tuple) else str(value)
            for name, value in msgspec.structs.asdict(self).items()
            if value is not None
        }


def variable(field_name: str) -> str:
    return PREFIX + field_name.upper()


def _parse(field: msgspec.structs.FieldInfo, text: str) -> Any:
    name = variable(field.name)
    if field.type is bool:
        return _choose(name, text, FLAGS, "on or off")
    if get_origin(field.type) is Literal:
        choices = field.type.__args__
        return _choose(name, text, {each: each for each in choices}, f"one of {', '.join(choices)}")
    is_list = get_origin(field.type) is tuple
    value = [item.strip() for item in text.split(",") if item.strip()] if is_list else text
    try:
        return msgspec.convert(value, field.type, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(f"{name} cannot be used: {error}") from None


def _choose(name: str, text: str, choices: Mapping[str, object], expected: str) -> object:
    if text.lower() not in choices:
        raise BadInput(f"{name} must be {expected}, not {text[:60]!r}")
    return choices[text.lower()]


def _require_url(field_name: str, url: str, *schemes: str) -> None:
    """The message leaves the value out, since it may hold a password."""
    if not url:
        return
    try:
        parts = urlsplit(url)
        is_path = parts.scheme in ("unix", "file")
        usable = parts.scheme in schemes and parts.port != 0 and (is_path or bool(parts.hostname))
    except ValueError:
        usable = False
    if not usable:
        raise BadInput(f"{variable(field_name)} must be an address like {schemes[0]}://HOST:PORT")


def _checking_host_name(redis_url: str) -> str:
    """redis-py takes any trusted certificate for any host, unless the URL says otherwise."""
    parts = urlsplit(redis_url)
    given = parse_qs(parts.query)
    is_settled = "ssl_check_hostname" in given or given.get("ssl_cert_reqs") == ["none"]
    if parts.scheme != "rediss" or is_settled:
        return redis_url
    return parts._replace(query=f"{parts.query}&ssl_check_hostname=true".lstrip("&")).geturl()


def _require_network(field_name: str, text: str) -> None:
    try:
        ip_network(text)
    except ValueError:
        raise BadInput(
            f"{variable(field_name)} must list addresses or networks like 10.0.0.0/8, "
            f"not {text[:60]!r}"
        ) from None
