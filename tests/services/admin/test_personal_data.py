"""A table that names a player must be exported and erased, or be listed here with the reason."""

import re

import pytest
from msgspec.structs import replace

from domain.match.deleted import DELETED_NAME
from infra import deletions, guests, personal_data
from services.history.jobs import project_due
from services.players import deletion
from tests.support.admins import PASSWORD, id_of
from tests.support.playing import Party

NAME = "Zyzzyva"
KEPT = {
    "players": "the id alone, for logs and results to refer to",
    "matches": "the head of a log",
    "events": "the log",
    "history_seats": "made from the log",
    "history_substitutes": "made from the log",
    "ratings": "made from the log; the others' ratings rest on them",
    "season_entrants": "the others' standings rest on them",
    "season_tables": "the others' standings rest on them",
    "admin_acts": "it only grows, and holds ids alone",
    "reports.reporter": "an admin should still hear of abuse that drove someone away",
}
ERASED_OTHERWISE = {
    "club_members.player_id": "by leaving each club",
    "match_players.player_id": "by leaving each table",
    "outbox.resting": "a group's notice no longer waits for them",
    "imports.uploader": "deleted, or handed on to another uploader",
}
NOT_EXPORTED = {
    "sign_in_links": "it holds only a secret, for ten minutes",
    "outbox": "notices on their way",
    "imports": "`uploads` links to each",
}
NAMES_SOMEONE = (
    r"player|member|admin|creator|organiser|owner|author|uploader|sender|reporter|resting|_by$"
)
REFERENCES = """
    select conrelid::regclass::text, attname, confdeltype in ('c', 'n')
    from pg_constraint join pg_attribute on attrelid = conrelid and attnum = any (conkey)
    where confrelid = 'players'::regclass"""
COLUMNS = """
    select table_name, column_name
    from information_schema.columns join information_schema.tables using (table_schema, table_name)
    where table_schema = current_schema() and table_type = 'BASE TABLE'
    and udt_name in ('text', '_text')"""


@pytest.fixture
def settings(settings):
    return replace(settings, notice_allow=("http://127.0.0.1",))


async def unaccounted(db):
    naming = {(table, column) for table, column, _ in await db.fetch_all(REFERENCES)}
    naming |= {each for each in await db.fetch_all(COLUMNS) if re.search(NAMES_SOMEONE, each[1])}
    erased = {*deletions.ERASED, *(tuple(each.split(".")) for each in ERASED_OTHERWISE)}
    exported = re.findall(r"(?:from|join) (\w+)", " ".join(personal_data.LISTS.values()))
    assert erased <= naming
    return {
        f"{table}.{column}"
        for table, column in naming
        if not KEPT.keys() & {table, f"{table}.{column}"}
        if (table, column) not in erased or table not in (*exported, *NOT_EXPORTED)
    }


async def test_every_column_that_names_a_player_is_accounted_for(api):
    db = api.context.db
    assert await unaccounted(db) == set()
    await db.execute("create table pets (keeper text references players, fed_by text, kind text)")
    assert await unaccounted(db) == {"pets.keeper", "pets.fed_by"}


async def test_no_row_that_refers_to_an_idle_guest_can_break_their_deletion(api):
    minded = re.findall(r"from (\w+) where (\w+)", guests._DELETE)
    references = await api.context.db.fetch_all(REFERENCES)
    # Whoever has opened a table is `seated`, and so not idle.
    assert {(table, column) for table, column, follows in references if not follows} - {
        *minded,
        ("matches", "creator"),
    } == set()


@pytest.fixture
async def busy(api):
    """A player who has done a bit of everything, with a friend who has too."""
    me, friend = await api.player(NAME, password=PASSWORD), await api.player("Friend")
    finished = Party(api, await api.table(me, friend), [me, friend])
    await finished.give_up()
    await project_due(api.context)
    running = Party(api, await api.table(me, friend), [me, friend])
    replay = (await api.get(f"{finished.path}/replay.jsonl")).content
    for who, name, other in ((me, NAME, "Friend"), (friend, "Friend", NAME)):
        table = {"game": "identity", "seats": 3, "invited": [other]}
        hours = {"timezone": "Asia/Shanghai", "quiet_hours": {"from": "23:00", "to": "08:00"}}
        own = "mine" if name == NAME else "theirs"
        for method, path, body in (
            ("POST", f"{running.path}/chat", {"text": f"words of {own}"}),
            ("POST", "/api/me/notices", {"url": f"http://127.0.0.1/secret-of-{own}"}),
            ("POST", "/api/me/vacation", {"days": 1}),
            ("POST", "/api/me/links", {}),
            ("PATCH", "/api/me", hours),
            ("POST", "/api/matches", table),
            ("POST", "/api/reports", {"reason": f"a reason of {own}", "player": other}),
            ("PUT", f"/api/me/mutes/{other}", None),
            ("PUT", "/api/me/orders?game=identity", {"save_me": True}),
        ):
            response = await api.request(method, path, json=body, headers=who)
            assert response.is_success, (path, response.text)
        assert (await api.post("/api/replays", content=replay, headers=who)).is_success
    club = (await api.post("/api/clubs", json={"name": "Club"}, headers=me)).json()
    await api.post(f"/api/clubs/{club['id']}/join", json={"invite": club["invite"]}, headers=friend)
    season = {"name": "Spring", "game": "identity", "seats": 2, "rounds": 2}
    assert (await api.post(f"/api/clubs/{club['id']}/seasons", json=season, headers=me)).is_success
    return me


async def test_the_download_has_all_that_is_mine_and_nothing_secret(api, busy):
    response = await api.get("/api/me/export", headers=busy)
    data = response.json()
    assert response.headers["content-disposition"].startswith("attachment")
    assert (data["account"]["name"], data["account"]["quiet_from"]) == (NAME, "23:00")
    assert [section for section in personal_data.LISTS if not data[section]] == []
    assert [each["text"] for each in data["chat"]] == ["words of mine"]
    assert (await api.get(data["matches"][0]["replay"])).is_success
    assert not re.search("of theirs|secret-of|argon2", response.text)


async def test_after_a_deletion_only_what_is_kept_on_purpose_names_the_player(api, busy, clock):
    db, player_id = api.context.db, await id_of(api, busy)
    deleted = await api.request("DELETE", "/api/me", json={"password": PASSWORD}, headers=busy)
    assert deleted.status_code == 204
    clock.advance(minutes=1)
    await deletion.finish_deletions(api.context)

    async def tables_with(text):
        query = "select from {} each where strpos(each::text, %s) > 0"
        tables = {table for table, _ in await db.fetch_all(COLUMNS)}
        return {table for table in tables if await db.fetch_all(query.format(table), [text])}

    assert await tables_with(NAME) == {"events", "history_seats", "matches"}
    assert await tables_with(player_id) <= {each.partition(".")[0] for each in KEPT}
    (row,) = await db.fetch_one("select to_json(players) from players where id = %s", [player_id])
    filled = {column for column, value in row.items() if value}
    assert filled == {"id", "name", "seated", "created_at", "deleted_at"}
    assert await db.fetch_all("select name from imports join players on players.id = uploader") == [
        ("Friend",)
    ]


async def test_a_club_goes_on_and_its_standings_show_the_player_as_deleted(api, busy):
    heir = await api.player("Heir")
    (club,) = (await api.get("/api/me/export", headers=busy)).json()["clubs"]
    path = f"/api/clubs/{club['id']}"
    invite = (await api.get(path, headers=busy)).json()["invite"]
    await api.post(f"{path}/join", json={"invite": invite}, headers=heir)
    ((season,),) = await api.context.db.fetch_all("select id from seasons")
    await api.request("DELETE", "/api/me", json={"password": PASSWORD}, headers=busy)

    members = (await api.get(path, headers=heir)).json()["members"]
    assert [(each["name"], each["organiser"]) for each in members] == [
        ("Friend", True),
        ("Heir", False),
    ]
    shown = await api.get(f"/api/seasons/{season}", headers=heir)
    assert {each["name"] for each in shown.json()["standings"]} == {"Friend", DELETED_NAME}
    sheet = await api.get(f"/api/seasons/{season}/standings.csv?lang=en", headers=heir)
    assert '"(deleted)"' in sheet.text and NAME not in shown.text + sheet.text
