"""What only Web Push needs: the server's key, and channels that last as long as a session."""

from collections.abc import Collection

from infra.database import Connection, Database
from infra.notice_channels import Channel
from infra.sessions import hashed


async def server_secret(db: Database) -> bytes:
    [(secret,)] = await db.fetch_all("select secret from push_key")
    return bytes(secret)


async def take_from_others(connection: Connection, channel: Channel) -> None:
    """A browser gets one player's notices. Only it knows all three parts of its subscription."""
    await connection.execute(
        """delete from notice_channels
           where browser_key = %s and url = %s and secret = %s and player_id <> %s""",
        [channel.browser_key, channel.url, channel.secret, channel.player_id],
    )


async def bind(connection: Connection, channel: Channel, token: str) -> bool:
    """Stores its keys and zone too. False if the session has ended."""
    cursor = await connection.execute(
        """update notice_channels
           set session_hash = token_hash, browser_key = %s, secret = %s, timezone = %s
           from (select token_hash from sessions where token_hash = %s for key share) as session
           where id = %s""",
        [channel.browser_key, channel.secret, channel.timezone, hashed(token), channel.id],
    )
    return bool(cursor.rowcount)


async def follow_sign_in(db: Database, before: Collection[str], player_id: str, token: str) -> None:
    """A browser has changed its tokens for another. It keeps only that player's subscriptions."""
    await db.execute(
        """with others as (
               delete from notice_channels
               where session_hash = any (%(before)s) and player_id <> %(player)s)
           update notice_channels set session_hash = %(token)s
           where session_hash = any (%(before)s) and player_id = %(player)s""",
        {"before": list(map(hashed, before)), "player": player_id, "token": hashed(token)},
    )
