"""Holds a log against what a client kept, which not even the seed's owner can rewrite."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Final, NamedTuple

from msgspec import Struct

from domain.audit.report import Problem, Share, Signature
from domain.kernel.causes import Cause, because
from domain.kernel.errors import BadInput
from domain.match.hexadecimal import checked_hex
from domain.match.signatures import is_signed

_SIGNATURE: Final = re.compile(r"[0-9a-f]{128}")


class Kept(Struct, frozen=True):
    """What a client noted besides its receipts. Each part is checked if it is given."""

    commitment: str | None = None
    """The view's `room.commitment`, from before the share was sent."""
    seen: str | None = None
    """The same view's `room.digest`."""
    share: str | None = None
    key: str | None = None
    """The server's public key."""


NOTHING_KEPT: Final = Kept()


class Receipt(NamedTuple):
    digest: str
    signature: str | None


def clean_kept(kept: Kept) -> Kept:
    def clean(what: Cause, typed: str | None) -> str | None:
        return None if typed is None else checked_hex(what, typed)

    return Kept(
        clean(because("term.a_commitment"), kept.commitment),
        clean(because("term.a_digest"), kept.seen),
        clean(because("term.a_share"), kept.share),
        clean(because("term.a_key"), kept.key),
    )


def read_receipts(typed: Iterable[str]) -> list[Receipt]:
    """Each is `RECEIPT`, or `RECEIPT.SIGNATURE`."""
    return list(dict.fromkeys(map(_read_receipt, typed)))


def _read_receipt(typed: str) -> Receipt:
    digest, dot, signature = typed.strip().strip("\"'").lower().partition(".")
    if dot and not _SIGNATURE.fullmatch(signature):
        raise BadInput(because("bad_signature", given=signature[:140]))
    return Receipt(checked_hex(because("term.a_receipt"), digest), signature or None)


def signatures_of(
    receipts: list[Receipt], match_id: str, keys: list[str], seqs: Mapping[str, int]
) -> list[Signature]:
    return [
        Signature(
            digest,
            next((key for key in keys if is_signed(key, match_id, digest, signature)), None),
            seqs.get(digest),
        )
        for digest, signature in receipts
        if signature is not None
    ]


def receipt_problems(
    receipts: list[Receipt], signatures: list[Signature], seqs: Mapping[str, int]
) -> Iterator[Problem]:
    signers = {each.receipt: each.signed_by for each in signatures if each.signed_by}
    for receipt in dict.fromkeys(each.digest for each in receipts if each.digest not in seqs):
        if receipt in signers:
            cause = because("signed_receipt_missing", key=signers[receipt], receipt=receipt)
        else:
            cause = because("receipt_missing", receipt=receipt)
        yield Problem.of("receipts", None, cause)


def signature_problems(
    signatures: list[Signature], key: str | None, logged: str | None
) -> Iterator[Problem]:
    if key not in (None, logged):
        yield Problem.of("signatures", None, because("key_not_logged", key=key))
    for each in signatures:
        if each.signed_by is None:
            cause = because("foreign_signature", receipt=each.receipt)
            yield Problem.of("signatures", None, cause)


def deal_problems(
    kept: Kept, commitment: str, shares: list[Share], seqs: Mapping[str, int]
) -> Iterator[Problem]:
    if kept.commitment not in (None, commitment):
        yield Problem.of("deal", None, because("commitment_differs"))
    elif kept.seen is not None and kept.seen not in seqs:
        yield Problem.of("deal", None, because("table_differs"))
    if kept.share is not None and all(each.share != kept.share for each in shares):
        yield Problem.of("deal", None, because("share_dropped"))


def unseen_shares(kept: Kept, shares: list[Share], seqs: Mapping[str, int]) -> int | None:
    """How many shares could have been picked by someone who knew the caller's."""
    seen = seqs.get(kept.seen or "")
    own = next((each.seq for each in shares if each.share == kept.share), None)
    if seen is None or own is None or own <= seen:
        return None
    fixed = {kept.share, *(each.share for each in shares if each.seq <= seen)}
    # A copy of a fixed share leaves the deck as it is, but can move its sender to another seat.
    late = [
        each.share
        for each in shares
        if each.seq > seen and (each.seat is not None or each.share not in fixed)
    ]
    return len(late) - (kept.share in late)
