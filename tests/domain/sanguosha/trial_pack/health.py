"""The timings of HP, of dying and of a played card."""

from domain.sanguosha.kit import Damage, General, Offer, at, condition, to
from tests.domain.sanguosha.trial_pack.wording import skill, twice

mourner = General("mourner", *twice("Mourner"), "wei", hp=3, gender="female")
tyrant = General("tyrant", *twice("Tyrant"), "qun", hp=5)
veteran = General("veteran", *twice("Veteran"), "wu", hp=3)

grief = skill(mourner, "grief", "Whenever your hand is below your lost HP, you may draw up to it.")


def shortfall(game, me):
    return min(2, game[me].lost_hp) - len(game[me].hand)


@condition(*twice("their hand is large enough, or they are dying"))
def is_short(game, me, happening):
    return shortfall(game, me) > 0 and game[me].hp > 0


def lost_a_hand_card(game, me, move):
    return move.lost(me, "hand")


@grief.may(at.MOVED, *twice("Draw?"), of=lost_a_hand_card, when=[is_short])
@grief.may(at.HP_CHANGED, *twice("Draw?"), when=[is_short])
async def draw_up(game, me, happening):
    await game.draw(me, shortfall(game, me))


decay = skill(tyrant, "decay", "At finish start, lose 1 HP or 1 max HP.", "compulsory")
HP, MAX_HP = (decay.mode(id, *twice(id)) for id in ("hp", "max_hp"))
WHICH = decay.says("which", *twice("Lose which?"))


@decay.must(at.START["finish"])
async def crumble(game, me, moment):
    picked = await game.choose(me, WHICH, Offer(mode=HP), Offer(mode=MAX_HP))
    await (game.lose_hp(me) if picked.mode == HP else game.change_max_hp(me, -1))


thrive = skill(tyrant, "thrive", "Draw a card for each HP that you recover.", "compulsory")


@thrive.must(at.RECOVERED)
async def draw_as_many(game, me, change):
    await game.draw(me, change.hp)


grit = skill(veteran, "grit", "When dying, a scar of a new rank saves you.", "compulsory")
SCARS = grit.names("scars", *twice("Scars"), pile="open")
grit.hand_limit(lambda game, me, limit: len(game.pile(me, SCARS)) or limit)


@grit.must(at.OWN_RESCUE)
async def take_a_scar(game, me, moment):
    ranks = [card.rank for card in game.pile(me, SCARS)]
    (scar,) = await game.take_top(1, to.pile(me, SCARS), me)
    if scar.rank in ranks:
        await game.put([scar], to.DISCARD)
    else:
        await game.recover(me, 1 - game[me].hp)


reprieve = skill(veteran, "reprieve", "Set the HP of one whose rescue has failed to 1.", "limited")


@reprieve.may(at.BEFORE_DEATH, *twice("Spare {on}?"), of="anyone")
async def spare(game, me, moment):
    await game.set_hp(moment.seat, 1)


dispatch = skill(tyrant, "dispatch", "Kill another player who starts dying.", "limited")


@dispatch.may(at.DYING, *twice("Kill {on}?"), of="others")
async def finish_off(game, me, moment):
    await game.kill(moment.seat)


clap = skill(mourner, "clap", "As you use or play Dodge, a player judges: a spade deals them 2.")
ON_A_DODGE = {
    "of": lambda game, me, made: (made.user, made.card.name) == (me, "dodge"),
    "offers": lambda game, me, made: [Offer(targets=game.living())],
}


@clap.may(at.PLAYED, *twice("Strike whom?"), **ON_A_DODGE)
@clap.may(at.USING, *twice("Strike whom?"), **ON_A_DODGE)
async def strike(game, me, made, picked):
    if await game.judge(picked.target, lambda card: card.suit == "spade"):
        await game.hurt(Damage(me, picked.target, 2, "thunder"))
