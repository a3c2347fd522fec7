"""The log of what admins have done. It only grows."""

from datetime import datetime
from typing import Literal, TypeAlias

from msgspec import Struct

from infra.database import Connection, Database

Act: TypeAlias = Literal[
    "add_admin",
    "remove_admin",
    "ban",
    "unban",
    "reset_password",
    "delete_account",
    "remove_message",
    "remove_chat",
    "resolve_report",
    "wake_match",
    "end_match",
]


class LoggedAct(Struct, frozen=True):
    id: int
    at: datetime
    admin: str | None
    """Null for the command line."""
    act: Act
    player: str | None
    match: str | None


async def add(
    connection: Connection,
    at: datetime,
    admin_id: str | None,
    act: Act,
    player_id: str | None,
    match_id: str | None,
) -> None:
    await connection.execute(
        """insert into admin_acts (at, admin_id, act, player_id, match_id)
           values (%s, %s, %s, %s, %s)""",
        [at, admin_id, act, player_id, match_id],
    )


async def latest(db: Database, before: int | None, limit: int, gone: str) -> list[LoggedAct]:
    """Newest first. `gone` stands for the name of a player whose row has gone since."""
    rows = await db.fetch_all(
        """select acts.id, at,
                  case when admin_id is not null then coalesce(admins.name, %(gone)s) end, act,
                  case when player_id is not null then coalesce(players.name, %(gone)s) end,
                  match_id
           from admin_acts acts
           left join players admins on admins.id = admin_id
           left join players on players.id = player_id
           where coalesce(acts.id < %(before)s, true) order by acts.id desc limit %(limit)s""",
        {"before": before, "limit": limit, "gone": gone},
    )
    return [LoggedAct(*row) for row in rows]
