"""A made-up pack with one of each thing that the bots have no judge for."""

from domain.sanguosha.kit import (
    CardType,
    Damage,
    Equipment,
    General,
    Offer,
    Pack,
    at,
    to,
)

WORDS = {"zh": "试", "en": "A test."}


def card(id, kind, **rest):
    return CardType(id, f"试{id}", id, kind, **WORDS, **rest)


def gear(id, slot, **rest):
    return Equipment(id, f"试{id}", id, slot, **WORDS, **rest)


def general(id, hp=4):
    return General(id, f"试{id}", id, "qun", hp=hp)


def skill(owner, id, *traits, **rest):
    return owner.skill(id, f"试{id}", id, *traits, **WORDS, **rest)


def another(game, user, target):
    return user != target


def anyone_else(game, me, *_):
    return [Offer(targets=game.others(me))]


async def draws(game, hit):
    await game.draw(hit.target)


async def wounds(game, hit):
    await game.lose_hp(hit.target)


# Cards.
ember_slash = card("ember_slash", "basic", like="slash", nature="fire")
plum = card("plum", "basic", like="peach")
fire_arrows = card("fire_arrows", "trick", like="arrow_barrage", nature="fire")
tea = card("tea", "basic", aim="self")
tea.effect(draws)
dart = card("dart", "basic", damage=1)
curse = card("curse", "trick", advice="harm")
curse.effect(wounds)
riddle = card("riddle", "trick", most=2)
riddle.effect(draws)
quake = card("quake", "trick", aim="all", advice="harm")
quake.effect(wounds)
poison = card("poison", "basic", aim="self", advice="never")
poison.effect(wounds)
tithe = card("tithe", "trick", aim="others")
snare = card("snare", "delayed")
snare.fits(lambda game, user, seat: seat != user and "snare" not in game[seat].judging_as)
windfall = card("windfall", "delayed", advice="help")
windfall.fits(lambda game, user, seat: "windfall" not in game[seat].judging_as)


@dart.effect
async def sting(game, hit):
    await game.hurt(hit.damage())


@tithe.effect
async def collect(game, hit):
    if not await game.demand_play(hit.target, "say.play", "peach", during=hit):
        await game.must_discard(hit.target, 1, hit.use.user)


@snare.judged
async def spring(game, seat, _, nullified):
    if not nullified and await game.judge(seat, lambda card: card.color == "black"):
        game.skip_phase("draw")


@windfall.judged
async def pay_out(game, seat, _, nullified):
    if not nullified:
        await game.draw(seat, 2)


pike = gear("pike", "weapon", reach=4)
cloak = gear("cloak", "armor")
cloak.alters_damage(at.TAKING)(lambda game, me, amount: min(1, amount))
mule = gear("mule", "offensive_horse")
mule.distance_to_others(-1)
ox = gear("ox", "defensive_horse")
ox.distance_from_others(1)
abacus = gear("abacus", "treasure")


@abacus.action(once="phase")
async def reckon(game, me, picked):
    await game.draw(me)


# Actions with each advice, and with none.
monk = general("monk")
alms = skill(monk, "alms", advice="help")
scold = skill(monk, "scold", advice="harm")
fast = skill(monk, "fast", advice="never")


@alms.action(anyone_else, once="phase")
async def give_alms(game, me, picked):
    await game.draw(picked.target)


@scold.action(lambda game, me: [Offer(targets=game.living(), aims=(1, 2))], once="phase")
async def tell_off(game, me, picked):
    for seat in picked.targets:
        await game.must_discard(seat, 1, me)


@fast.action()
async def starve(game, me, picked):
    await game.lose_hp(me)


def _two_cards(game, me, *_):
    return [Offer(game[me].hand, count=(2, 2))]


gambler = general("gambler")
splurge = skill(gambler, "splurge", advice="always")
squander = skill(gambler, "squander")
dare = skill(gambler, "dare", advice="harm")


@splurge.action(_two_cards, once="phase")
async def trade(game, me, picked):
    await game.discard(me, picked.cards)
    await game.draw(me, 3)


@squander.action(_two_cards)
async def waste(game, me, picked):
    await game.discard(me, picked.cards)


@dare.action(anyone_else, once="phase")
async def challenge(game, me, picked):
    async with game.contest(me, picked.target) as contest:
        if contest.winner == me:
            await game.hurt(Damage(me, picked.target))


# What never ends by itself.
idler = general("idler")
fidget = skill(idler, "fidget", advice="always")
nag = skill(idler, "nag")
conjure = skill(idler, "conjure")
AGAIN = nag.says("again", "再来？", "Again?")


@fidget.action()
async def do_nothing(game, me, picked):
    pass


@nag.must(at.START["finish"])
async def keep_asking(game, me, _):
    while await game.choose(me, AGAIN, Offer(), optional=True):
        pass


@conjure.provides("tea", certain=True)
async def brew(game, me, card):
    return True


# Triggers, the last of them for its dead owner.
ghost = general("ghost", hp=3)
spite = skill(ghost, "spite", advice="harm")
wither = skill(ghost, "wither", "compulsory")
haunt = skill(ghost, "haunt", advice="harm")


@spite.may(at.DAMAGE_TAKEN, "发动？", "Invoke?")
async def strike_back(game, me, damage):
    if game.is_alive(damage.source):
        await game.must_discard(damage.source, 1, me)


@wither.must(at.START["finish"])
async def shrink(game, me, _):
    await game.change_max_hp(me, -1)


@haunt.may(at.DIED, "发动？", "Invoke?", offers=anyone_else)
async def last_word(game, me, death, picked):
    await game.lose_hp(picked.target)


# Cards under other names.
mimic = general("mimic")
guise = skill(mimic, "guise", "compulsory")
guise.counts_as(
    lambda game, me, card, zone: (
        card.counting_as(name="slash") if zone == "hand" and card.name in ("wine", "ox") else card
    )
)
hoard = skill(mimic, "hoard")
STORE = hoard.names("store", "藏", "Store")
hoard.converts(lambda game, me: ("dodge", "slash", "snatch"), lambda game, me: game.pile(me, STORE))
forge = skill(mimic, "forge")
forge.converts("duel", lambda game, me: game[me].hand, count=2)
sulk = skill(mimic, "sulk", advice="never")
sulk.converts("ex_nihilo", lambda game, me: game[me].hand, once="phase")


@hoard.may(at.START["prepare"], "发动？", "Invoke?")
async def put_by(game, me, _):
    await game.take_top(1, to.pile(me, STORE, hidden=True), me)


# Every kind of question.
envoy = general("envoy")
parley = skill(envoy, "parley", advice="harm")
rally = skill(envoy, "rally")
ASK = parley.says("ask", "请选择", "Choose.")


@parley.action(anyone_else, once="phase")
async def question(game, me, picked):
    other = picked.target
    await game.choose_suit(other, ASK)
    game.show(other, await game.choose_cards(other, ASK, "show", game[other].hand))
    gift = await game.choose_cards(other, ASK, "give", game[other].hand, source=me, optional=True)
    await game.give(other, gift, me)
    await game.discard(me, await game.choose_cards(me, ASK, "pick", game[me].hand, optional=True))
    await game.take_one(me, other, game[other].cards)
    await game.demand_use(other, ASK, "slash", game.others(other), source=me)


@rally.provides("dodge")
async def call_for_help(game, me, card):
    return await game.call_on(me, game.others(me), "dodge")


GENERALS = ("monk", "gambler", "idler", "ghost", "mimic", "envoy")
CARDS = (
    *("ember_slash", "plum", "fire_arrows", "tea", "dart", "curse", "riddle", "quake", "poison"),
    *("tithe", "snare", "windfall", "pike", "cloak", "mule", "ox", "abacus"),
)
pack = Pack("odd", "怪", "Odd", revision=1, deck="\n".join(f"{x} ♠3 ♥11" for x in CARDS))
