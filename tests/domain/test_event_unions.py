"""mypy holds reducers and allow-lists to each union of events, but not a union to its module."""

import pytest

from domain.kernel import events as kernel
from domain.match import events as room
from domain.soul_sync import events as soul_sync


@pytest.mark.parametrize(
    ("module", "listed"),
    [
        (kernel, (*kernel.KERNEL_EVENTS, kernel.Awaited, kernel.Decided)),
        (room, room.ROOM_EVENTS),
        (soul_sync, soul_sync.EVENT_TYPES),
    ],
)
def test_every_event_class_is_in_its_union(module, listed):
    declared = {
        each
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, kernel.Event)
    }

    assert declared - {kernel.Event} == set(listed)
