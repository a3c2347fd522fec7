"""E-mail channels as Apprise URLs: made from a form, and completed where they say little."""

import re
from email.utils import formataddr, parseaddr
from typing import Any, Final
from urllib.parse import quote, unquote

from domain.kernel.causes import because
from services.errors import Invalid
from services.notices.allow_list import AllowList, Endpoint

MAIL_SCHEMES: Final = ("mailtos", "mailto")
TLS_PORT: Final = 465
STARTTLS_PORT: Final = 587
PLAIN_PORT: Final = 25

_APPRISE_KNOWS: Final = {
    **dict.fromkeys(("qq.com", "foxmail.com"), Endpoint("smtp.qq.com", STARTTLS_PORT)),
    "163.com": Endpoint("smtp.163.com", TLS_PORT),
    "gmail.com": Endpoint("smtp.gmail.com", STARTTLS_PORT),
    "yahoo.com": Endpoint("smtp.mail.yahoo.com", STARTTLS_PORT),
    "fastmail.com": Endpoint("smtp.fastmail.com", STARTTLS_PORT),
}
PROVIDERS: Final = {
    **_APPRISE_KNOWS,
    **{
        domain: Endpoint(f"smtp.{domain}", TLS_PORT)
        for domain in (
            *("126.com", "yeah.net", "vip.163.com", "vip.126.com", "sina.com", "sina.cn"),
            *("vip.sina.com", "139.com", "189.cn", "sohu.com", "aliyun.com"),
        )
    },
    **dict.fromkeys(("icloud.com", "me.com"), Endpoint("smtp.mail.me.com", STARTTLS_PORT)),
}
"""The server for the addresses of each domain."""

_SERVERS: Final = {server.host: server for server in PROVIDERS.values()}
_ADDRESS: Final = re.compile(r"[a-z0-9._+=-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)+", re.I | re.A)
_SERVER: Final = re.compile(r"([a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?")


def mail_url(address: str, server: str, password: str, allowed: AllowList, *, plain: bool) -> str:
    """Mail from `address` to itself. It is encrypted unless the server's port needs no
    encryption and either `plain` is set or the operator allows nothing else."""
    address, server = address.strip(), server.strip().lower()
    if not _ADDRESS.fullmatch(address):
        raise Invalid("bad_notice_url", because("bad_mail_address"))
    if not server and (provider := PROVIDERS.get(_domain_of(address))):
        server = provider.host
    parts = _SERVER.fullmatch(server)
    if parts is None or not 0 < int(parts[2] or 1) < 2**16:
        raise Invalid("bad_notice_url", because("bad_mail_server"))
    host, known = parts[1], _SERVERS.get(parts[1])

    ways = []
    for scheme in reversed(MAIL_SCHEMES) if plain else MAIL_SCHEMES:
        usual = known.port if known else STARTTLS_PORT if scheme == "mailtos" else PLAIN_PORT
        ports = [int(parts[2])] if parts[2] else [usual, *allowed.ports_named(scheme)]
        ways += [(scheme, Endpoint(host, port)) for port in ports]
    # If none is allowed, the first is refused by name when the channel is added.
    scheme, endpoint = next((way for way in ways if allowed.has_endpoint(*way)), ways[0])

    me = quote(address, safe="")
    login = f"{me}:{quote(password, safe='', errors='replace')}@" if password else ""
    mode = "&mode=starttls" if endpoint.port == STARTTLS_PORT and not plain else ""
    return f"{scheme}://{login}{endpoint}?smtp={host}{mode}&from={me}&to={me}"


def mail_settings(url: str) -> dict[str, Any] | None:
    """What Apprise reads from the URL, with the server, the security and the sender filled in."""
    from apprise.plugins import url_to_dict

    settings: dict[str, Any] | None = url_to_dict(_with_login_quoted(url))  # type: ignore[no-untyped-call]
    if settings is not None:
        _complete_sender(settings)
        _complete_server(settings)
    return settings


def _with_login_quoted(url: str) -> str:
    """People write their whole address as the user, and Apprise cuts at the first @."""

    def quoted(login: re.Match[str]) -> str:
        user, colon, password = login[0].partition(":")
        return quote(user, safe="%") + colon + quote(password, safe="%")

    return re.sub(r"(?<=://)[^/?]+(?=@)", quoted, url, count=1)


def _complete_sender(settings: dict[str, Any]) -> None:
    """Apprise takes USER@HOST, which is right only if the host is the domain of the address."""
    host, user = settings["host"].lower(), unquote(settings["user"] or "")
    if "@" in settings["from_addr"]:
        return
    recipient = parseaddr(next(iter(settings["targets"]), ""))[1]
    domains = [domain for domain, server in PROVIDERS.items() if server.host == host]
    is_domain = "." in host and not re.fullmatch(r"[0-9.]+", host)
    if user and is_domain and (settings["smtp_host"] or host in PROVIDERS) and not domains:
        return
    if _ADDRESS.fullmatch(user):
        sender = user
    elif recipient.partition("@")[0] == user and (
        _domain_of(recipient) in domains or host.endswith(f".{_domain_of(recipient)}")
    ):
        sender = recipient
    elif user and domains:
        sender = f"{user}@{domains[0]}"
    elif user and (is_domain or host == "localhost"):
        return
    else:
        sender = recipient
    if sender:
        settings["from_addr"] = formataddr((settings["from_addr"], sender))


def _complete_server(settings: dict[str, Any]) -> None:
    host, user = settings["host"].lower(), unquote(settings["user"] or "")
    if not settings["smtp_host"] and host in PROVIDERS.keys() - _APPRISE_KNOWS.keys():
        settings.update(smtp_host=PROVIDERS[host].host, secure=True)
        if user and "@" not in user:
            settings["user"] = f"{settings['user']}@{host}"
    if "secure_mode" not in settings:
        known = _SERVERS.get((settings["smtp_host"] or host).lower())
        if known and settings["secure"] and not settings["port"]:
            settings["port"] = known.port
        if settings["port"] == TLS_PORT:
            settings["secure_mode"] = "ssl"


def _domain_of(address: str) -> str:
    return address.rpartition("@")[2].lower()
