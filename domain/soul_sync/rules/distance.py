"""RAN, DEF and distance. A target is in reach at a distance of 0 or less."""

from domain.kernel.cards import Seat
from domain.soul_sync.characters import form_of
from domain.soul_sync.designs import Design
from domain.soul_sync.table import Measures, Player, Table


def worn(table: Table, player: Player) -> list[Design]:
    return [table.designs[card.name] for card in player.equipment]


def ran(table: Table, player: Player) -> int:
    return form_of(player).ran + sum([design.ran for design in worn(table, player)])


def cover(table: Table, player: Player) -> int:
    """What is added to the distance for attacks on this player, though not for card effects."""
    return form_of(player).farther + sum([design.cover for design in worn(table, player)])


def effect_distances(table: Table, player: Player) -> dict[Seat, int]:
    """To each other living seat, counting the shorter way round the living."""
    others = table.others(player.seat)
    reach = ran(table, player) + form_of(player).closer
    return {
        other.seat: min(steps, len(others) + 1 - steps) - reach
        for steps, other in enumerate(others, 1)
    }


def measure(table: Table) -> tuple[Measures, ...]:
    covers = [cover(table, player) for player in table.players]
    measures = []
    for player in table.players:
        near = effect_distances(table, player) if player.alive else {}
        distances = [near[at] + add if at in near else None for at, add in enumerate(covers, 1)]
        defence = sum([design.defence for design in worn(table, player)])
        measures.append(Measures(ran(table, player), defence, tuple(distances)))
    return tuple(measures)


def attackable(table: Table, seat: Seat) -> tuple[Seat, ...]:
    distances = table.measures[seat - 1].distances
    return tuple([at for at, far in enumerate(distances, 1) if far is not None and far <= 0])
