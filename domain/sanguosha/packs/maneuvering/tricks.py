"""铁索连环, 火攻 and 兵粮寸断."""

from domain.sanguosha.kit import Card, CardType, Hit, Referee, Seat

iron_chain = CardType(
    "iron_chain",
    "铁索连环",
    "Iron Chain",
    "trick",
    zh="选择一至两名角色：未连环的被连环，已连环的解开。连环的角色受到火焰或雷电伤害时，"
    "伤害会传给其他连环的角色。也可以重铸此牌：换摸一张。",
    en="Chain or unchain one or two players. Fire or thunder damage to a chained player passes "
    "to all others who are chained. Or recast it: trade it for a new card.",
    most=2,
    recastable=True,
)


@iron_chain.effect
async def chain_or_unchain(game: Referee, hit: Hit) -> None:
    await game.set_chained(hit.target, chained=not game[hit.target].chained)


fire_attack = CardType(
    "fire_attack",
    "火攻",
    "Fire Attack",
    "trick",
    zh="一名有手牌的角色展示一张手牌。你可以弃置一张同花色的手牌，对其造成 1 点火焰伤害。",
    en="A player shows one of their hand cards. Discard a hand card of its suit, if you wish, "
    "to deal them 1 fire damage.",
    damage=1,
    nature="fire",
)
fire_attack.fits(lambda game, user, target: game[target].hand)
_SHOW = fire_attack.says(
    "show",
    "{source}对你使用了【火攻】：展示一张手牌。若其弃置同花色的牌，你受到 {damage} 点火焰伤害。",
    "{source} used Fire Attack on you: show a hand card. If they discard one of its suit, you "
    "take {damage} fire damage.",
)
_BURN = fire_attack.says(
    "burn",
    "{on}展示了 {cards}。弃置一张同花色的手牌，即可对其造成 {damage} 点火焰伤害。",
    "{on} showed {cards}. Discard a hand card of that suit to deal them {damage} fire damage.",
)


@fire_attack.effect
async def burn(game: Referee, hit: Hit) -> None:
    user, target, vital = hit.use.user, hit.target, None if game.revision >= 2 else False
    shown = await game.choose_cards(
        target, _SHOW, "show", game[target].hand, during=hit, warns=hit.damage(), vital=vital
    )
    if not shown:
        return
    game.show(target, shown)
    face = game.face(shown[0])
    fuel = game.having(game[user].hand, face.suit or "")
    paid = await game.choose_cards(
        user,
        _BURN,
        "discard",
        fuel,
        during=hit,
        shown=(face,),
        warns=hit.damage(),
        vital=False,
        optional=True,
        secret=True,
    )
    if paid:
        await game.discard(user, paid)
        await game.hurt(hit.damage())


supply_shortage = CardType(
    "supply_shortage",
    "兵粮寸断",
    "Supply Shortage",
    "delayed",
    zh="放入距离为 1 的一名其他角色的判定区。其下次判定若不是梅花，便跳过那个回合的摸牌阶段。",
    en="Put it before a player at distance 1. In their judge phase, anything but a club costs "
    "them that turn's draw phase.",
    within=1,
)
supply_shortage.fits(
    lambda game, user, seat: seat != user and "supply_shortage" not in game[seat].judging_as
)


@supply_shortage.judged
async def cost_the_draw(game: Referee, seat: Seat, _: Card, nullified: bool) -> None:
    if not nullified and await game.judge(seat, lambda card: card.suit != "club"):
        game.skip_phase("draw")
