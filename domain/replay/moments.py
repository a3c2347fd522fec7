"""A turn's moments for a player. A game's own words give the codes of `docs/timeline.md`."""

from typing import Final

from domain.kernel.texts import Text, Texts

_UNTOLD: Final = Text("", "")
"""For a moment that a player cannot tell from the one before it."""

_PLAIN: Final = {
    "S1_before_count": Text(
        "轮到{on}，新的一轮尚未开始", "{on} is up, and the new round has yet to begin"
    ),
    "S1": Text("轮到{on}", "{on} is up"),
    "S2": Text("回合开始前", "before the turn"),
    "S5": Text(
        "若背面朝上，此时翻回并跳过回合", "if face down, they turn up now and lose the turn"
    ),
    "S6": Text("{on}进入回合", "{on} enters the turn"),
    "S7": Text("回合的第一个阶段之前", "before the turn's first phase"),
    "E1": Text("回合的最后一个阶段之后", "after the turn's last phase"),
    "E7": Text("{on}离开回合", "{on} leaves the turn"),
    "E8": Text("本轮最后一个回合之后", "after the round's last turn"),
    **dict.fromkeys(("S3", "S4", "S8", "S9", "E2", "E3", "E4", "E5", "E6"), _UNTOLD),
}


def with_plain_moments(texts: Texts) -> Texts:
    return {**texts, **{f"moment.{code}": text for code, text in _PLAIN.items()}}
