"""The weapons."""

from domain.identity.conditions import by_slash, each_living_target, my_slash
from domain.identity.verbs import (
    CARDS,
    Card,
    Damage,
    Hit,
    Made,
    Need,
    Offer,
    Picked,
    Referee,
    Seat,
    Table,
    Text,
    at,
    choose_cards,
    condition,
    demand_use,
    discard,
    discard_one,
    draw,
    equipment,
    family,
    worn,
)

equipment(
    "crossbow",
    "诸葛连弩",
    "Crossbow",
    Text("出牌阶段使用【杀】不限张数。", "Use as many Slashes in your play phase as you like."),
    "weapon",
    reach=1,
    unlimited_slashes=True,
)

qinggang_sword = equipment(
    "qinggang_sword",
    "青釭剑",
    "Qinggang Sword",
    Text("你的【杀】无视目标的防具。", "Your Slashes ignore their targets' armour."),
    "weapon",
    reach=2,
    slashes_pierce=True,
)


@qinggang_sword.must(at.TARGETS_FIXED, of=my_slash, each=each_living_target)
async def pierce(game: Referee, me: Seat, hit: Hit) -> None:
    game.piercing.append(hit)


double_swords = equipment(
    "double_swords",
    "雌雄双股剑",
    "Double Swords",
    Text(
        "你的【杀】指定异性角色后，可以令其二选一：弃置一张手牌，或让你摸一张牌。",
        "When your Slash targets a player of the other gender, you may have them either discard "
        "a hand card or let you draw one.",
    ),
    "weapon",
    reach=2,
)
_TRIBUTE = double_swords.says(
    "tribute",
    "{source}发动了【雌雄双股剑】：弃置一张手牌，否则其摸一张牌。",
    "{source} invoked Double Swords: discard a hand card, or they draw one.",
)


@condition("目标与其性别相同", "the target is of the same gender")
def other_gender(game: Referee, me: Seat, hit: Hit) -> bool:
    return game[hit.target].alive and game[hit.target].gender != game[me].gender


@double_swords.may(
    at.TARGETS_FIXED,
    (
        "对{on}发动【雌雄双股剑】？其弃置一张手牌，或你摸一张牌。",
        "Invoke Double Swords on {on}? They discard a hand card, or you draw one.",
    ),
    of=my_slash,
    each=each_living_target,
    when=[other_gender],
)
async def exact_tribute(game: Referee, me: Seat, hit: Hit) -> None:
    target, cause = hit.target, hit.context()._replace(about="double_swords")
    paid = await choose_cards(
        game, target, "discard", game[target].hand, 1, _TRIBUTE, cause, optional=True
    )
    await (discard(game, target, paid) if paid else draw(game, me))


ice_sword = equipment(
    "ice_sword",
    "寒冰剑",
    "Ice Sword",
    Text(
        "你的【杀】将要造成伤害时，可以改为依次弃置目标的两张牌。",
        "When your Slash is about to deal damage, you may discard two of the target's cards "
        "instead, one after the other.",
    ),
    "weapon",
    reach=2,
)


@condition("目标没有牌", "the target has no cards")
def target_has_cards(game: Referee, me: Seat, damage: Damage) -> bool:
    return bool(game[damage.target].cards)


@ice_sword.may(
    at.DEALING,
    (
        "发动【寒冰剑】，不造成这 {amount} 点伤害，改为弃置{on}的两张牌？",
        "Invoke Ice Sword, to discard two of {on}'s cards instead of dealing {amount} damage?",
    ),
    when=[by_slash, target_has_cards],
)
async def freeze(game: Referee, me: Seat, damage: Damage) -> None:
    damage.prevent()
    for _ in range(2):
        await discard_one(game, me, damage.target, game[damage.target].cards, "ice_sword")


guding_blade = equipment(
    "guding_blade",
    "古锭刀",
    "Guding Blade",
    Text(
        "你的【杀】对没有手牌的目标伤害 +1。",
        "Your Slash deals 1 more damage to a target with an empty hand.",
    ),
    "weapon",
    reach=2,
)


@condition("目标还有手牌", "the target has hand cards")
def empty_handed(game: Referee, me: Seat, damage: Damage) -> bool:
    return not game[damage.target].hand


@guding_blade.alters_damage(at.DEALING, when=[by_slash, empty_handed])
def cut_deep(game: Referee, me: Seat, amount: int) -> int:
    return amount + 1


green_dragon_blade = equipment(
    "green_dragon_blade",
    "青龙偃月刀",
    "Green Dragon Blade",
    Text(
        "你的【杀】被闪避后，可以立即对同一目标再使用一张【杀】。",
        "When your Slash is dodged, you may at once use another on the same target.",
    ),
    "weapon",
    reach=3,
)
_PURSUE = green_dragon_blade.says(
    "again",
    "{on}躲开了。用【青龙偃月刀】再对其使用一张【杀】？",
    "{on} dodged. Use another Slash on them with the Green Dragon Blade?",
)


@green_dragon_blade.watch(at.DODGED)
async def pursue(game: Referee, me: Seat, hit: Hit) -> None:
    cause = hit.context()._replace(about="green_dragon_blade")
    need = Need(("slash",), _PURSUE, cause, aimed=True, target=hit.target, anywhere=True)
    await demand_use(game, me, need, "green_dragon_blade")


serpent_spear = equipment(
    "serpent_spear",
    "丈八蛇矛",
    "Serpent Spear",
    Text(
        "你的任意两张手牌可以合起来当一张【杀】使用或打出。",
        "Any two of your hand cards together serve as a Slash, used or played.",
    ),
    "weapon",
    reach=3,
)


@serpent_spear.converts("slash", count=2)
def any_hand_cards(game: Referee, me: Seat) -> tuple[Card, ...]:
    return game[me].hand


stone_axe = equipment(
    "stone_axe",
    "贯石斧",
    "Stone Axe",
    Text(
        "你的【杀】被闪避后，可以弃置此斧以外的两张牌，令它照样命中。",
        "You may make a dodged Slash of yours hit after all, by discarding two cards other than "
        "this axe.",
    ),
    "weapon",
    reach=3,
)


def _two_other_cards(game: Referee, me: Seat, hit: Hit) -> list[Offer]:
    axe = worn(game.table, me, "weapon")
    cards = [each for each in game[me].cards if each != axe]
    return [Offer(cards, count=(2, 2))] if game[hit.target].alive else []


@stone_axe.may(
    at.DODGED,
    (
        "{on}躲开了。弃置两张牌发动【贯石斧】，令这张【杀】照样命中？",
        "{on} dodged. Discard two cards for the Stone Axe, so that the Slash hits anyway?",
    ),
    offers=_two_other_cards,
)
async def force_through(game: Referee, me: Seat, hit: Hit, picked: Picked) -> None:
    await discard(game, me, picked.cards)
    hit.dodged = False


halberd = equipment(
    "halberd",
    "方天画戟",
    "Halberd",
    Text(
        "用最后的手牌使用【杀】时，可以多选至多两个目标。",
        "A Slash that is your last hand card can have up to two more targets.",
    ),
    "weapon",
    reach=4,
)


@halberd.adds_targets
def for_the_last_card(table: Table, me: Seat, made: Made) -> int:
    is_last = bool(made.cards) and made.cards == table[me].hand
    return 2 if is_last and family(made.name) == "slash" else 0


vermilion_fan = equipment(
    "vermilion_fan",
    "朱雀羽扇",
    "Vermilion Fan",
    Text(
        "你手中的普通【杀】可以当【火杀】使用。",
        "A plain Slash from your hand can be used as a Fire Slash.",
    ),
    "weapon",
    reach=4,
)


@vermilion_fan.converts("fire_slash", used_only=True)
def plain_slashes(game: Referee, me: Seat) -> list[Card]:
    return [each for each in game[me].hand if each.name == "slash"]


kylin_bow = equipment(
    "kylin_bow",
    "麒麟弓",
    "Kylin Bow",
    Text(
        "你的【杀】造成伤害时，可以弃置目标装备的一匹坐骑。",
        "As your Slash deals damage, you may discard a horse from the target's equipment.",
    ),
    "weapon",
    reach=5,
)


def _horses(game: Referee, seat: Seat) -> list[Card]:
    return [each for each in game[seat].equipment if CARDS[each.name].kind.endswith("horse")]


@condition("目标没有坐骑", "the target has no horse")
def is_mounted(game: Referee, me: Seat, damage: Damage) -> bool:
    return bool(_horses(game, damage.target))


@kylin_bow.may(
    at.DEALING,
    ("发动【麒麟弓】，弃置{on}的一匹坐骑？", "Invoke the Kylin Bow, to discard a horse of {on}'s?"),
    when=[by_slash, is_mounted],
)
async def unhorse(game: Referee, me: Seat, damage: Damage) -> None:
    await discard_one(game, me, damage.target, _horses(game, damage.target), "kylin_bow")
