"""Bans on using and on targeting, and armour that is ignored."""

from domain.sanguosha.kit import General, Offer
from tests.domain.sanguosha.trial_pack.wording import skill, twice

schemer = General("schemer", *twice("Schemer"), "qun", hp=3)
censor = General("censor", *twice("Censor"), "wei", hp=4)

no_mercy = skill(schemer, "no_mercy", "In your turn only you and the dying can use Peach.")


@no_mercy.bans_use
def another_peach(game, me, user, card):
    return card.name == "peach" and game.in_turn(me) and user != me and game[user].hp > 0


veil = skill(schemer, "veil", "Black tricks cannot target you.", "compulsory")
veil.bans_targeting(lambda game, me, user, card: card.color == "black" and card.type == "trick")

gag = skill(censor, "gag", "Nobody can use a black basic card or trick.", "compulsory")
gag.bans_use(lambda game, me, user, card: card.color == "black" and card.type != "equipment")

rust = skill(censor, "rust", "You cannot use equipment.", "compulsory")
rust.bans_use(lambda game, me, user, card: user == me and card.type == "equipment")

expose = skill(censor, "expose", "This turn, another player's armour is ignored by everyone.")
bare = expose.effect("bare", *twice("Bare"), until="turn", on="others")
bare.ignores_armor(lambda game, me, wearer: wearer == me)


@expose.action(lambda game, me: [Offer(targets=game.others(me))], once="phase")
async def lay_bare(game, me, picked):
    game.mark(picked.target, bare.id, "turn", by=me, seen_by="all")


hex_ = skill(censor, "hex", "Another player's hand limit is 1 lower for good.", "limited")
hexed = hex_.effect("hexed", *twice("Hexed"), on="others")
hexed.hand_limit(lambda game, me, limit: limit - 1)


@hex_.action(lambda game, me: [Offer(targets=game.others(me))])
async def lay_a_hex(game, me, picked):
    game.mark(picked.target, hexed.id, by=me, seen_by="all")
