"""The one-line reasons that come with a hint."""

from typing import Final

from domain.kernel.texts import Text

_REASONS: Final = {
    "character": ("四名角色各有胜法，任选即可。", "Each of the four can win, so any will do."),
    "pass": ("现在不划算，留到更需要的时候。", "It is not worth its price now: keep it for later."),
    "pass.main1": ("攻击之前没有值得做的事了。", "Nothing more is worth doing before the battle."),
    "pass.battle": ("现在没有值得发动的攻击。", "There is no attack worth making now."),
    "pass.main2": ("余下的牌和AP留着更有用。", "The cards and AP left are worth more kept."),
    "sync": ("同调会回满HP，并带来更强的技能。", "Syncing refills your HP and brings new skills."),
    "draw": ("先摸牌，选择更多。", "More cards give you more to choose from."),
    "heal": ("你受伤了，回复最划算。", "You are wounded, and healing is the best buy."),
    "ap": ("多出的AP用得上。", "You have a use for the extra AP."),
    "press": ("这能让本回合的攻击多造成伤害。", "It gets more damage out of this turn's battle."),
    "hurt": ("对{targets}造成伤害最有价值。", "Damage counts for most against {targets}."),
    "weaken": ("这对{targets}的削弱最大。", "It sets {targets} back the most."),
    "equip": ("这件装备比现有的更有用。", "It improves on what you are wearing."),
    "arm": (
        "合适的装备能补上射程、火力或防御。",
        "The right equipment adds reach, power or cover.",
    ),
    "set_trap": ("陷阱盖放之后才能发动。", "A trap can only be sprung once it is set."),
    "attack": (
        "就威胁和命中把握而言，{targets}最值得打。",
        "By threat and odds, go for {targets}.",
    ),
    "finish": ("命中即可击败对手。", "If it lands, a rival is out."),
    "spare": (
        "这一击会让对手在前两轮就出局，先留一手。",
        "Hold back: that attack would put a rival out in the first two rounds.",
    ),
    "sweep": ("同时攻击所有对手即可同调。", "Attacking every rival at once lets you sync."),
    "empty_hand": ("空手打出2点伤害即可同调。", "2 damage with an empty hand lets you sync."),
    "gather": (
        "凑齐三件装备一并送走即可同调。",
        "Gather three equipment cards to scrap, and sync.",
    ),
    "scrap": ("三件全部送入墓地即可同调。", "Scrapping all three lets you sync."),
    "burst": ("这些AP对{on}的效果最好，再多是浪费。", "This hurts {on} most for the AP spent."),
    "guard": ("挡下的伤害比陷阱更值钱。", "What it saves you is worth more than the trap."),
    "punish": ("这是发动此陷阱的好时机。", "This is a good moment for that trap."),
    "ward": ("既挡下攻击，又接近同调。", "It stops the attack and brings your sync nearer."),
    "feint": ("攻击已被反弹，不取消就会伤到自己。", "It is reflected, and would hurt only you."),
    "drain": ("此时封锁AP对{on}打击很大。", "Losing AP now would cost {on} dearly."),
    "free_card": ("白得一张牌。", "It is a card for nothing."),
    "least_needed": ("这是你最用不上的。", "You will miss this the least."),
    "blame": (
        "让{targets}去承受针对治疗的陷阱。",
        "Let {targets} face any trap that punishes heals.",
    ),
    "strip": ("这是{on}最依赖的装备。", "It is what {on} relies on most."),
}

TEXTS: Final = {f"hint.{key}": Text(*pair) for key, pair in _REASONS.items()}
