"""奈绪苍空, who throws away her hand and becomes 碎神之剑."""

from domain.kernel.cards import Seat
from domain.kernel.texts import Text
from domain.soul_sync.events import TurnAltered
from domain.soul_sync.skills import Form, Happening, Moment, Powers
from domain.soul_sync.table import Table

base = Form("bgs", Text("奈绪苍空", "Nao Sora"), hp=5, max_ap=6, ran=1)
synced = Form(
    "bgs_synced",
    Text("碎神之剑", "God-Breaking Sword"),
    hp=7,
    max_ap=7,
    ran=1,
    closer=1,
    farther=1,
    closer_by="long_blade",
)

base.skill(
    "feint",
    Text("收刀", "Feint"),
    Text(
        "你的攻击计算伤害时，可弃置一张手牌取消此攻击（仍计入次数），并获得1点AP。",
        "When your attack's damage is worked out, you may discard a hand card to call the attack "
        "off and gain 1 AP. It still counts as made.",
    ),
    ask=Text(
        "弃一张牌取消攻击并获得1点AP？跳过则对{on}造成{amount}点伤害。",
        "Discard a card to call off your attack and gain 1 AP? "
        "Pass to deal {amount} damage to {on}.",
    ),
)
base.texts["ask.feint.reflected"] = Text(
    "攻击已被反弹。弃一张牌可取消攻击并获得1点AP；否则你将受到{amount}点伤害。",
    "Your attack is reflected. Discard a card to call it off and gain 1 AP, "
    "or pass and take {amount} damage yourself.",
)


@base.may(
    Moment.WORKING_OUT_DAMAGE,
    discards=1,
    say=lambda hit: "ask.feint.reflected" if hit.reflected else "ask.feint",
)
async def feint(game: Powers, me: Seat, hit: Happening) -> None:
    hit.called_off = True
    game.change_ap(me, 1, "gained")


base.skill(
    "all_in",
    Text("孤注", "All In"),
    Text(
        "主要阶段1，可弃置两张手牌，本回合你的攻击伤害+1。",
        "In main phase 1, you may discard 2 hand cards: your attacks deal +1 this turn.",
    ),
)


@base.may(Moment.MAIN_1, once_a_turn=True, discards=2)
async def all_in(game: Powers, me: Seat, _: Happening) -> None:
    game.emit(TurnAltered(me, boost=1))


@base.syncs(
    Text(
        "没有手牌时，对一名角色一次造成至少2点伤害。",
        "Deal a character 2 or more damage at once while your hand is empty.",
    ),
    on=Moment.DAMAGE_DEALT,
)
def struck_empty_handed(table: Table, me: Seat, damage: Happening) -> bool:
    return damage.amount >= 2 and not table.player(me).hand


synced.skill(
    "pressure",
    Text("神压", "Pressure"),
    Text(
        "其他角色的回合开始时，可弃置两张手牌，封锁其4点AP。",
        "At another player's turn start, you may discard 2 hand cards to drain 4 of their AP.",
    ),
    ask=Text(
        "{source}的回合开始，有{amount}点AP。弃两张牌可封锁其4点AP；跳过则无事发生。",
        "{source}'s turn starts with {amount} AP. Discard 2 cards to drain 4 of it for the turn? "
        "Passing costs nothing.",
    ),
)


@synced.may(Moment.OTHERS_TURN_START, once_a_turn=True, discards=2)
async def pressure(game: Powers, me: Seat, turn: Happening) -> None:
    game.drain(turn.source, 4)


synced.skill(
    "long_blade",
    Text("巨刃", "Long Blade"),
    Text(
        "你的攻击和卡牌效果距离-1；对你的攻击距离+1。",
        "Distance is 1 less for your attacks and card effects, and 1 more for attacks on you.",
    ),
)
