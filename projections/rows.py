"""Writes the rows of finished matches. Writing a match again gives the same rows."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

import msgspec
from msgspec.structs import asdict

from infra.database import Connection
from projections import ratings
from projections.answers import MatchSummary, SeatRecord, SubstituteRecord
from projections.skill import Rank

_LOCK_KEY: Final = int.from_bytes(b"history")


class Projected(NamedTuple):
    summary: MatchSummary
    seq: int


async def lock(connection: Connection) -> None:
    """Writers of projections take turns, each for one short transaction. Play never waits here."""
    await connection.execute("select pg_advisory_xact_lock(%s)", [_LOCK_KEY])


async def replace(connection: Connection, ids: list[str], matches: Sequence[Projected]) -> None:
    """Remove the rows of the matches with these `ids`, and write those of `matches`."""
    match_rows = [
        {
            "match_id": summary.id,
            "seq": seq,
            "rated": summary.rated,
            "started_at": summary.started_at,
            "rounds": summary.rounds,
            "fork": summary.fork,
        }
        for summary, seq in matches
    ]
    holders = [row for summary, _ in matches for row in _holder_rows(summary)]
    tables = {
        "history_matches": match_rows,
        "history_seats": [row for row in holders if row["place"] == 0],
        "history_substitutes": [row for row in holders if row["place"] > 0],
    }
    rated_seats = [
        ratings.RatedSeat(summary.id, player_id, summary.game, summary.finished_at, _rank(seat))
        for summary, _ in matches
        if summary.rated
        for seat in summary.seats
        if (player_id := seat.player_id) is not None
    ]
    for table in ("history_matches", "history_substitutes"):
        await connection.execute(f"delete from {table} where match_id = any(%s)".encode(), [ids])
    for table, rows in tables.items():
        insert = f"insert into {table} select * from json_populate_recordset(null::{table}, %s)"
        await connection.execute(insert.encode(), [msgspec.json.encode(rows).decode()])
    await ratings.enter(connection, ids, rated_seats)


def _rank(seat: SeatRecord) -> Rank:
    assert seat.result != "aborted", "an aborted match is not rated"
    return "conceded" if seat.conceded else seat.result


def _holder_rows(summary: MatchSummary) -> Iterator[dict[str, Any]]:
    shared = {
        "match_id": summary.id,
        "game": summary.game,
        "public": summary.public,
        "finished_at": summary.finished_at,
        "seats": len(summary.seats),
        "player_ids": [
            holder.player_id
            for seat in summary.seats
            for holder in _holders(seat)
            if holder.player_id is not None
        ],
    }
    for seat in summary.seats:
        for place, holder in enumerate(_holders(seat)):
            yield {**asdict(seat), **asdict(holder), **shared, "place": place}


def _holders(seat: SeatRecord) -> list[SeatRecord | SubstituteRecord]:
    """Whoever came back to a seat counts once, as they first held it."""
    by_player: dict[str | None, SeatRecord | SubstituteRecord] = {seat.player_id: seat}
    for substitute in seat.substitutes:
        by_player.setdefault(substitute.player_id, substitute)
    return list(by_player.values())
