"""The common reasons for a skill's not firing, as `--explain` and "Why?" give them."""

from typing import Final

from domain.kernel.texts import Text

_REASONS: Final = {
    "declined": ("放弃发动", "they decline"),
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
    "spent.phase": ("本阶段已用过", "it was already used in this phase"),
    "spent.turn": ("已用过，次数尚未重置", "it was already used, and its limit has not reset"),
    "spent.round": ("本轮已用过", "it was already used in this round"),
    "spent.game": ("本局已用过", "it was already used in this game"),
}


def why_not(zh: str, en: str) -> tuple[str, str]:
    return (
        "{source}的【{skill}】不发动：" + zh + "。",
        "{source}'s {skill} does not fire: " + en + ".",
    )


TEXTS: Final = {f"why.{id}": Text(*why_not(*words)) for id, words in _REASONS.items()}
