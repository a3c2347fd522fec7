"""Applies events to the table. It knows no rules, so no rule change can break a stored match."""

from collections.abc import Callable
from typing import Any, Final

from msgspec.structs import replace

from domain.identity import events as ev
from domain.identity.places import Place
from domain.identity.table import Holdings, Player, Table
from domain.kernel.cards import Card, Labels
from domain.kernel.events import Event


def evolve(table: Table, event: Event) -> Table:
    return REDUCERS[type(event)](table, event)


def _seated(players: tuple[Player, ...], player: Player) -> tuple[Player, ...]:
    seats = list(players)
    seats[player.seat - 1] = player
    return tuple(seats)


def _holdings(holdings: Holdings, player: Player) -> Holdings:
    held = (*player.skills, *[card.name for card in player.equipment]) if player.alive else None
    return (*holdings[: player.seat - 1], held, *holdings[player.seat :])


def _with(table: Table, seat: int, **changes: Any) -> Table:
    return replace(table, players=_seated(table.players, replace(table[seat], **changes)))


def _with_holdings(table: Table, seat: int, **changes: Any) -> Table:
    table = _with(table, seat, **changes)
    return replace(table, holdings=_holdings(table.holdings, table[seat]))


def _with_turn(table: Table, **changes: Any) -> Table:
    return replace(table, turn=replace(table.turn, **changes))


def _noted(table: Table, event: Event) -> Table:
    return replace(table, this_turn=(*table.this_turn, event))


def _without(cards: tuple[Card, ...], gone: tuple[Card, ...]) -> tuple[Card, ...]:
    if cards[: len(gone)] == gone:
        return cards[len(gone) :]
    if len(gone) == 1:
        at = cards.index(gone[0])
        return cards[:at] + cards[at + 1 :]
    keys = {card.key for card in gone}
    return tuple([card for card in cards if card.key not in keys])


def _piled(table: Table, place: Place, cards: tuple[Card, ...]) -> Table:
    piles = {**table.piles, place: cards}
    if not cards:
        del piles[place]
    return replace(table, piles=piles)


def _taken(table: Table, place: Place, cards: tuple[Card, ...]) -> Table:
    zone = place.zone
    if zone == "processing":
        return replace(table, processing=_without(table.processing, cards))
    if zone == "hand":
        player = table.players[place.seat - 1]
        player = replace(player, hand=_without(player.hand, cards))
        return replace(table, players=_seated(table.players, player))
    if zone == "deck":
        return replace(table, deck=_without(table.deck, cards))
    left = _without(table.cards_at(place), cards)
    if zone == "equipment":
        return _with_holdings(table, place.seat, equipment=left)
    if zone == "judging":
        player = table[place.seat]
        names = dict(zip(player.judging, player.judging_as, strict=True))
        return _with(table, place.seat, judging=left, judging_as=tuple(map(names.get, left)))
    if zone in ("discard", "outside"):
        return replace(table, **{zone: left})
    return _piled(table, place, left)


def _cards_moved(table: Table, event: ev.CardsMoved) -> Table:
    cards, place = event.cards, event.to
    table = _taken(table, event.source, cards)
    labels, this_turn = table.labels.renewed(cards), (*table.this_turn, event)
    zone = place.zone
    if zone == "discard":
        return replace(table, labels=labels, this_turn=this_turn, discard=table.discard + cards)
    if zone == "processing":
        processing = table.processing + cards
        return replace(table, labels=labels, this_turn=this_turn, processing=processing)
    if zone == "hand":
        player = table.players[place.seat - 1]
        players = _seated(table.players, replace(player, hand=player.hand + cards))
        return replace(table, labels=labels, this_turn=this_turn, players=players)
    table = replace(table, labels=labels, this_turn=this_turn)
    if zone == "equipment":
        return _with_holdings(table, place.seat, equipment=table[place.seat].equipment + cards)
    if zone == "judging":
        player = table[place.seat]
        names = (*player.judging_as, *[event.name or card.name for card in cards])
        return _with(table, place.seat, judging=player.judging + cards, judging_as=names)
    if zone == "deck":
        return replace(table, deck=cards + table.deck)
    if zone == "deck_bottom":
        return replace(table, deck=table.deck + cards)
    if zone == "outside":
        return replace(table, outside=table.outside + cards)
    return _piled(table, place, table.cards_at(place) + cards)


def _roles_dealt(table: Table, event: ev.RolesDealt) -> Table:
    dealt = zip(table.players, event.roles, strict=True)
    players = [replace(player, role=role, revealed=role == "lord") for player, role in dealt]
    return replace(table, players=tuple(players))


def _roles_revealed(table: Table, _: ev.RolesRevealed) -> Table:
    return replace(table, players=tuple(replace(each, revealed=True) for each in table.players))


def _general_chosen(table: Table, event: ev.GeneralChosen) -> Table:
    fields = ("general", "kingdom", "gender", "hp", "max_hp", "skills")
    return _with_holdings(table, event.seat, **{name: getattr(event, name) for name in fields})


def _deck_laid(table: Table, event: ev.DeckLaid) -> Table:
    if table.labels.cards:
        return replace(table, deck=event.cards)
    highest = max(card.key for card in event.cards + event.outside)
    labels = Labels.for_keys_up_to(highest).renewed(event.outside)
    return replace(table, deck=event.cards, outside=event.outside, labels=labels)


def _turn_began(table: Table, event: ev.TurnBegan) -> Table:
    turn = table.turn
    granted = turn.granted
    if event.granted:
        at = max(at for at, each in enumerate(granted) if each.seat == event.seat)
        granted = granted[:at]
    turn = replace(
        turn,
        current=event.seat,
        count=turn.count + 1,
        last_regular=event.seat if event.regular else turn.last_regular,
        regular=event.regular,
        opens_round=event.opens_round,
        skill=event.skill,
        granted=granted,
    )
    return replace(table, turn=turn)


def _turn_entered(table: Table, event: ev.TurnEntered) -> Table:
    turn = replace(table.turn, inside=True, ever_entered=True, agenda=event.agenda)
    return replace(table, turn=turn, this_turn=())


def _turn_left(table: Table, _: ev.TurnLeft) -> Table:
    last_turn = table.this_turn if table.turn.inside else table.last_turn
    turn = replace(table.turn, inside=False, phase=None, agenda=())
    return replace(table, turn=turn, this_turn=(), last_turn=last_turn)


def _phase_began(table: Table, event: ev.PhaseBegan) -> Table:
    turn = replace(table.turn, phase=event.phase, agenda=table.turn.agenda[1:])
    return replace(table, turn=turn, this_turn=(*table.this_turn, event))


def _phase_skipped(table: Table, event: ev.PhaseSkipped) -> Table:
    agenda = list(table.turn.agenda)
    agenda.remove(event.phase)
    return _with_turn(table, agenda=tuple(agenda))


def _card_used(table: Table, event: ev.CardUsed) -> Table:
    return replace(table, occasions=table.occasions + 1, this_turn=(*table.this_turn, event))


def _skill_lost(table: Table, event: ev.SkillLost) -> Table:
    skills = tuple(skill for skill in table[event.seat].skills if skill != event.skill)
    return _with_holdings(table, event.seat, skills=skills)


def _died(table: Table, event: ev.Died) -> Table:
    table = _noted(table, event)
    return _with_holdings(
        table, event.seat, alive=False, revealed=True, chained=False, face_down=False
    )


def _marked(table: Table, event: ev.Marked) -> Table:
    return replace(table, marks={**table.marks, (event.mark.seat, event.mark.name): event.mark})


def _unmarked(table: Table, event: ev.Unmarked) -> Table:
    marks = dict(table.marks)
    del marks[event.mark.seat, event.mark.name]
    return replace(table, marks=marks)


def _unchanged(table: Table, _: Event) -> Table:
    return table


REDUCERS: Final[dict[type[Event], Callable[[Table, Any], Table]]] = {
    ev.RolesDealt: _roles_dealt,
    ev.RolesRevealed: _roles_revealed,
    ev.GeneralChosen: _general_chosen,
    ev.KingdomChosen: lambda t, e: _with(t, e.seat, kingdom=e.kingdom),
    ev.DeckLaid: _deck_laid,
    ev.Reshuffled: lambda t, e: replace(t, deck=t.deck + e.cards, discard=()),
    ev.HandsDealt: lambda t, _: replace(t, dealt=True),
    ev.GameStarted: lambda t, _: replace(t, started=True),
    ev.RoundBegan: lambda t, e: _with_turn(t, round=e.round),
    ev.TurnBegan: _turn_began,
    ev.TurnEntered: _turn_entered,
    ev.TurnLeft: _turn_left,
    ev.TurnGranted: lambda t, e: _with_turn(t, granted=(*t.turn.granted, e)),
    ev.TurnCut: lambda t, e: _with_turn(t, agenda=e.agenda, phase=None),
    ev.PhaseBegan: _phase_began,
    ev.PhaseEnded: lambda t, e: _with_turn(_noted(t, e), phase=None),
    ev.PhaseSkipped: _phase_skipped,
    ev.PhaseAdded: lambda t, e: _with_turn(t, agenda=(e.phase, *t.turn.agenda)),
    ev.CardsMoved: _cards_moved,
    ev.CardsShown: _unchanged,
    ev.Declared: _unchanged,
    ev.CardUsed: _card_used,
    ev.CardPlayed: _noted,
    ev.TargetsChanged: _unchanged,
    ev.EffectAvoided: _unchanged,
    ev.DelayedResolving: lambda t, _: replace(t, occasions=t.occasions + 1),
    ev.Judged: _unchanged,
    ev.SkillFired: _unchanged,
    ev.SkillGained: lambda t, e: _with_holdings(t, e.seat, skills=(*t[e.seat].skills, e.skill)),
    ev.SkillLost: _skill_lost,
    ev.Damaged: lambda t, e: _with(_noted(t, e), e.seat, hp=t[e.seat].hp - e.amount),
    ev.DamagePrevented: _unchanged,
    ev.HpLost: lambda t, e: _with(t, e.seat, hp=t[e.seat].hp - e.amount),
    ev.Recovered: lambda t, e: _with(t, e.seat, hp=t[e.seat].hp + e.amount),
    ev.HpSet: lambda t, e: _with(t, e.seat, hp=e.hp, max_hp=e.max_hp),
    ev.Dying: _unchanged,
    ev.Died: _died,
    ev.Chained: lambda t, e: _with(t, e.seat, chained=e.chained),
    ev.TurnedOver: lambda t, e: _with(t, e.seat, face_down=e.face_down),
    ev.Marked: _marked,
    ev.Unmarked: _unmarked,
}
