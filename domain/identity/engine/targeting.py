"""Who can be the target of what."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.identity.engine.book import CARDS
from domain.identity.engine.happenings import Made
from domain.identity.engine.movement import legs
from domain.identity.engine.roster import roster_of
from domain.identity.places import PROCESSING
from domain.identity.reducer import evolve
from domain.identity.table import Table
from domain.kernel.cards import Card, Seat


def without(table: Table, seat: Seat, cards: Sequence[Card]) -> Table:
    """The table with these cards gone, since a spent weapon or horse no longer helps a use."""
    player = table[seat]
    if tuple(cards) == player.hand:
        players = list(table.players)
        players[seat - 1] = replace(player, hand=())
        return replace(table, players=tuple(players))
    for leg in legs(table, cards, PROCESSING, "use", seat):
        table = evolve(table, leg)
    return table


def legal_targets(table: Table, user: Seat, name: str, *, anywhere: bool = False) -> list[Seat]:
    """In seat order. `anywhere` leaves distance out of it."""
    rule, roster = CARDS[name], roster_of(table)
    aim = rule.aim_at(table)
    seats: Sequence[Seat]
    if aim == "self":
        seats = (user,)
    elif aim == "others" or (anywhere and rule.within == "range"):
        seats = [seat for seat in roster.living if seat != user]
    elif anywhere or rule.within is None:
        seats = roster.living if aim != "nobody" else ()
    elif rule.within == "range":
        seats = roster.bearings(user)[1]
    elif roster.kits[user].tricks_reach_everyone:
        seats = roster.living
    else:
        distances = roster.bearings(user)[0]
        seats = [seat for seat in roster.living if distances[seat] <= 1]
    fits = rule.fits
    legal = list(seats) if fits is None else [seat for seat in seats if fits(table, user, seat)]
    for seat, bans in roster.banning:
        if seat in legal and any(ban(table, seat, rule.family) for ban in bans):
            legal.remove(seat)
    return legal


def in_range_without(table: Table, seat: Seat, card: Card) -> tuple[Seat, ...]:
    """Who is in the seat's attack range once it has spent this card."""
    if card in table[seat].equipment:
        table = without(table, seat, [card])
    return roster_of(table).bearings(seat)[1]


def can_lie_with(table: Table, name: str, seat: Seat) -> bool:
    """Whether a delayed trick may be moved into this player's judgement area."""
    banned = any(ban(table, seat, name) for ban in roster_of(table).kits[seat].bans)
    return not banned and name not in table[seat].judging_as


def more_targets(table: Table, user: Seat, card: Made) -> dict[str, int]:
    """The further targets that each of the user's abilities allows this card."""
    kit = roster_of(table).kits.get(user)
    allowed = {}
    for ability in kit.adding_targets if kit is not None else ():
        if ability.more_targets is not None and (more := ability.more_targets(table, user, card)):
            allowed[ability.id] = more
    return allowed


def another(_: Table, user: Seat, target: Seat) -> bool:
    return user != target
