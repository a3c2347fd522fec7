"""The moments of a turn as a trace tells of them. No table's page needs these words."""

from typing import Final

from domain.kernel.notes import Course, MomentKind
from domain.kernel.texts import Text
from domain.sanguosha.engine import timings as at
from domain.sanguosha.state.table import Table
from domain.sanguosha.words.vocabulary import NAMES

_NAMES: Final = {
    "S1_before_count": ("更换当前角色、尚未计轮时", "the change of player, before the new round"),
    "S1": ("更换当前角色时", "the change of player"),
    "S2": ("留给登场技的时机", "the moment kept for entry skills"),
    "S3": ("留给游戏开始的时机", "the moment kept for the game's start"),
    "S4": ("检查翻面之前", "the moment before the face-down check"),
    "S5": ("检查翻面时", "the face-down check"),
    "S6": ("进入回合时", "the entry into the turn"),
    "S7": ("回合内的第一个空时机", "the turn's first empty moment"),
    "S8": ("回合内的第二个空时机", "the turn's second empty moment"),
    "S9": ("第一个阶段之前", "the moment before the first phase"),
    "E1": ("最后一个阶段之后", "the moment after the last phase"),
    "E2": ("各阶段之后的第一个空时机", "the first empty moment after the phases"),
    "E3": ("各阶段之后的第二个空时机", "the second empty moment after the phases"),
    "E4": ("第一次清除暗标记时", "the first clearing of hidden marks"),
    "E5": ("第二次清除暗标记时", "the second clearing of hidden marks"),
    "E6": ("回合内的最后一个时机", "the last moment in the turn"),
    "E7": ("离开回合时", "the exit from the turn"),
    "E8": ("本轮最后一个回合之后", "the moment after the round's last turn"),
    "entry": ("登场时", "the generals' entry"),
    "game_start": ("游戏开始时", "the game start"),
    "round_start": ("每轮开始时", "the round start"),
    "round_end": ("每轮结束时", "the round end"),
    "turn_start": ("回合开始时", "the turn start"),
    "own_turn_end": ("回合结束时", "the turn end"),
}
_ANNOUNCED: Final = {
    "S1_before_count": (
        "轮到{on}，新的一轮尚未开始",
        "{on} is up, and the new round has yet to begin",
    ),
    "S1": ("{on}成为当前角色", "{on} is the current player"),
    "S2": ("回合开始前", "before the turn"),
    "S5": ("若背面朝上，此时翻回并跳过回合", "if face down, they turn up now and lose the turn"),
    "S6": ("{on}进入回合", "{on} enters the turn"),
    "S7": ("回合的第一个阶段之前", "before the turn's first phase"),
    "E1": ("回合的最后一个阶段之后", "after the turn's last phase"),
    "E7": ("{on}离开回合", "{on} leaves the turn"),
    "E8": ("本轮最后一个回合之后", "after the round's last turn"),
}
"""A player cannot tell the others from the one before."""
_OF_A_PHASE: Final = {
    "before": ("{}开始前", "the moment before the {}"),
    "start": ("{}开始时", "the start of the {}"),
    "body": ("{}进行中", "the body of the {}"),
    "end": ("{}结束时", "the end of the {}"),
}
_LOSES: Final = "{source}的【{skill}】失去了发动的机会：", "{source}'s {skill} loses its chance"
_SENTENCES: Final = {
    "name.part.opening": ("各阶段之前", "before the phases"),
    "name.part.closing": ("各阶段之后", "after the phases"),
    "part.opening": ("开头", "Opening"),
    "part.closing": ("收尾", "Closing"),
    "skipped.by": ("【{skill}】的效果", "of {skill}"),
    "skipped.face_down": ("{on}背面朝上", "{on} was face down"),
    "skipped.dead": ("{on}已死亡", "{on} has died"),
    "skipped.cut": ("【{skill}】打断了{on}的回合", "{skill} has cut off the turn of {on}"),
    "lost.moment": (
        "{source}的【{skill}】失去了在“{about}”发动的机会。",
        _LOSES[1] + " at {about}.",
    ),
    "lost.put_off": (
        "{source}的【{skill}】失去了这次在“{about}”发动的机会，要等回合重新开始。",
        _LOSES[1] + " at {about}, until the turn starts over.",
    ),
    "lost.prevented": (
        _LOSES[0] + "伤害已被【{about}】防止。",
        _LOSES[1] + ": {about} has prevented the damage.",
    ),
    "lost.replaced": (
        _LOSES[0] + "伤害已被【{about}】取代。",
        _LOSES[1] + ": {about} has put something else in the damage's place.",
    ),
    "lost.ended": (
        _LOSES[0] + "还没轮到它，【{about}】就终止了这个时机。",
        _LOSES[1] + ": {about} came first, and ended that moment.",
    ),
    "lost.over": (
        _LOSES[0] + "还没轮到它，这个时机就已终止。",
        _LOSES[1] + ": that moment ended before it could fire.",
    ),
    "lasting.mark": (
        "{on}的“{skill}”继续有效：它本该在“{about}”结束。",
        "{skill} lasts on for {on}: it would have ended at {about}.",
    ),
    "lasting.limit": (
        "{source}的【{skill}】仍算已用过：次数本该在“{about}”重置。",
        "{source}'s {skill} stays used: its limit would have reset at {about}.",
    ),
}


def _words() -> dict[str, Text]:
    words = {key: Text(*pair) for key, pair in _SENTENCES.items()}
    words |= {f"name.moment.{id}": Text(*pair) for id, pair in _NAMES.items()}
    words |= {f"moment.{id}": Text(*pair) for id, pair in _ANNOUNCED.items()}
    for phase in at.PHASES:
        zh, en = NAMES[f"{phase}_phase"]
        words[f"name.part.{phase}"] = Text(zh, f"the {en}")
        words[f"part.{phase}"] = Text(zh.removesuffix("阶段"), phase.capitalize())
        for part, pair in _OF_A_PHASE.items():
            name = Text(pair[0].format(zh), pair[1].format(en))
            words[f"name.moment.{phase}.{part}"] = words[f"moment.{phase}.{part}"] = name
    return words


def _kind(index: int) -> MomentKind:
    moment = at.COURSE[index]
    phase, dot, _ = moment.id.partition(".")
    return MomentKind(
        moment.id,
        part=phase if dot else "opening" if index <= at.COURSE.index(at.S9) else "closing",
        code=None if dot else moment.id[:2],
        in_turn=at.COURSE.index(at.S6) <= index < at.COURSE.index(at.E7),
        usual=moment not in (at.S1_BEFORE_COUNT, at.E8),
    )


def _moment_at(table: Table) -> str:
    """After a fault the turn is settled and closed without any moment."""
    return (at.BODY["play"] if table.turn.phase == "play" else at.E7).id


COURSE: Final = Course(
    tuple(map(_kind, range(len(at.COURSE)))),
    _words(),
    _moment_at,
    lambda table: None if table.turn.regular else table.turn.skill,
)
