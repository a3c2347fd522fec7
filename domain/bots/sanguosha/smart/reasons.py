"""The one-line reasons that come with a hint."""

from typing import Final

from domain.bots.sanguosha.smart.hooks import Hook
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.kernel.prompts import Answer
from domain.kernel.texts import Phrase, Text

_REASONS: Final = {
    "general": ("这名武将的胜算不错。", "This general gives you good chances."),
    "kingdom": (
        "与主公同势力，便于配合。",
        "Sharing the lord's kingdom keeps his skills open to you.",
    ),
    "redraw": ("这手牌低于平均水平。", "This hand is worse than average."),
    "attack": (
        "{on}多半是敌人，而且值得一打。",
        "{on} is probably an enemy, and worth the attack.",
    ),
    "finish": ("{on}只剩1点体力，有机会击杀。", "{on} is down to 1 HP: this may be the kill."),
    "wine": ("接下来有一张值得加伤的【杀】。", "A Slash worth strengthening comes next."),
    "duel": ("拼【杀】，{on}多半会输。", "{on} will probably run out of Slashes first."),
    "strip": ("{on}失去一张牌对你最有利。", "Taking a card from {on} helps you most."),
    "free": ("替{on}解除判定区的麻烦。", "It rids {on} of a card that does them harm."),
    "curse": ("{on}少一个阶段损失最大。", "{on} stands to lose most from a skipped phase."),
    "lightning": ("闪电更可能劈中敌人。", "Lightning is likelier to strike an enemy."),
    "mass": ("敌方的损失大于己方。", "It costs your enemies more than your side."),
    "garden": ("己方回复得比敌方多。", "Your side recovers more than theirs."),
    "harvest": ("你先选牌，己方得利更多。", "You pick first, and your side gains more."),
    "draw": ("多摸牌划得来。", "The extra cards are worth it."),
    "heal": ("体力比留着这张牌更有用。", "The HP is worth more than keeping the card."),
    "heal_ally": ("让{on}回复体力最划算。", "Healing {on} is the best use of it."),
    "borrow": (
        "{on}要么替你出【杀】，要么交出武器。",
        "{on} must strike for you or lose the weapon.",
    ),
    "chain": ("连上敌人，解开队友。", "Chain enemies together, and set friends free."),
    "recast": ("换一张新牌更有用。", "A fresh card is worth more than this one."),
    "burn": ("你的花色够多，多半烧得到{on}。", "You hold enough suits to burn {on}, most likely."),
    "equip": ("这件装备比现在的好。", "It improves on what you have equipped."),
    "defend": ("免去这次损失是值得的。", "Avoiding this is worth the price."),
    "survive": ("不这样做你就会阵亡。", "Otherwise you die."),
    "save_lord": ("主公阵亡，你就输了。", "If the lord dies now, you lose."),
    "save_ally": ("{on}活着对你有利。", "You are better off with {on} alive."),
    "help_lord": ("帮主公就是帮自己。", "Helping the lord helps you."),
    "keep_weapon": ("出【杀】好过交出武器。", "A Slash costs less than your weapon."),
    "nullify": ("这张锦囊生效对你很不利。", "This trick would cost your side dearly."),
    "counter": ("这张锦囊值得保住。", "This trick is worth seeing through."),
    "discard": ("这些牌最不可惜。", "These are the cards that you will miss least."),
    "give": ("牌在{on}手里最有用。", "The cards do most good with {on}."),
    "give_to_heal": ("给出两张牌可以回复体力。", "Giving two cards away heals you."),
    "show": ("对方最不可能有这个花色。", "They are least likely to match this suit."),
    "take": ("这是你最用得上的。", "This is what you can use best."),
    "remove": ("拿掉这张牌对你最有利。", "Removing this card helps you most."),
    "guess": ("这个花色的可能性最大。", "This suit is as likely as any."),
    "skill": ("这个技能看来利大于弊。", "The skill looks to be worth its price."),
    "card": ("这张牌看来值得一用。", "The card looks to be worth using."),
    "help": ("这对{on}有好处，而你正想帮他。", "It does {on} good, which suits you."),
    "harm": (
        "这对{on}不利，而他多半是敌人。",
        "It does {on} harm, and they are probably an enemy.",
    ),
    "always": ("能用就该用。", "It is worth using whenever you can."),
    "spare": ("这样的代价最小。", "This way costs you least."),
    "contest": ("论点数和代价，这张最划算。", "It has the best rank for what it costs you."),
    "yield": ("让队友拼赢更好。", "Better to let your friend win this contest."),
    "free_gain": ("有利无弊。", "There is nothing to lose by it."),
    "press": ("目标不是队友，不必留情。", "The target is no friend of yours."),
    "force_through": ("这次伤害值两张牌。", "The damage is worth two cards."),
    "freeze": ("弃两张牌比这次伤害更疼。", "Two cards hurt them more than the damage would."),
    "retrial": ("改判能让结果对你有利。", "This card turns the judgement your way."),
    "arrange": ("好牌留给己方，其余放到底下。", "Keep what serves your side; the rest go under."),
    "revenge": ("伤害来源不是队友。", "The attacker is no friend of yours."),
    "raid": ("拿对手的牌好过自己摸牌。", "Taking rivals' cards beats drawing your own."),
    "bare": ("本回合的加伤胜过一张牌。", "This turn's extra damage is worth more than a card."),
    "exchange": ("这些牌换掉更好。", "These cards are better exchanged."),
    "deflect": ("让{on}挨这张【杀】更好。", "Better that {on} faces this Slash."),
    "sow_discord": ("让{on}决斗对你最有利。", "A Duel with {on} in it suits you best."),
    "shelter": ("{on}最需要保护。", "{on} needs cover most."),
    "weaken": ("这对{on}的打击最大。", "It sets {on} back the most."),
    "extra_turn": ("己方多一个回合更划算。", "An extra turn for your side is worth more."),
    "relocate": ("移动场上的一张牌对己方有利。", "Moving a card on the table favours your side."),
    "turn_over": ("让{on}翻面对你最有利。", "Turning {on} over helps you most."),
    "mark": ("{on}最可能受到伤害。", "{on} is the likeliest to be hurt."),
    "widen": ("多几个目标对你有利。", "More targets work in your favour."),
    "foretell": ("{on}最可能先造成伤害。", "{on} is the likeliest to draw first blood."),
    "set_aside": ("这些牌本回合用不上。", "You have no use for these this turn."),
    "comply": ("出【杀】好过拒绝的代价。", "A Slash costs less than refusing would."),
    "pass_on": ("让{on}承受这次伤害更好。", "Better that {on} takes this damage."),
    "thunder": ("雷击{on}对你最有利。", "A thunderbolt on {on} helps you most."),
    "taunt": (
        "{on}多半伤不到你，只能丢一张牌。",
        "{on} is likelier to lose a card than to hurt you.",
    ),
    "take_along": ("带走{on}对己方最有利。", "Taking {on} with you helps your side most."),
    "no_quarter": ("有敌人快要濒死，别让人救他。", "An enemy is near death: let nobody save them."),
    "wager": ("你的点数值得与{on}一拼。", "Your ranks are worth a contest with {on}."),
    "tribute": ("故意拼输，牌就归主公。", "Lose the contest, and the lord gains your card."),
    "refuse": ("对方不是队友，不必应战。", "They are no friend, so you need not accept."),
    "swap": ("这样交换对己方最有利。", "This swap favours your side most."),
    "skip": ("跳过这个阶段更划算。", "You are better off without this phase."),
    "look": ("看{on}的手牌最有用。", "{on}'s hand is the one most worth seeing."),
    "lament": ("这次判定多半对己方有利。", "Most results of the judgement favour your side."),
    "choice": ("眼下这一项对你最有利。", "As things stand, this choice serves you best."),
    "duels": ("你有多余的手牌可以当【决斗】。", "You have spare cards to turn into Duels."),
    "truth": ("这张牌是真的，谁质疑谁吃亏。", "The card is true, so a challenger pays for it."),
    "bluff": ("用一张闲牌虚张声势，值得一试。", "A bluff with a spare card is worth the try."),
    "challenge": ("这张牌很可能是假的，值得质疑。", "The card may well be false, and it matters."),
    "form.own": ("这个技能在你的回合最有用。", "This skill does most in your own turn."),
    "form.others": ("这个技能在别人的回合最有用。", "This skill does most in the others' turns."),
    "inferno": ("现在放火收获最大。", "The fire will hardly do more later than it does here."),
    "glean": (
        "还这一张最划算，其余的归你。",
        "This is the best one to return; any others are yours.",
    ),
    "amends": ("交出一张牌好过失去体力。", "A card costs you less than the HP."),
    "blind": ("看不到牌面，选哪张都一样。", "You cannot see them, so any will do."),
    "order": (
        "好牌留给队友摸，差牌留给别人。",
        "Good cards for a friend to draw, poor ones for others.",
    ),
    "partner": ("这张牌队友最不需要。", "Your partner can best spare this card."),
    "bid": (
        "你的候选武将适合当地主，值得叫这个分。",
        "Your generals suit a landlord well enough for this stake.",
    ),
    "draft": ("余下的武将里，这名胜率最高。", "Of those left, this general wins most often."),
    "draft.blind": (
        "明置的武将都不强，暗将更值得一试。",
        "A face-down general promises more than any that shows.",
    ),
    "line_up": ("你最强的三名武将，强者先上。", "Your three strongest, with the best in front."),
    "deadlock": ("僵持已久，闪电也许能打破僵局。", "Lightning may break a long deadlock."),
    "escape": ("判定区的牌比两张手牌更伤。", "The delayed trick would cost more than two cards."),
    "attack.open": ("{on}是最值得打的敌人。", "{on} is the enemy most worth attacking."),
    "harm.open": ("这对敌人{on}不利。", "It does harm to {on}, your enemy."),
    "kingdom.open": (
        "这里没有主公技，选哪个都行。",
        "Nobody has a lord skill here, so any will do.",
    ),
    "look_ahead": (
        "把几种打法推演到回合结束，这样胜算最高。",
        "Of the choices played out to the end of the turn, this left you the best chances.",
    ),
    "pass.bid": (
        "凭你的候选武将，这一局不值得叫分。",
        "Your generals are not strong enough for a bid here.",
    ),
    "pass.challenge": ("质疑的风险大于好处。", "A challenge risks more than it would gain."),
    "pass.duel": ("应战只会把伤害推给{on}。", "Fighting back would only pass the wound to {on}."),
    "pass.form": ("现在的化身已经最合适。", "Your present form suits you best."),
    "pass.play": ("余下的牌留着更有用。", "What is left is worth more kept."),
    "pass.welcome": ("这张锦囊不值得你出【无懈可击】。", "This is not worth your Nullification."),
    "pass.rescue": ("救{on}对你不划算。", "Saving {on} is not worth your Peach."),
    "pass": ("现在不值得付出这个代价。", "It is not worth its price now."),
}

TEXTS: Final = {f"hint.{why}": Text(*words) for why, words in _REASONS.items()}

WHY_DECLINED: Final = Hook[str]()
"""The key of the reason for passing a skill by."""


def reason_for(o: Outlook, answer: Answer, why: str) -> Phrase:
    prompt = o.prompt
    if o.lore.open_sides and f"{why}.open" in _REASONS:
        why += ".open"
    return Phrase(f"hint.{why}", on=next(iter(answer.targets), prompt.on or prompt.seat))


def reason_to_pass(o: Outlook) -> Phrase:
    prompt = o.prompt
    by_want = {
        "nullification": "hint.pass.welcome",
        "peach": "hint.pass.rescue",
        "challenge": "hint.pass.challenge",
    }
    if (prompt.about, prompt.wants) == ("duel", "slash") and o.is_friend(prompt.source):
        return Phrase("hint.pass.duel", on=prompt.source)
    if prompt.kind in ("play", "bid"):
        return Phrase(f"hint.pass.{prompt.kind}", on=prompt.on)
    why = WHY_DECLINED.get(o.lore, prompt.wants) or by_want.get(prompt.wants or "", "hint.pass")
    return Phrase(why, on=prompt.on)
