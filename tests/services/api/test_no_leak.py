"""No route tells a stranger, in its status, headers or body, what a spectator may not know."""

from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from domain.kernel import script
from domain.kernel.prompts import PASS, first_pick
from domain.kernel.randomness import permutation
from domain.match import actions
from domain.match.orders import Guess, Order
from domain.match.times import iso
from services.clubs import membership, seasons
from services.worker.jobs import advance
from tests.support.api import open_api
from tests.support.routes import addresses, reader_of, whole
from tests.support.secret_twins import SECRETS
from tests.support.staging import table_at
from tests.support.stored_tables import people_of, store
from tests.support.tables import START, Table

OPERATOR = {"Authorization": "Bearer the operator's"}
LISTS = "/me/pending", "/me/matches"


@pytest.fixture
def settings(settings, clock):
    clock.time = datetime.fromtimestamp(START / 1000, UTC)
    return replace(settings, metrics_token="the operator's", notice_allow=("http://127.0.0.1",))


@pytest.fixture
async def people(api, monkeypatch):
    """The stranger runs a club, and the match is a table of its season."""
    people = await people_of(api)
    for module in (membership, seasons):
        monkeypatch.setattr(module, "new_id", lambda *_: "0")
    later = {"game": "identity", "seats": 5, "rounds": 1, "starts_at": iso(START + 86_400_000)}
    for path, body in (("/api/clubs", {}), ("/api/clubs/0/seasons", later)):
        made = await api.post(path, json={"name": "x", **body}, headers=people["stranger"])
        assert made.is_success, made.text
    await api.context.db.execute(
        """insert into season_entrants values ('0', 'p1'), ('0', 'p2');
           insert into season_tables values ('ab', '0', 1, 1, '{p1, p2}')"""
    )
    return people


async def store_afresh(api, table):
    async with api.context.db.transaction() as connection:
        await connection.execute("set local session_replication_role = replica")
        await connection.execute("delete from events; delete from matches")
    await store(api, table)


async def seen_by_strangers(api, people, prompt="1", seated=(), game="identity"):
    """Everything that they can read, and whatever they try at the table. So too for some `seated`
    players, who only read and give a wrong answer."""
    seen, guess = {}, {"prompt": prompt, "option": 0}
    async with reader_of(api.app) as client:
        for who in seated:
            for method, address in addresses(api.app, "ab", "p1", game):
                if method == "GET" and ("/ab" in address or address.endswith(LISTS)):
                    seen[who, address] = whole(await client.get(address, headers=people[who]))
            refused = await client.post("/api/matches/ab/answers", json=guess, headers=people[who])
            seen[who, "answers"] = whole(refused)
        for who, headers in (("nobody", {}), ("stranger", people["stranger"])):
            for method, address in addresses(api.app, "ab", "p1", game):
                if method in ("GET", "HEAD"):
                    response = await client.request(method, address, headers=headers)
                    assert response.status_code in (200, 401, 403, 409), (address, response.text)
                elif "/ab/" in address:
                    body = guess if address.endswith("/answers") else {}
                    response = await client.request(method, address, json=body, headers=headers)
                else:
                    continue
                seen[who, method, address] = whole(response)
    return seen


def differences(one, other):
    return {route: (one[route], other[route]) for route in one if one[route] != other[route]}


async def test_twins_with_other_hands_roles_orders_and_guesses_look_the_same(
    api, settings, clock, people, monkeypatch
):
    def dealt():
        table = Table(5, seed=2, clock=(30,))
        table.first_turn()
        return table

    def backwards(seed, counter, size):
        order = permutation(seed, counter, size)
        return order[::-1] if size > 100 or size == 4 else order

    first = dealt()
    with monkeypatch.context() as patch:
        patch.setattr(script, "permutation", backwards)
        second = dealt()
    second.do(actions.guess, "p2", [Guess(2, "rebel")])
    second.do(actions.add_order, "p3", Order("dodge", "pass"))
    assert first.view("p2")["seats"] != second.view("p2")["seats"]

    seen = []
    for twin in (first, second):
        await store_afresh(api, twin)
        async with open_api(settings, now=clock) as server:
            seen.append(await seen_by_strangers(server, people))
    assert differences(*seen) == {}
    assert b'"name":"p1"' in seen[0]["stranger", "GET", "/api/seasons/0"][2]
    assert b'"turn_' in seen[0]["nobody", "GET", "/api/matches/ab/stream"][2]


@pytest.mark.parametrize(
    "name", ["the rival's contest card", "蛊惑's card", "who is still asked about 蛊惑"]
)
async def test_a_sealed_card_or_answer_shows_only_to_its_player(api, settings, clock, people, name):
    *_, twins = SECRETS[name].moments("holders")
    (knower,) = SECRETS[name].knowers

    seen = []
    for twin in twins:
        await store_afresh(api, twin)
        async with open_api(settings, now=clock) as server:
            seen.append(await seen_by_strangers(server, people, "3-9", ("p1", "p2", "p3")))

    assert {who for who, *_ in differences(*seen)} == {f"p{knower}"}


def with_other_secrets(game, monkeypatch):
    """Twins at the first turn, in which only seat 1's side has had other cards and generals."""

    def disturbed(seed, counter, size):
        order = list(permutation(seed, counter, size))
        # An offer to seat 1 or a face-down general that it drafts, and the side's first hands.
        generals, cards = {"doubles": ([1], [0, 12]), "one_on_one": ([6], [0])}[game]
        swapped = cards if size > 100 else generals if size > 4 else ()
        for far, near in enumerate(swapped, 1):
            order[near], order[-far] = order[-far], order[near]
        return tuple(order)

    for is_other in (False, True):
        with monkeypatch.context() as patch:
            patch.setattr(script, "permutation", disturbed if is_other else permutation)
            table = Table.fitted(4, game=game, clock=(30,))
            while (prompt := table.prompts[0]).kind != "play":
                lines_up_another = is_other and (prompt.seat, prompt.kind) == (1, "line_up")
                table.answer(prompt, first_pick(prompt, 5 if lines_up_another else 0))
        yield table


@pytest.mark.parametrize("game", ["one_on_one", "doubles"])
async def test_hands_offers_and_line_ups_show_only_to_their_side(
    api, settings, clock, people, game, monkeypatch
):
    seen = []
    for twin in with_other_secrets(game, monkeypatch):
        await store_afresh(api, twin)
        side = {twin.player(seat) for seat in (1, *twin.match.game.partners_of(1))}
        seated = sorted({*side, twin.player(2)})
        async with open_api(settings, now=clock) as server:
            seen.append(await seen_by_strangers(server, people, "3-99", seated, game))

    assert {who for who, *_ in differences(*seen)} == side


async def test_secret_prompts_and_whoever_answers_them_move_nothing(api, clock, people):
    def is_idle(prompt):
        return prompt.secret and prompt.options == (PASS,) and prompt.wants == "nullification"

    table, _ = table_at("identity/everyone_asked", is_idle, people=5, clock=(30,))
    by_hand, by_order, by_bot, *left_open = table.prompts
    assert len(left_open) == 2
    await store(api, table)

    async def act(prompt, route, body, method="POST"):
        headers = people[table.player(prompt.seat)]
        response = await api.request(method, f"/api/matches/ab/{route}", json=body, headers=headers)
        assert response.is_success, response.text

    before = await seen_by_strangers(api, people, by_hand.id)
    await act(by_hand, "answers", {"prompt": by_hand.id, "option": 0})
    await act(by_order, "orders", {"rules": [{"wants": "nullification", "action": "pass"}]}, "PUT")
    await act(by_bot, "orders", {"outside_turn": "bot"}, "PUT")
    match = await advance(api.context, "ab")
    assert [prompt.id for prompt in match.state.flow.prompts] == [each.id for each in left_open]
    clock.advance(minutes=5)
    assert differences(before, await seen_by_strangers(api, people, by_hand.id)) == {}

    figures = (await api.get("/metrics", headers=OPERATOR)).text
    for moved in ("overdue_timeouts 1", "metrics_withheld 0"):
        assert f"\nshiguan_{moved}" in figures
