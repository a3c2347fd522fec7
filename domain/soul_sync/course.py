"""The phases of a turn as a trace tells of them. No table's page needs these words."""

from typing import Final

from domain.kernel.notes import Course, MomentKind
from domain.kernel.texts import Text
from domain.soul_sync.table import Phase
from domain.soul_sync.texts import TEXTS

_NAMES: Final[dict[Phase, str]] = {
    "prepare": "the prepare phase",
    "draw": "the draw phase",
    "main1": "main phase 1",
    "battle": "the battle phase",
    "main2": "main phase 2",
    "end": "the end phase",
}
PHASES: Final = tuple(_NAMES)

_WORDS: Final = {
    "skipped.ended": Text("{on}提前结束了回合", "{on} ended the turn early"),
    "skipped.out": Text("{on}已出局", "{on} is out"),
    "skipped.given_up": Text("{on}发动了【{skill}】", "{on} gave it up for {skill}"),
    "skipped.no_ap": Text("{on}没有AP", "{on} has no AP"),
    "skipped.no_reach": Text("{on}的射程内没有人", "{on} has nobody in reach"),
    "skipped.no_cards": Text("{on}没有手牌", "{on} has no cards in hand"),
    "lost.battle": Text(
        "{source}的【{skill}】失去了在战斗阶段发动的机会。",
        "{source}'s {skill} loses its chance in the battle phase.",
    ),
}


def _words() -> dict[str, Text]:
    words = dict(_WORDS)
    for phase, english in _NAMES.items():
        label = TEXTS[f"name.{phase}"]
        name = Text(label.zh, english)
        words |= dict.fromkeys((f"name.moment.{phase}", f"name.part.{phase}"), name)
        words[f"moment.{phase}"] = name
        words[f"part.{phase}"] = Text(label.zh.replace("阶段", ""), label.en)
    return words


COURSE: Final = Course(
    tuple(MomentKind(phase, phase) for phase in PHASES), _words(), lambda table: table.phase
)
