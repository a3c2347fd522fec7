"""The ways in which a player can come up with a card, each as an option of a prompt.

Any pick within an option must be legal, so cards that would have different targets are offered
apart: a Slash that is made of one's weapon reaches less far.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, combinations, compress, islice, product
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.cards import Card, Seat
from domain.kernel.texts import Phrase
from domain.sanguosha.engine.abilities import Source, Tier
from domain.sanguosha.engine.board import Board
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.happenings import NO_GROUNDS, Grounds, UsedCard
from domain.sanguosha.engine.marks import is_fresh, why_not_fresh
from domain.sanguosha.engine.offers import Offer

Among: TypeAlias = Sequence[Seat] | Callable[[Board], Sequence[Seat]]
"""Seats, or a function that finds them on the board from which a card's materials are gone."""


class Need(Struct, frozen=True, gc=False):
    """A call for a card."""

    families: tuple[str, ...] | None
    """What will do; None for any card that can be used unprompted."""
    say: str
    cause: Grounds = NO_GROUNDS
    used: bool = True
    """Used (使用), not played (打出)."""
    aimed: bool = False
    """The card needs legal targets of its own."""
    among: Among | None = None
    """Its first target has to be one of these."""
    alone: bool = False
    """It can have no further ones."""
    target: Seat | None = None
    """Whom a card that is not `aimed` falls on."""
    anywhere: bool = False
    counted: bool = False
    vital: bool = False


class Way(Struct, gc=False):
    name: str
    offer: Offer
    by: Source | None = None


def ways_to_meet(game: Engine, seat: Seat, need: Need, failed: Sequence[Source] = ()) -> list[Way]:
    """Real cards first, then conversions, then cards from nothing."""
    ways = ways_to_use(game, seat, need, game.table.players[seat - 1].hand)
    for source in game.in_force.powers[seat].sources:
        serving = game.book.serving(need.families)
        for name in source.makes if isinstance(source.makes, tuple) else source.makes(game, seat):
            if name in serving and _can_try(game, seat, need, source, failed):
                for offer in _made_by(game, seat, need, name, source):
                    ways.append(Way(name, offer, source))
    return ways


def might_meet(game: Engine, name: str) -> list[Seat]:
    """A quick test that spares most seats `ways_to_meet`, for a card that has one kind only."""
    in_force, players, seats = game.in_force, game.table.players, []
    for seat in game.living():
        for card in players[seat - 1].hand:
            if card.name == name:
                seats.append(seat)
                break
        else:
            makes = in_force.powers[seat].makes
            if makes is None or name in makes or in_force.disguises:
                seats.append(seat)
    return seats


def ways_to_use(game: Engine, seat: Seat, need: Need, cards: Sequence[Card]) -> list[Way]:
    """The ways to meet a need with one of these cards, as what it counts as."""
    in_force, serving = game.in_force, game.book.serving(need.families)
    by_name: dict[str, tuple[Card, ...]] = {}
    for card in cards:
        name = game.face(card).name if in_force.disguises else card.name
        if name in serving:
            by_name[name] = (*by_name[name], card) if name in by_name else (card,)
    if not by_name:
        return []
    ways, plain = [], _plain(game, need)
    in_hand = cards is game.table.players[seat - 1].hand
    for name, alike in by_name.items():
        if name in plain:
            ways.append(Way(name, Offer(alike)))
        elif (in_force.tells_cards_apart or not in_hand) and len(alike) > 1:
            for offer in _offers(game, seat, need, name, alike, 1):
                ways.append(Way(name, offer))
        elif (aimed := _aimed(game, seat, need, name, alike[:1], in_hand)) is not None:
            aimed.cards = alike
            ways.append(Way(name, aimed))
    return ways


def _plain(game: Engine, need: Need) -> Container[str]:
    """The names of which any card will do, and brings no targets to pick."""
    if "bans_use" in game.in_force.modifiers:
        return ()
    return game.book.equipment if need.aimed else game.book.cards


def note_ways_closed(game: Engine, seat: Seat, need: Need) -> None:
    """For a trace: the skills that make such a card, but are spent or ignored."""
    wanted, reasons = game.book.serving(need.families), {}
    for source in game.in_force.powers[seat].sources:
        ability, makes = source.ability, source.makes
        if ability.armor and not game.armor_works(seat):
            why = "why.armor_ignored"
        elif source.once is not None and not is_fresh(game, seat, ability.id, source.once):
            why = why_not_fresh(game, source.once)
        else:
            continue
        # A pack does not expect to be asked now, and its fault must not count.
        with suppress(Exception):
            names = makes if isinstance(makes, tuple) else makes(game, seat)
            if (need.used or not source.used_only) and not wanted.isdisjoint(names):
                reasons[ability.id] = why
    for skill, why in reasons.items():
        game.note(Phrase(why, source=seat, skill=skill))


def _can_try(
    game: Engine, seat: Seat, need: Need, source: Source, failed: Sequence[Source]
) -> bool:
    ability = source.ability
    if failed and source.attempt is not None and not source.retries:
        # Skills come before equipment: once an armour has been tried, it is too late for them.
        passed_over = source.materials is None and any(x.ability.tier > Tier.SKILL for x in failed)
        if source in failed or (passed_over and ability.tier == Tier.SKILL):
            return False
    return bool(
        (need.used or not source.used_only)
        and (not ability.armor or game.armor_works(seat))
        and is_fresh(game, seat, ability.id, source.once)
        and (source.available is None or source.available(game, seat))
    )


def _made_by(game: Engine, seat: Seat, need: Need, name: str, source: Source) -> list[Offer]:
    if source.materials is None:
        offer = _aimed(game, seat, need, name, ())
        return [] if offer is None else [offer]
    materials = source.materials(game, seat)
    count = source.count if isinstance(source.count, int) else source.count(game, seat)
    if not 0 < count <= len(materials):
        return []
    if source.sealed:
        # Nobody knows which cards they are, but all see if they are the whole hand.
        whole = tuple(materials) == game[seat].hand and count == len(materials)
        offer = _aimed(game, seat, need, name, game[seat].hand if whole else (), sealed=True)
        return [] if offer is None else [replace(offer, cards=materials, count=(count, count))]
    return _offers(game, seat, need, name, materials, count)


def _offers(
    game: Engine, seat: Seat, need: Need, name: str, cards: Sequence[Card], count: int
) -> list[Offer]:
    if name in _plain(game, need):
        return [Offer(cards, count=(count, count))]
    if count > 1:
        return _offers_of_several(game, seat, need, name, cards, count)
    hand = game.table.players[seat - 1].hand
    offers: list[Offer] = []
    of_hand: list[Offer | None] = []
    for card in cards:
        if card not in hand:
            offer = _aimed(game, seat, need, name, (card,))
        else:
            if game.in_force.tells_cards_apart or not of_hand:
                of_hand = [_aimed(game, seat, need, name, (card,), in_hand=True)]
            offer = of_hand[0]
        if offer is None:
            continue
        for same in offers:
            if same.targets == offer.targets and same.aims == offer.aims:
                same.cards = [*(same.cards or ()), card]
                break
        else:
            offer.cards = [card]
            offers.append(offer)
    return offers


def _offers_of_several(
    game: Engine, seat: Seat, need: Need, name: str, cards: Sequence[Card], count: int
) -> list[Offer]:
    """Cards that matter alike form a group, so a pick is known by how many it takes from each.

    Each set of groups offers what all its picks allow. A pick that allows more is offered alone.
    """
    groups = _groups(game, seat, cards)

    def in_order(parts: Iterable[Iterable[Card]]) -> tuple[Card, ...]:
        return tuple(filter({*chain(*parts)}.__contains__, cards))

    allows: dict[tuple[int, ...], Offer | None] = {}
    for shares in product(*[range(min(len(group), count) + 1) for group in groups]):
        if sum(shares) == count:
            spent = in_order(map(islice, groups, shares))
            allows[shares] = _aimed(game, seat, need, name, spent)
    offers: list[Offer] = []
    for size in range(1, len(groups) + 1):
        for chosen in combinations(range(len(groups)), size):
            within = [x for shares, x in allows.items() if sum(shares[i] for i in chosen) == count]
            if within and (common := _common(within)) is not None:
                pool = in_order(groups[i] for i in chosen)
                offers = [x for x in offers if not _covers(common, pool, x)]
                offers.append(replace(common, cards=pool, count=(count, count)))
    alone = []
    for shares, allowed in allows.items():
        if allowed is not None:
            whole = replace(allowed, cards=in_order(compress(groups, shares)))
            if not any(_covers(x, x.cards or (), whole) for x in offers):
                picks = map(in_order, product(*map(combinations, groups, shares)))
                alone += [replace(allowed, cards=x, count=(count, count)) for x in picks]
    return offers + alone


def _groups(game: Engine, seat: Seat, cards: Sequence[Card]) -> list[list[Card]]:
    groups: dict[object, list[Card]] = {}
    for card in cards:
        place = game.table.place_of(card, seat)
        color = game.face(card).color if game.in_force.tells_cards_apart else None
        groups.setdefault(card if place.zone == "equipment" else (place, color), []).append(card)
    return list(groups.values())


def _common(offers: Sequence[Offer | None]) -> Offer | None:
    possible = [offer for offer in offers if offer is not None]
    if len(possible) < len(offers):
        return None
    first = possible[0]
    if first.targets is None:
        return first
    targets = [x for x in first.targets if all(x in (each.targets or ()) for each in possible)]
    aims = 1, min(each.aims[1] or 1 for each in possible)
    then = tuple([each for each in first.then if each.on in targets])
    return Offer(targets=targets, aims=aims, then=then) if targets else None


def _covers(wider: Offer, pool: Sequence[Card], offer: Offer) -> bool:
    same = wider.targets == offer.targets and wider.aims == offer.aims
    return same and all(card in pool for card in offer.cards or ())


def _aimed(
    game: Engine,
    seat: Seat,
    need: Need,
    name: str,
    spent: tuple[Card, ...],
    in_hand: bool = False,
    sealed: bool = False,
) -> Offer | None:
    """The targets of a card made of `spent`; None if it cannot be used."""
    # No comprehension here: the cells of its closure would cost every call.
    rule, modifiers = game.book.cards[name], game.in_force.modifiers
    faces = () if sealed else tuple(map(game.face, spent)) if game.in_force.disguises else spent
    card = UsedCard(rule, spent, faces)
    if "bans_use" in modifiers and need.used and not game.can_use(seat, card):
        return None
    if not need.aimed:
        return Offer()
    board: Board = game
    hand = game.table.players[seat - 1].hand
    # Cards spent from a hand that keeps others change nothing that is legal.
    if spent and (spent == hand or not (in_hand or all(map(hand.__contains__, spent)))):
        board = game.without(seat, spent)
    if rule.allowed is not None and not rule.allowed(board, seat):
        return None
    over_the_limit = rule.family == "slash" and need.counted and board.slashes_left(seat) <= 0
    if over_the_limit and "frees_slash" not in modifiers:
        return None
    targets = board.legal_targets(seat, card, anywhere=need.anywhere)
    if over_the_limit:
        targets = list(filter(partial(board.slash_is_free, seat, card), targets))
    if need.among is not None:
        among = need.among(board) if callable(need.among) else need.among
        targets = list(filter(among.__contains__, targets))
    if not targets:
        return None
    if need.among is not None or over_the_limit:
        return Offer(targets=targets)
    if rule.aim != "chosen" and board.aim(rule) != "chosen":
        return Offer()
    if rule.then is not None:
        then = tuple(map(partial(rule.then, board), targets))
        return Offer(targets=targets, aims=(1, rule.most), then=then)
    most = rule.most
    if "extra_targets" in modifiers:
        most += sum(game.extra_targets(seat, card).values())
    return Offer(targets=targets, aims=(1, most))
