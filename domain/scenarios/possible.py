"""Refuses a layout that no game could come to, whatever its rules."""

from collections.abc import Mapping

from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.scenarios.stage import Key, Layout
from domain.scenarios.wording import at


def check_possible(layout: Layout, keys: Mapping[str, Key]) -> None:
    if layout.start == "midway":
        return
    if layout.start in ("game", "setup") and layout.round > 1:
        too_late = because("starts_in_round_one", start=layout.start, n=layout.round)
        raise BadInput(at("round", cause=too_late))
    for seat in layout.dead:
        for key, value in layout.seats[seat - 1].items():
            given = any(value.values()) if keys[key].by_name else value
            if given and not keys[key].outlives:
                raise BadInput(at(seat, key, cause=because("dead_cannot_have")))
    if layout.dead and len(layout.seats) - len(layout.dead) < 2:
        raise layout.already_over()
    if layout.start == "play" and 1 in layout.dead:
        raise BadInput(at(1, "alive", cause=because("dead_cannot_play")))
