"""千叶绫音, who builds and scraps her arsenal and becomes 合金装备."""

from domain.kernel.cards import Seat
from domain.kernel.texts import Text
from domain.soul_sync.skills import Form, Happening, Moment, Powers
from domain.soul_sync.table import Table

base = Form("str", Text("千叶绫音", "Chiba Ayane"), hp=4, max_ap=4, ran=0)
synced = Form("str_synced", Text("合金装备", "Alloy Arsenal"), hp=5, max_ap=6, ran=1)

base.skill(
    "requisition",
    Text("调装", "Requisition"),
    Text(
        "你的回合开始时，可弃置一张手牌，从牌堆中选一张装备牌装备。",
        "At your turn start, you may search the deck for any equipment and put it on, "
        "by discarding a hand card.",
    ),
    ask=Text(
        "弃一张牌，从牌堆中选一件装备？跳过则保留手牌。",
        "Discard a card to equip something of your choice from the deck? Pass to keep your hand.",
    ),
)


@base.may(Moment.OWN_TURN_START, once_a_turn=True, discards=1)
async def requisition(game: Powers, me: Seat, _: Happening) -> None:
    await game.equip_by_search(me, "requisition", ("deck",))


base.skill(
    "salvage",
    Text("回收", "Salvage"),
    Text(
        "其他角色的装备被破坏时，你可将其加入手牌。",
        "When another character's equipment is destroyed, you may take it into your hand.",
    ),
    ask=Text(
        "{on}的【{cards}】被破坏。将其加入手牌？跳过则留在墓地。",
        "{on}'s {cards} was destroyed. Take it into your hand? If you pass, it stays in the "
        "graveyard.",
    ),
)


def still_in_graveyard(table: Table, me: Seat, wreck: Happening) -> bool:
    return all(card in table.graveyard for card in wreck.cards)


@base.may(Moment.OTHERS_EQUIPMENT_DESTROYED, when=still_in_graveyard)
async def salvage(game: Powers, me: Seat, wreck: Happening) -> None:
    game.move(wreck.cards, "graveyard", "hand", "take", seat=me)


@base.syncs(
    Text(
        "你的三张装备牌同时进入墓地。",
        "Send three of your equipment cards to the graveyard at once.",
    ),
    on=Moment.EQUIPMENT_SENT_AWAY,
)
def scrapped_three(table: Table, me: Seat, scrap: Happening) -> bool:
    return len(scrap.cards) >= 3


synced.skill(
    "spare_parts",
    Text("应急补给", "Spare Parts"),
    Text(
        "对手的效果破坏你的装备时，你摸两张牌。",
        "When an opponent's effect destroys your equipment, you draw 2 cards.",
    ),
)


@synced.may(Moment.OWN_EQUIPMENT_DESTROYED, optional=False)
async def spare_parts(game: Powers, me: Seat, _: Happening) -> None:
    game.draw(me, 2)


synced.skill(
    "rearm",
    Text("再武装", "Rearm"),
    Text(
        "每当有陷阱发动，你可支付1点AP，从牌堆或墓地中选一张装备牌装备。",
        "Each time anyone springs a trap, you may spend 1 AP to search the deck or the graveyard "
        "for any equipment and put it on.",
    ),
    ask=Text(
        "{source}发动了【{about}】。支付1点AP，从牌堆或墓地中选一件装备？跳过则无事发生。",
        "{source} sprang {about}. Pay 1 AP to equip something from the deck or the graveyard? "
        "Passing costs nothing.",
    ),
)


@synced.may(Moment.TRAP_SPRUNG, ap=(1,))
async def rearm(game: Powers, me: Seat, _: Happening) -> None:
    await game.equip_by_search(me, "rearm", ("deck", "graveyard"))
