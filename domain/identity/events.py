"""The event classes, under the name that the Python interface keeps."""

from typing import Literal, TypeAlias

from domain.sanguosha.state.events import *  # noqa: F403

Role: TypeAlias = Literal["lord", "loyalist", "rebel", "renegade"]
