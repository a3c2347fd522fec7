"""The words of `--explain` and "Why?": the moments, and the common reasons for not firing."""

from typing import Final

from domain.kernel.texts import Text
from domain.sanguosha.engine.timings import PHASES
from domain.sanguosha.words.vocabulary import NAMES

_MOMENTS: Final = {
    "S1_before_count": (
        "S1（计轮之前）：{on}成为当前角色",
        "S1, before the round is counted: {on} is current",
    ),
    "S1": ("S1：{on}成为当前角色", "S1: {on} is the current player"),
    "S4": ("S4：翻面之前", "S4: before turning up"),
    "S5": ("S5：背面朝上则翻回并跳过回合", "S5: a face-down player turns up and is skipped"),
    "S6": ("S6：{on}进入回合", "S6: {on} enters the turn"),
    "E7": ("E7：{on}离开回合", "E7: {on} leaves the turn"),
    "E8": ("E8：本轮最后一个回合之后", "E8: after the round's last turn"),
    **{
        name: (name, name)
        for name in ("S2", "S3", "S7", "S8", "S9", "E1", "E2", "E3", "E4", "E5", "E6")
    },
    "entry": ("此刻即“登场时”", "this is entry"),
    "game_start": ("此刻即“游戏开始时”", "this is game start"),
    "round_start": ("此刻即“每轮开始时”", "this is round start"),
    "round_end": ("此刻即“每轮结束时”", "this is round end"),
    "turn_start": ("此刻即“回合开始时”", "this is turn start"),
    "own_turn_end": ("此刻即“回合结束时”", "this is turn end"),
}
_PARTS: Final = {
    "before": ("{}开始前", "before the {}"),
    "start": ("{}开始时", "start of the {}"),
    "body": ("{}", "body of the {}"),
    "end": ("{}结束时", "end of the {}"),
}
_REASONS: Final = {
    "declined": ("放弃发动", "declined"),
    "dead": ("已死亡", "they are dead"),
    "lost": ("已失去它", "they no longer have it"),
    "switched_off": ("它此时失效", "it is switched off"),
    "armor_ignored": ("防具被无视", "their armour is being ignored"),
    "nothing_to_pick": ("没有可用的牌或目标", "there is no card or target for it"),
    "endless": ("本回合已经太长", "the turn has gone on too long"),
    "too_early": (
        "按本桌的时机规则，第一个回合之前不能用",
        "by this table's timing it does not work before the first turn",
    ),
    "spent.phase": ("本阶段已用过", "already used in this phase"),
    "spent.turn": ("已用过，次数尚未重置", "already used, and its limit has not reset"),
    "spent.round": ("本轮已用过", "already used in this round"),
    "spent.game": ("本局已用过", "already used in this game"),
}


def why_not(zh: str, en: str) -> tuple[str, str]:
    return "{source}的【{skill}】不发动：" + zh + "。", "{source}: no {skill}: " + en + "."


TEXTS: Final = {
    **{f"moment.{id}": Text(*words) for id, words in _MOMENTS.items()},
    **{
        f"moment.{phase}.{part}": Text(*map(str.format, words, NAMES[f"{phase}_phase"]))
        for phase in PHASES
        for part, words in _PARTS.items()
    },
    **{f"why.{id}": Text(*why_not(*words)) for id, words in _REASONS.items()},
}
