"""Skills that are lent, gained, taken back and switched off."""

from domain.sanguosha.kit import General, Offer, at, condition
from tests.domain.sanguosha.trial_pack.wording import skill, twice

lender = General("lender", *twice("Lender"), "wei", hp=4)
pupil = General("pupil", *twice("Pupil"), "shu", hp=4)
hermit = General("hermit", *twice("Hermit"), "qun", hp=3)
LENT = "paoxiao"


def anyone(game, me):
    return [Offer(targets=game.living())]


loan = skill(lender, "loan", "Lend a player Roar for this turn.")


@loan.action(anyone, once="phase")
async def lend_for_the_turn(game, me, picked):
    game.gain_skill(picked.target, LENT, until="turn")


lease = skill(lender, "lease", "Lend a player Roar for this round.")


@lease.action(anyone, once="phase")
async def lend_for_the_round(game, me, picked):
    game.gain_skill(picked.target, LENT, until="round")


recall = skill(lender, "recall", "End a player's lease.")


@recall.action(anyone, once="phase")
async def end_the_lease(game, me, picked):
    game.lose_skill(picked.target, LENT, source="lease")


bequest = skill(lender, "bequest", "Give a player Roar for good.", "limited")


@bequest.action(anyone)
async def give_for_good(game, me, picked):
    game.gain_skill(picked.target, LENT)


ripen = skill(pupil, "ripen", "With no hand, you and the next player gain dawn.", "awakening")


@condition(*twice("they have hand cards"))
def has_no_hand(game, me, moment):
    return not game[me].hand


@ripen.must(at.START["prepare"], when=[has_no_hand])
async def awaken(game, me, moment):
    for seat in game.living()[:2]:
        game.gain_skill(seat, "dawn")


dawn = skill(pupil, "dawn", "At any prepare start, you may draw a card.", "gained")


@dawn.may(at.START["prepare"], *twice("Draw?"), of="anyone")
async def draw_early(game, me, moment):
    await game.draw(me)


frail = skill(hermit, "frail", "At exactly 1 HP, your other skills are off.", "compulsory")
frail.switches_off(lambda game, me, other: game[me].hp == 1)
for borrowed in ("jianxiong", "mashu", "wusheng"):
    hermit.has(borrowed)
