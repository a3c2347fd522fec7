"""A card's rules text, made from what the card does, so that the two cannot disagree."""

from typing import Final

from domain.kernel.texts import Language, Text
from domain.soul_sync.designs import Design

_WORDS: Final = {
    "draw": Text("摸{n}张牌", "draw {n} card{s}"),
    "heal": Text("回复{n}点HP", "recover {n} HP"),
    "gain_ap": Text("获得{n}点AP", "gain {n} AP"),
    "extra_attack": Text("本回合可追加{n}次攻击", "you get {n} further attack{s} this turn"),
    "boost": Text("本回合你的攻击伤害+{n}", "your attacks deal +{n} this turn"),
    "damage": Text("对其造成{n}点伤害", "deal them {n} damage"),
    "drain_ap": Text("封锁其{n}点AP", "drain {n} of their AP"),
    "discard": Text("其弃置{n}张手牌", "they discard {n} card{s}"),
    "destroy_equipment": Text("破坏其{n}件装备", "destroy {n} of their equipment cards"),
    "destroy_trap": Text("随机破坏其{n}个陷阱", "destroy {n} of their traps at random"),
    "negate": Text("令其无效", "negate it"),
    "reflect": Text("此伤害改由攻击者承受", "the attacker takes its damage instead"),
    "reduce": Text("此伤害-{n}", "it deals {n} less"),
    "cap": Text("此伤害至多为{n}", "it deals at most {n}"),
    "when.attack": Text("你成为攻击目标时：", "When an attack targets you: "),
    "when.damage": Text("攻击即将对你造成伤害时：", "When an attack is about to damage you: "),
    "when.magic": Text("其他角色使用魔法时：", "When another player casts magic: "),
    "when.heal": Text("其他角色进行治疗后：", "After another player heals anyone: "),
    "when.turn": Text("其他角色的回合开始时：", "At another player's turn start: "),
    "target.any": Text("选择一名其他角色：", "Choose another player: "),
    "target.in_reach": Text("选择一名射程内的角色：", "Choose a player in reach: "),
    "cost": Text("消耗{n}点AP", "costs {n} AP"),
    "deals": Text("造成{n}点伤害", "deals {n} damage"),
    "on_hit": Text("命中目标后：", "If it damages its target: "),
    "ran": Text("RAN +{n}", "RAN +{n}"),
    "defence": Text("DEF {n}", "DEF {n}"),
    "cover": Text("对你的攻击距离+{n}", "distance is {n} more for attacks on you"),
    "bonus": Text("你的攻击伤害+{n}", "your attacks deal +{n}"),
    "attacks": Text("每回合可追加{n}次攻击", "you get {n} further attack{s} each turn"),
}


def rules_text(design: Design) -> Text:
    return design.text or Text(_written(design, "zh"), _written(design, "en"))


def _written(design: Design, language: Language) -> str:
    def words(key: str, amount: int = 0) -> str:
        return _WORDS[key][language].format(n=amount, s="" if amount == 1 else "s")

    comma, stop = ("，", "。") if language == "zh" else (", ", ". ")
    opening = ""
    sentences = [words("cost", design.cost)] if design.cost else []
    if design.kind == "attack":
        sentences.append(words("deals", design.damage))
        opening = words("on_hit")
    elif design.kind == "equipment":
        bonuses = {
            "ran": design.ran,
            "defence": design.defence,
            "cover": design.cover,
            "bonus": design.damage,
            "attacks": design.attacks,
        }
        sentences.append(comma.join(words(key, size) for key, size in bonuses.items() if size))
    elif design.when is not None:
        opening = words(f"when.{design.when}")
    elif design.target is not None:
        opening = words(f"target.{design.target}")
    if design.effects:
        sentences.append(opening + comma.join(words(e.do, e.amount) for e in design.effects))
    return "".join(sentence[0].upper() + sentence[1:] + stop for sentence in sentences).strip()
