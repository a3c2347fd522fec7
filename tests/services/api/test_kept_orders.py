import pytest

from tests.support.api import refusal

MINE = "/api/me/orders"
KEPT = {
    "rules": [{"wants": "peach", "action": "use", "whom": "me"}],
    "save_me": True,
    "keep": ["peach", "dodge"],
}
A_DAY = {"clock_seconds": 86400}


@pytest.fixture
async def host(api):
    return await api.player("阿青")


@pytest.fixture
async def guest(api):
    return await api.player("阿红")


async def keep(api, who, orders, game="identity"):
    return await api.put(MINE, params={"game": game}, json=orders, headers=who)


async def view(api, table, who):
    return (await api.get(table, headers=who)).json()


def at_seat(seat):
    return {**KEPT, "rules": [{"wants": "peach", "action": "use", "on": [seat]}]}


async def test_orders_are_kept_by_family_and_forgotten(api, host, guest):
    await keep(api, host, {"live": True}, "soul_sync")
    both = {"orders": {"sanguosha": KEPT, "soul_sync": {"live": True}}}
    assert (await keep(api, host, KEPT, "landlord")).json() == both
    assert (await api.get(MINE, headers=guest)).json() == {"orders": {}}
    await api.delete(MINE, params={"game": "soul_sync"}, headers=host)
    assert (await api.get(MINE, headers=host)).json() == {"orders": {"sanguosha": KEPT}}
    await api.delete(MINE, headers=host)
    assert (await api.get(MINE, headers=host)).json() == {"orders": {}}


async def test_what_cannot_be_kept_is_refused(api, host):
    for orders in (
        {"rules": [{"wants": "peach", "action": "use", "on": [2]}]},
        {"plan": {}},
        {"favourites": ["caocoa"]},
        {"keep": ["peach"] * 2},
    ):
        assert refusal(await keep(api, host, orders))[0] == 422, orders
    assert refusal(await keep(api, host, {}, "chess"))[0] == 422


async def test_they_are_read_at_the_start_and_answer_the_first_prompt(api, host, guest):
    table = await api.table(host, seats=2, public=True, **A_DAY)
    # The lord is always offered 曹操. 左慈 and 飞扬 belong to another pack and another mode.
    elsewhere = [{"wants": "feiyang", "action": "pass"}]
    for who in (host, guest):
        orders = {**KEPT, "rules": KEPT["rules"] + elsewhere, "favourites": ["zuoci", "caocao"]}
        assert (await keep(api, who, orders)).is_success
    await api.post(f"{table}/join", json={}, headers=guest)
    for who in (host, guest):
        seen = await view(api, table, who)
        assert seen["room"]["orders"] == {**at_seat(seen["you"]), "favourites": ["caocao"]}
        assert seen["seats"][0]["general"] == "caocao"
    assert "orders_set" not in (await api.get(f"{table}/events")).text


@pytest.mark.parametrize(
    ("kept", "terms", "applies"),
    [
        ({}, {"bots": 1, **A_DAY}, True),
        ({}, {"bots": 1}, False),
        ({}, {"bots": 1, "clock_seconds": 30}, False),
        ({"live": True}, {"bots": 1, "clock_seconds": 30}, True),
    ],
)
async def test_they_apply_at_live_tables_only_by_choice(api, host, kept, terms, applies):
    await keep(api, host, {**KEPT, **kept})
    seen = await view(api, await api.table(host, seats=2, **terms), host)
    assert seen["room"]["orders"] == (at_seat(seen["you"]) if applies else {})


async def test_the_preset_is_added_to_them(api, host):
    await keep(api, host, KEPT)
    seen = await view(api, await api.table(host, seats=2, bots=1, preset=True), host)
    assert seen["room"]["orders"] == {**at_seat(seen["you"]), "outside_turn": "bot_unless_vital"}


async def test_a_substitute_brings_their_own(api, host, guest):
    table, third = await api.table(host, guest, **A_DAY), await api.player("阿紫")
    await keep(api, third, KEPT)
    seat = (await view(api, table, guest))["you"]
    invite = (await api.post(f"{table}/substitutes", json={"seat": seat}, headers=guest)).json()
    seen = (await api.post(f"{table}/join", json=invite, headers=third)).json()
    assert seen["room"]["orders"] == at_seat(seat)


async def test_a_seats_orders_are_kept_without_what_belongs_to_its_match(api, host, guest):
    table = await api.table(host, guest, **A_DAY)
    elsewhere = {"wants": "feiyang", "action": "pass"}
    await keep(api, host, {"rules": [elsewhere], "favourites": ["zuoci"], "skip_no_choice": True})
    seat = (await view(api, table, host))["you"]
    orders = at_seat(seat)
    orders["rules"] += [
        {"wants": "dodge", "action": "pass", "until_my_turn": True},
        {"wants": "nullification", "action": "use", "on": [3 - seat]},
        {"wants": "nullification", "action": "pass"},
    ]
    await api.put(f"{table}/orders", json={**orders, "plan": {}}, headers=host)
    kept = (await api.post(f"{table}/orders/keep", headers=host)).json()["orders"]["sanguosha"]
    assert kept == {**KEPT, "rules": [*KEPT["rules"], elsewhere], "favourites": ["zuoci"]}
    stranger = await api.player("路人")
    assert refusal(await api.post(f"{table}/orders/keep", headers=stranger)) == (403, "not_seated")
