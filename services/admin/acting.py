"""Who acts as the operator, and the log of it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Final

from msgspec import Struct

from domain.match.deleted import DELETED_NAME
from infra import admin_acts, sessions
from infra.admin_acts import Act, LoggedAct
from infra.database import Connection, Database
from services.context import Context
from services.errors import Forbidden

PAGE_SIZE: Final = 30


@dataclass(frozen=True)
class Admin:
    db: Database
    now: Callable[[], datetime]
    chat_changed: Callable[[str], None]
    """Tells the open pages of a match."""
    id: str | None = None
    """None at the command line."""

    async def log(
        self, connection: Connection, act: Act, player: str | None = None, match: str | None = None
    ) -> None:
        """On the connection whose transaction does the act."""
        await admin_acts.add(connection, self.now(), self.id, act, player, match)


class ActPage(Struct, frozen=True):
    acts: list[LoggedAct]
    next: int | None
    """The `cursor` of the next page; null on the last."""


async def admin_with(context: Context, token: str) -> Admin:
    """Asks Postgres each time: a right that was taken away must not live on in a cache."""
    account = await sessions.account_with(context.db, token)
    if account is None or account.banned or not account.admin:
        raise Forbidden("not_admin", "only an admin can do this")
    return Admin(context.db, context.now, context.wakeups.chat, account.player.id)


async def act_page(admin: Admin, cursor: int | None) -> ActPage:
    acts = await admin_acts.latest(admin.db, cursor, PAGE_SIZE + 1, DELETED_NAME)
    return ActPage(acts[:PAGE_SIZE], acts[PAGE_SIZE - 1].id if len(acts) > PAGE_SIZE else None)
