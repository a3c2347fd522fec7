"""Which URLs the allow-list lets through. Nothing here opens a connection."""

import pytest

from domain.kernel.errors import BadInput
from services.errors import Refusal
from services.notices.allow_list import AllowList
from services.notices.destinations import destination_of, masked

TELEGRAM = "tgram://123456789:abcdefg_hijklmnop/42"


def verdict(allowed, url):
    try:
        destination_of(url, AllowList(tuple(allowed.split())))
    except Refusal as refusal:
        return refusal.code
    return "ok"


@pytest.mark.parametrize(
    ("allowed", "url"),
    [
        ("tgram", TELEGRAM),
        ("discord", f"discord://{'1' * 18}/{'a' * 64}"),
        ("dingtalk", "dingtalk://SECabc@abcdef0123"),
        ("feishu", "feishu://abc-123"),
        ("schan", "schan://SCT123abc"),
        ("pushplus", f"pushplus://{'a' * 32}"),
        ("wxpusher", "wxpusher://AT_abc/UID_abc"),
        ("wecombot", "wecombot://abc-123"),
        ("ntfys://ntfy.sh", "ntfys://my-topic"),
        ("ntfys://ntfy.sh", "ntfys://ntfy.sh/my-topic"),
        ("ntfy://push.test:8080", "ntfy://push.test:8080/my-topic"),
        ("gotifys://push.test", "gotifys://push.test/token"),
        ("barks://push.test", "barks://push.test/key"),
        ("mailtos://smtp.qq.com", "mailtos://me:code@qq.com"),
        ("mailtos://mail.test", "mailtos://me:pw@home.test?smtp=mail.test&to=me@home.test"),
        ("HTTPS://Hooks.Test/", "https://HOOKS.test:443/a?b=c"),
        ("https://*.hooks.test", "https://a.b.hooks.test/"),
        ("https://*", "https://anywhere.test/"),
        ("http://[::1]:9000", "http://[::1]:9000/"),
        ("mmosts://*", f"mmosts://chat.test/{'a' * 26}"),
    ],
)
def test_a_listed_destination_is_accepted(allowed, url):
    assert verdict(allowed, url) == "ok"


@pytest.mark.parametrize(
    ("allowed", "url"),
    [
        ("", TELEGRAM),
        ("", "https://hooks.test/"),
        ("https://hooks.test", "http://hooks.test/"),
        ("https://hooks.test", "https://hooks.test:8443/"),
        ("https://hooks.test", "https://hooks.test@other.test/"),
        ("https://hooks.test", "https://hooks.test.other.test/"),
        ("https://*.hooks.test", "https://myhooks.test/"),
        ("https://*", "https:///path"),
        ("https://hooks.test", "https://xn--/"),
        ("mailto://mail.test", "mailto://me:pw@mail.test?smtp=other.test"),
        ("mailto://mail.test", "mailto://me:pw@mail.test?to=a@b.test;SMTP=other.test"),
        ("mailto://mail.test", "mailto://me:pw@mail.test:6379"),
        ("mailto://*.mail.test", "mailto://me:pw@a.test?smtp=other.test/.mail.test"),
        ("mailtos://qq.com", "mailtos://me:code@qq.com"),
        ("ntfys://push.test", "ntfys://push.test"),
        ("ntfys://push.test", "ntfys://push.test?mode=cloud"),
        ("ntfys://ntfy.sh", "ntfys://other.test/my-topic"),
    ],
)
def test_what_counts_is_the_host_that_would_be_contacted(allowed, url):
    assert verdict(allowed, url) == "notice_not_allowed"


@pytest.mark.parametrize(
    "url",
    [
        "",
        "push.test/topic",
        "json://push.test/a b",
        "json://push.test/\u202e",
        f"json://push.test/{'a' * 1000}",
        "json://push.test/?redirect=yes",
        "json://push.test/?to=a;Redirect=yes",
        "json://push.test/?%72edirect=yes",
        "json://push.test/?port=81",
        "json://push.test/?rto=9999",
        "json://push.test/?+Host=other.test",
        f"{TELEGRAM}?template=notes.txt",
        f"{TELEGRAM}/43",
        "tgram://not-a-token",
        "https://push.test:port/",
    ],
)
def test_an_unusable_url_is_refused(url):
    assert verdict("tgram json://push.test https://push.test", url) == "bad_notice_url"


@pytest.mark.parametrize(
    ("entry", "advice"),
    [
        ("https", "needs a host"),
        ("tgram://api.telegram.org", "takes no host"),
        ("matrix://chat.test", "cannot be held to one host"),
        ("https://hooks.test/path", "must be SCHEME"),
        ("mailto://me:hunter2@mail.test", "must be SCHEME"),
    ],
)
def test_an_entry_that_cannot_be_enforced_is_an_error(entry, advice):
    with pytest.raises(BadInput, match=advice) as error:
        AllowList((entry,))
    assert "hunter2" not in str(error.value)


def test_masking_hides_credentials():
    assert masked("https://me:pw@hooks.test:8443/key?k=v") == "https://hooks.test:8443/…"
    assert masked(TELEGRAM) == "tgram://…/42"
    assert masked("ntfys://short") == "ntfys://…"
