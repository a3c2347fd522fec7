"""Making a season, reading it, and what organisers and entrants may change in it."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from typing import Final

from domain.games import game_named
from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.match.header import checked_clock, checked_vacation_days
from domain.seasons.format import Format
from domain.seasons.points import scoring_for
from infra import clubs, seasons
from infra.clubs import Standing
from infra.database import Connection
from infra.errors import Unavailable
from infra.players import Player, name_key
from infra.seasons import Season
from projections.seasons import results_of
from services import rates
from services.clubs.access import changing, clean_title, new_id, require_organiser
from services.clubs.rounds import advance
from services.clubs.shapes import NewSeason, SeasonClub, SeasonView
from services.context import Context
from services.errors import Conflict, NotFound
from services.matches.decks import operators_deck

MAX_ROUNDS: Final = 30
MAX_UNFINISHED_SEASONS: Final = 5
MAX_SEASONS: Final = 200
MAX_DAYS_AHEAD: Final = 60


async def create(
    context: Context, player: Player, club_id: str, wanted: NewSeason, key: str | None = None
) -> str:
    """If it starts now, the first round's tables are open when this returns."""
    season_id = new_id(player, key, club_id, wanted)
    await context.limiter.take(rates.NEW_SEASONS, player.id)
    async with changing(context, player, club_id) as (connection, standing):
        require_organiser(standing)
        if await seasons.find(connection, season_id) is None:
            await _insert(context, connection, season_id, club_id, wanted)
    await _advance_now(context, season_id)
    return season_id


async def read(context: Context, player: Player, season_id: str) -> SeasonView:
    await context.limiter.take(rates.CLUB_READS, player.id)
    async with context.db.transaction() as connection:
        # The status and the standings must be of one moment.
        await connection.execute("set transaction isolation level repeatable read")
        season, standing = await _seen_by(connection, player, season_id)
        club = await clubs.find(connection, season.club_id)
        standings, matches = await results_of(connection, season)
    assert club is not None
    format = season.format
    return SeasonView(
        id=season.id,
        name=season.name,
        club=SeasonClub(club.id, club.name),
        organiser=standing == "organiser",
        status=season.status,
        ending=season.ending,
        problem=None if season.problem is None else str(season.problem),
        problem_cause=season.problem,
        round=season.round,
        rounds=season.rounds,
        starts_at=season.starts_at,
        finished_at=season.finished_at,
        game=format.setup.game,
        seats=format.setup.seats,
        options=format.setup.options,
        clock_seconds=format.clock.seconds,
        response_seconds=format.clock.response_seconds,
        remainder=format.remainder,
        vacation_days=format.vacation_days,
        rated=format.rated,
        watchers=format.watchers,
        scoring=format.scoring,
        standings=standings,
        matches=matches,
    )


async def enter(context: Context, player: Player, season_id: str, name: str) -> None:
    """They play from the next round on."""
    async with _changing(context, player, season_id) as (connection, season, standing):
        require_organiser(standing)
        if season.round >= season.rounds:
            raise Conflict("club_refused", because("no_round_left"))
        newcomers = await _members_named(connection, season.club_id, [name])
        await seasons.enter(connection, season_id, newcomers)


async def withdraw(context: Context, player: Player, season_id: str, entrant_id: str) -> None:
    """A match that they are playing goes on, and counts."""
    async with _changing(context, player, season_id) as (connection, _, standing):
        if entrant_id != player.id:
            require_organiser(standing)
        await seasons.withdraw(connection, season_id, entrant_id, "withdrew")


async def start(context: Context, player: Player, season_id: str) -> None:
    """Before its time. Starting again changes nothing."""
    async with _changing(context, player, season_id) as (connection, season, standing):
        require_organiser(standing)
        if season.status == "scheduled":
            _require_enough(season.format, len(await seasons.entrants(connection, season_id)))
            await seasons.bring_forward(connection, season_id, context.now())
    await _advance_now(context, season_id)


async def end(context: Context, player: Player, season_id: str, *, after_round: bool) -> None:
    async with _changing(context, player, season_id) as (connection, season, standing):
        require_organiser(standing)
        await seasons.cut_short(connection, season_id, season.round, context.now())
        if not after_round:
            tables = await seasons.tables(connection, season_id)
            lost = [x.match_id for x in tables if x.status != "finished" or x.damage is not None]
            await seasons.set_aside(connection, lost)
    await _advance_now(context, season_id)


async def _insert(
    context: Context, connection: Connection, season_id: str, club_id: str, wanted: NewSeason
) -> None:
    name, format, now = clean_title(wanted.name), _format(context, wanted), context.now()
    if not 1 <= wanted.rounds <= MAX_ROUNDS:
        raise BadInput(because("rounds_out_of_range", n=MAX_ROUNDS))
    starts_at = _start_time(wanted.starts_at, now)
    others = await seasons.of_club(connection, club_id)
    if sum(other.status != "finished" for other in others) >= MAX_UNFINISHED_SEASONS:
        raise Conflict("club_refused", because("too_many_running", n=MAX_UNFINISHED_SEASONS))
    if len(others) >= MAX_SEASONS:
        raise Conflict("club_refused", because("too_many_seasons", n=MAX_SEASONS))
    entrants = await _members_named(connection, club_id, wanted.entrants)
    if starts_at == now or wanted.entrants is not None:
        _require_enough(format, len(entrants))
    season = Season(season_id, club_id, name, wanted.rounds, starts_at, format)
    await seasons.insert(connection, season, now, for_everyone=wanted.entrants is None)
    await seasons.enter(connection, season_id, entrants)


def _format(context: Context, wanted: NewSeason) -> Format:
    game = game_named(wanted.game)
    options = {name: value for name, value in (wanted.options or {}).items() if value is not None}
    deck = operators_deck(context.settings.decks_folder, game.id)
    setup = game.settle(wanted.seats, options, deck)
    if setup.house_bots:
        raise BadInput(because("season_of_solos"))
    return Format(
        setup=setup,
        clock=checked_clock(wanted.clock_seconds, wanted.response_seconds),
        remainder=wanted.remainder,
        scoring=scoring_for(game.id, setup.seats),
        rated=wanted.rated,
        watchers=wanted.watchers,
        vacation_days=checked_vacation_days(wanted.vacation_days),
    )


def _start_time(wanted: datetime | None, now: datetime) -> datetime:
    """A time that has passed means now: the caller's clock need not agree with ours."""
    if wanted is not None and wanted > now + timedelta(days=MAX_DAYS_AHEAD):
        raise BadInput(because("season_too_far_ahead", n=MAX_DAYS_AHEAD))
    return now if wanted is None else max(now, wanted)


def _require_enough(format: Format, entrants: int) -> None:
    if entrants < (fewest := format.fewest_people(entrants)):
        raise BadInput(because("too_few_entrants", needed=fewest, found=entrants))


async def _members_named(
    connection: Connection, club_id: str, names: Sequence[str] | None
) -> list[str]:
    """Their ids. None names them all."""
    members = await clubs.members(connection, club_id)
    ids = {name_key(member.name): member.id for member in members if not member.banned}
    if names is None:
        return list(ids.values())
    for name in names:
        if name_key(name) not in ids:
            raise BadInput(because("entrant_not_a_member", name=name[:60]))
    return list({ids[name_key(name)] for name in names})


async def _advance_now(context: Context, season_id: str) -> None:
    """The change is stored, so the caller is not told of an outage: a worker will carry on."""
    with suppress(Unavailable):
        await advance(context, season_id)


async def _seen_by(
    connection: Connection, player: Player, season_id: str
) -> tuple[Season, Standing]:
    season = await seasons.find(connection, season_id)
    standing = await clubs.standing_in(connection, season.club_id, player.id) if season else None
    if season is None or standing is None:
        raise NotFound("unknown_season", "none of your clubs has such a season")
    return season, standing


@asynccontextmanager
async def _changing(
    context: Context, player: Player, season_id: str
) -> AsyncIterator[tuple[Connection, Season, Standing]]:
    async with context.db.connection() as connection:
        season, _ = await _seen_by(connection, player, season_id)
    async with changing(context, player, season.club_id) as (connection, _):
        await seasons.lock(connection, season_id)
        season, standing = await _seen_by(connection, player, season_id)
        if season.status == "finished":
            raise Conflict("club_refused", because("season_over"))
        yield connection, season, standing
