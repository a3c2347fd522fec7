import asyncio
import secrets

from msgspec.structs import replace

from tests.support.api import bearer, open_api, refusal

COOKIES = {"X-Session": "cookie"}


def sign_up(api, key, headers=None, **body):
    body = {"language": "en", "browser_key": key, **body}
    return api.post("/api/players", json=body, headers=headers)


async def test_sign_ups_that_race_under_one_key_get_one_player_and_one_token(api):
    key = secrets.token_hex(32)
    first, *twins = await asyncio.gather(*(sign_up(api, key) for _ in range(4)))
    assert [twin.json() for twin in twins] == [first.json()] * 3
    assert await api.context.db.fetch_all("select count(*) from players") == [(1,)]
    assert (await sign_up(api, secrets.token_hex(32))).json()["id"] != first.json()["id"]
    assert refusal(await sign_up(api, "1")) == (422, "invalid_request")


async def test_a_key_is_no_way_back_in_after_logging_out(api):
    key = secrets.token_hex(32)
    first = await sign_up(api, key)
    await api.post("/api/logout", headers=bearer(first))
    assert (await sign_up(api, key)).json()["id"] != first.json()["id"]


async def test_a_cookie_counts_only_for_the_sites_own_pages_and_no_account_is_overwritten(api):
    account = {"name": "阿青", "password": "a long password"}
    me = (await api.post("/api/players", json=account, headers=COOKIES)).json()["id"]
    assert (await sign_up(api, secrets.token_hex(32))).json()["id"] != me
    assert (await sign_up(api, secrets.token_hex(32), COOKIES)).json()["id"] == me
    other = await sign_up(api, secrets.token_hex(32), COOKIES, name="阿红", password="another one")
    assert other.json()["id"] != me
    assert (await api.post("/api/login", json=account)).json()["id"] == me


async def test_a_key_does_not_stand_in_for_the_sign_up_code(settings):
    async with open_api(replace(settings, signup_code="sesame")) as api:
        assert refusal(await sign_up(api, secrets.token_hex(32))) == (403, "signup_code_required")
