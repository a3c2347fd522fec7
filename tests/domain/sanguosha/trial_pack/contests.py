"""Contests, and the effects that they leave for the turn."""

from domain.sanguosha.kit import Damage, General, Offer, at
from tests.domain.sanguosha.trial_pack.wording import skill, twice

duelist = General("duelist", *twice("Duelist"), "wu", hp=4)
sapper = General("sapper", *twice("Sapper"), "qun", hp=4)
envoy = General("envoy", *twice("Envoy"), "wei", hp=3)


def a_rival(game, me):
    rivals = [seat for seat in game.others(me) if game[seat].hand]
    return [Offer(targets=rivals)] if game[me].hand else []


dare = skill(duelist, "dare", "Contest: win for better Slashes this turn, or else use none.")
bold = dare.effect("bold", *twice("Bold"), until="turn")
bold.slash_limit(1)
bold.extra_targets(lambda game, me, card: int(card.family == "slash"))
bold.ignores_distance(lambda game, me, card, target: card.family == "slash")
cowed = dare.effect("cowed", *twice("Cowed"), until="turn")
cowed.bans_use(lambda game, me, user, card: user == me and card.family == "slash")


@dare.action(a_rival, once="phase")
async def try_for_slashes(game, me, picked):
    async with game.contest(me, picked.target) as contest:
        game.mark(me, bold.id if contest.winner == me else cowed.id, "turn", seen_by="all")


breach = skill(sapper, "breach", "Contest: win, and distance, armour and limit do not shield them.")
inside = breach.effect("inside", *twice("Inside"), until="turn", settable=False)


def is_breached(game, me, card, target):
    return game.marked(me, inside.id).on == target


inside.ignores_distance(is_breached)
inside.frees_slash(is_breached)


@inside.watch(at.TARGETED, of=lambda game, me, hit: hit.use.user == me)
async def ignore_armor(game, me, hit):
    if is_breached(game, me, hit.use.card, hit.target):
        game.pierce(hit)


@breach.action(a_rival, once="phase")
async def try_for_a_breach(game, me, picked):
    async with game.contest(me, picked.target) as contest:
        if contest.winner == me:
            game.mark(me, inside.id, "turn", seen_by="all", on=picked.target)


goad = skill(envoy, "goad", "Contest: they hurt whom you name in their range if you win, or you.")
WHOM = goad.says("whom", *twice("Whom do they hurt?"))


@goad.action(a_rival, once="phase")
async def set_them_on(game, me, picked):
    rival = picked.target
    async with game.contest(me, rival) as contest:
        won = contest.winner == me
        victim = await game.choose_player(me, WHOM, game.in_range(rival)) if won else me
        if victim is not None:
            await game.hurt(Damage(rival, victim))


court = skill(
    envoy, "court", "Others may contest you in their play phase. Unless they win, gain both."
)
suitor = court.effect("suitor", *twice("Suitor"), until="phase", on="others")


@court.watch(at.START["play"], of="others")
async def invite(game, me, moment):
    game.mark(moment.seat, suitor.id, "phase", by=me, seen_by="all")


def the_host(game, me):
    host = game.marked(me, suitor.id).by
    return [Offer(targets=[host])] if game[me].hand and game[host].hand else []


@suitor.action(the_host, once="phase")
async def pay_court(game, me, picked):
    async with game.contest(me, picked.target) as contest:
        if contest.winner != me:
            await game.gain(picked.target, game.still_resolving(contest.cards))
