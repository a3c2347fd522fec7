"""What a finished match comes to: the source of its page and of all its rows."""

from typing import Final

from msgspec.structs import asdict

from domain.kernel.game import SeatResult
from domain.match.origin import origin_of
from domain.match.times import moment
from domain.replay.record import Record, Seated
from projections.answers import Hurt, MatchSummary, Result, SeatRecord, SubstituteRecord, Unrated

_SIGNS: Final[dict[Result, int]] = {"win": 1, "loss": -1, "draw": 0, "aborted": 0}


def summarize(record: Record, match_id: str, *, imported: bool = False) -> MatchSummary:
    summary = record.game.summarize(record.setup, record.events)
    seats = tuple(
        _seat(record, seat, deeds, imported=imported)
        for seat, deeds in zip(record.seats, summary.seats, strict=True)
    )
    unrated = "imported" if imported else _why_unrated(record)
    return MatchSummary(
        id=match_id,
        name=record.header.terms.name,
        game=record.game.id,
        options=record.setup.options,
        public=record.header.public and not imported,
        rated=unrated is None,
        unrated_because=unrated,
        dissolved=record.dissolved,
        imported=imported,
        fork=origin_of(record.header, record.events),
        started_at=moment(record.started_at),
        finished_at=moment(record.entries[-1].at),
        ending=record.end.result,
        winners=tuple(seat.seat for seat in record.seats if _result(record, seat) == "win"),
        rounds=summary.rounds,
        stake=min(deeds.stake for deeds in summary.seats),
        seats=seats,
        hurts=tuple(Hurt(*hurt) for hurt in summary.hurts),
        hp_by_round=summary.hp_by_round,
    )


def _why_unrated(record: Record) -> Unrated | None:
    if record.header.fork is not None:
        return "fork"
    if record.dissolved is not None:
        return "dissolved"
    if record.end.result == "aborted":
        return "aborted"
    if record.room.rated:
        return None
    return "bots" if any(seat.bot for seat in record.seats) else "chosen"


def _seat(record: Record, seat: Seated, deeds: SeatResult, *, imported: bool) -> SeatRecord:
    holders = []
    for holder in record.room.at(seat.seat).holders:
        result = _result(record, seat, conceded=holder.conceded)
        score, player_id = deeds.stake * _SIGNS[result], None if imported else holder.player
        holders.append(SubstituteRecord(holder.name, result, holder.conceded, score, player_id))
    return SeatRecord(
        **asdict(holders[0]),
        seat=seat.seat,
        bot=seat.bot,
        role=deeds.role,
        character=deeds.character,
        characters=deeds.characters or tuple(filter(None, [deeds.character])),
        side=deeds.side,
        alive=deeds.alive,
        damage_dealt=deeds.damage_dealt,
        damage_taken=deeds.damage_taken,
        healing=deeds.healing,
        kills=deeds.kills,
        substitutes=tuple(holders[1:]),
    )


def _result(record: Record, seat: Seated, *, conceded: bool = False) -> Result:
    """The seat's, which is every holder's unless they `conceded` it themselves."""
    end = record.end
    if end.result == "aborted":
        return "aborted"
    if conceded or seat.conceded:
        return "loss"
    if end.result == "draw":
        return "draw"
    return "win" if seat.seat in end.winners else "loss"
