"""The checks that need no rules: the digests, the seed and what was drawn from it."""

from collections.abc import Iterator

import msgspec

from domain.audit.report import Failed
from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.kernel.events import Randomized
from domain.kernel.randomness import commitment, permutation
from domain.match.chain import canonical, first_digest, next_digest
from domain.match.times import iso
from domain.replay.record import Record, Sealed, check_numbering


def recomputed(sealed: Sealed) -> Iterator[bytes]:
    """The chain's value after each entry, from its content. It stops at one that has no digest."""
    try:
        digest = first_digest(sealed.seed, canonical(msgspec.json.decode(sealed.header)))
        for entry in sealed.entries:
            body = canonical(msgspec.json.decode(entry.body))
            digest = next_digest(sealed.seed, digest, entry.seq, iso(entry.at), body)
            yield digest
    except (BadInput, msgspec.DecodeError, OverflowError, RecursionError):
        return


def check_chain(sealed: Sealed, digests: list[bytes]) -> None:
    for seq, entry in enumerate(sealed.entries[: sealed.length], 1):
        if entry.seq != seq:
            break
        if seq > len(digests) or entry.digest != digests[seq - 1]:
            raise Failed(seq, because("opening_altered") if seq == 1 else because("event_altered"))
    check_numbering(sealed)


def check_seed(record: Record) -> None:
    if commitment(record.seed) != record.header.commitment:
        raise Failed(None, because("seed_not_committed"))


def check_randomness(record: Record, until: int) -> None:
    counter, inherited = 0, record.header.inherited
    for seq, event in enumerate(record.events[:until], 1):
        if type(event) is Randomized:
            if event.counter != counter:
                raise Failed(seq, because("shuffle_out_of_order", due=counter, found=event.counter))
            size = len(event.order)
            if seq > inherited and event.order != permutation(record.deal_seed, counter, size):
                raise Failed(seq, because("shuffle_not_from_seed"))
            counter += 1
