import asyncio
import weakref
from contextvars import ContextVar

import pytest
from msgspec import convert
from msgspec.structs import replace

from domain.games import GAMES
from domain.kernel.prompts import Answer
from infra import event_store
from services.matches import playing
from services.matches.cache import MatchCache
from services.matches.playing import PAGE_SIZE
from tests.support.api import open_api, refusal
from tests.support.playing import Party, any_answer
from tests.support.tables import seats_for


@pytest.mark.parametrize("game", GAMES)
async def test_a_match_is_played_to_its_end_and_its_events_are_paged(api, game):
    party = await Party.seated(api, 1, bots=seats_for(game, 5) - 1, game=game, bot_kind="basic")
    await party.play()
    view = await party.get(party.people[0])
    assert (view["status"], view["prompt"]) == ("finished", None)

    events, after = [], 0
    while after is not None:
        page = await party.get(party.people[0], f"/events?after={after}")
        assert 0 < len(page["events"]) <= PAGE_SIZE
        events, after = events + page["events"], page["next"]
    assert [event["seq"] for event in events] == list(range(1, view["seq"] + 1))
    assert (events[-1]["type"], events[-1]["winners"]) == ("finished", view["winners"])
    assert any("say" in event for event in events)
    assert view["seq"] < len(await party.stored())
    public = await api.get(f"{party.path}/events", headers={"Accept-Encoding": "gzip"})
    assert public.headers["content-encoding"] == "gzip"
    assert "asked" in {e["type"] for e in events} - {e["type"] for e in public.json()["events"]}
    assert (await party.get(None, "/audit"))["ok"]


async def test_an_accepted_answer_can_be_repeated_at_any_time(api, settings):
    party = await Party.seated(api)
    person, prompt = await party.awaited()
    answer = any_answer(prompt)
    receipt = (await party.post(person, "/answers", answer)).json()["receipt"]
    digest = await api.context.db.fetch_one(
        "select digest from events where body ->> 'type' = 'answered' order by seq limit 1"
    )
    assert receipt == digest[0].hex()
    await party.give_up()
    stored = await party.stored()
    async with open_api(settings) as restarted:
        again = await restarted.post(f"{party.path}/answers", json=answer, headers=person)
    assert (again.status_code, again.json()["receipt"]) == (200, receipt)
    other = await party.post(person, "/answers", answer | {"option": 0})
    assert refusal(other) == (409, "prompt_closed")
    assert await party.stored() == stored


async def test_a_refused_answer_names_its_cause_and_writes_nothing(api):
    party = await Party.seated(api)
    person, prompt = await party.awaited()
    answer, stored = any_answer(prompt), await party.stored()
    stranger = await api.player("stranger")
    for caller, body, expected in [
        (person, answer | {"option": 99}, (422, "illegal_answer")),
        (person, answer | {"option": -1}, (422, "illegal_answer")),
        (person, answer | {"cards": [10**30]}, (422, "illegal_answer")),
        (person, {"prompt": prompt["id"]}, (422, "invalid_request")),
        (person, answer | {"padding": "x" * 70_000}, (413, "too_large")),
        (stranger, answer, (403, "not_seated")),
        (None, answer, (401, "unauthenticated")),
    ]:
        assert refusal(await party.post(caller, "/answers", body)) == expected
    broken = await api.post(f"{party.path}/answers", content=b'{"prompt": ', headers=person)
    assert refusal(broken) == (400, "bad_json")
    for match_id in ("00ff", "不存在"):
        missing = await api.post(f"/api/matches/{match_id}/answers", json=answer, headers=person)
        assert refusal(missing) == (404, "unknown_match")
    assert await party.stored() == stored
    assert (await party.post(person, "/answers", answer)).status_code == 200


async def test_another_seats_prompt_gets_the_same_error_as_an_unknown_one(api):
    party = await Party.seated(api)
    person, prompt = await party.awaited()
    other = next(each for each in party.people if each != person)
    answer = any_answer(prompt)
    unknown = await party.post(other, "/answers", answer | {"prompt": "9-99"})
    assert refusal(unknown) == (409, "prompt_closed")
    for attempt in (answer, answer | {"option": 99}):
        assert (await party.post(other, "/answers", attempt)).content == unknown.content
    await party.post(person, "/answers", answer)
    assert (await party.post(other, "/answers", answer)).content == unknown.content


async def test_of_answers_racing_through_two_processes_exactly_one_wins(api, settings, clock):
    party = await Party.seated(api)
    person, prompt = await party.awaited()
    async with open_api(settings, now=clock) as second:
        await second.get(party.path)
        replies = await asyncio.gather(
            *(
                (api, second)[index % 2].post(
                    f"{party.path}/answers",
                    json={"prompt": prompt["id"], "option": index},
                    headers=person,
                )
                for index in range(len(prompt["options"]))
            )
        )
    assert len(replies) > 1
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * (len(replies) - 1)
    assert len(await party.answers_to(prompt)) == 1


async def test_an_append_that_loses_the_lock_is_retried(api, settings, clock):
    party = await Party.seated(api, 3, game="soul_sync")
    async with open_api(settings, now=clock) as second:
        await second.get(party.path)
        prompts = [(await party.get(person))["prompt"] for person in party.people]
        for process, person, prompt in zip((api, second, api), party.people, prompts, strict=True):
            reply = await process.post(
                f"{party.path}/answers", json=any_answer(prompt), headers=person
            )
            assert reply.status_code == 200
        assert (await second.get(party.path)).json() == await party.get()


async def test_a_view_has_an_answer_that_came_while_an_earlier_read_was_under_way(
    api, settings, clock, monkeypatch
):
    read_news, has_read, let_go = event_store.read_news, asyncio.Event(), asyncio.Event()

    async def slow_at_first(db, known):
        news = await read_news(db, known)
        if not has_read.is_set():
            has_read.set()
            await let_go.wait()
        return news

    party = await Party.seated(api)
    person, prompt = await party.awaited()
    monkeypatch.setattr(event_store, "read_news", slow_at_first)
    async with open_api(settings, now=clock) as second:
        before = (await second.get(party.path, headers=person)).json()
        earlier = asyncio.create_task(second.get(party.path))
        await has_read.wait()
        await api.post(f"{party.path}/answers", json=any_answer(prompt), headers=person)
        later = await second.get(party.path, headers=person)
        assert later.json() == await party.get(person) != before
        assert later.headers["content-type"] == "application/json"
        let_go.set()
        assert (await earlier).status_code == 200


async def test_an_answer_on_a_warm_cache_is_one_statement(api, monkeypatch):
    party = await Party.seated(api)
    person, prompt = await party.awaited()
    # The tasks that the answer starts inherit the mark, and the server's own chores do not.
    db, is_ours, used = api.context.db, ContextVar("is_ours", default=False), []
    is_ours.set(True)
    connection = db.connection

    def counted():
        used.append(is_ours.get())
        return connection()

    player = (await api.context.sessions.account(person["Authorization"].split()[1])).player
    monkeypatch.setattr(db, "connection", counted)
    await playing.answer(api.context, player, party.id, convert(any_answer(prompt), Answer))
    assert sum(used) == 1


async def test_people_answer_and_bots_play_while_redis_is_down(settings, own_redis, clock):
    own_redis.stop()
    async with open_api(replace(settings, redis_url=own_redis.url), now=clock) as api:
        party = await Party.seated(api, 1, bots=2)
        await party.play(answers=3)
        assert [e for e in await party.stored() if e.get("by") == "player"]


async def test_the_cache_is_bounded_but_keeps_what_is_in_use(api):
    ids = [(await Party.seated(api, 1, seats=2)).id for _ in range(3)]
    cache = MatchCache(api.context.db, max_bytes=130_000)
    in_use = await cache.hold(ids[0])
    dropped = weakref.ref(await cache.hold(ids[1]))
    await cache.hold(ids[2])
    assert await cache.hold(ids[0]) is in_use
    assert dropped() is None


async def test_callers_who_want_a_cold_match_at_once_share_one_read(api, monkeypatch):
    party, cache, reads = await Party.seated(api), MatchCache(api.context.db), []
    read = cache.read
    monkeypatch.setattr(cache, "read", lambda match_id: reads.append(match_id) or read(match_id))
    first, *others = await asyncio.gather(*(cache.load(party.id) for _ in range(5)))
    assert reads == [party.id] and all(other is first for other in others)


async def test_hints_are_legal_and_only_for_unrated_tables(api):
    party = await Party.seated(api, 1, bots=2)
    person, _ = await party.awaited()
    hint = await party.get(person, "/hint")
    assert (await party.post(person, "/answers", hint["answer"])).status_code == 200
    rated = await Party.seated(api)
    person, _ = await rated.awaited()
    assert refusal(await api.get(f"{rated.path}/hint", headers=person)) == (403, "rated")
