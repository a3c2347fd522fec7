"""Conversions of a varying count, of several names, and with an attempt that can fail."""

from domain.sanguosha.kit import General, to
from tests.domain.sanguosha.trial_pack.reach import PLOTS
from tests.domain.sanguosha.trial_pack.wording import skill, twice

drake = General("drake", *twice("Drake"), "god", hp=2)
tinker = General("tinker", *twice("Tinker"), "wu", hp=3)
tinker.has("till")
juggler = General("juggler", *twice("Juggler"), "qun", hp=3)


def as_many_as_hp(game, me):
    return max(1, game[me].hp)


def of_suit(suit):
    return lambda game, me: game.having(game[me].cards, suit)


scales = skill(drake, "scales", "As many cards of one suit as you have HP serve as another.")
scales.converts("peach", of_suit("heart"), count=as_many_as_hp)
scales.converts("fire_slash", of_suit("diamond"), count=as_many_as_hp)
scales.converts("dodge", of_suit("club"), count=as_many_as_hp)
scales.converts("nullification", of_suit("spade"), count=as_many_as_hp)

medley = skill(tinker, "medley", "As many cards or plots as you have HP are a Slash or Snatch.")
medley.converts(
    lambda game, me: ("slash", "snatch"),
    lambda game, me: game[me].cards + game.pile(me, PLOTS),
    count=as_many_as_hp,
)

bluff = skill(juggler, "bluff", "Once a turn, declare a hand card to be another. It may be called.")
CALL = bluff.says("call", *twice("Call {source}'s bluff?"))
NAMES = ("slash", "dodge", "peach", "duel", "arrow_barrage", "indulgence", "nullification")


async def face_the_table(game, me, card):
    callers = await game.poll(game.others(me), CALL, source=me)
    game.show(me, card.cards)
    if not callers:
        return True
    if game.face(card.cards[0]).name != card.name:
        await game.put(card.cards, to.DISCARD)
        return False
    game.gain_skill(callers[0], "frail")
    return True


bluff.converts(
    lambda game, me: NAMES,
    lambda game, me: game[me].hand,
    once="turn",
    attempt=face_the_table,
    sealed=True,
)
