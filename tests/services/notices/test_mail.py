"""E-mail channels, from fields and from URLs. Only loopback servers are contacted."""

import pytest

from services.notices import mail_urls
from services.notices.allow_list import AllowList
from services.notices.destinations import destination_of
from services.notices.mail_urls import mail_url
from tests.support.api import refusal
from tests.support.receivers import smtp_receiver, tls_for

NOTICES = "/api/me/notices"
ANY = AllowList(("mailto://*", "mailtos://*"))


def read(url, allowed=ANY):
    """The server, the port, the encryption, the login and the sender."""
    it = destination_of(url, allowed)
    return f"{it.smtp_host} {it.port} {it.secure_mode} {it.user} {it.from_addr[1]}"


@pytest.mark.parametrize("domain", ["126.com", "yeah.net", "sina.com", "139.com", "163.com"])
def test_a_providers_server_follows_from_the_address(domain):
    allowed = AllowList((f"mailtos://smtp.{domain}",))
    for url in (
        mail_url(f"me@{domain}", "", "pw", allowed, plain=False),
        mail_url(f"me@{domain}", f" SMTP.{domain} ", "pw", allowed, plain=False),
        f"mailtos://me:pw@{domain}",
        f"mailtos://me@{domain}:pw@smtp.{domain}",
    ):
        assert read(url, allowed) == f"smtp.{domain} 465 ssl me@{domain} me@{domain}"


@pytest.mark.parametrize(
    ("url", "meant"),
    [
        ("mailto://me:pw@126.com", "smtp.126.com 465 ssl me@126.com me@126.com"),
        ("mailtos://me:pw@smtp.qq.com?to=me@qq.com", "smtp.qq.com 587 starttls me me@qq.com"),
        ("mailtos://me:pw@smtp.126.com?to=x@a.test", "smtp.126.com 465 ssl me me@126.com"),
        ("mailtos://me:pw@mx.a.test:465?to=me@a.test", "mx.a.test 465 ssl me me@a.test"),
        ("mailto://me:pw@192.0.2.7?to=x@a.test", "192.0.2.7 25 insecure me x@a.test"),
        ("mailto://mx.a.test?to=x@a.test&from=Name", "mx.a.test 25 insecure None x@a.test"),
        # These worked before, and mean what they did.
        ("mailtos://me:pw@qq.com", "smtp.qq.com 587 starttls me@qq.com me@qq.com"),
        (
            "mailtos://me:pw@smtp.fastmail.com?from=me@a.test",
            "smtp.fastmail.com 587 starttls me me@a.test",
        ),
        (
            "mailtos://me:pw@smtp.mail.yahoo.com?from=me@a.test",
            "smtp.mail.yahoo.com 587 starttls me me@a.test",
        ),
        ("mailtos://me:pw@a.test?to=me@b.test", "a.test 587 starttls me me@a.test"),
        ("mailtos://me:pw@a.test?smtp=mx.test&to=x@b.test", "mx.test 587 starttls me me@a.test"),
        ("mailto://me:pw@126.com?smtp=smtp.126.com", "smtp.126.com 25 insecure me me@126.com"),
        ("mailtos://me:pw@a.test?mode=ssl&from=x@b.test", "a.test 465 ssl me x@b.test"),
    ],
)
def test_what_a_url_leaves_out_is_filled_in(url, meant):
    assert read(url) == meant


@pytest.mark.parametrize(
    ("allowed", "server", "plain", "meant"),
    [
        ("mailto://* mailtos://*", "mx.test", False, "587 starttls"),
        ("mailto://* mailtos://*", "mx.test", True, "25 insecure"),
        ("mailtos://*", "mx.test:465", False, "465 ssl"),
        ("mailtos://*", "mx.test:25", True, "25 starttls"),
        ("mailtos://mx.test:2525", "mx.test", False, "2525 starttls"),
        ("mailto://mx.test", "mx.test", False, "25 insecure"),
        ("mailto://smtp.qq.com", "smtp.qq.com", False, "587 starttls"),
    ],
)
def test_fields_get_the_best_way_that_is_allowed(allowed, server, plain, meant):
    allowed = AllowList(tuple(allowed.split()))
    assert f" {meant} " in read(mail_url("me@a.test", server, "pw", allowed, plain=plain), allowed)


@pytest.mark.parametrize("password", [" p@ss:/?#&=;+%41\\\"' ", "密码é🙂"])
async def test_any_password_reaches_the_server_as_typed(api, mailbox, password):
    me = await api.player("阿青")
    fields = {"address": "qing+sgs@home.test", "server": mailbox.address, "password": password}
    channel = (await api.post(f"{NOTICES}/mail", json=fields, headers=me)).json()
    assert channel["address"] == "mailto://q…@home.test"
    test = f"{NOTICES}/{channel['id']}/test"
    assert (await api.post(test, headers=me)).json() == {"ok": True, "error": None, "cause": None}
    message = mailbox.messages.pop()
    assert mailbox.logins.pop() == ("qing+sgs@home.test", password)
    assert (message["From"], message["To"]) == ("Shiguan <qing+sgs@home.test>", fields["address"])


@pytest.mark.parametrize(
    ("fields", "refused"),
    [
        ({"address": "a@b.test, c@d.test"}, (422, "bad_notice_url")),
        ({"server": ""}, (422, "bad_notice_url")),
        ({"server": "mx.test?smtp=other.test"}, (422, "bad_notice_url")),
        ({"server": "mx.test:99999"}, (422, "bad_notice_url")),
        ({"password": "x" * 1000}, (422, "bad_notice_url")),
        ({"server": "mx.test"}, (403, "notice_not_allowed")),
    ],
)
async def test_bad_fields_are_refused(api, mailbox, fields, refused):
    body = {"address": "qing@home.test", "server": mailbox.address, **fields}
    me = await api.player("阿青")
    assert refusal(await api.post(f"{NOTICES}/mail", json=body, headers=me)) == refused


async def test_a_refused_login_is_explained_without_the_password(attempt):
    with smtp_receiver() as mailbox:
        mailbox.login_refusal = "535 p!w is not your authorization code"
        url = f"mailto://me:p!w@{mailbox.address}?to=qing@home.test"
        error = await attempt(url, f"mailto://{mailbox.address}")
    assert error == "the service refused the notice: '535 *** is not your authorization code'"


@pytest.mark.parametrize("option", ["ssl_context", "tls_context"])
async def test_mail_is_encrypted_for_a_trusted_server_only(
    attempt, environ, monkeypatch, tmp_path, option
):
    tls, certificate = tls_for(tmp_path)
    with smtp_receiver(**{option: tls}) as mailbox:
        if option == "ssl_context":
            monkeypatch.setattr(mail_urls, "TLS_PORT", mailbox.port)
        entry = f"mailtos://{mailbox.address}"
        url = mail_url("me@a.test", mailbox.address, "pw", AllowList((entry,)), plain=False)
        assert "no encrypted connection" in await attempt(url, entry)
        assert mailbox.logins == []
        environ("SSL_CERT_FILE", certificate)
        assert await attempt(url, entry) is None
    assert mailbox.messages[0]["Subject"] == "测试通知"


async def test_a_password_is_not_sent_where_encryption_is_missing(attempt):
    with smtp_receiver() as mailbox:
        entry = f"mailtos://{mailbox.address}"
        error = await attempt(f"mailtos://me:pw@{mailbox.address}?to=me@a.test", entry)
    assert "offers no encryption" in error and mailbox.logins == []
