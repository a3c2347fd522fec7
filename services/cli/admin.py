"""What an operator does to accounts: `reset-password`, `ban` and `unban`."""

import secrets
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from domain.kernel.errors import BadInput
from services.cli.store import data_option, store_settings
from services.errors import Refusal

if TYPE_CHECKING:
    from infra.database import Database
    from infra.players import Player


@click.command("reset-password")
@click.argument("name")
@click.option("--ask", is_flag=True, help="Type the password, or pipe it in, instead.")
@data_option
def reset_password(name: str, ask: bool, data: Path | None) -> None:
    """Give a player a new random password, and sign them out everywhere."""
    from infra.players import set_password_hash
    from infra.sessions import close_sessions
    from services.players.passwords import hash_password

    password = _read_password() if ask else secrets.token_hex(8)

    async def reset(db: "Database", player: "Player") -> str:
        password_hash = await hash_password(password)
        async with db.transaction() as connection:
            await set_password_hash(connection, player.id, password_hash)
            await close_sessions(connection, player.id)
        return f"{player.name} has a new password" + ("" if ask else f": {password}")

    _change_player(name, data, reset)


@click.command()
@click.argument("name")
@click.option("--delete-chat", is_flag=True, help="Also delete all that they wrote.")
@data_option
def ban(name: str, delete_chat: bool, data: Path | None) -> None:
    """Stop a player from signing in or playing. Their matches stay on record."""
    from infra.chat import delete_all_by
    from infra.players import set_banned

    async def shut_out(db: "Database", player: "Player") -> str:
        await set_banned(db, player.id, banned=True)
        if not delete_chat:
            return f"{player.name} is banned"
        return f"{player.name} is banned; messages deleted: {await delete_all_by(db, player.id)}"

    _change_player(name, data, shut_out)


@click.command()
@click.argument("name")
@data_option
def unban(name: str, data: Path | None) -> None:
    """Let a banned player back in."""
    from infra.players import set_banned

    async def let_in(db: "Database", player: "Player") -> str:
        await set_banned(db, player.id, banned=False)
        return f"{player.name} may play again"

    _change_player(name, data, let_in)


def _read_password() -> str:
    if sys.stdin.isatty():
        return str(click.prompt("New password", hide_input=True, confirmation_prompt=True))
    return sys.stdin.readline().removeprefix("\ufeff").rstrip("\r\n")


def _change_player(
    name: str, data: Path | None, change: Callable[["Database", "Player"], Awaitable[str]]
) -> None:
    import asyncio

    from infra.database import Database
    from infra.players import find_by_name

    async def run(db: Database) -> str:
        async with db:
            player = await find_by_name(db, name.encode(errors="replace").decode())
            if player is None:
                raise BadInput(f"no player is called {name[:60]!r}")
            return await change(db, player)

    with store_settings(data, needs_redis=False, create=False) as settings:
        try:
            click.echo(asyncio.run(run(Database(settings))))
        except Refusal as refusal:
            raise BadInput(refusal.detail) from None


commands = [reset_password, ban, unban]
