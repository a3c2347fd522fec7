"""2v2: two pairs, in which partners see each other's hands."""

from typing import Final

from domain.kernel.cards import partners_of
from domain.kernel.texts import Text
from domain.sanguosha.engine.dealing import deal_offers, pick_sealed
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.happenings import Death
from domain.sanguosha.engine.mode import Mode
from domain.sanguosha.engine.movement import draw
from domain.sanguosha.modes.common import OPEN_DEATHS, deal_openly, skills_for
from domain.sanguosha.state.table import Options

OFFER: Final = 5
_ROLES: Final = ("dragon", "tiger", "tiger", "dragon")
_PARTNERS: Final = ((1, 4), (2, 3))
_TEXTS: Final = {
    **OPEN_DEATHS,
    "name.dragon": Text("龙", "Dragon"),
    "name.tiger": Text("虎", "Tiger"),
    "text.dragon": Text(
        "1、4 号位，彼此看得见手牌。虎方两人都阵亡即获胜。",
        "Seats 1 and 4, who see each other's hands. They win once both Tigers are dead.",
    ),
    "text.tiger": Text(
        "2、3 号位，彼此看得见手牌。龙方两人都阵亡即获胜。",
        "Seats 2 and 3, who see each other's hands. They win once both Dragons are dead.",
    ),
    "say.general": Text(
        "选择你的武将。队友立刻看到，对手要等所有人选定。",
        "Choose your general. Your partner sees it at once, and the others after the last pick.",
    ),
    "option.offer.help": Text("0 表示按规则：每人 5 名。", "0 follows the rules: 5 each."),
}


def _generals_needed(seats: int, options: Options) -> tuple[int, int]:
    size = options.offer or OFFER
    return seats * size, size


async def _set_up(game: Engine) -> None:
    if game[1].role is None:
        deal_openly(game, _ROLES)
        deal_offers(game, game.in_force.living, game.table.options.offer or OFFER)
    else:
        await pick_sealed(game, game.in_force.living)


async def _partner_draws(game: Engine, death: Death) -> None:
    for partner in partners_of(_PARTNERS, death.seat):
        await draw(game, partner)


DOUBLES: Final = Mode[Engine](
    id="doubles",
    title=Text("三国杀 · 2v2", "Sanguosha: 2v2"),
    seats=range(4, 5),
    default_seats=4,
    texts=_TEXTS,
    roles=("dragon", "tiger"),
    cast=lambda named: _ROLES,
    partners=_PARTNERS,
    set_up=_set_up,
    generals_needed=_generals_needed,
    skills_for=skills_for,
    extra_cards=lambda seat: seat == 4,
    opens_short=True,
    after_death=_partner_draws,
)
