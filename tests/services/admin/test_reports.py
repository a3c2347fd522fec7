from msgspec.structs import replace

from services import rates
from services.players import reports
from tests.support.api import open_api, refusal


async def report(api, who, reason="rude", **fields):
    return await api.post("/api/reports", json={"reason": reason, **fields}, headers=who)


async def stored(api):
    return await api.context.db.fetch_all(
        """select name, message, reason from reports left join players on players.id = player_id
           order by reports.created_at"""
    )


async def test_a_report_keeps_a_copy_of_the_message_and_names_its_true_author(api):
    host, rude = await api.player("Host"), await api.player("Rude")
    path = await api.table(host, rude)
    said = (await api.post(f"{path}/chat", json={"text": "an insult"}, headers=rude)).json()
    about = {"match": path.rpartition("/")[2], "message": said["id"], "player": "Host"}

    first = await report(api, host, **about)
    again = await report(api, host, " very\nrude ", **about)
    assert (first.status_code, first.json()) == (201, again.json())
    await api.delete(f"{path}/chat/{said['id']}", headers=rude)
    assert (await report(api, host, player="rude")).is_success
    assert await stored(api) == [("Rude", "an insult", "very rude"), ("Rude", None, "rude")]


async def test_a_message_that_the_reporter_cannot_read_is_refused_like_one_never_said(api):
    people = [await api.player(f"p{n}") for n in range(4)]
    path = await api.table(*people, game="doubles")
    said = await api.post(f"{path}/chat/partner", json={"text": "our plan"}, headers=people[0])
    about = {"match": path.rpartition("/")[2], "message": said.json()["id"]}

    replies = [await report(api, each, **about) for each in people[1:]]
    never_said = await report(api, people[1], **{**about, "message": 10**30})
    assert refusal(never_said) == (404, "unknown_message")
    assert [each.json() for each in replies if not each.is_success] == [never_said.json()] * 2


async def test_nothing_can_be_reported_of_a_table_that_the_reporter_may_not_watch(api):
    host, guest = await api.player("Host"), await api.player("Guest")
    path = await api.table(host, guest, watchers="players")
    said = (await api.post(f"{path}/chat", json={"text": "between us"}, headers=host)).json()
    about = {"match": path.rpartition("/")[2], "message": said["id"]}
    assert refusal(await report(api, await api.player("Out"), **about)) == (403, "not_a_watcher")
    assert (await report(api, guest, **about)).is_success


async def test_a_bad_report_is_refused_with_its_cause(api):
    me = await api.player("阿青")
    for fields, expected in (
        ({"reason": " "}, (422, "bad_report")),
        ({"reason": "x" * 501}, (422, "bad_report")),
        ({"reason": "a\x1b[2J"}, (422, "bad_report")),
        ({"message": 1}, (422, "bad_report")),
        ({"player": "nobody"}, (404, "unknown_player")),
        ({"match": "abc"}, (404, "unknown_match")),
    ):
        assert refusal(await report(api, me, **fields)) == expected, fields
    assert await stored(api) == []


async def test_reports_are_limited_in_number_and_in_rate(settings, monkeypatch):
    monkeypatch.setattr(reports, "MAX_OPEN_REPORTS", 2)
    async with open_api(replace(settings, rate_limits=True)) as api:
        me = await api.player("阿青")
        statuses = [(await report(api, me)).status_code for _ in range(rates.REPORTS.count + 1)]
        assert statuses == [201, 201, *[409] * (rates.REPORTS.count - 2), 429]
        assert len(await stored(api)) == 2
