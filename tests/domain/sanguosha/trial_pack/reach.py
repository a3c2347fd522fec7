"""Distance, range and the Slash limit, as functions of the table."""

from domain.sanguosha.kit import General, at, condition, only, to
from tests.domain.sanguosha.trial_pack.wording import skill, twice

farmer = General("farmer", *twice("Farmer"), "wei", hp=4)
brawler = General("brawler", *twice("Brawler"), "shu", hp=4)

till = skill(farmer, "till", "Judge for a plot as you lose cards out of turn. Each is -1 distance.")
PLOTS = till.names("plots", *twice("Plots"), pile="open")
till.distance_to_others(lambda game, me: -len(game.pile(me, PLOTS)))


def lost_out_of_turn(game, me, move):
    return not game.in_turn(me) and move.lost(me)


@till.may(at.MOVED, *twice("Till?"), of=lost_out_of_turn)
async def judge_for_a_plot(game, me, move):
    await game.judge(me, lambda card: card.suit != "heart", keep=to.pile(me, PLOTS))


raid = skill(farmer, "raid", "Use a plot as Snatch.")
raid.converts("snatch", lambda game, me: game.pile(me, PLOTS))

frenzy = skill(brawler, "frenzy", "Each lost HP adds 1 to your range and your Slash limit.")
frenzy.attack_range(lambda game, me: game[me].lost_hp)
frenzy.slash_limit(lambda game, me: game[me].lost_hp)

limp = skill(brawler, "limp", "Each lost HP puts you 1 further from others.")
limp.distance_from_others(lambda game, me: game[me].lost_hp)

leech = skill(brawler, "leech", "Recover for each point that you deal at distance 1.", "compulsory")


@leech.watch(at.DAMAGE_LANDED, of=lambda game, me, damage: damage.source == me)
async def measure(game, me, damage):
    if game.distance(me, damage.target) <= 1:
        damage.note("near")


@condition(*twice("the victim was further off"))
def was_near(game, me, damage):
    return "near" in damage.notes


@leech.must(at.DAMAGE_DEALT, when=[was_near], each=only.each_point)
async def feed(game, me, damage):
    await game.recover(me)
