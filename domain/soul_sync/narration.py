"""What events mean to a reader: the log's sentences, and the uses that statistics count."""

from typing import Literal

from domain.kernel.events import Event
from domain.kernel.texts import Phrase
from domain.soul_sync import events as ev


def narrate(event: Event) -> Phrase | None:
    match event:
        case ev.Moved(why=why, cards=cards, count=count) if why not in ("use", "spent"):
            key = f"log.{why}" if cards else f"log.{why}.hidden"
            return Phrase(key, source=event.seat or event.owner, cards=cards, amount=count)
        case ev.ApChanged(seat, amount, ap, _, why) if why not in ("start", "prepare", "paid"):
            return Phrase(f"log.ap.{why}", source=seat, amount=abs(amount), value=ap)
        case ev.TurnBegan(seat, number):
            return Phrase("log.turn", source=seat, value=number)
        case ev.Damaged(seat, amount, hp, source):
            return Phrase("log.damaged", source, seat, amount=amount, value=max(0, hp))
        case ev.Healed(seat, amount, hp, source):
            key = "log.recovered" if source == seat else "log.healed"
            return Phrase(key, source, seat, amount=amount, value=hp)
        case ev.Attacked(seat, targets, card):
            key = "log.attacked" if card else "log.attacked_again"
            return Phrase(key, seat, targets=targets, about=card)
        case ev.Cast(seat, card, targets):
            key = "log.cast_on" if targets else "log.cast"
            return Phrase(key, seat, targets=targets, about=card)
        case ev.Sprung(seat, card, against):
            return Phrase("log.sprung", seat, against, about=card)
        case ev.SkillUsed(seat, skill, targets):
            key = "log.skill_on" if targets else "log.skill"
            return Phrase(key, seat, targets=targets, skill=skill)
        case ev.Thwarted(seat, about, how):
            return Phrase(f"log.{how}", seat, about=about)
        case ev.TurnAltered(seat, battle_given_up=True):
            return Phrase("log.battle_given_up", seat)
        case ev.TurnAltered(seat, extra_attacks, boost):
            key = "log.boost" if boost else "log.extra_attacks"
            return Phrase(key, seat, amount=boost or extra_attacks)
        case ev.BattleSkipped(seat, why) if why != "given_up":
            return Phrase(f"log.{why}", seat)
        case ev.Progressed(seat, progress, goal):
            key = "log.progress" if progress < goal else "log.condition_met"
            return Phrase(key, seat, amount=progress, value=goal)
        case ev.Synced(seat, stats):
            return Phrase("log.synced", seat, character=stats.form)
        case ev.Reverted(seat, stats):
            return Phrase("log.reverted", seat, character=stats.form)
        case ev.Lost(seat):
            return Phrase("log.out", on=seat)
        case ev.Revealed():
            return Phrase("log.revealed")
        case ev.Shuffled(count, recycled=True):
            return Phrase("log.recycled", amount=count)
    return None


def fired(event: Event) -> tuple[str, ...]:
    """A trap counts when it is sprung, equipment when it is put on, a sync under its form's id."""
    if type(event) is ev.Moved:
        return tuple(card.name for card in event.cards) if event.why == "equip" else ()
    match event:
        case ev.Attacked(card=card):
            return (card or "further_attack",)
        case ev.Cast(card=card) | ev.Sprung(card=card):
            return (card,)
        case ev.SkillUsed(skill=skill):
            return (skill,)
        case ev.Synced(stats=stats):
            return (stats.form,)
    return ()


def landmark(event: Event) -> Literal["turn", "death"] | None:
    if type(event) is ev.TurnBegan:
        return "turn"
    return "death" if type(event) is ev.Lost else None
