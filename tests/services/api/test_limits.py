import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from infra.rate_limits import Rate
from infra.settings import Settings
from services import rates
from services.api.app import create_app
from services.players import accounts
from services.web.routes import PAGES
from tests.support.api import Api, open_api, refusal
from tests.support.processes import Service

BAD_BODIES = [
    (b"", 400, "bad_json", "empty"),
    (b'{"name": ', 400, "bad_json", "not valid JSON"),
    (b'{"name": "\xff"}', 400, "bad_json", "UTF-8"),
    (b'{"name": "\\ud800"}', 400, "bad_json", "not valid JSON"),
    (b'{"name": "\\ud83d\\ude00\\\\ud800\\udc00"}', 400, "bad_json", "surrogate pair (byte 29)"),
    (b'{"name": "a\\u0000"}', 400, "nul_character", "NUL"),
    (b"[" * 17 + b"]" * 17, 400, "too_deep", "16 levels"),
    (b"[" * 60_000, 400, "too_deep", "16 levels"),
    (b"[]", 422, "invalid_request", "object"),
    (b"null", 422, "invalid_request", "object"),
    (b'{"name": 5}', 422, "invalid_request", "name"),
    (b" " * 65_537, 413, "too_large", "65536 bytes"),
]


async def test_a_bad_body_is_refused_with_its_cause(api):
    for body, status, code, cause in BAD_BODIES:
        response = await api.post("/api/players", content=body)
        assert refusal(response) == (status, code), body[:20]
        assert cause in response.json()["detail"]
    assert await api.context.db.fetch_all("select from players") == []


async def test_null_leaves_a_field_unset_and_a_whole_float_is_a_number(api):
    headers = await api.player("Ann")
    table = {"game": "identity", "seats": 2.0, "clock_seconds": 60.0, "bots": None, "public": None}
    table["options"] = {"packs": None}
    created = (await api.post("/api/matches", json=table, headers=headers)).json()
    room = (await api.get(f"/api/matches/{created['id']}")).json()["room"]
    assert (room["size"], room["clock_seconds"], room["public"]) == (2, 60, False)
    for field, wrong in (("seats", None), ("seats", 2.5), ("bots", "1"), ("bots", True)):
        response = await api.post("/api/matches", json=table | {field: wrong}, headers=headers)
        assert refusal(response) == (422, "invalid_request")
        assert f"$.{field}" in response.json()["detail"]


@pytest.mark.filterwarnings("error::litestar.exceptions.LitestarDeprecationWarning")
def test_no_route_relies_on_what_litestar_will_drop():
    assert create_app(Settings()).routes


async def test_an_endless_body_is_cut_off(api):
    async def endless():
        while True:
            yield b" " * 4096

    assert refusal(await api.post("/api/players", content=endless())) == (413, "too_large")


async def test_a_body_saved_by_notepad_is_read(api):
    body = '\ufeff{\r\n"name": "阿青"\r\n}\r\n'.encode()
    assert (await api.post("/api/players", content=body)).json()["name"] == "阿青"


async def test_bad_addresses_get_problem_documents(api):
    assert refusal(await api.get("/api/nothing")) == (404, "not_found")
    pages = [re.sub(r"\{\w+:str\}", "a", path) + "?id=%00" for path in PAGES]
    for address in ("/api/players/a%00/matches", "/matches/%00/summary", *pages):
        assert refusal(await api.get(address)) == (400, "nul_character")
    wrong_method = await api.put("/api/login")
    assert refusal(wrong_method) == (405, "method_not_allowed")
    assert "POST" in wrong_method.headers["Allow"]


async def test_no_link_is_made_from_a_broken_host_header(api):
    headers = {**await api.player("阿青"), "Host": "shiguan.test:port"}
    assert refusal(await api.post("/api/me/links", headers=headers)) == (400, "bad_host")


async def test_a_browser_gets_an_error_page(api):
    response = await api.get("/nothing", headers={"Accept": "text/html"})
    assert (response.status_code, response.headers["content-type"][:9]) == (404, "text/html")


async def test_a_crash_tells_the_caller_nothing(api, monkeypatch):
    monkeypatch.setattr(accounts, "check_signup_code", lambda *_: {}["private"])
    response = await api.post("/api/players", json={"name": "阿青"})
    assert refusal(response) == (500, "internal_error")
    assert "private" not in response.text


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [
        ("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"),
        ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"),
    ],
)
async def test_sign_ups_are_counted_per_household(settings, monkeypatch, first, same, other):
    monkeypatch.setattr(rates, "SIGN_UPS", Rate("sign-ups", 1, 600, shared=True))
    async with open_api(replace(settings, rate_limits=True)) as api:
        await Api(api.app, first).player("a")
        refused = await Api(api.app, same).post("/api/players", json={"name": "b"})
        await Api(api.app, other).player("c")
    assert refusal(refused) == (429, "rate_limited")
    assert 1 <= int(refused.headers["Retry-After"]) <= 600


async def test_guessing_a_password_does_not_lock_its_owner_out(settings, monkeypatch):
    monkeypatch.setattr(rates, "PASSWORD_TRIES", Rate("password tries", 1, 600, shared=True))
    login = {"name": "阿青", "password": "red cliffs 208"}
    async with open_api(replace(settings, rate_limits=True)) as api:
        await api.player(**login)
        stranger, guess = Api(api.app, "192.0.2.9"), {**login, "password": "a guess"}
        tries = [await stranger.post("/api/login", json=guess) for _ in range(2)]
        assert [each.status_code for each in tries] == [401, 429]
        assert (await api.post("/api/login", json=login)).status_code == 200


@pytest.mark.parametrize(("proxies", "for_another"), [((), 429), (("127.0.0.1",), 401)])
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(settings, proxies, for_another):
    settings = replace(settings, rate_limits=True, trusted_proxies=proxies)
    with Service("api", settings=settings) as service, service.client() as client:

        def log_in(forwarded):
            body, headers = {"name": "x", "password": "x"}, {"X-Forwarded-For": forwarded}
            return client.post("/api/login", json=body, headers=headers).status_code

        # A client can put anything before the address that the proxy appends.
        attempts = range(2 * rates.LOGINS.count)
        assert 429 in (log_in(f"198.51.100.{n % 250}, 192.0.2.1") for n in attempts)
        assert for_another in (log_in("192.0.2.2"), log_in("192.0.2.2"))


def test_the_docs_state_every_rate():
    page = (Path(__file__).parents[3] / "docs" / "limits.md").read_text(encoding="utf-8")
    for rate in vars(rates).values():
        if isinstance(rate, Rate):
            assert f"| {rate.name} | {rate.count:,} | {rate.seconds} s |" in page
