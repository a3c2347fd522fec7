"""李儒."""

from domain.sanguosha.kit import (
    Board,
    Damage,
    General,
    Moment,
    Move,
    Picked,
    Referee,
    Seat,
    UsedCard,
    at,
    condition,
)

liru = General("liru", "李儒", "Li Ru", "qun", hp=3)

juece = liru.skill(
    "juece",
    "绝策",
    "No Way Out",
    zh="你的回合内，一名体力大于 0 的角色失去最后的手牌后，你可以对其造成 1 点伤害。",
    en="In your turn, when a player with HP left loses their last hand card, you may deal them "
    "1 damage.",
)


@condition("按本桌的时机规则，此时不算其回合内", "by this table's timing it is not their turn")
def is_my_turn(game: Referee, me: Seat, _: Moment) -> bool:
    return game.current == me and (game.table.turn.inside or game.profile.current_counts_as_in_turn)


@condition("该角色已没有体力", "that player has no HP left")
def has_hp(game: Referee, me: Seat, emptied: Moment) -> bool:
    return game[emptied.seat].alive and game[emptied.seat].hp > 0


def _each_emptied(game: Referee, me: Seat, moved: Move) -> list[Moment]:
    return [Moment(seat) for seat in sorted(moved.emptied, key=game.place_in_order)]


@juece.may(
    at.MOVED,
    "{on}失去了最后的手牌。发动【绝策】，对其造成 1 点伤害？",
    "{on} lost their last hand card. Invoke No Way Out, to deal them 1 damage?",
    of="anyone",
    each=_each_emptied,
    when=[is_my_turn, has_hp],
)
async def press_home(game: Referee, me: Seat, emptied: Moment) -> None:
    await game.hurt(Damage(me, emptied.seat))


mieji = liru.skill(
    "mieji",
    "灭计",
    "Double Cross",
    zh="你使用只指定一个目标的黑色非延时锦囊时，可以多指定一个。",
    en="A black instant trick of yours that has one target can have a second.",
    needs_third=True,
)


@mieji.extra_targets
def for_black_tricks(game: Board, me: Seat, card: UsedCard) -> int:
    rule = card.rule
    return (
        rule.kind == "trick" and rule.aim == "chosen" and rule.most == 1 and card.color == "black"
    )


fencheng = liru.skill(
    "fencheng",
    "焚城",
    "Burn the City",
    "limited",
    zh="出牌阶段，令其他角色依次二选一：按自己的装备数（至少一张）弃牌，"
    "或受到你造成的 1 点火焰伤害。",
    en="Once a game, in your play phase: everyone else in turn discards a card for each piece "
    "of equipment they have, one at least, or takes 1 fire damage from you.",
)
_FLEE = fencheng.says(
    "discard",
    "{source}发动了【焚城】：弃置 {amount} 张牌，否则受到 {damage} 点火焰伤害。",
    "{source} used Burn the City: discard {amount} {amount|card|cards}, or take {damage} "
    "fire damage.",
)


@fencheng.action()
async def set_fire(game: Referee, me: Seat, _: Picked) -> None:
    for seat in game.others(me):
        player = game[seat]
        count = max(1, len(player.equipment))
        damage = Damage(me, seat, nature="fire")
        paid = await game.choose_cards(
            seat,
            _FLEE,
            "discard",
            player.cards,
            count,
            source=me,
            on=seat,
            amount=count,
            warns=damage,
            optional=True,
        )
        await (game.discard(seat, paid) if paid else game.hurt(damage))
