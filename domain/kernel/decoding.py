"""The one place where a file's bytes become text."""

from typing import NamedTuple

from charset_normalizer import from_bytes


class Decoded(NamedTuple):
    text: str
    """Without its byte order mark."""
    encoding: str
    """A Python codec."""


def decoded(data: bytes) -> Decoded | None:
    """As its byte order mark says, else UTF-8, else GB18030, which includes GBK. None if it is
    none of them."""
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "utf_32", "gb18030"],
        # With nothing to sample, the first that fits wins. Judging by how the text looks would
        # refuse short GBK files, and read some valid UTF-8 as GBK.
        steps=1,
        chunk_size=0,
        # A comment that names an encoding outlives saving the file in another.
        preemptive_behaviour=False,
    ).best()
    return None if match is None else Decoded(str(match), match.encoding)
