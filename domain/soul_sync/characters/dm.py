"""水户优美, who strikes at everyone and becomes 破穹之镰."""

from domain.kernel.cards import Seat
from domain.kernel.texts import Text
from domain.soul_sync.skills import Form, Happening, Moment, Powers, Use
from domain.soul_sync.table import Table

base = Form("dm", Text("水户优美", "Mito Yumi"), hp=4, max_ap=7, ran=2)
synced = Form("dm_synced", Text("破穹之镰", "Sky-Rending Scythe"), hp=5, max_ap=9, ran=3)

EXTRA_PER_AP = 5
# 20 AP is 100 damage, more than any deck's DEF, traps and HP add up to.
PRICES = range(1, 21)

base.skill(
    "twin_reap",
    Text("双镰", "Twin Reap"),
    Text(
        "战斗阶段，可弃置一张手牌，令一次攻击指定两个目标。",
        "In the battle phase, you may discard a hand card to give one attack two targets.",
    ),
)
base.add(Use("twin_reap", None, (Moment.CHOOSING_TARGETS,), once_a_turn=True, discards=1))


@base.syncs(
    Text(
        "用一次攻击指定所有其他存活角色（至少两名）。",
        "With two or more rivals left, aim a single attack at all of them.",
    ),
    on=Moment.ATTACK_OVER,
)
def attacked_everyone(table: Table, me: Seat, attack: Happening) -> bool:
    return len(attack.targets) >= 2 and all(p.seat in attack.targets for p in table.others(me))


synced.skill(
    "wide_reap",
    Text("横扫", "Wide Reap"),
    Text("你可令一次攻击指定两个目标。", "You may give one attack two targets."),
)
synced.add(Use("wide_reap", None, (Moment.CHOOSING_TARGETS,), once_a_turn=True))

synced.skill(
    "sky_rend",
    Text("破穹", "Sky Rend"),
    Text(
        "你的攻击计算伤害时，可对每个目标分别支付n点AP，追加5n−DEF点伤害。",
        "As your attack's damage to each target is worked out, you may add 5 for every AP that "
        "you spend, less that target's DEF.",
    ),
    ask=Text(
        "你的攻击将对{on}造成{amount}点伤害。支付AP追加伤害？跳过则不追加。",
        "Your attack is about to deal {amount} damage to {on}. Pay AP for more, or pass.",
    ),
)
synced.texts["ask.sky_rend.reflected"] = Text(
    "攻击已被反弹：你将受到{amount}点伤害，追加的伤害也会落在你身上。",
    "Your attack is reflected: you will take its {amount} damage, and any extra that you pay for.",
)
for price in PRICES:
    extra = EXTRA_PER_AP * price
    synced.texts[f"mode.sky_rend.{price}"] = Text(
        f"{price} AP：+{extra}−DEF", f"{price} AP: +{extra} − DEF"
    )


@synced.may(
    Moment.WORKING_OUT_DAMAGE,
    ap=PRICES,
    say=lambda hit: "ask.sky_rend.reflected" if hit.reflected else "ask.sky_rend",
)
async def sky_rend(game: Powers, me: Seat, hit: Happening) -> None:
    assert hit.on is not None
    hit.amount += max(0, EXTRA_PER_AP * hit.paid - game.table.measures[hit.on - 1].defence)
