"""Identity mode (身份局): a lord whom all know, and hidden loyalists, rebels and renegades."""

from collections.abc import Sequence
from typing import Final

from domain.kernel.cards import Seat
from domain.kernel.texts import Text
from domain.sanguosha.engine.board import Board
from domain.sanguosha.engine.book import GeneralRule
from domain.sanguosha.engine.dealing import free_generals, offer_generals, pick_sealed, seat_general
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.happenings import Death
from domain.sanguosha.engine.mode import Mode
from domain.sanguosha.engine.movement import discard, draw
from domain.sanguosha.modes.common import skills_for
from domain.sanguosha.state.events import RolesDealt
from domain.sanguosha.state.table import Options

REBEL_BOUNTY: Final = 3
LORD_EXTRA_OFFERS: Final = 2
ALWAYS_OFFERED_TO_LORD: Final = ("caocao", "liubei", "sunquan")
_PACKS_OF_LORDS: Final = frozenset({"wind", "fire", "forest", "mountain", "gods", "fame"})
"""With any of these, that many are drawn from all the generals who have a lord skill."""
_LOYALISTS_REBELS_RENEGADES: Final = {
    2: (0, 1, 0),
    3: (0, 1, 1),
    4: (1, 1, 1),
    5: (1, 2, 1),
    6: (1, 3, 1),
    7: (2, 3, 1),
    8: (2, 4, 1),
    9: (3, 4, 1),
    10: (3, 4, 2),
}
_TEXTS: Final = {
    "name.lord": Text("主公", "Lord"),
    "name.loyalist": Text("忠臣", "Loyalist"),
    "name.rebel": Text("反贼", "Rebel"),
    "name.renegade": Text("内奸", "Renegade"),
    "text.lord": Text(
        "身份公开。消灭所有反贼和内奸即获胜。",
        "Known to all. Wins once every rebel and renegade is dead.",
    ),
    "text.loyalist": Text(
        "保护主公。主公获胜即获胜。", "Protects the lord, and wins when the lord does."
    ),
    "text.rebel": Text(
        "主公阵亡即获胜，除非那时只剩一名内奸。",
        "Wins when the lord dies, unless a renegade is then the only one left.",
    ),
    "text.renegade": Text(
        "成为唯一的幸存者即获胜，主公必须最后倒下。",
        "Wins as the only survivor. The lord has to be the last to fall.",
    ),
    "say.general.lord": Text("你是主公。选择你的武将。", "You are the lord. Choose your general."),
}


def roles_for(seats: int) -> tuple[str, ...]:
    counts = zip(("loyalist", "rebel", "renegade"), _LOYALISTS_REBELS_RENEGADES[seats], strict=True)
    return ("lord", *[role for role, count in counts for _ in range(count)])


def _offer_size(seats: int, options: Options) -> int:
    return options.offer or (2 if seats == 10 else 3)


def _lord_offer_size(options: Options) -> int:
    return (options.offer or 3) + LORD_EXTRA_OFFERS


def _generals_needed(seats: int, options: Options) -> tuple[int, int]:
    size = _offer_size(seats, options)
    return max(1 + size * (seats - 1), _lord_offer_size(options)), size


async def _set_up(game: Engine) -> None:
    seats = len(game.table.players)
    if game[1].role is None:
        game.emit(RolesDealt(("lord", *game.shuffled(roles_for(seats)[1:]))))
    elif game[1].general is None:
        await _pick_lord(game)
    else:
        await pick_sealed(game, range(2, seats + 1), _offer_size(seats, game.table.options))


async def _pick_lord(game: Engine) -> None:
    options, pool = game.table.options, free_generals(game)
    offered = _born_to_rule(game, pool)
    rest = [general for general in pool if general not in offered]
    if options.free_pick:
        offered += rest
    else:
        offered += game.shuffled(rest)[: max(0, _lord_offer_size(options) - len(offered))]
    answer = await game.ask_unless_forced(offer_generals(1, offered, "say.general.lord"))
    seat_general(game, 1, offered[answer.option])


def _born_to_rule(game: Engine, pool: Sequence[GeneralRule]) -> list[GeneralRule]:
    if _PACKS_OF_LORDS.isdisjoint(pack.id for pack in game.table.packs):
        return [general for general in pool if general.id in ALWAYS_OFFERED_TO_LORD]
    lords = [x for x in pool if skills_for(game.book, x, None) != x.skills]
    if game.table.options.free_pick:
        return lords
    return list(game.shuffled(lords)[: len(ALWAYS_OFFERED_TO_LORD)])


def _cast(given: Sequence[str | None]) -> list[str]:
    return [role or ("rebel" if at else "lord") for at, role in enumerate(given)]


async def _reward_or_punish(game: Engine, death: Death) -> None:
    killer, role = death.killer, game[death.seat].role
    if killer is not None and game[killer].alive:
        if role == "rebel":
            await draw(game, killer, REBEL_BOUNTY)
        elif role == "loyalist" and game[killer].role == "lord":
            await discard(game, killer, game[killer].cards)


def _winners(board: Board) -> Sequence[Seat] | None:
    players = board.table.players
    living = [player for player in players if player.alive]
    if any(player.role == "lord" and not player.alive for player in players):
        if [player.role for player in living] == ["renegade"]:
            return [living[0].seat]
        return [player.seat for player in players if player.role == "rebel"]
    if not any(player.role in ("rebel", "renegade") for player in living):
        return [player.seat for player in players if player.role in ("lord", "loyalist")]
    return None


def _side(seat: Seat, role: str | None) -> str:
    if role in ("lord", "loyalist"):
        return "lord"
    return role if role == "rebel" else f"renegade-{seat}"


IDENTITY: Final = Mode[Engine](
    id="identity",
    title=Text("三国杀 · 身份局", "Sanguosha: Identity"),
    seats=range(2, 11),
    default_seats=5,
    roles=("lord", "loyalist", "rebel", "renegade"),
    texts=_TEXTS,
    secret_roles=("loyalist", "rebel", "renegade"),
    cast=_cast,
    set_up=_set_up,
    generals_needed=_generals_needed,
    extra_hp=lambda role, seats: role == "lord" and seats >= 5,
    skills_for=skills_for,
    after_death=_reward_or_punish,
    winners=_winners,
    side=_side,
)
