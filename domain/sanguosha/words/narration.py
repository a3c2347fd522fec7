"""The log's sentences. Events reach this only after the allow-list."""

from collections.abc import Callable, Container
from typing import Any, Final

from msgspec.structs import replace

from domain.kernel.events import Event
from domain.kernel.texts import SUIT_SIGNS, Phrase, Text
from domain.sanguosha.state import events as ev
from domain.sanguosha.state.places import ASIDE_ZONES

_SENTENCES: Final = {
    "general": ("{amount} 号位选择了{character}。", "Seat {amount} chooses {character}."),
    "bid": ("{on}叫 {amount} 分。", "{on} bids {amount}."),
    "bid.pass": ("{on}不叫。", "{on} passes."),
    "stake": ("{on}叫成，底分 {amount}。", "The bidding falls to {on}, at a stake of {amount}."),
    "picked": ("{on}暗中选定{character}。", "{on} secretly picks {character}."),
    "laid": (
        "摆出 {amount} 名明将、{value} 名暗将。",
        "Generals are laid out: {amount} face up, {value} face down.",
    ),
    "drafted": ("{on}选走{character}。", "{on} drafts {character}."),
    "drafted.down": ("{on}选走暗将{character}。", "{on} drafts {character}, face down."),
    "drafted.hidden": ("{on}选走一名暗将。", "{on} drafts a face-down general."),
    "lined_up": ("{on}排好 {amount} 名武将。", "{on} lines up {amount} {amount|general|generals}."),
    "kingdom": ("{on}选择{about}势力。", "{on} joins {about}."),
    "reshuffled": ("弃牌堆洗入牌堆。", "The discard pile is shuffled under the draw pile."),
    "round": ("第 {amount} 轮。", "Round {amount}."),
    "turn": ("轮到{on}。", "{on}'s turn."),
    "turn.granted": (
        "{on}因【{skill}】获得一个额外回合。",
        "{on} gets an extra turn from {skill}.",
    ),
    "turn.restart": (
        "{on}的回合被打断，稍后重新开始。",
        "{on}'s turn is cut off, to start again later.",
    ),
    "phase.skipped": ("{on}跳过{about}。", "{on} skips the {about}."),
    "phase.added": ("{on}获得一个额外的{about}。", "{on} gets an extra {about}."),
    "draw": ("{on}摸到 {cards}。", "{on} draws {cards}."),
    "draw.hidden": ("{on}摸了 {amount} 张牌。", "{on} draws {amount} {amount|card|cards}."),
    "gain": ("{on}获得 {cards}。", "{on} gains {cards}."),
    "gain.hidden": ("{on}获得 {amount} 张牌。", "{on} gains {amount} {amount|card|cards}."),
    "take": ("{on}拿走{source}的 {cards}。", "{on} takes {cards} from {source}."),
    "take.hidden": (
        "{on}拿走{source}的 {amount} 张手牌。",
        "{on} takes {amount} {amount|card|cards} from {source}'s hand.",
    ),
    "give": ("{source}把 {cards} 交给{on}。", "{source} gives {cards} to {on}."),
    "give.hidden": (
        "{source}交给{on} {amount} 张牌。",
        "{source} gives {on} {amount} {amount|card|cards}.",
    ),
    "discard": ("{on}弃置 {cards}。", "{on} discards {cards}."),
    "discard.other": ("{source}弃置了{on}的 {cards}。", "{source} discards {on}'s {cards}."),
    "lose": ("{on}的 {cards} 进入弃牌堆。", "{on} loses {cards} to the discard pile."),
    "leave": ("{cards} 离开游戏。", "{cards} {cards|leaves|leave} play."),
    "recast": ("{on}重铸 {cards}。", "{on} recasts {cards}."),
    "judging": ("{on}判定，翻出 {cards}。", "{on} judges, and turns up {cards}."),
    "reveal": ("亮出 {cards}。", "Turned up: {cards}."),
    "place": ("{cards} 移到{on}面前。", "{cards} {cards|moves|move} to {on}."),
    "aside": ("{on}把 {cards} 作为“{about}”。", "{on} adds {cards} to their {about}."),
    "aside.hidden": (
        "{on}把 {amount} 张牌作为“{about}”。",
        "{on} adds {amount} {amount|card|cards} to their {about}.",
    ),
    "look": ("{on}看了 {cards}。", "{on} looks at {cards}."),
    "look.hidden": (
        "{on}看了牌堆顶的 {amount} 张牌。",
        "{on} looks at {amount} {amount|card|cards} from the top.",
    ),
    "top": ("{on}把 {cards} 放回牌堆顶。", "{on} puts {cards} on top."),
    "top.hidden": (
        "{on}把 {amount} 张牌放回牌堆顶。",
        "{on} puts {amount} {amount|card|cards} on top.",
    ),
    "top.other": (
        "{source}把{on}的 {cards} 放到牌堆顶。",
        "{source} puts {on}'s {cards} on top.",
    ),
    "bottom": ("{on}把 {cards} 放到牌堆底。", "{on} puts {cards} at the bottom."),
    "bottom.hidden": (
        "{on}把 {amount} 张牌放到牌堆底。",
        "{on} puts {amount} {amount|card|cards} at the bottom.",
    ),
    "redraw": ("{on}换了一手牌。", "{on} asks for a new hand."),
    "show": ("{on}展示 {cards}。", "{on} shows {cards}."),
    "declare": ("{on}选择{about}。", "{on} names {about}."),
    "declare.aloud": ("{on}声明：{about}。", "{on} declares: {about}."),
    "declare.player": ("{source}的【{about}】指定{on}。", "{source} names {on} for {about}."),
    "seen": ("{source}看了{on}的 {cards}。", "{source} looks at {on}'s {cards}."),
    "seen.hidden": (
        "{source}看了{on}的 {amount} 张牌。",
        "{source} looks at {amount} of {on}'s cards.",
    ),
    "forms": ("{on}得到 {amount} 张武将牌。", "{on} draws {amount} {amount|form|forms}."),
    "form": ("{on}化为{character}。", "{on} takes the form of {character}."),
    "equip": ("{source}装备 {cards}。", "{source} equips {cards}."),
    "use": ("{source}使用 {cards}。", "{source} uses {cards}."),
    "use.on": ("{source}对{targets}使用 {cards}。", "{source} uses {cards} on {targets}."),
    "use.as": ("{source}把 {cards} 当【{about}】使用。", "{source} uses {cards} as {about}."),
    "use.as.on": (
        "{source}把 {cards} 当【{about}】对{targets}使用。",
        "{source} uses {cards} as {about} on {targets}.",
    ),
    "use.victim": (
        "{source}对{targets}使用 {cards}，指向{on}。",
        "{source} uses {cards} on {targets}, pointing at {on}.",
    ),
    "use.as.victim": (
        "{source}把 {cards} 当【{about}】对{targets}使用，指向{on}。",
        "{source} uses {cards} as {about} on {targets}, pointing at {on}.",
    ),
    "play": ("{source}打出 {cards}。", "{source} plays {cards}."),
    "play.as": ("{source}把 {cards} 当【{about}】打出。", "{source} plays {cards} as {about}."),
    "targets": ("【{about}】的目标改为{targets}。", "{about} now targets {targets}."),
    "targets.none": ("【{about}】被取消。", "{about} is cancelled."),
    "nullified": ("【{about}】对{on}的效果被抵消。", "{about} is nullified for {on}."),
    "ineffective": ("【{about}】对{on}无效。", "{about} has no effect on {on}."),
    "delayed": ("{on}结算【{about}】。", "{on} faces {about}."),
    "judged.hit": (
        "判定结果为 {cards}，【{about}】生效。",
        "The judgement is {cards}: {about} works.",
    ),
    "judged.miss": (
        "判定结果为 {cards}，【{about}】落空。",
        "The judgement is {cards}: {about} fails.",
    ),
    "contest": (
        "{source}与{on}拼点，亮出 {cards}，{targets}赢。",
        "{source} and {on} show {cards} in a contest, which {targets} wins.",
    ),
    "contest.tie": (
        "{source}与{on}拼点，亮出 {cards}，无人获胜。",
        "{source} and {on} show {cards} in a contest, which neither wins.",
    ),
    "skill": ("{source}发动【{skill}】。", "{source} invokes {skill}."),
    "skill.on": ("{source}对{targets}发动【{skill}】。", "{source} invokes {skill} on {targets}."),
    "skill.gained": ("{on}获得技能【{skill}】。", "{on} gains the skill {skill}."),
    "skill.lost": ("{on}失去技能【{skill}】。", "{on} loses the skill {skill}."),
    "damage": ("{on}受到 {amount} 点{about}。", "{on} takes {amount} {about}."),
    "damage.from": (
        "{source}对{on}造成 {amount} 点{about}。",
        "{source} deals {amount} {about} to {on}.",
    ),
    "damage.spread": (
        "铁索传导，{on}受到 {amount} 点{about}。",
        "Down the chain, {on} takes {amount} {about}.",
    ),
    "prevented": ("{on}受到的伤害被防止。", "The damage to {on} is prevented."),
    "hp_lost": ("{on}失去 {amount} 点体力。", "{on} loses {amount} HP."),
    "recovered": ("{on}回复 {amount} 点体力。", "{on} recovers {amount} HP."),
    "hp_set": ("{on}的体力变为 {amount}/{value}。", "{on} now has {amount}/{value} HP."),
    "dying": ("{on}濒死。", "{on} is dying."),
    "died": ("{on}阵亡，身份是{about}。", "{on} dies, revealed as {about}."),
    "killed": (
        "{on}被{source}杀死，身份是{about}。",
        "{on} is killed by {source}, and revealed as {about}.",
    ),
    "chained": ("{on}被连环。", "{on} is chained."),
    "unchained": ("{on}解开连环。", "{on} is unchained."),
    "face_down": ("{on}翻面，将跳过下个回合。", "{on} turns face down, and will miss a turn."),
    "face_up": ("{on}翻回正面。", "{on} turns face up."),
    "marked": ("{on}得到“{about}”标记。", "{on} is marked: {about}."),
    "marked.count": ("{on}共有 {amount} 枚“{about}”。", "{on} is marked: {about} ×{amount}."),
}
TEXTS: Final = {f"log.{key}": Text(*words) for key, words in _SENTENCES.items()}


def narrate(equipment: Container[str], event: Event) -> Phrase | None:
    if type(event) is ev.CardUsed and event.card.name in equipment:
        return replace(_use(event), key="log.equip")
    narrator = _NARRATORS.get(type(event))
    return narrator(event) if narrator is not None else None


def _say(key: str, **slots: Any) -> Phrase:
    return Phrase(f"log.{key}", **slots)


def _move(event: ev.CardsMoved) -> Phrase | None:
    key = _kind_of_move(event)
    if key is None:
        return None
    source, to = event.source.seat or event.by, event.to.seat
    if key in ("discard.other", "top.other"):
        source = event.by
    on = to or event.source.seat or event.by
    if not event.cards and key != "redraw":
        key += ".hidden"
    return _say(
        key, source=source, on=on, cards=event.cards, amount=event.count, about=event.to.pile
    )


def _kind_of_move(event: ev.CardsMoved) -> str | None:
    source, to, reason = event.source, event.to, event.reason
    if to.zone == "hand":
        if reason in ("draw", "deal"):
            return "draw"
        if reason == "give" and event.by != to.seat:
            return "give"
        return "take" if source.seat not in (0, to.seat) else "gain"
    if to.zone == "discard":
        if reason == "discard":
            return "discard" if event.by == source.seat else "discard.other"
        return "recast" if reason == "recast" else "lose" if source.seat else None
    if to.zone == "processing":
        return {"judge": "judging", "reveal": "reveal"}.get(reason)
    if to.zone in ("equipment", "judging"):
        return None if reason == "use" else "place"
    if to.zone in ASIDE_ZONES:
        return "aside"
    if reason == "deal":
        return "redraw"
    if to.zone == "deck" and event.shown and event.by not in (None, source.seat):
        return "top.other"
    return {"look": "look", "deck": "top", "deck_bottom": "bottom", "outside": "leave"}[to.zone]


def _use(event: ev.CardUsed | ev.CardPlayed) -> Phrase:
    name, cards = event.card.name, event.cards or (event.card,)
    key = "use" if isinstance(event, ev.CardUsed) else "play"
    if [card.name for card in cards] != [name]:
        key += ".as"
    if isinstance(event, ev.CardPlayed):
        return _say(key, source=event.seat, cards=cards, about=name)
    if event.victims:
        key += ".victim"
    elif event.targets not in ((), (event.seat,)):
        key += ".on"
    on = event.victims[0] if event.victims else None
    return _say(key, source=event.seat, targets=event.targets, on=on, cards=cards, about=name)


def _declared(event: ev.Declared) -> Phrase:
    if event.on is not None:
        return _say("declare.player", source=event.seat, on=event.on, about=event.about)
    key = "declare" if event.about in SUIT_SIGNS else "declare.aloud"
    return _say(key, on=event.seat, about=event.about)


def _damage(event: ev.Damaged) -> Phrase:
    key = "damage.spread" if event.spread else "damage" if event.source is None else "damage.from"
    about = f"{event.nature}_damage"
    return _say(key, source=event.source, on=event.seat, amount=event.amount, about=about)


def _contest(event: ev.Contested) -> Phrase:
    key, winners = ("contest", (event.winner,)) if event.winner else ("contest.tie", ())
    return _say(key, source=event.seats[0], on=event.seats[1], cards=event.cards, targets=winners)


def _general(event: ev.GeneralChosen) -> Phrase | None:
    if event.general is None:
        return None
    return _say("general", on=event.seat, amount=event.seat, character=event.general)


def _picked(event: ev.GeneralPicked) -> Phrase | None:
    return _say("picked", on=event.seat, character=event.general) if event.general else None


def _drafted(event: ev.GeneralDrafted) -> Phrase:
    how = ".hidden" if event.general is None else ".down" if event.face_down else ""
    return _say(f"drafted{how}", on=event.seat, character=event.general)


def _mark(event: ev.Marked) -> Phrase | None:
    mark = event.mark
    if mark.by == mark.seat or mark.until == "turn":
        return None
    if mark.value > 1:
        return _say("marked.count", on=mark.seat, about=mark.name, amount=mark.value)
    return _say("marked", on=mark.seat, about=mark.name)


_NARRATORS: Final[dict[type[Event], Callable[[Any], Phrase | None]]] = {
    ev.Bid: lambda e: _say("bid" if e.stake else "bid.pass", on=e.seat, amount=e.stake),
    ev.StakeSet: lambda e: _say("stake", on=e.seat, amount=e.stake),
    ev.GeneralsLaid: lambda e: _say("laid", amount=len(e.face_up), value=e.hidden),
    ev.GeneralPicked: _picked,
    ev.GeneralDrafted: _drafted,
    ev.LinedUp: lambda e: _say("lined_up", on=e.seat, amount=e.count),
    ev.GeneralChosen: _general,
    ev.KingdomChosen: lambda e: _say("kingdom", on=e.seat, about=e.kingdom),
    ev.Reshuffled: lambda _: _say("reshuffled"),
    ev.RoundBegan: lambda e: _say("round", amount=e.round),
    ev.TurnBegan: lambda e: _say("turn", on=e.seat),
    ev.TurnGranted: lambda e: _say(
        "turn.restart" if e.restart else "turn.granted", on=e.seat, skill=e.skill
    ),
    ev.PhaseSkipped: lambda e: _say("phase.skipped", on=e.seat, about=f"{e.phase}_phase"),
    ev.PhaseAdded: lambda e: _say("phase.added", on=e.seat, about=f"{e.phase}_phase"),
    ev.CardsMoved: _move,
    ev.CardsShown: lambda e: _say("show", on=e.seat, cards=e.cards),
    ev.CardsSeen: lambda e: _say(
        "seen" if e.cards else "seen.hidden", source=e.by, on=e.seat, cards=e.cards, amount=e.count
    ),
    ev.Declared: _declared,
    ev.FormsDrawn: lambda e: _say("forms", on=e.seat, amount=e.count),
    ev.FormTaken: lambda e: _say("form", on=e.seat, character=e.general),
    ev.CardUsed: _use,
    ev.CardPlayed: _use,
    ev.TargetsChanged: lambda e: _say(
        "targets" if e.targets else "targets.none", about=e.about, targets=e.targets
    ),
    ev.EffectAvoided: lambda e: _say(e.how, on=e.seat, about=e.about),
    ev.DelayedResolving: lambda e: _say("delayed", on=e.seat, about=e.about),
    ev.Judged: lambda e: _say(
        "judged.hit" if e.hit else "judged.miss", on=e.seat, about=e.about, cards=(e.card,)
    ),
    ev.Contested: _contest,
    ev.SkillFired: lambda e: _say(
        "skill.on" if e.targets else "skill", source=e.seat, skill=e.skill, targets=e.targets
    ),
    ev.SkillGained: lambda e: _say("skill.gained", on=e.seat, skill=e.skill),
    ev.SkillLost: lambda e: _say("skill.lost", on=e.seat, skill=e.skill),
    ev.Damaged: _damage,
    ev.DamagePrevented: lambda e: _say("prevented", on=e.seat),
    ev.HpLost: lambda e: _say("hp_lost", on=e.seat, amount=e.amount),
    ev.Recovered: lambda e: _say("recovered", on=e.seat, amount=e.amount),
    ev.HpSet: lambda e: _say("hp_set", on=e.seat, amount=e.hp, value=e.max_hp),
    ev.Dying: lambda e: _say("dying", on=e.seat),
    ev.Died: lambda e: _say(
        "died" if e.killer is None else "killed", on=e.seat, source=e.killer, about=e.role
    ),
    ev.Chained: lambda e: _say("chained" if e.chained else "unchained", on=e.seat),
    ev.TurnedOver: lambda e: _say("face_down" if e.face_down else "face_up", on=e.seat),
    ev.Marked: _mark,
}
