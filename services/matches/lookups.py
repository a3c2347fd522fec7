"""What a notice must check just before it is sent."""

from domain.match.head import waiting_in
from infra import presence
from services.context import Context


async def is_waiting(context: Context, match_id: str, player_id: str, prompt_id: str) -> bool:
    match = await context.matches.load(match_id)
    return any(
        (waiting.player, waiting.prompt) == (player_id, prompt_id)
        for waiting in waiting_in(match.state)
    )


async def is_watching(context: Context, match_id: str, player_id: str) -> bool:
    return await presence.is_marked(context.redis, (match_id, player_id))
