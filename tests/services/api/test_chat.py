import pytest
from msgspec.structs import replace

from infra import chat, moderated_chat, players
from infra.rate_limits import Rate
from services import rates
from services.players import mutes
from tests.support.api import open_api, refusal
from tests.support.playing import Party
from tests.support.streams import following
from tests.support.waiting import eventually


@pytest.fixture
async def host(api):
    return await api.player("阿青")


@pytest.fixture
async def guest(api):
    return await api.player("阿红")


@pytest.fixture
async def table(api, host, guest):
    return await api.table(host, guest)


async def say(api, table, who, text):
    return await api.post(f"{table}/chat", json={"text": text}, headers=who)


async def texts(api, table):
    return [message["text"] for message in (await api.get(f"{table}/chat")).json()["messages"]]


async def test_players_write_and_spectators_only_read(api, table, host, guest):
    await say(api, table, host, " 我是\r\n忠臣 ")
    await say(api, table, guest, "<script>'; --")
    assert refusal(await say(api, table, await api.player("路人"), "hi")) == (403, "not_seated")
    assert await texts(api, table) == ["我是 忠臣", "<script>'; --"]
    assert not (await api.get(f"{table}/chat")).json()["can_post"]

    seen = (await api.get(f"{table}/chat", headers=guest)).json()
    assert seen["can_post"]
    assert [(m["name"], m["mine"]) for m in seen["messages"]] == [("阿青", False), ("阿红", True)]


async def test_chat_stays_out_of_the_log_and_at_its_own_table(api, table, host, guest):
    other_table = await api.table(host, guest)
    before = await api.context.db.fetch_one("select count(*) from events")
    await say(api, table, host, "hello")
    assert await api.context.db.fetch_one("select count(*) from events") == before
    assert await texts(api, other_table) == []


async def test_the_author_or_the_host_deletes_a_message(api, table, host, guest):
    hosts, first, second = [
        f"{table}/chat/{(await say(api, table, who, text)).json()['id']}"
        for who, text in ((host, "a"), (guest, "b"), (guest, "c"))
    ]
    assert refusal(await api.delete(hosts, headers=guest)) == (403, "not_your_message")
    await api.delete(first, headers=guest)
    await api.delete(second, headers=host)
    assert refusal(await api.delete(second, headers=host)) == (404, "unknown_message")
    assert await api.context.db.fetch_all("select text from chat_messages") == [("a",)]


async def test_all_of_one_players_messages_can_be_deleted(api, table, host, guest):
    await say(api, table, host, "a")
    await say(api, table, guest, "b")
    author = await players.find_by_name(api.context.db, "阿红")
    async with api.context.db.transaction() as connection:
        await moderated_chat.delete_all_by(connection, author.id)
    assert await texts(api, table) == ["a"]


async def test_messages_are_limited_in_size_and_number(api, table, host, monkeypatch):
    for text in ("", " \n", "字" * 301, "a\u202eb"):
        assert refusal(await say(api, table, host, text)) == (422, "bad_message")
    monkeypatch.setattr(chat, "KEPT_MESSAGES", 2)
    for text in ("a", "b", "字" * 300):
        await say(api, table, host, text)
    assert await texts(api, table) == ["b", "字" * 300]


async def test_a_flood_is_refused(settings, monkeypatch):
    monkeypatch.setattr(rates, "CHAT_MESSAGES", Rate("chat messages", 1, 600))
    async with open_api(replace(settings, rate_limits=True)) as api:
        host = await api.player("阿青")
        table = await api.table(host, seats=2)
        await say(api, table, host, "a")
        assert refusal(await say(api, table, host, "b")) == (429, "rate_limited")
        assert refusal(await gesture(api, table, host, gesture="hello")) == (429, "rate_limited")


async def gesture(api, table, who, **body):
    return await api.post(f"{table}/chat", json=body, headers=who)


async def test_gestures_run_out_before_typing_does(settings, monkeypatch):
    monkeypatch.setattr(rates, "GESTURES", Rate("phrases and throws", 1, 600))
    async with open_api(replace(settings, rate_limits=True)) as api:
        host = await api.player("阿青")
        table = await api.table(host, seats=2)
        await gesture(api, table, host, gesture="hello")
        assert refusal(await gesture(api, table, host, gesture="help")) == (429, "rate_limited")
        await say(api, table, host, "a")
        assert await texts(api, table) == ["Hello all, and good luck!", "a"]


async def test_a_gesture_is_a_key_with_words_for_older_clients(api, table, host, guest):
    seat, other = [(await api.get(table, headers=who)).json()["you"] for who in (host, guest)]
    before = await api.context.db.fetch_one("select count(*) from events")
    await gesture(api, table, {**host, "Accept-Language": "zh-CN"}, gesture="thinking")
    await gesture(api, table, host, gesture="egg", target=other)
    await say(api, table, guest, "hey")
    messages = (await api.get(f"{table}/chat")).json()["messages"]
    assert [(m["seat"], m["gesture"], m["target"], m["text"]) for m in messages] == [
        (seat, "thinking", None, "容我想一想。"),
        (seat, "egg", other, f"throws an egg at seat {other}"),
        (other, None, None, "hey"),
    ]
    assert await api.context.db.fetch_one("select count(*) from events") == before


async def test_a_bad_gesture_is_refused_with_its_cause(api, table, host):
    own = (await api.get(table, headers=host)).json()["you"]
    for body, cause in [
        ({}, "either"),
        ({"text": "a", "gesture": "hello"}, "either"),
        ({"text": "a", "target": 1}, "either"),
        ({"gesture": "brick"}, "one of: hello, "),
        ({"gesture": "hello", "target": 1}, "no `target`"),
        *(({"gesture": "egg", "target": seat}, "another seat") for seat in (None, own, 0, 2**40)),
    ]:
        reply = await gesture(api, table, host, **body)
        assert refusal(reply) == (422, "bad_message") and cause in reply.text
    stranger = await api.player("路人")
    assert refusal(await gesture(api, table, stranger, gesture="hello")) == (403, "not_seated")
    assert await texts(api, table) == []


async def test_a_waiting_room_takes_phrases_but_has_no_seats_to_throw_at(api, host, guest):
    table = await api.table(host, guest, seats=3)
    assert (await gesture(api, table, host, gesture="hello")).json()["seat"] is None
    assert "seats are drawn" in (await gesture(api, table, host, gesture="egg", target=2)).text


async def test_the_chat_follows_a_rename(api, table, host):
    await say(api, table, host, "a")
    await api.patch("/api/me", json={"name": "阿紫"}, headers=host)
    assert [m["name"] for m in (await api.get(f"{table}/chat")).json()["messages"]] == ["阿紫"]


async def test_an_unknown_match_has_no_chat(api):
    assert refusal(await api.get("/api/matches/nothing/chat"))[0] == 404


async def heard(api, table, who=None):
    messages = (await api.get(f"{table}/chat", headers=who)).json()["messages"]
    return [(message["text"], message["channel"]) for message in messages]


async def remark(api, table, who, text):
    return await api.post(f"{table}/chat/spectators", json={"text": text}, headers=who)


async def test_players_read_the_spectators_only_after_the_end(api, table, host, guest, clock):
    fan, other = await api.player("路人"), await api.player("看客")
    first = (await say(api, table, host, "a")).json()["id"]
    before = [(await api.get(f"{table}/chat", headers=who)).content for who in (host, guest, None)]
    clock.advance(seconds=1)
    said = (await remark(api, table, fan, "他是反贼")).json()
    after = [(await api.get(f"{table}/chat", headers=who)).content for who in (host, guest, None)]
    assert before == after
    assert refusal(await remark(api, table, host, "hi")) == (403, "not_a_spectator")
    guessed = await api.delete(f"{table}/chat/{said['id']}", headers=host)
    assert refusal(guessed) == (404, "unknown_message")
    clock.advance(seconds=1)
    assert (await say(api, table, host, "b")).json()["id"] == first + 1
    everything = [("a", "table"), ("他是反贼", "spectators"), ("b", "table")]
    assert await heard(api, table, other) == everything
    assert (await api.get(f"{table}/chat", headers=other)).json()["can_post_to_spectators"]

    await Party(api, table, [host, guest]).give_up()
    assert await heard(api, table, guest) == everything
    assert await heard(api, table) == [("a", "table"), ("b", "table")]


async def test_a_waiting_room_has_no_spectators_chat(api, host, guest):
    table = await api.table(host, seats=2)
    assert refusal(await remark(api, table, guest, "hi")) == (403, "not_a_spectator")


async def test_only_spectators_streams_hear_their_chat(api, table, host, guest, settings, clock):
    party, fan = Party(api, table, [host, guest]), await api.player("路人")
    async with (
        open_api(settings, now=clock) as elsewhere,
        following(api, party, await api.player("看客"), "chat=1") as spectator,
        following(api, party, guest, "chat=1") as player,
        following(api, party, None, "chat=1") as nobody,
    ):
        await remark(elsewhere, table, fan, "他是反贼")
        await eventually(lambda: "event: chat" in spectator.text)
        await party.post(host, "/proposal", {"kind": "pause"})
        for stream, person in ((player, guest), (nobody, None)):
            await stream.reaches(party, person)
            assert "event: chat" not in stream.text


async def test_a_muted_player_is_unheard_at_every_table_and_cannot_tell(api, table, host, guest):
    other_table = await api.table(host, guest)
    await say(api, table, guest, "a")
    await gesture(api, other_table, guest, gesture="hello")
    before = (await api.get(f"{table}/chat", headers=guest)).content
    for _ in range(2):
        assert (await api.put("/api/me/mutes/阿红", headers=host)).status_code == 204
    assert (await api.get(f"{table}/chat", headers=guest)).content == before
    await api.patch("/api/me", json={"name": "阿紫"}, headers=guest)
    assert (await api.get("/api/me/mutes", headers=host)).json() == {"names": ["阿紫"]}
    for each in (table, other_table):
        seen = (await api.get(f"{each}/chat", headers=host)).json()
        assert (seen["messages"], seen["muted"]) == ([], ["阿紫"])

    await api.delete("/api/me/mutes/阿紫", headers=host)
    assert await heard(api, table, host) == [("a", "table")]


async def test_a_bad_mute_is_refused(api, host, guest, monkeypatch):
    monkeypatch.setattr(mutes, "MAX_MUTES", 0)
    for name, why in (
        ("阿青", (422, "own_name")),
        ("无名", (404, "unknown_player")),
        ("阿红", (409, "too_many_mutes")),
    ):
        assert refusal(await api.put(f"/api/me/mutes/{name}", headers=host)) == why
