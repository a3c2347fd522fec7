"""What several modes have in common."""

from collections.abc import Sequence
from typing import Final

from domain.kernel.texts import Text
from domain.sanguosha.engine.book import Book, GeneralRule
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.state.events import RolesDealt

OPEN_DEATHS: Final = {
    "log.died": Text("{on}阵亡。", "{on} dies."),
    "log.killed": Text("{on}被{source}杀死。", "{on} is killed by {source}."),
}
"""Where a death has no role to reveal."""


def skills_for(book: Book, general: GeneralRule, role: str | None) -> tuple[str, ...]:
    return tuple(
        x for x in general.skills if role == "lord" or "lord" not in book.abilities[x].traits
    )


def deal_openly(game: Engine, roles: Sequence[str]) -> None:
    game.emit(RolesDealt(tuple(roles), game.in_force.living))
