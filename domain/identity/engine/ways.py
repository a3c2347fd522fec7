"""The ways in which a player can come up with a card, each as an option of a prompt.

Any pick within an option must be legal, so cards that would have different targets are offered
apart: 武圣 reaches less far when it spends the weapon.
"""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from domain.identity.engine.abilities import Conversion, Provider, Tier
from domain.identity.engine.book import CARDS
from domain.identity.engine.card_rules import SLOTS
from domain.identity.engine.happenings import NO_CAUSE, Context, Made
from domain.identity.engine.marks import is_fresh
from domain.identity.engine.offers import Offer
from domain.identity.engine.referee import Referee
from domain.identity.engine.targeting import legal_targets, more_targets, without
from domain.kernel.cards import Card, Seat


class Need(Struct, frozen=True):
    """A call for a card."""

    families: tuple[str, ...] | None
    """What will do; None for any card that can be used unprompted."""
    say: str
    cause: Context = NO_CAUSE
    used: bool = True
    """Used (使用), not played (打出)."""
    aimed: bool = False
    """The card needs legal targets of its own."""
    target: Seat | None = None
    """One that it must have."""
    anywhere: bool = False
    counted: bool = False
    vital: bool = False


class Way(Struct):
    name: str
    offer: Offer
    by: Conversion | Provider | None = None


def ways_to_meet(
    game: Referee, seat: Seat, need: Need, failed: Sequence[Provider] = ()
) -> list[Way]:
    """Real cards first, then conversions, then attempts."""
    kit = game.roster.kits[seat]
    ways = ways_to_use(game, seat, need, game[seat].hand)
    for conversion in kit.conversions:
        if conversion.makes in _serving(need.families) and (need.used or not conversion.used_only):
            materials = conversion.materials(game, seat)
            if len(materials) >= conversion.count:
                offers = _offers(game, seat, need, conversion.makes, materials, conversion.count)
                ways += [Way(conversion.makes, offer, conversion) for offer in offers]
    for provider in kit.providers:
        for name in provider.makes:
            if name in _serving(need.families) and _can_try(game, seat, need, provider, failed):
                offer = _aimed(game, seat, need, name, ())
                if offer is not None:
                    ways.append(Way(name, offer, provider))
    return ways


def might_meet(game: Referee, seat: Seat, name: str) -> bool:
    """A quick test that spares most seats `ways_to_meet`, for a card that has one kind only."""
    for card in game.table.players[seat - 1].hand:
        if card.name == name:
            return True
    return name in game.roster.kits[seat].makes


def ways_to_use(game: Referee, seat: Seat, need: Need, cards: Sequence[Card]) -> list[Way]:
    """The ways to meet a need with one of these cards, as what it is."""
    serving = _serving(need.families)
    by_name: dict[str, list[Card]] = {}
    for card in cards:
        if card.name in serving:
            by_name.setdefault(card.name, []).append(card)
    ways = []
    for name, alike in by_name.items():
        if not need.aimed or CARDS[name].kind in SLOTS:
            ways.append(Way(name, Offer(alike)))
        else:
            for offer in _offers(game, seat, need, name, alike, 1):
                ways.append(Way(name, offer))
    return ways


@cache
def _serving(families: tuple[str, ...] | None) -> frozenset[str]:
    """The names of the cards that meet a need."""
    if families is None:
        return frozenset(rule.id for rule in CARDS.values() if rule.aim != "nobody")
    return frozenset(rule.id for rule in CARDS.values() if rule.family in families)


def _can_try(
    game: Referee, seat: Seat, need: Need, provider: Provider, failed: Sequence[Provider]
) -> bool:
    ability = provider.ability
    # Skills come before equipment: once 八卦阵 has been tried, it is too late for 护驾.
    passed_over = ability.tier == Tier.SKILL and any(x.ability.tier > Tier.SKILL for x in failed)
    return (
        (provider.certain or not (provider in failed or passed_over))
        and (need.used or not provider.used_only)
        and (not ability.armor or game.armor_works(seat))
        and is_fresh(game, seat, ability.id, provider.once)
        and (provider.available is None or provider.available(game, seat))
    )


def _offers(
    game: Referee, seat: Seat, need: Need, name: str, cards: Sequence[Card], count: int
) -> list[Offer]:
    if not need.aimed:
        return [Offer(cards, count=(count, count))]
    if count > 1 or len(cards) == 1:
        offer = _aimed(game, seat, need, name, tuple(cards[:count]))
        return [] if offer is None else [replace(offer, cards=cards, count=(count, count))]
    equipment = game.table.players[seat - 1].equipment
    if game.roster.kits[seat].adding_targets:
        groups = [[card] for card in cards]
    else:
        loose = [card for card in cards if card not in equipment]
        groups = [loose] * bool(loose) + [[card] for card in cards if card in equipment]
    offers: list[Offer] = []
    for group in groups:
        offer = _aimed(game, seat, need, name, (group[0],))
        if offer is None:
            continue
        for same in offers:
            if same.targets == offer.targets and same.aims == offer.aims:
                same.cards = [*(same.cards or ()), *group]
                break
        else:
            offer.cards = group
            offers.append(offer)
    return offers


def _aimed(
    game: Referee, seat: Seat, need: Need, name: str, spent: tuple[Card, ...]
) -> Offer | None:
    """The targets of a card made of `spent`; None if it cannot be used."""
    if not need.aimed:
        return Offer()
    table, rule = game.table, CARDS[name]
    # Of the cards spent, only equipment and an emptied hand change what is legal.
    player = table.players[seat - 1]
    if spent and (spent == player.hand or spent[0] in player.equipment):
        table = without(table, seat, spent)
    if rule.allowed is not None and not rule.allowed(table, seat, need.counted):
        return None
    targets = legal_targets(table, seat, name, anywhere=need.anywhere)
    if need.target is not None:
        return Offer(targets=(need.target,)) if need.target in targets else None
    if not targets:
        return None
    if rule.aim_at(table) != "chosen":
        return Offer()
    most = rule.most
    if game.roster.kits[seat].adding_targets and not rule.one_by_one:
        most += sum(more_targets(game.table, seat, Made(name, spent)).values())
    then = () if rule.then is None else tuple([rule.then(table, each) for each in targets])
    return Offer(targets=targets, aims=(1, most), then=then)
