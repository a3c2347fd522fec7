"""Everything random in a match comes from its secret seed and people's shares, by HMAC-SHA256."""

import hmac
from collections.abc import Collection
from functools import lru_cache
from hashlib import blake2s, sha256
from random import Random
from typing import Final

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.hmac import HMAC

SEED_BYTES: Final = 32


def commitment(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def deal_seed(seed: bytes, shares: Collection[str]) -> bytes:
    """What every draw is made from. Who gave which share, and when, has no part in it: the
    operator, who knows the seed, could otherwise vary that until the deal suits."""
    if not shares:
        return seed
    return hmac.digest(seed, f"deal:{','.join(sorted(set(shares)))}".encode(), "sha256")


@lru_cache(maxsize=1024)
def keyed(seed: bytes) -> HMAC:
    """To copy for each message, which costs far less than setting one up."""
    return HMAC(seed, SHA256())


def permutation(seed: bytes, counter: int, size: int) -> tuple[int, ...]:
    """The numbers below `size`, sorted by the HMAC of `shuffle:<counter>:<number>`."""
    blank, weights = keyed(seed), []
    for number in range(size):
        mac = blank.copy()
        mac.update(b"shuffle:%d:%d" % (counter, number))
        weights.append(mac.finalize())
    return tuple(sorted(range(size), key=weights.__getitem__))


class _Dice(Random):
    """A hash chain behind `Random`'s interface. Seeding the usual generator for each prompt would
    take longer than most decisions do."""

    __slots__ = ("_state",)
    gauss_next = None

    def __init__(self, state: bytes) -> None:
        self._state = state

    def getrandbits(self, k: int, /) -> int:
        bits, count = 0, 0
        while count < k:
            self._state = blake2s(self._state).digest()
            bits, count = bits << 256 | int.from_bytes(self._state), count + 256
        return bits >> (count - k)

    def random(self) -> float:
        self._state = state = blake2s(self._state).digest()
        return (int.from_bytes(state[:7]) >> 3) * 2.0**-53


def bot_rng(seed: bytes, prompt_id: str) -> Random:
    """A bot's dice for one prompt. The seed cannot be worked out from them."""
    return _Dice(blake2s(prompt_id.encode(), key=seed, person=b"bot").digest())


def simulation_seed(number: int, game: int = 0) -> bytes:
    """The seed of one game in a run that must be repeatable."""
    return sha256(b"simulation:%d:%d" % (number, game)).digest()
