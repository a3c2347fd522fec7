"""Refuses a layout that no game could come to, whatever its rules."""

from collections.abc import Mapping

from domain.kernel.errors import BadInput
from domain.scenarios.stage import Key, Layout


def check_possible(layout: Layout, keys: Mapping[str, Key]) -> None:
    if layout.start in ("game", "setup") and layout.round > 1:
        raise BadInput(
            f'round: start = "{layout.start}" is in round 1, not {layout.round}; use "turn"'
        )
    for seat in layout.dead:
        for key, value in layout.seats[seat - 1].items():
            given = any(value.values()) if keys[key].by_name else value
            if given and not keys[key].outlives:
                raise BadInput(f"seat {seat}: {key}: a seat with alive = false cannot have this")
    if layout.dead and len(layout.seats) - len(layout.dead) < 2:
        raise layout.already_over()
    if layout.start == "play" and 1 in layout.dead:
        raise BadInput('seat 1: alive: start = "play" is this seat\'s play phase; use "turn"')
