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


ditherer = General("ditherer", "生ditherer", "ditherer", "qun", hp=4)
dither = skill(ditherer, "dither")
SURE = dither.says("sure", "想好了吗？", "Are you sure?")
NOT_YET, READY = dither.mode("not_yet", "再想想", "Not yet"), dither.mode("ready", "好了", "Ready")


@dither.action(anyone_else, once="phase")
async def ask_until_sure(game, me, picked):
    for _ in range(100_000):
        if await game.choose_mode(me, SURE, NOT_YET, READY) == READY:
            seat = picked.target
            await game.discard(
                seat, await game.choose_cards(seat, SURE, "discard", game[seat].hand)
            )
            return
    raise AssertionError("this would have gone on for ever")


fumbler = General("fumbler", "生fumbler", "fumbler", "qun", hp=4)
skill(fumbler, "fumble").attack_range(lambda game, me: 4 // len(game[me].hand))


pack = Pack("strangers", "生", "Strangers", revision=1)
