"""What `laying.py` fills in and what it refuses, stated ahead for an editor."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Final

from msgspec.structs import replace

from domain.kernel.game import Setup
from domain.sanguosha.declaring.kept import KeptMark
from domain.sanguosha.engine.board import Board
from domain.sanguosha.engine.book import UNALIGNED, GeneralRule
from domain.sanguosha.engine.card_rules import SLOTS
from domain.sanguosha.game import Sanguosha
from domain.scenarios.terms import Ending, Kept, Role, Room, Terms, Usual

BLANK_HP: Final = 4
PASSING: Final = ("phase", "turn", "E7")
"""Marks that last only so long do not outlast a turn."""


def terms_of(game: Sanguosha, setup: Setup, skills: Sequence[str]) -> Terms:
    mode, library, book = game.mode, game.library, game.library.book
    cards = book.cards.values()
    plain = Usual({"max_hp": BLANK_HP, "kingdom": None, "gender": "male", "skills": ()})
    keepers = {id: skill.id for skill in library.catalog.skills for id in (skill.id, *skill.keeps)}
    named = product(mode.roles, repeat=game.min_seats)
    casts = dict.fromkeys(tuple(mode.cast(roles)) for roles in named)
    any_cast = len(casts) == len(mode.roles) ** game.min_seats
    default = tuple(mode.cast([None] * game.max_seats))
    return Terms(
        common=("hp", "face_down", "chained", "hand", "equipment", "judging", "reserves"),
        characters={"": plain} | {id: _usual(game, x) for id, x in book.generals.items()},
        usual={"alive": True},
        up_to={"hp": "max_hp"},
        lengths={"reserves": mode.reserves},
        from_pool=("forms",),
        rooms={
            "equipment": Room({x.id: x.kind for x in cards if x.kind in SLOTS}),
            "judging": Room({x.id: x.id for x in cards if x.kind == "delayed"}),
        },
        roles={role: _role(game, role) for role in mode.roles},
        casts=(default,) if any_cast else tuple(dict.fromkeys([default, *casts])),
        any_cast=any_cast,
        endings=tuple(_endings(game, setup)),
        kept={id: Kept(keepers[id] if keepers.get(id) in skills else None) for id in library.piles}
        | {id: _mark(mark, skills) for id, mark in library.marks.items()},
        set_up_options=(*mode.options, "redraw"),
    )


def _usual(game: Sanguosha, general: GeneralRule) -> Usual:
    return Usual(
        {
            "max_hp": general.hp,
            "kingdom": None if general.kingdom == UNALIGNED else general.kingdom,
            "gender": general.gender,
            "skills": game.mode.skills_for(game.library.book, general, game.mode.roles[0]),
        }
    )


def _role(game: Sanguosha, role: str) -> Role:
    mode, book = game.mode, game.library.book
    withheld = {
        skill
        for general in book.generals.values()
        for skill in mode.skills_for(book, general, mode.roles[0])
        if skill not in mode.skills_for(book, general, role)
    }
    extra_hp = {seats: int(mode.extra_hp(role, seats)) for seats in mode.seats}
    return Role(extra_hp, mode.role_skills(role), tuple(sorted(withheld)))


def _mark(mark: KeptMark, skills: Sequence[str]) -> Kept:
    return Kept(
        mark.skill if mark.skill in skills else None,
        mark.on,
        passing=mark.until in PASSING,
        outlives_maker=not mark.until.startswith("own_"),
        settable=mark.settable,
    )


def _endings(game: Sanguosha, setup: Setup) -> Iterator[Ending]:
    roles = sorted(game.mode.roles)
    mixes = [mix for size in range(len(roles)) for mix in combinations(roles, size + 1)]
    for living, dead in product(mixes, repeat=2):
        table = game.empty_table(replace(setup, seats=len(living) + len(dead)))
        players = tuple(
            replace(player, role=role, alive=player.seat <= len(living))
            for player, role in zip(table.players, living + dead, strict=True)
        )
        if game.mode.winners(Board(replace(table, players=players), game.library.book)) is not None:
            yield Ending(living, dead)
