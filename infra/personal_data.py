"""What the tables hold of one player, for them to download. No query reads a secret."""

from typing import Any, Final

from infra.database import Database

ACCOUNT: Final = """
    select id, name, password_hash is null as guest, admin, created_at, timezone,
           to_char(make_interval(mins => quiet_from), 'HH24:MI') as quiet_from,
           to_char(make_interval(mins => quiet_to), 'HH24:MI') as quiet_to
    from players where id = %(player)s"""
LISTS: Final = {
    "sessions": "select created_at from sessions where player_id = %(player)s order by 1",
    # Any part of an address but its scheme may be a key.
    "notice_channels": """
        select id, case when browser_key is null then split_part(url, ':', 1) else 'push' end
               as service, language, kinds, timezone, created_at, last_sent_at
        from notice_channels where player_id = %(player)s order by created_at""",
    "chat": """
        select match_id as match, sent_at as at, text,
               case sign(channel) when 0 then 'table' when 1 then 'partner' else 'spectators' end
               as channel
        from chat_messages where player_id = %(player)s order by sent_at, id""",
    "unfinished_matches": """
        select id, game, status, created_at, %(origin)s || '/matches/' || id as url
        from matches where status in ('open', 'playing') and (organiser = %(player)s
            or id in (select match_id from match_players where player_id = %(player)s))
        order by created_at""",
    "ratings": """
        select game, match_id as match, finished_at, result, rating, change, mu, sigma
        from ratings where player_id = %(player)s order by finished_at, match_id""",
    "uploads": """
        select import_id as id, uploaded_at,
               %(origin)s || '/api/matches/' || import_id || '/replay.jsonl' as replay
        from uploads where player_id = %(player)s order by uploaded_at""",
    "clubs": """
        select id, name, organiser, joined_at from club_members join clubs on id = club_id
        where player_id = %(player)s order by joined_at""",
    "seasons": """
        select id, name, club_id as club, gone, byes
        from season_entrants join seasons on id = season_id
        where player_id = %(player)s order by created_at""",
    "invitations": """
        select match_id as match, declined from invitations where player_id = %(player)s
        order by 1""",
    "mutes": """
        select name from mutes join players on id = muted_id where player_id = %(player)s
        order by name_key""",
    "reports": """
        select reports.created_at, reason, name as player, match_id as match,
               resolved_at is not null as resolved
        from reports left join players on players.id = player_id
        where reporter = %(player)s order by 1""",
    "vacations": "select began, until from vacations where player_id = %(player)s order by 1",
    "orders": "select family, orders from kept_orders where player_id = %(player)s order by 1",
}


async def read(db: Database, player_id: str, origin: str) -> dict[str, Any]:
    """`origin` is what links start with."""

    async def rows(query: str) -> list[dict[str, Any]]:
        async with db.connection() as connection:
            cursor = await connection.execute(query, {"player": player_id, "origin": origin})
            names = [column.name for column in cursor.description or ()]
            return [dict(zip(names, row, strict=True)) for row in await cursor.fetchall()]

    (account,) = await rows(ACCOUNT)
    return {"account": account} | {name: await rows(query) for name, query in LISTS.items()}
