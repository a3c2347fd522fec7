"""Stops the matches whose pack this API process lacks, and starts those whose pack is back.

A `Draft` logs either as it begins, so all that is left is to find them and to begin one.
"""

from functools import partial
from typing import Final

from domain.games import GAMES
from domain.match.clocks import PACK_WAIT
from domain.match.times import SECOND, millis, moment
from infra import match_heads
from services.background import attempt
from services.context import Context
from services.matches.changing import change

WATCH_SECONDS: Final = PACK_WAIT / SECOND / 3
_PAGE: Final = 200


class PackWatch:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._surveyed_to: str | None = ""
        """A process's packs never change, so it goes through the store only once."""

    async def look(self) -> None:
        context = self._context
        await self._survey()
        if lacking := context.matches.lacking:
            # While people cannot answer here, no worker that has the pack may start their clocks.
            until = moment(millis(context.now()) + PACK_WAIT)
            for match_id in await match_heads.put_off(context.db, list(lacking), until):
                await self._settle(match_id)

    async def _survey(self) -> None:
        context = self._context
        while self._surveyed_to is not None:
            page = await match_heads.page_of_unfinished(context.db, self._surveyed_to, _PAGE)
            for header, _, roster, _ in page:
                # A newer release may have stored a game that this one does not know.
                if (game := GAMES.get(header.setup.game)) is None:
                    continue
                if game.lacks(header.setup) is not None:
                    context.matches.lacking.add(header.id)
                elif roster.missing_pack is not None:
                    await self._settle(header.id)
            self._surveyed_to = page[-1].header.id if len(page) == _PAGE else None

    async def _settle(self, match_id: str) -> None:
        settle = partial(change, self._context, match_id, lambda _: None)
        await attempt("packs", settle, match=match_id)
