"""Finished matches made without a server, and ways to tamper with them."""

import json
from functools import cache

import msgspec

from domain.bots.kinds import policy_for
from domain.bots.selfplay import play_out
from domain.games import GAMES
from domain.kernel.events import Answered
from domain.kernel.randomness import commitment, permutation, simulation_seed
from domain.match.chain import canonical, first_digest, next_digest
from domain.match.events import Conceded, Joined, Started
from domain.match.header import Header
from domain.match.log import Entry, encode_header, seal
from domain.match.seating import SEATING_COUNTER
from domain.match.times import iso, moment
from domain.replay.record import Sealed
from infra import players
from tests.support.tables import seats_for

NEW_YEAR = 1_893_456_000_000
"""2030-01-01T00:00:00Z."""
FIRST_GAME = next(iter(GAMES))


@cache
def bot_game(game_id=FIRST_GAME, seats=3, number=0, kind="random"):
    """The setup, seed and events of one game, with as near to `seats` as it can have."""
    game, seed = GAMES[game_id], simulation_seed(number)
    setup = game.settle(seats_for(game_id, seats), {}, None)
    policies = [policy_for(game_id, kind)] * setup.seats
    return setup, seed, tuple(play_out(game, setup, seed, policies, strict=True)[1])


def sealed_match(played, people=(), *, id="m1", at=NEW_YEAR, public=True, conceding=None):
    """`played` is from `bot_game`. `people` are players for the first seats; bots have the rest."""
    setup, seed, events = played
    seating = [index + 1 for index in permutation(seed, SEATING_COUNTER, setup.seats)]
    seated = dict(enumerate(people, 1))
    log = [
        Joined(member, seated[seat].name, seated[seat].id)
        if seat in seated
        else Joined(member, f"Bot {seat}", bot="random")
        for member, seat in sorted((member, seat) for seat, member in enumerate(seating, 1))
    ]
    log += [Started(tuple(seating)), *([Conceded(conceding)] if conceding else [])]
    for event in events:
        if type(event) is Answered and event.seat in seated and event.seat != conceding:
            event = msgspec.structs.replace(event, by="player")
        log.append(event)
    header = encode_header(
        Header(id=id, setup=setup, commitment=commitment(seed), created_at=iso(at), public=public)
    )
    entries = seal(seed, 0, first_digest(seed, header), at, log)
    return Sealed(header, seed, entries, len(entries))


def bodies_of(sealed):
    return [json.loads(entry.body) for entry in sealed.entries]


def seqs_of(sealed, kind):
    return [seq for seq, body in enumerate(bodies_of(sealed), 1) if body["type"] == kind]


def rechained(sealed, bodies=None, **changes):
    """What a forger who has the seed makes: new numbers and a sound chain over any content."""
    bodies = bodies_of(sealed) if bodies is None else bodies
    sealed = sealed._replace(**changes)
    digest, entries, at = first_digest(sealed.seed, sealed.header), [], sealed.entries[0].at
    for seq, body in enumerate(map(canonical, bodies), 1):
        digest = next_digest(sealed.seed, digest, seq, iso(at), body)
        entries.append(Entry(seq, at, body, digest))
    return sealed._replace(entries=entries, length=len(entries))


def with_orders(sealed, count):
    """With the largest standing orders that a seat can give, so many times over."""
    rule = {"wants": "nullification", "action": "pass", "on": [1] * 20, "unless_on": [2] * 20}
    rule |= {"occasion": 2**31 - 1, "until_my_turn": True, "given_in_turn": 0}
    orders = {"type": "orders_set", "seat": 1, "orders": {"rules": [rule] * 50}}
    bodies, (start,) = bodies_of(sealed), seqs_of(sealed, "started")
    return rechained(sealed, [*bodies[:start], *[orders] * count, *bodies[start:]])


async def new_players(db, *names):
    async with db.connection() as connection:
        return [await players.insert(connection, name, None) for name in names]


async def store_match(db, sealed, status="finished"):
    """Writes the rows that playing it would have left."""
    header = json.loads(sealed.header)
    async with db.transaction() as connection:
        await connection.execute(
            "insert into players (id, name, name_key) values ('-', '-', '-') on conflict do nothing"
        )
        await connection.execute(
            """insert into matches (id, game, header, seed, creator, public, created_at, status,
                                    seq, roster, waiting, finished_at)
               values (%s, %s, %s, %s, '-', %s, %s, %s, %s, '{"members": []}', '[]', %s)""",
            [
                *(header["id"], header["setup"]["game"], sealed.header.decode(), sealed.seed),
                *(header.get("public", False), header["created_at"], status, sealed.length),
                moment(sealed.entries[-1].at) if status == "finished" else None,
            ],
        )
        await _copy_entries(connection, header["id"], sealed.entries)
    return header["id"]


async def overwrite(db, match_id, sealed):
    """What the database's owner can do, by switching the guards off."""
    async with db.transaction() as connection:
        await connection.execute("set local session_replication_role = replica")
        await connection.execute("delete from events where match_id = %s", [match_id])
        await connection.execute(
            "update matches set header = %s, seed = %s, seq = %s where id = %s",
            [sealed.header.decode(), sealed.seed, sealed.length, match_id],
        )
        await _copy_entries(connection, match_id, sealed.entries)


async def _copy_entries(connection, match_id, entries):
    statement = "copy events (match_id, seq, at, body, digest) from stdin"
    async with connection.cursor().copy(statement) as copy:
        for seq, at, body, digest in entries:
            await copy.write_row((match_id, seq, at, body.decode(), digest))


async def projected_rows(db):
    tables = ("history_matches", "history_seats", "history_substitutes", "ratings", "ratings_due")
    return {
        table: await db.fetch_all(f"select * from {table} order by 1, 2, 3") for table in tables
    }
