"""Applies events to the table. It knows no rules, so no rule change can break a stored match."""

from typing import Any, Final, assert_never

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


def evolve(table: Table, event: Event) -> Table:
    """The commonest events come first."""
    own: ev.SanguoshaEvent = event  # type: ignore[assignment]
    if type(own) is ev.CardsMoved:
        return _cards_moved(table, own)
    if type(own) is ev.PhaseBegan:
        return _phase_began(table, own)
    if type(own) is ev.CardUsed:
        return _card_used(table, own)
    if type(own) is ev.PhaseEnded:
        return replace(
            table, turn=replace(table.turn, phase=None), this_turn=(*table.this_turn, own)
        )
    if type(own) is ev.TurnBegan:
        return _turn_began(table, own)
    if type(own) is ev.TurnEntered:
        return _turn_entered(table, own)
    if type(own) is ev.TurnLeft:
        return _turn_left(table)
    if type(own) is ev.SkillFired:
        return table
    if type(own) is ev.Damaged:
        return _with(_noted(table, own), own.seat, hp=table[own.seat].hp - own.amount)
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
    if (
        type(own) is ev.Judged
        or type(own) is ev.EffectAvoided
        or type(own) is ev.Dying
        or type(own) is ev.CardsShown
        or type(own) is ev.Declared
    ):
        return table
    if (
        type(own) is ev.TargetsChanged
        or type(own) is ev.DamagePrevented
        or type(own) is ev.Contested
        or type(own) is ev.CardsSeen
    ):
        return table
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
    marks = table.every_mark() if table.marks else ()
    effects = [mark.name for mark in marks if mark.acts and mark.seat == player.seat]
    effects += [REMNANT + skill for skill in player.lost]
    return (*player.skills, *effects, *[card.name for card in player.equipment])


def _with(table: Table, seat: int, **changes: Any) -> Table:
    player = replace(table.players[seat - 1], **changes)
    return replace(table, players=_seated(table.players, player))


def with_holdings(table: Table, seat: int, **changes: Any) -> Table:
    table = _with(table, seat, **changes)
    player = table.players[seat - 1]
    held = held_by(table, player) if player.alive else None
    return replace(table, holdings=(*table.holdings[: seat - 1], held, *table.holdings[seat:]))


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
        return with_holdings(table, place.seat, equipment=left)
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


def _turn_left(table: Table) -> Table:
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
    others = [x for x in table.marks.get(key, ()) if (x.by, x.source) != (like.by, like.source)]
    marks = {**table.marks, key: (*others, *new)}
    if not marks[key]:
        del marks[key]
    table = replace(table, marks=marks)
    return with_holdings(table, like.seat) if like.acts else table
