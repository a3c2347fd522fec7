"""The bots that come with each game: the package of its family exports `POLICIES` and `TEXTS`."""

from collections.abc import Sequence
from functools import cache
from types import ModuleType
from typing import Any, Final

from domain.bots import sanguosha, soul_sync
from domain.bots.odds import Reckoner
from domain.bots.policy import Policy
from domain.bots.random_bot import RandomBot
from domain.games import game_named
from domain.kernel.errors import unknown
from domain.kernel.play import Play
from domain.kernel.texts import Texts

DEFAULT_KIND: Final = "smart"
"""Every game has it. It plays where no kind is named, and stands in for people."""
_PACKAGES: Final = {"sanguosha": sanguosha, "soul_sync": soul_sync}


def kinds_for(game_id: str) -> tuple[str, ...]:
    """Weakest first."""
    return tuple(_policies(game_id))


def best_kind(game_id: str) -> str:
    return kinds_for(game_id)[-1]


def policy_for(game_id: str, kind: str) -> Policy:
    policies = _policies(game_id)
    policy = policies.get(kind.strip().lower())
    if policy is None:
        raise unknown("bot", kind, policies)
    return policy


def quick_kind(game_id: str, kind: str) -> str:
    """`kind`, or if that looks ahead, the one that it builds on and whose beliefs it has."""
    policy = _policies(game_id).get(kind)
    return DEFAULT_KIND if policy is None or policy.looks_ahead else kind


def texts_for(game_id: str) -> Texts:
    """The words for the reasons that the game's bots give with a hint."""
    texts: Texts = _package(game_id).TEXTS
    return texts


def camps_in(play: Play[Any]) -> Sequence[int | None] | None:
    """For each seat, which of an arena's two camps it is in, if either. None until that is settled.

    Seats alternate, unless the game's bots export a `camps` function of the table.
    """
    alternating = [index % 2 for index in range(play.setup.seats)]
    camps = getattr(_package(play.game.id), "camps", None)
    return alternating if camps is None else camps(play.table)


def reckoner_for(game_id: str) -> Reckoner | None:
    """What estimates the sides' chances through a match, if the game's bots export `odds_over`."""
    return getattr(_package(game_id), "odds_over", None)


@cache
def _policies(game_id: str) -> dict[str, Policy]:
    return {"random": RandomBot(), **_package(game_id).POLICIES}


def _package(game_id: str) -> ModuleType:
    return _PACKAGES[game_named(game_id).family]
