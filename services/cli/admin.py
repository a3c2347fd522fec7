"""The operator's commands. Each is logged, as the same act on the admin page is."""

import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from domain.kernel.errors import BadInput
from services.cli.store import data_option, store_settings
from services.errors import Refusal

if TYPE_CHECKING:
    from infra.players import Player
    from infra.settings import Settings
    from services.admin.acting import Admin


@click.group("admin")
def admin_group() -> None:
    """Say who may use the admin page, /admin."""


@admin_group.command("add")
@click.argument("name")
@data_option
def add_admin(name: str, data: Path | None) -> None:
    """Make a player an admin. They need a password."""
    from services.admin.players import set_admin

    async def add(admin: "Admin", player: "Player") -> str:
        await set_admin(admin, player.id, is_admin=True)
        return f"{player.name} is an admin, and can open /admin"

    _change_player(name, data, add)


@admin_group.command("remove")
@click.argument("name")
@data_option
def remove_admin(name: str, data: Path | None) -> None:
    """Make an admin an ordinary player again."""
    from services.admin.players import set_admin

    async def remove(admin: "Admin", player: "Player") -> str:
        await set_admin(admin, player.id, is_admin=False)
        return f"{player.name} is not an admin"

    _change_player(name, data, remove)


@admin_group.command("list")
@data_option
def list_admins(data: Path | None) -> None:
    """Print the admins' names."""
    from infra.directory import admins

    async def names(admin: "Admin") -> str:
        return "\n".join(each.name for each in await admins(admin.db)) or "there is no admin"

    _as_admin(data, names)


@click.command("reset-password")
@click.argument("name")
@click.option("--ask", is_flag=True, help="Type the password, or pipe it in, instead.")
@data_option
def reset_password(name: str, ask: bool, data: Path | None) -> None:
    """Give a player a new random password, and sign them out everywhere."""
    from services.admin import players

    chosen = _read_password() if ask else None

    async def reset(admin: "Admin", player: "Player") -> str:
        password = await players.reset_password(admin, player.id, chosen)
        return f"{player.name} has a new password" + ("" if ask else f": {password}")

    _change_player(name, data, reset)


@click.command()
@click.argument("name")
@click.option("--delete-chat", is_flag=True, help="Also delete all that they wrote.")
@data_option
def ban(name: str, delete_chat: bool, data: Path | None) -> None:
    """Stop a player from signing in or playing. Their matches stay on record."""
    from services.admin.moderation import remove_chat
    from services.admin.players import set_banned

    async def shut_out(admin: "Admin", player: "Player") -> str:
        await set_banned(admin, player.id, banned=True)
        if not delete_chat:
            return f"{player.name} is banned"
        return f"{player.name} is banned; messages deleted: {await remove_chat(admin, player.id)}"

    _change_player(name, data, shut_out)


@click.command()
@click.argument("name")
@data_option
def unban(name: str, data: Path | None) -> None:
    """Let a banned player back in."""
    from services.admin.players import set_banned

    async def let_in(admin: "Admin", player: "Player") -> str:
        await set_banned(admin, player.id, banned=False)
        return f"{player.name} may play again"

    _change_player(name, data, let_in)


@click.command("delete-account")
@click.argument("name")
@click.confirmation_option("--yes", prompt="This cannot be undone. Delete the account?")
@data_option
def delete_account(name: str, data: Path | None) -> None:
    """Delete a player's account for them. A worker passes their seats to bots."""
    from services.admin import players

    async def delete(admin: "Admin", player: "Player") -> str:
        await players.delete_account(admin, player.id)
        return f"{player.name} is deleted"

    _change_player(name, data, delete)


@click.command("end-match")
@click.argument("match_id", metavar="MATCH")
@data_option
def end_match(match_id: str, data: Path | None) -> None:
    """End a running match unrated, whether it is stuck or not."""
    from services.admin import matches
    from services.admin.acting import Admin
    from services.context import open_context

    async def end(settings: "Settings") -> str:
        async with open_context(settings) as context:
            await matches.end(
                context, Admin(context.db, context.now, context.wakeups.chat), match_id
            )
        return f"{match_id} has ended unrated"

    _run(data, end, needs_redis=True)


def _read_password() -> str:
    if sys.stdin.isatty():
        return str(click.prompt("New password", hide_input=True, confirmation_prompt=True))
    return sys.stdin.readline().removeprefix("\ufeff").rstrip("\r\n")


def _change_player(
    name: str, data: Path | None, change: Callable[["Admin", "Player"], Awaitable[str]]
) -> None:
    from infra.players import find_by_name

    async def find_and_change(admin: "Admin") -> str:
        player = await find_by_name(admin.db, name.encode(errors="replace").decode())
        if player is None:
            raise BadInput(f"no player is called {name[:60]!r}")
        return await change(admin, player)

    _as_admin(data, find_and_change)


def _as_admin(data: Path | None, act: Callable[["Admin"], Awaitable[str]]) -> None:
    """It needs no Redis, but uses one that it knows of to update open pages."""
    from infra.database import Database
    from infra.pubsub import announce_chats
    from services.admin.acting import Admin

    async def run(settings: "Settings") -> str:
        changed: set[str] = set()
        async with Database(settings) as db:
            ((now,),) = await db.fetch_all("select now()")
            outcome = await act(Admin(db, lambda: now, changed.add))
        if changed and settings.redis_url:
            await announce_chats(settings.redis_url, changed)
        return outcome

    _run(data, run, needs_redis=False)


def _run(
    data: Path | None, work: Callable[["Settings"], Awaitable[str]], *, needs_redis: bool
) -> None:
    import asyncio

    async def run(settings: "Settings") -> None:
        click.echo(await work(settings))

    with store_settings(data, needs_redis=needs_redis, create=False) as settings:
        try:
            asyncio.run(run(settings))
        except Refusal as refusal:
            raise BadInput(refusal.detail) from None


commands = [admin_group, reset_password, ban, unban, delete_account, end_match]
