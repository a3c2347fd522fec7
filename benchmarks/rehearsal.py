"""Works out a real match's answers beforehand, so that the load generator only has to send them.

It reads the match's seed from the database, which no player could, and plays at random in memory.
The service is none the wiser: it checks, plays and commits each answer as it would anyone's.
"""

import asyncio
import time
from itertools import count
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec

from domain.kernel.cards import SPECTATOR
from domain.kernel.prompts import Answer
from domain.match import actions
from domain.match.draft import Draft
from domain.match.head import head_of
from infra.event_store import Append
from services.matches.cache import MatchCache
from tests.support.remote import Table, random_answer
from tests.support.wire import connect, encode_request


class Move(NamedTuple):
    path: str
    token: str
    answer: dict
    # How many events each token, and None for a spectator, has been shown after it.
    shown: dict
    append: Append


async def rehearse(wire, db, tokens, rng, most=None, count_shown=False):
    """Seat people at a new identity table, and give its moves: to the end, or at `most` so many."""
    table = await Table.seat(wire, tokens)
    token_at = {view["you"]: token for token, view in zip(tokens, await table.views(), strict=True)}
    viewers = {SPECTATOR: None, **token_at} if count_shown else {}
    match = await MatchCache(db).read(table.id)
    moves = []
    for _ in range(most) if most else count():
        if match.is_over:
            break
        prompt = match.state.flow.prompts[0]
        answer = random_answer(msgspec.to_builtins(prompt), rng)
        draft = Draft(match, match.times[-1])
        actions.answer(draft, match.room.at(prompt.seat).player, msgspec.convert(answer, Answer))
        entries = draft.seal()
        append = Append(match.id, entries, head_of(draft.state, draft.now, ()))
        draft.commit(entries)
        shown = {token: match.feed(viewer).seq for viewer, token in viewers.items()}
        moves.append(Move(table.path, token_at[prompt.seat], answer, shown, append))
    return moves


async def send(wire, move):
    """The seconds from sending the answer to having the whole reply."""
    began = time.perf_counter()
    reply = await wire.request("POST", f"{move.path}/answers", move.token, move.answer)
    assert reply.status == 200, reply
    return time.perf_counter() - began


class Follower(asyncio.Protocol):
    """Reads a match's stream, and times the arrival of the events that it is told to expect."""

    def __init__(self):
        self.seq = 0
        self.expected = []
        self.delays = []
        self._unfinished = b""

    @classmethod
    async def open(cls, url, path, token=None):
        address = urlsplit(url)
        transport, follower = await connect(address, cls)
        transport.write(encode_request(address, "GET", f"{path}/stream", token))
        follower.close = transport.abort
        return follower

    def data_received(self, data):
        # A long catch-up arrives in pieces, which may end anywhere.
        whole, _, self._unfinished = (self._unfinished + data).rpartition(b"\n\n")
        _, found, last = (b"\n" + whole).rpartition(b"\nid: ")
        if found:
            self.seq = int(last.partition(b"\n")[0])
        while self.expected and self.expected[0][0] <= self.seq:
            self.delays.append(time.perf_counter() - self.expected.pop(0)[1])
