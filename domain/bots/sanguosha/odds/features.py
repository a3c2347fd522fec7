"""A living seat as plain numbers, which name no general and no skill."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Final, TypeAlias

from domain.bots.sanguosha.lore import Lore
from domain.kernel.cards import Seat
from domain.sanguosha.engine.board import Board
from domain.sanguosha.state.events import SPENT, CardsMoved
from domain.sanguosha.state.places import ASIDE_ZONES
from domain.sanguosha.state.table import Table, TurnState

Features: TypeAlias = tuple[float, ...]

GUESSES: Final = {
    "alive": 0.0,
    "reserve": 0.0,
    "printed_hp": 0.0,
    "printed_skills": 0.0,
    "hp": 0.15,
    "hp_to_2": 0.2,
    "hp_to_3": 0.1,
    "hp_to_4": 0.05,
    "lives_to_2": 0.2,
    "lives_to_3": 0.1,
    "blows_to_4": 0.05,
    "max_hp": 0.05,
    "cards": 0.03,
    "plain_cards_to_2": 0.03,
    "plain_cards_to_5": 0.03,
    "peaches": 0.15,
    "dodges": 0.03,
    "dodges_to_1": 0.08,
    "slashes_to_1": 0.05,
    "slashes_to_3": 0.03,
    "slashes_unlimited": 0.08,
    "nullifications": 0.08,
    "wines": 0.05,
    "attacks": 0.08,
    "curses": 0.12,
    "tricks": 0.1,
    "gear": 0.03,
    "weapon": 0.06,
    "armor": 0.22,
    "defensive_horse": 0.12,
    "offensive_horse": 0.06,
    "other_gear": 0.1,
    "reaches_a_foe": 0.1,
    "foes_in_reach": 0.08,
    "indulgence": -0.3,
    "lightning": -0.08,
    "other_curses": -0.2,
    "face_down": -0.45,
    "chained": -0.05,
    "piled": 0.05,
    "skills": 0.2,
    "spent_skills": -0.2,
    "own_marks": 0.03,
    "others_marks": 0.0,
    "extra_turns": 0.4,
    "moves_next": 0.15,
    "moves_soon": 0.15,
}
"""The features in order, each with a guess at its log-odds in a duel. The fit starts from it and
keeps its sign, unless it is 0. `x_to_n` counts up to n, so that more of x is worth less and less.
What is printed on a general never changes: it keeps "those with 3 HP have better skills" out of the
worth of HP. `cards` and `gear` count what is worn too, so that putting it on is a gain."""

RESERVE: Final[Features] = tuple([float(name == "reserve") for name in GUESSES])
"""A general who has yet to enter."""

_MOST_COUNTED: Final = 8
"""Of cards or marks of one kind. Some skills heap up far more than they can use."""
_PLAYABLE_IF_INDULGED: Final = 0.3
"""The share of their worth that is left to cards which need a play phase."""
_KINDS: Final = range(15)
_PEACH, _DODGE, _SLASH, _NULLIFICATION, _WINE, _ATTACK, _CURSE, _TRICK, _IDLE = _KINDS[:9]
_WEAPON, _CROSSBOW, _ARMOR, _DEFENSIVE_HORSE, _OFFENSIVE_HORSE, _OTHER_GEAR = _KINDS[9:]
_BY_NAME: Final = {
    "peach": _PEACH,
    "dodge": _DODGE,
    "slash": _SLASH,
    "nullification": _NULLIFICATION,
    "wine": _WINE,
    "crossbow": _CROSSBOW,
    "lightning": _IDLE,
}
_BY_SLOT: Final = {
    "weapon": _WEAPON,
    "armor": _ARMOR,
    "defensive_horse": _DEFENSIVE_HORSE,
    "offensive_horse": _OFFENSIVE_HORSE,
}


@lru_cache(maxsize=16)
def _kinds(lore: Lore) -> dict[str, int]:
    return {name: _kind(lore, name) for name in lore.cards}


def _kind(lore: Lore, name: str) -> int:
    card = lore.cards[name]
    if (named := _BY_NAME.get(lore.kind_of(name))) is not None:
        return named
    if card.family == "equipment":
        return _BY_SLOT.get(card.kind, _OTHER_GEAR)
    if card.aim == "all" or card.advice == "never":
        return _IDLE
    if card.kind == "delayed":
        return _TRICK if card.aim == "self" or lore.kindness(name) > 0 else _CURSE
    return _ATTACK if card.damage else _TRICK


def _marks(table: Table) -> dict[Seat, list[int]]:
    """For each seat: its spent limited skills, the marks that it made, and those of others."""
    totals: dict[Seat, list[int]] = {}
    for (seat, name), marks in table.marks.items():
        total = totals.setdefault(seat, [0, 0, 0])
        for mark in marks:
            if name.startswith(SPENT):
                total[0] += mark.until == "game"
            elif mark.seen_by != "nobody" and not mark.grants:
                total[1 if mark.by == seat else 2] += max(0, min(mark.value, _MOST_COUNTED))
    return totals


def _extra_turns(turn: TurnState) -> list[Seat]:
    """A turn lies ahead until its draw."""
    owed = [granted.seat for granted in turn.granted if not granted.regular]
    return [*owed, turn.current] if not turn.regular and "draw" in turn.agenda else owed


def _struck_idle(table: Table) -> Seat | None:
    """A curse that has taken a play phase has left the table, and still has to tell."""
    turn = table.turn
    if "discard" not in turn.agenda or "play" in turn.agenda or turn.phase == "play":
        return None
    sources = [event.source.zone for event in table.this_turn if type(event) is CardsMoved]
    return turn.current if "judging" in sources else None


def features_of(
    lore: Lore, board: Board, queue: list[Seat], friends: dict[Seat, Collection[Seat]]
) -> Iterator[Features]:
    """Of each seat in `queue`: the living, in the order of their next turns. `friends` has the
    living of each one's side."""
    table, kinds, generals, last = board.table, _kinds(lore), board.book.generals, len(queue) - 1
    marks, piled = _marks(table), dict.fromkeys(queue, 0)
    for place, cards in table.piles.items():
        if place.zone in ASIDE_ZONES and place.seat in piled:
            piled[place.seat] += len(cards)
    owed, struck = _extra_turns(table.turn), _struck_idle(table)
    for wait, seat in enumerate(queue):
        player = table.players[seat - 1]
        held, worn = [0] * len(_KINDS), [0] * len(_KINDS)
        for card in player.hand:
            held[kinds[card.name]] += 1
        for card in player.equipment:
            worn[kinds[card.name]] += 1
        indulgence, lightning, other_curses = seat == struck, 0, 0
        blessings = len(player.forms) + piled[seat]
        for name in player.judging_as:
            if lore.kind_of(name) == "indulgence":
                indulgence = True
            elif kinds[name] == _CURSE:
                other_curses += 1
            elif kinds[name] == _TRICK:
                blessings += 1
            else:
                lightning = 1
        own = friends[seat]
        foes, reached = last + 1 - len(own), len([x for x in board.in_range(seat) if x not in own])
        spent, own_marks, others_marks = marks.get(seat, (0, 0, 0))
        general = generals.get(player.general or "")
        hp = player.hp if player.hp > 0 else 0
        count, dodges, slashes = len(player.hand), held[_DODGE], held[_SLASH]
        gear = sum(held[_WEAPON:])
        plain = count - gear
        lives = hp + held[_PEACH] + held[_WINE]
        usable = _PLAYABLE_IF_INDULGED if indulgence else 1
        # `min` would double the time that this takes.
        yield (
            1,
            0,
            general.hp - 4 if general else 0,
            len(general.skills) - 2 if general else 0,
            hp,
            hp if hp < 2 else 2,
            hp if hp < 3 else 3,
            hp if hp < 4 else 4,
            lives if lives < 2 else 2,
            lives if lives < 3 else 3,
            lives + dodges if lives + dodges < 4 else 4,
            player.max_hp,
            (count if count <= hp else hp + usable * (count - hp)) + len(player.equipment),
            plain if plain < 2 else 2,
            plain if plain < 5 else 5,
            held[_PEACH],
            dodges,
            dodges > 0,
            usable * (slashes > 0),
            usable * (slashes if slashes < 3 else 3),
            usable * (slashes - 1) if slashes and (worn[_CROSSBOW] or held[_CROSSBOW]) else 0,
            held[_NULLIFICATION],
            held[_WINE],
            usable * held[_ATTACK],
            usable * held[_CURSE],
            usable * held[_TRICK],
            usable * gear + len(player.equipment),
            worn[_WEAPON] + worn[_CROSSBOW],
            worn[_ARMOR],
            worn[_DEFENSIVE_HORSE],
            worn[_OFFENSIVE_HORSE],
            worn[_OTHER_GEAR],
            reached > 0,
            reached and reached / foes,
            indulgence,
            lightning,
            other_curses,
            player.face_down,
            player.chained,
            blessings if blessings < _MOST_COUNTED else _MOST_COUNTED,
            len(player.skills) - len(general.skills) if general else 0,
            spent,
            own_marks,
            others_marks,
            owed.count(seat),
            wait == 0,
            1 - wait / (last or 1),
        )
