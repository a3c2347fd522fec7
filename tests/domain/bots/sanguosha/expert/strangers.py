"""Generals with no advice, whose skills are not what `smart` would guess."""

from domain.sanguosha.kit import General, Offer, Pack, at
from tests.domain.bots.sanguosha.odd_pack import anyone_else, skill

dupe = General("dupe", "生dupe", "dupe", "qun", hp=4)
flinch = skill(dupe, "flinch")


@flinch.may(at.DAMAGE_TAKEN, "发动？", "Invoke?")
async def make_it_worse(game, me, _):
    await game.lose_hp(me)


nurse = General("nurse", "生nurse", "nurse", "qun", hp=4)
tend = skill(nurse, "tend")


@tend.action(anyone_else, once="phase")
async def heal(game, me, picked):
    await game.recover(picked.target, 2)


broker = General("broker", "生broker", "broker", "qun", hp=4)
invest = skill(broker, "invest")


@invest.action(lambda game, me: [Offer(game[me].hand, count=(2, 2))], once="phase")
async def profit(game, me, picked):
    await game.discard(me, picked.cards)
    await game.recover(me, 3)
    await game.draw(me, 4)


bungler = General("bungler", "生bungler", "bungler", "qun", hp=4)
bungle = skill(bungler, "bungle")


@bungle.action(lambda game, me: [Offer(game[me].hand, count=(2, 2))])
async def fail(game, me, picked):
    raise KeyError("a pack's mistake")


spinner = General("spinner", "生spinner", "spinner", "qun", hp=4)
spin = skill(spinner, "spin", advice="always")
AGAIN = spin.says("again", "再来？", "Again?")


@spin.action(anyone_else, once="phase")
async def ask_on_and_on(game, me, _):
    for _ in range(200):
        await game.choose_suit(me, AGAIN)


pack = Pack("strangers", "生", "Strangers", revision=1)
