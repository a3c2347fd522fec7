"""Skills of the dead."""

from domain.sanguosha.kit import General, at
from tests.domain.sanguosha.trial_pack.wording import skill, twice

ghost = General("ghost", *twice("Ghost"), "god", hp=3)
widow = General("widow", *twice("Widow"), "qun", hp=3, gender="female")

haunt = skill(ghost, "haunt", "As you die, one who hurt you most judges, and dies but for a Peach.")
DREAD = haunt.names("dread", *twice("Dread"), on="others")
WHOM = haunt.says("whom", *twice("Haunt whom?"))


@haunt.watch(at.DAMAGE_LANDED)
async def remember(game, me, damage):
    if damage.source not in (None, me):
        dread = game.count(damage.source, DREAD, by=me) + damage.amount
        game.mark(damage.source, DREAD, by=me, value=dread, seen_by="all")


@haunt.must(at.DIED)
async def take_along(game, me, death):
    dread = {seat: game.count(seat, DREAD, by=me) for seat in game.living()}
    most = [seat for seat in dread if dread[seat] == max(dread.values()) > 0]
    seat = await game.choose_player(me, WHOM, most)
    if seat is not None and await game.judge(seat, lambda card: card.name != "peach"):
        await game.kill(seat)


def by_the_living(game, me, death):
    return death.seat == me and game.is_alive(death.killer)


erase = skill(widow, "erase", "As you die, your killer loses all skills.", "compulsory")


@erase.must(at.DIED, of=by_the_living)
async def strip_skills(game, me, death):
    for held in game.skills(death.killer):
        game.lose_skill(death.killer, held.skill)


spite = skill(widow, "spite", "As you die, you may have your killer discard all cards.")


@spite.may(at.DIED, *twice("Spite them?"), of=by_the_living)
async def strip_cards(game, me, death):
    await game.discard(death.killer, game[death.killer].cards)
