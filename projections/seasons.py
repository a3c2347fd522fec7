"""A season's results and standings, from the history's rows and the season's own points."""

from typing import Literal

from msgspec import Struct

from domain.seasons.standings import Card, places
from infra import seasons
from infra.database import Connection
from infra.seasons import Entrant, Gone, Season, Table
from projections.answers import Result


class SeasonSeat(Struct, frozen=True):
    """An entrant at a table. The rest is null until the match is over."""

    player_id: str
    name: str
    role: str | None = None
    result: Result | None = None
    points: int | None = None


class SeasonMatch(Struct, frozen=True, kw_only=True):
    id: str
    round: int
    table: int
    status: Literal["playing", "finished"]
    counts: bool
    """False if the season was ended before the match was."""
    players: list[SeasonSeat]


class SeasonStanding(Struct, frozen=True, kw_only=True):
    rank: int
    player_id: str
    name: str
    played: int
    wins: int
    byes: int
    """Rounds sat out or played without a result. Each is worth the entrant's own average."""
    points: float
    sat_out: list[int]
    """The rounds in which they had no table."""
    gone: Gone | None
    """Why they get no more tables."""


async def results_of(
    connection: Connection, season: Season
) -> tuple[list[SeasonStanding], list[SeasonMatch]]:
    tables = [table for table in await seasons.tables(connection, season.id) if table.status]
    entrants = await seasons.entrants(connection, season.id)
    matches = await _matches(connection, season, tables, entrants)
    return _standings(season, entrants, matches), matches


async def _matches(
    connection: Connection, season: Season, tables: list[Table], entrants: list[Entrant]
) -> list[SeasonMatch]:
    query = """select match_id, player_id, role, result, conceded from history_seats
               where match_id = any (%s) and player_id is not null"""
    finished = [table.match_id for table in tables if table.projected]
    rows = await (await connection.execute(query, [finished])).fetchall()
    outcomes = {(match_id, player_id): outcome for match_id, player_id, *outcome in rows}
    names = {entrant.player.id: entrant.player.name for entrant in entrants}

    def seat(table: Table, player_id: str) -> SeasonSeat:
        if (outcome := outcomes.get((table.match_id, player_id))) is None:
            return SeasonSeat(player_id, names[player_id])
        role, result, conceded = outcome
        points = season.format.scoring.points_for(role, result, conceded=conceded)
        counted = points if table.counts else None
        return SeasonSeat(player_id, names[player_id], role, result, counted)

    return [
        SeasonMatch(
            id=table.match_id,
            round=table.round,
            table=table.number,
            status="finished" if table.projected else "playing",
            counts=table.counts,
            # One who left between the plan and the opening never sat down.
            players=[
                seat(table, player_id)
                for player_id in table.player_ids
                if not table.projected or (table.match_id, player_id) in outcomes
            ],
        )
        for table in tables
    ]


def _standings(
    season: Season, entrants: list[Entrant], matches: list[SeasonMatch]
) -> list[SeasonStanding]:
    # A bye is paid once the others have had their chance, and only if some of them scored in it.
    paid = {x.round for x in matches if any(seat.points is not None for seat in x.players)}
    paid -= {x.round for x in matches if x.counts and x.status == "playing"}
    cards = {x.player.id: Card(byes=len(paid.intersection(x.byes))) for x in entrants}
    for match in matches:
        for seat in match.players:
            card = cards[seat.player_id]
            if seat.points is None:
                card.byes += match.round in paid
            else:
                card.scores.append(seat.points)
                card.wins += seat.result == "win"
    totals = {id: card.total(season.format.scoring.par) for id, card in cards.items()}
    ranked = sorted(entrants, key=lambda entrant: -totals[entrant.player.id])
    ranks = places([totals[entrant.player.id] for entrant in ranked])
    return [
        SeasonStanding(
            rank=rank,
            player_id=player.id,
            name=player.name,
            played=len(cards[player.id].scores),
            wins=cards[player.id].wins,
            byes=cards[player.id].byes,
            points=totals[player.id],
            sat_out=byes,
            gone=gone,
        )
        for rank, (player, gone, byes) in zip(ranks, ranked, strict=True)
    ]
