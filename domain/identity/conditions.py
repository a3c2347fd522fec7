"""Conditions that several cards and skills share."""

from domain.identity.verbs import Damage, Hit, Referee, Seat, Tick, Use, condition, family


@condition("伤害不是由【杀】对其目标造成的", "the damage is not a Slash's on its own target")
def by_slash(game: Referee, me: Seat, damage: Damage) -> bool:
    return damage.hit is not None and is_slash(game, me, damage.hit.use)


@condition("伤害没有存活的来源", "the damage has no living source")
def has_source(game: Referee, me: Seat, damage: Damage) -> bool:
    return game.is_alive(damage.source)


@condition("不是火焰伤害", "the damage is not fire")
def is_fire(game: Referee, me: Seat, damage: Damage) -> bool:
    return damage.nature == "fire"


@condition("不在其回合内", "it is not in their turn")
def in_my_turn(game: Referee, me: Seat, _: object) -> bool:
    return game.table.in_turn(me)


@condition("该角色已死亡", "that player is dead")
def subject_lives(game: Referee, me: Seat, tick: Tick) -> bool:
    return game[tick.seat].alive


def is_slash(game: Referee, me: Seat, use: Use) -> bool:
    return family(use.card.name) == "slash"


def my_slash(game: Referee, me: Seat, use: Use) -> bool:
    return use.user == me and is_slash(game, me, use)


def slash_on_me(game: Referee, me: Seat, hit: Hit) -> bool:
    return hit.target == me and is_slash(game, me, hit.use)


def each_living_target(game: Referee, me: Seat, use: Use) -> list[Hit]:
    return [hit for hit in use.hits if game[hit.target].alive]
