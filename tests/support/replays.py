from functools import cache
from hashlib import sha256

from domain.bots.kinds import DEFAULT_KIND, policy_for
from domain.bots.selfplay import play_out
from domain.games import GAMES
from domain.replay.reader import read_replay
from domain.replay.record import open_record
from domain.replay.simulated import replay_of
from tests.support.tables import seats_for


@cache
def replay_file(game_id, seats=5, kinds=None):
    """A match between the default bots. A seat's name is its entry in `kinds`, then its number."""
    game, seed = GAMES[game_id], sha256(b"a replay to watch").digest()
    seats = seats_for(game_id, seats)
    setup, kind = game.settle(seats, {}, None), DEFAULT_KIND
    _, events = play_out(game, setup, seed, [policy_for(game_id, kind)] * seats)
    return replay_of(game, setup, seed, events, kinds or [kind] * seats)


@cache
def record_of(*how):
    return open_record(read_replay(replay_file(*how)).sealed)
