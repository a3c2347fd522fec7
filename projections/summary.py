"""What a finished match comes to: the source of its page and of all its rows."""

from typing import Final

from domain.match.times import moment
from domain.replay.record import Record, Seated
from projections.answers import Hurt, MatchSummary, Result, SeatRecord

_SIGNS: Final[dict[Result, int]] = {"win": 1, "loss": -1, "draw": 0, "aborted": 0}


def summarize(record: Record, match_id: str, *, imported: bool = False) -> MatchSummary:
    summary = record.game.summarize(record.setup, record.events)
    ending = record.end.result
    seats = tuple(
        SeatRecord(
            seat=seat.seat,
            name=seat.name,
            bot=seat.bot,
            role=deeds.role,
            character=deeds.character,
            characters=deeds.characters or tuple(filter(None, [deeds.character])),
            side=deeds.side,
            result=_result(record, seat),
            conceded=seat.conceded,
            alive=deeds.alive,
            damage_dealt=deeds.damage_dealt,
            damage_taken=deeds.damage_taken,
            healing=deeds.healing,
            kills=deeds.kills,
            score=deeds.stake * _SIGNS[_result(record, seat)],
            player_id=None if imported else record.room.at(seat.seat).player,
        )
        for seat, deeds in zip(record.seats, summary.seats, strict=True)
    )
    return MatchSummary(
        id=match_id,
        game=record.game.id,
        options=record.setup.options,
        public=record.header.public and not imported,
        rated=record.room.rated and ending != "aborted" and not imported,
        imported=imported,
        started_at=moment(record.started_at),
        finished_at=moment(record.entries[-1].at),
        ending=ending,
        winners=tuple(seat.seat for seat in seats if seat.result == "win"),
        rounds=summary.rounds,
        stake=min(deeds.stake for deeds in summary.seats),
        seats=seats,
        hurts=tuple(Hurt(*hurt) for hurt in summary.hurts),
        hp_by_round=summary.hp_by_round,
    )


def _result(record: Record, seat: Seated) -> Result:
    end = record.end
    if end.result == "aborted":
        return "aborted"
    if seat.conceded:
        return "loss"
    if end.result == "draw":
        return "draw"
    return "win" if seat.seat in end.winners else "loss"
