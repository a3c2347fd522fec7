"""What several modes have in common."""

from collections.abc import Sequence
from typing import Final

from domain.kernel.errors import BadInput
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


def cast_by_seat(roles: Sequence[str], given: Sequence[str | None]) -> Sequence[str]:
    for seat, (role, named) in enumerate(zip(roles, given, strict=True), 1):
        if named not in (None, role):
            raise BadInput(f"seat {seat} is always {role} in this game")
    return roles
