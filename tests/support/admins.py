"""Making an admin, as the command line does."""

from services.admin.acting import Admin
from services.admin.players import set_admin

PASSWORD = "a long enough password"


async def id_of(api, player):
    return (await api.get("/api/me", headers=player)).json()["id"]


async def appoint(api, player, *, is_admin=True):
    console = Admin(api.context.db, api.context.now, api.context.wakeups.chat)
    await set_admin(console, await id_of(api, player), is_admin=is_admin)
    return player
