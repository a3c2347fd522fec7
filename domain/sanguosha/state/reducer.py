"""Applies events to the table. It knows no rules, so no rule change can break a stored match."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, TypeAlias, assert_never, get_args

from msgspec.structs import replace

from domain.kernel.cards import Card, Labels
from domain.kernel.events import Event
from domain.sanguosha.state import events as ev
from domain.sanguosha.state.places import Place
from domain.sanguosha.state.table import REMNANT, Player, Table

_DOERS: Final[dict[type[Event], str]] = {
    ev.CardUsed: "seat",
    ev.CardPlayed: "seat",
    ev.CardsMoved: "by",
    ev.Damaged: "source",
    ev.Died: "killer",
}


_Changeless: TypeAlias = (
    ev.SkillFired
    | ev.Judged
    | ev.EffectAvoided
    | ev.Dying
    | ev.CardsShown
    | ev.Declared
    | ev.TargetsChanged
    | ev.DamagePrevented
    | ev.Contested
    | ev.CardsSeen
)
_Common: TypeAlias = (
    ev.CardsMoved
    | ev.PhaseBegan
    | ev.CardUsed
    | ev.PhaseEnded
    | ev.TurnBegan
    | ev.TurnEntered
    | ev.TurnLeft
    | ev.Damaged
)


def evolve(table: Table, event: Event) -> Table:
    return REDUCERS[type(event)](table, event)


def _rarer(table: Table, own: ev.SanguoshaEvent) -> Table:
    if TYPE_CHECKING:
        assert not isinstance(own, _Common | _Changeless)
    if type(own) is ev.Marked:
        return _remarked(table, own.mark, (own.mark,))
    if type(own) is ev.Unmarked:
        return _remarked(table, own.mark, ())
    if type(own) is ev.RoundBegan:
        return _with_turn(table, round=own.round)
    if type(own) is ev.CardPlayed:
        return _noted(table, own)
    if type(own) is ev.Recovered:
        return _with(table, own.seat, hp=table[own.seat].hp + own.amount)
    if type(own) is ev.Chained:
        return _with(table, own.seat, chained=own.chained)
    if type(own) is ev.DelayedResolving:
        return replace(table, occasions=table.occasions + 1)
    if type(own) is ev.GeneralChosen:
        return _general_chosen(table, own)
    if type(own) is ev.Died:
        return _died(table, own)
    if type(own) is ev.PhaseSkipped:
        return _phase_skipped(table, own)
    if type(own) is ev.PhaseAdded:
        return _with_turn(table, agenda=(own.phase, *table.turn.agenda))
    if type(own) is ev.HpLost:
        return _with(table, own.seat, hp=table[own.seat].hp - own.amount)
    if type(own) is ev.HpSet:
        return _with(table, own.seat, hp=own.hp, max_hp=own.max_hp)
    if type(own) is ev.TurnedOver:
        return _with(table, own.seat, face_down=own.face_down)
    if type(own) is ev.TurnGranted:
        return _with_turn(table, granted=(*table.turn.granted, own))
    if type(own) is ev.TurnCut:
        return _with_turn(table, agenda=own.agenda, phase=None)
    if type(own) is ev.SkillGained:
        return _skill_gained(table, own)
    if type(own) is ev.SkillLost:
        return _skill_lost(table, own)
    if type(own) is ev.FormsDrawn:
        return _with(table, own.seat, forms=table[own.seat].forms + own.generals)
    if type(own) is ev.FormTaken:
        return _with(table, own.seat, form=own)
    if type(own) is ev.Reshuffled:
        return replace(table, deck=table.deck + own.cards, discard=())
    if type(own) is ev.RolesDealt:
        return _roles_dealt(table, own)
    if type(own) is ev.RolesRevealed:
        return _roles_revealed(table)
    if type(own) is ev.KingdomChosen:
        return _with(table, own.seat, kingdom=own.kingdom)
    if type(own) is ev.DeckLaid:
        return _deck_laid(table, own)
    if type(own) is ev.HandsDealt:
        return replace(table, dealt=True)
    if type(own) is ev.GameStarted:
        return replace(table, started=True)
    return _given_out(table, own)


def _given_out(
    table: Table,
    own: ev.Bid
    | ev.StakeSet
    | ev.GeneralsOffered
    | ev.GeneralPicked
    | ev.GeneralsLaid
    | ev.GeneralDrafted
    | ev.LinedUp,
) -> Table:
    if type(own) is ev.Bid:
        return _with(table, own.seat, bid=own.stake)
    if type(own) is ev.StakeSet:
        return replace(table, stake=own.stake)
    if type(own) is ev.GeneralsOffered:
        return _with(table, own.seat, offered=table[own.seat].offered + own.generals)
    if type(own) is ev.GeneralPicked:
        return _with(table, own.seat, picked=own.general)
    if type(own) is ev.GeneralsLaid:
        return replace(table, laid_out=own.face_up, laid_face_down=own.face_down)
    if type(own) is ev.GeneralDrafted:
        return replace(
            _with(table, own.seat, drafted=(*table[own.seat].drafted, own)),
            laid_out=tuple(x for x in table.laid_out if x != own.general),
            laid_face_down=tuple(x for x in table.laid_face_down if x != own.general),
        )
    if type(own) is ev.LinedUp:
        return _with(table, own.seat, reserves=own.generals)
    assert_never(own)


def _seated(players: tuple[Player, ...], player: Player) -> tuple[Player, ...]:
    seats = list(players)
    seats[player.seat - 1] = player
    return tuple(seats)


def held_by(table: Table, player: Player) -> tuple[str, ...]:
    held = player.skills
    for alike in table.marks.values():
        for mark in alike:
            if mark.acts and mark.seat == player.seat:
                held += (mark.name,)
    for skill in player.lost:
        held += (REMNANT + skill,)
    for card in player.equipment:
        held += (card.name,)
    return held


def _with(table: Table, seat: int, **changes: Any) -> Table:
    player = replace(table.players[seat - 1], **changes)
    return replace(table, players=_seated(table.players, player))


def with_holdings(table: Table, seat: int, **changes: Any) -> Table:
    player, holdings = replace(table.players[seat - 1], **changes), list(table.holdings)
    holdings[seat - 1] = held_by(table, player) if player.alive else None
    return replace(table, players=_seated(table.players, player), holdings=tuple(holdings))


def _with_turn(table: Table, **changes: Any) -> Table:
    return replace(table, turn=replace(table.turn, **changes))


def _noted(table: Table, event: Event) -> Table:
    return replace(table, this_turn=table.this_turn + (event,))


def _without(cards: tuple[Card, ...], gone: tuple[Card, ...]) -> tuple[Card, ...]:
    count = len(gone)
    if count == 1:
        at = cards.index(gone[0])
        return cards[:at] + cards[at + 1 :]
    if cards[:count] == gone:
        return cards[count:]
    keys = {card.key for card in gone}
    left = []
    for card in cards:
        if card.key not in keys:
            left.append(card)
    return tuple(left)


def _piled(table: Table, place: Place, cards: tuple[Card, ...]) -> Table:
    piles = {**table.piles, place: cards}
    if not cards:
        del piles[place]
    return replace(table, piles=piles)


def _cards_moved(table: Table, event: ev.CardsMoved) -> Table:
    """Most moves are between a few zones, and make only one new table."""
    cards, source, to = event.cards, event.source, event.to
    players, deck, processing = table.players, table.deck, table.processing
    if source.zone == "hand":
        player = players[source.seat - 1]
        players = _seated(players, replace(player, hand=_without(player.hand, cards)))
    elif source.zone == "processing":
        processing = () if processing == cards else _without(processing, cards)
    elif source.zone == "deck":
        deck = _without(deck, cards)
    else:
        table = _taken(table, source, cards)
        players = table.players
    discard = table.discard
    if to.zone == "discard":
        discard += cards
    elif to.zone == "processing":
        processing += cards
    elif to.zone == "hand":
        player = players[to.seat - 1]
        players = _seated(players, replace(player, hand=player.hand + cards))
    else:
        table = _placed(replace(table, players=players, deck=deck), event)
        players, deck = table.players, table.deck
    return replace(
        table,
        players=players,
        deck=deck,
        discard=discard,
        processing=processing,
        labels=table.labels.renewed(cards),
        this_turn=table.this_turn + (event,),
    )


def _taken(table: Table, place: Place, cards: tuple[Card, ...]) -> Table:
    zone, left = place.zone, _without(table.cards_at(place), cards)
    if zone == "equipment":
        return with_holdings(table, place.seat, equipment=left)
    if zone == "judging":
        player = table[place.seat]
        names = dict(zip(player.judging, player.judging_as, strict=True))
        return _with(table, place.seat, judging=left, judging_as=tuple(map(names.get, left)))
    if zone in ("discard", "outside"):
        return replace(table, **{zone: left})
    return _piled(table, place, left)


def _placed(table: Table, event: ev.CardsMoved) -> Table:
    cards, place, zone = event.cards, event.to, event.to.zone
    if zone == "equipment":
        return with_holdings(table, place.seat, equipment=table[place.seat].equipment + cards)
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
    players = [replace(each, role=role, revealed=event.shows(each.seat)) for each, role in dealt]
    return replace(table, players=tuple(players))


def _roles_revealed(table: Table) -> Table:
    return replace(table, players=tuple(replace(each, revealed=True) for each in table.players))


def _general_chosen(table: Table, event: ev.GeneralChosen) -> Table:
    fields = ("general", "kingdom", "gender", "hp", "max_hp", "skills")
    facts, player = {name: getattr(event, name) for name in fields}, table[event.seat]
    if not player.alive:
        table = _afresh(table, player)
    reserves = player.reserves[1:]
    return with_holdings(table, event.seat, offered=(), picked=None, reserves=reserves, **facts)


def _afresh(table: Table, dead: Player) -> Table:
    """The seat is owed none of its dead general's turns, and credited with none of their deeds."""
    seat, fallen = dead.seat, (*dead.fallen, *filter(None, [dead.general]))

    def disowned(event: Event) -> Event:
        doer = _DOERS.get(type(event))
        return replace(event, **{doer: 0}) if doer and getattr(event, doer) == seat else event

    return replace(
        _with(table, seat, alive=True, lost=(), fallen=fallen),
        turn=replace(table.turn, granted=tuple(x for x in table.turn.granted if x.seat != seat)),
        this_turn=tuple(map(disowned, table.this_turn)),
        last_turn=tuple(map(disowned, table.last_turn)),
    )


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
        entered=False,
    )
    return replace(table, turn=turn)


def _turn_entered(table: Table, event: ev.TurnEntered) -> Table:
    turn = replace(table.turn, inside=True, entered=True, ever_entered=True, agenda=event.agenda)
    return replace(table, turn=turn, this_turn=())


def _turn_left(table: Table, _: ev.TurnLeft) -> Table:
    last_turn = table.this_turn if table.turn.inside else table.last_turn
    turn = replace(table.turn, inside=False, phase=None, agenda=())
    return replace(table, turn=turn, this_turn=(), last_turn=last_turn)


def _phase_began(table: Table, event: ev.PhaseBegan) -> Table:
    turn = replace(table.turn, phase=event.phase, agenda=table.turn.agenda[1:])
    return replace(table, turn=turn, this_turn=table.this_turn + (event,))


def _phase_ended(table: Table, event: ev.PhaseEnded) -> Table:
    turn = replace(table.turn, phase=None)
    return replace(table, turn=turn, this_turn=table.this_turn + (event,))


def _damaged(table: Table, event: ev.Damaged) -> Table:
    player = table.players[event.seat - 1]
    players = _seated(table.players, replace(player, hp=player.hp - event.amount))
    return replace(table, players=players, this_turn=table.this_turn + (event,))


def _phase_skipped(table: Table, event: ev.PhaseSkipped) -> Table:
    agenda = list(table.turn.agenda)
    agenda.remove(event.phase)
    return _with_turn(table, agenda=tuple(agenda))


def _card_used(table: Table, event: ev.CardUsed) -> Table:
    return replace(table, occasions=table.occasions + 1, this_turn=table.this_turn + (event,))


def _skill_gained(table: Table, event: ev.SkillGained) -> Table:
    player = table[event.seat]
    lost = tuple(skill for skill in player.lost if skill != event.skill)
    return with_holdings(table, event.seat, skills=(*player.skills, event.skill), lost=lost)


def _skill_lost(table: Table, event: ev.SkillLost) -> Table:
    player = table[event.seat]
    skills = tuple(skill for skill in player.skills if skill != event.skill)
    form = None if player.form and player.form.source == event.skill else player.form
    lost = (*player.lost, event.skill)
    return with_holdings(table, event.seat, skills=skills, lost=lost, form=form)


def _died(table: Table, event: ev.Died) -> Table:
    table = _with(_noted(table, event), event.seat, forms=(), form=None)
    return with_holdings(
        table, event.seat, alive=False, revealed=True, chained=False, face_down=False
    )


def _remarked(table: Table, like: ev.Mark, new: tuple[ev.Mark, ...]) -> Table:
    key = like.seat, like.name
    others: tuple[ev.Mark, ...] = ()
    for mark in table.marks.get(key, ()):
        if mark.by != like.by or mark.source != like.source:
            others += (mark,)
    marks = {**table.marks, key: others + new}
    if not marks[key]:
        del marks[key]
    table = replace(table, marks=marks)
    return with_holdings(table, like.seat) if like.acts else table


REDUCERS: Final[dict[type[Event], Callable[[Table, Any], Table]]] = {
    **dict.fromkeys(ev.EVENT_TYPES, _rarer),
    **dict.fromkeys(get_args(_Changeless), lambda table, _: table),
    ev.CardsMoved: _cards_moved,
    ev.PhaseBegan: _phase_began,
    ev.CardUsed: _card_used,
    ev.PhaseEnded: _phase_ended,
    ev.TurnBegan: _turn_began,
    ev.TurnEntered: _turn_entered,
    ev.TurnLeft: _turn_left,
    ev.Damaged: _damaged,
}
