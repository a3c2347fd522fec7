import pytest

from infra import chat
from tests.support.api import open_api, refusal
from tests.support.playing import Party
from tests.support.streams import following
from tests.support.waiting import eventually


def people_paired(view):
    members = view["room"]["members"]
    names = {each["member"]: each["name"] for each in members if not each["bot"]}
    return {(names.get(each["member"]), names.get(each["partner"])) for each in members}


@pytest.fixture
async def four(api):
    """Its people are in seat order, so the first and the last are partners."""
    party = await Party.seated(api, 4, game="doubles")
    seats = [(await party.get(person))["you"] for person in party.people]
    party.people = [party.people[seats.index(seat)] for seat in (1, 2, 3, 4)]
    return party


async def whisper(party, person, text):
    return await party.post(person, "/chat/partner", {"text": text})


async def heard(party, person):
    return [(m["text"], m["private"]) for m in (await party.get(person, "/chat"))["messages"]]


async def test_two_people_play_together_against_bots(api):
    people = [await api.player(name) for name in ("阿青", "阿红")]
    for _ in range(6):
        path = await api.table(*people, game="doubles", seats=4, bots=2, together=True)
        view = (await api.get(path)).json()
        assert view["status"] == "playing"
        assert len({seat["role"] for seat in view["seats"] if seat["name"][0] == "阿"}) == 1


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"game": "identity"}, "no_partners"),
        ({"game": "doubles", "bots": 3}, "no_seat_for_partner"),
    ],
)
async def test_together_needs_partners_and_a_seat_for_one(api, terms, cause):
    body = {"seats": 4, "together": True, **terms}
    refused = await api.post("/api/matches", json=body, headers=await api.player("阿青"))
    assert (refused.status_code, refused.json()["cause"]["code"]) == (422, cause)


@pytest.mark.parametrize(("people", "together"), [(4, False), (3, True), (2, True), (1, False)])
async def test_a_rematch_keeps_partners_whether_chosen_or_drawn(api, people, together):
    terms = {"game": "doubles", "bots": 4 - people, "bot_kind": "random", "together": together}
    party = await Party.seated(api, people, **terms)
    await party.give_up()
    for person in reversed(party.people):
        again = f"/api/matches/{(await party.post(person, '/rematch')).json()['id']}"
        view = (await api.get(again)).json()
        members = view["room"]["members"]
        assert all(each["partner"] or each["keeps_partner"] for each in members if not each["bot"])

    assert view["status"] == "playing" and people_paired(view) == people_paired(await party.get())
    events = (await api.get(f"{again}/events")).json()["events"]
    assert any(event["type"] == "partner_chosen" for event in events) is (people % 2 == 1)


async def test_only_the_pair_reads_its_chat_even_after_the_match(api, four, clock):
    one, two, three, last = four.people
    for person, route, text in (
        (one, "/chat/partner", "打二号"),
        (two, "/chat", "你好"),
        (last, "/chat/partner", "好"),
        (three, "/chat/partner", "小心"),
    ):
        clock.advance(seconds=1)
        assert (await four.post(person, route, {"text": text})).status_code == 201
    await four.give_up()
    assert (await whisper(four, one, "再来")).status_code == 201
    ours = [("打二号", True), ("你好", False), ("好", True), ("再来", True)]
    assert await heard(four, one) == await heard(four, last) == ours
    assert await heard(four, two) == await heard(four, three) == [("你好", False), ("小心", True)]
    assert await heard(four, None) == [("你好", False)]
    assert [(await four.get(p, "/chat"))["partner"] for p in (*four.people, None)] == [
        *(4, 3, 2, 1),
        None,
    ]
    assert "打二号" not in (await api.get(f"{four.path}/replay.jsonl")).text


async def test_a_private_message_leaves_no_gap_and_pushes_out_no_other(api, four, monkeypatch):
    monkeypatch.setattr(chat, "KEPT_MESSAGES", 2)
    one, two, three, last = four.people
    first = (await four.post(two, "/chat", {"text": "a"})).json()["id"]
    await whisper(four, three, "b")
    before = [await four.get(person, "/chat") for person in (two, three, None)]
    ids = [(await whisper(four, one, text)).json()["id"] for text in "xyz"]
    assert [await four.get(person, "/chat") for person in (two, three, None)] == before
    assert await heard(four, last) == [("a", False), ("y", True), ("z", True)]
    assert (await four.post(two, "/chat", {"text": "c"})).json()["id"] == first + 1
    for outsider in (two, three):
        guessed = await api.delete(f"{four.path}/chat/{ids[-1]}", headers=outsider)
        assert refusal(guessed) == (404, "unknown_message")


async def test_only_the_pairs_streams_hear_of_it_on_any_process(api, four, settings, clock):
    one, two, _, last = four.people
    async with (
        open_api(settings, now=clock) as elsewhere,
        following(api, four, last, "chat=1") as partner,
        following(api, four, two, "chat=1") as opponent,
        following(api, four, None, "chat=1") as spectator,
    ):
        far = Party(elsewhere, four.path, four.people)
        said = (await whisper(far, one, "打二号")).json()
        await eventually(lambda: partner.text.count("event: chat") == 1)
        await api.delete(f"{four.path}/chat/{said['id']}", headers=one)
        await eventually(lambda: partner.text.count("event: chat") == 2)
        await four.post(one, "/concede")
        for stream, person in ((opponent, two), (spectator, None)):
            await stream.reaches(four, person)
            assert "event: chat" not in stream.text


async def test_a_key_does_not_carry_a_message_to_the_other_channel(four):
    keyed = four.people[0] | {"Idempotency-Key": "once"}
    first, again = [(await whisper(four, keyed, "打二号")).json() for _ in range(2)]
    assert first == again
    reused = await four.post(keyed, "/chat", {"text": "打二号"})
    assert refusal(reused) == (422, "idempotency_key_reused")
    assert await heard(four, None) == []


@pytest.mark.parametrize(
    "terms",
    [{"game": "identity"}, {"seats": 4, "together": True}, {"people": 1, "bots": 3}],
    ids=["no partners", "not started", "a bot"],
)
async def test_a_private_message_needs_a_person_in_the_partners_seat(api, terms):
    party = await Party.seated(api, **{"game": "doubles", **terms})
    assert refusal(await whisper(party, party.people[0], "hi")) == (409, "no_partner")
    assert refusal(await whisper(party, await api.player("路人"), "hi")) == (403, "not_seated")
    assert (await party.get(party.people[0], "/chat"))["partner"] is None
