"""Standing orders that a player takes from match to match. They name no seat and never lapse."""

from collections.abc import Mapping
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.games import GAMES, cached_until_install
from domain.kernel.cards import Seat
from domain.match.draft import Draft
from domain.match.events import OrdersSet, Started, Substituted
from domain.match.order_checks import Vocabulary, check_names, vocabulary_of
from domain.match.orders import MAX_NAMES, MAX_ORDERS, Name, Names, Order, Orders, OutsideTurn
from domain.match.room import Room


class KeptRule(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    wants: Name
    action: Literal["use", "pass", "ask"]
    whom: Literal["anyone", "me", "others"] = "anyone"
    """On whom the effect must fall."""

    def at(self, seat: Seat) -> Order:
        on, unless_on = (seat,) * (self.whom == "me"), (seat,) * (self.whom == "others")
        return Order(self.wants, self.action, on, unless_on)


class KeptOrders(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The fields are those of a seat's orders."""

    rules: Annotated[tuple[KeptRule, ...], Meta(max_length=MAX_ORDERS)] = ()
    outside_turn: OutsideTurn = "ask"
    save_me: bool = False
    skip_no_choice: bool = False
    favourites: Names = ()
    keep: Names = ()
    give_up: Names = ()
    live: bool = False
    """They apply at every table, and not only at slow ones."""

    def at(self, seat: Seat) -> Orders:
        rules = tuple(rule.at(seat) for rule in self.rules)
        switches = self.outside_turn, self.save_me, self.skip_no_choice
        return Orders(rules, *switches, self.favourites, self.keep, self.give_up)

    def within(self, known: Vocabulary) -> "KeptOrders":
        return replace(
            self,
            rules=tuple(rule for rule in self.rules if rule.wants in known.names),
            favourites=tuple(name for name in self.favourites if name in known.characters),
            keep=tuple(name for name in self.keep if name in known.cards),
            give_up=tuple(name for name in self.give_up if name in known.cards),
        )


NOTHING_KEPT: Final = KeptOrders()


@cached_until_install
def family_vocabulary(family: str) -> Vocabulary:
    """A mode may have skills of its own."""
    each = [Vocabulary.of(game.catalog(None)) for game in GAMES.values() if game.family == family]
    return Vocabulary(
        frozenset(name for known in each for name in known.names),
        frozenset(name for known in each for name in known.cards),
        frozenset(name for known in each for name in known.characters),
        (),
    )


def check(family: str, kept: KeptOrders) -> None:
    check_names(family_vocabulary(family), kept.at(1))


def newly_seated(draft: Draft) -> dict[Seat, str]:
    """The players whose match begins with this draft."""
    seats: list[Seat] = []
    for event in draft.events:
        if type(event) is Started:
            seats += range(1, len(event.seating) + 1)
        elif type(event) is Substituted:
            seats.append(event.seat)
    return {seat: player for seat in seats if (player := draft.room.at(seat).player)}


def give(draft: Draft, by_player: Mapping[str, KeptOrders]) -> None:
    """Before the draft is sealed, and so before anyone is shown a prompt or timed on it."""
    known = vocabulary_of(draft.match.header.setup, lean=True)
    for seat, player in newly_seated(draft).items():
        kept, before = by_player.get(player), draft.room.at(seat).orders
        took_preset = before.outside_turn != "ask"
        if kept is None or not (kept.live or took_preset or _is_slow(draft.room)):
            continue
        orders = kept.within(known).at(seat)
        # What the set leaves off stays as the preset has it.
        orders = replace(
            orders,
            outside_turn=before.outside_turn if kept.outside_turn == "ask" else kept.outside_turn,
            save_me=kept.save_me or before.save_me,
            skip_no_choice=kept.skip_no_choice or before.skip_no_choice,
        )
        if orders != before and draft.room.status == "playing":
            draft.emit(OrdersSet(seat, orders))


def _is_slow(room: Room) -> bool:
    """Someone alone with bots and without a clock keeps nobody waiting."""
    if room.clock.seconds is None:
        return sum(member.player is not None for member in room.members) > 1
    return not room.clock.is_live


def taken_from(room: Room, seat: Seat, known: Vocabulary, old: KeptOrders) -> KeptOrders:
    """A seat's orders in place of `old`, of which there stays what its table does not know."""
    orders = room.at(seat).orders
    lasting = [order for order in orders.rules if not order.lapses]
    # The rest of such a set would mean something else: "only for seat 2" would become "never".
    bound = {order.wants for order in lasting if {*order.on, *order.unless_on} - {seat}}
    rules = [
        KeptRule(x.wants, x.action, "me" if x.on else "others" if x.unless_on else "anyone")
        for x in lasting
        if x.wants not in bound and not (x.on and x.unless_on)
    ]
    rules += [rule for rule in old.rules if rule.wants not in known.names]

    def joined(new: Names, before: Names, names: frozenset[str]) -> Names:
        return (*new, *[name for name in before if name not in names])[:MAX_NAMES]

    return KeptOrders(
        tuple(rules[:MAX_ORDERS]),
        orders.outside_turn,
        orders.save_me,
        orders.skip_no_choice,
        # They are of no use once the match is under way, so a table seldom has them all.
        joined(orders.favourites, old.favourites, known.characters)
        if orders.favourites
        else old.favourites,
        joined(orders.keep, old.keep, known.cards),
        joined(orders.give_up, old.give_up, known.cards),
        live=old.live or not _is_slow(room),
    )
