"""Argon2 hashing, off the event loop."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from typing import Final

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from services.errors import Invalid

MIN_PASSWORD_CHARS: Final = 8
MAX_PASSWORD_CHARS: Final = 256

_hasher: Final = PasswordHasher()
# A hash takes 64 MB, so a flood of logins must queue rather than fill the memory.
_threads: Final = ThreadPoolExecutor(max_workers=2, thread_name_prefix="argon2")


async def hash_password(password: str) -> str:
    if not MIN_PASSWORD_CHARS <= len(password) <= MAX_PASSWORD_CHARS:
        bounds = f"{MIN_PASSWORD_CHARS} to {MAX_PASSWORD_CHARS}"
        raise Invalid("bad_password", f"a password has {bounds} characters")
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_threads, _hasher.hash, _as_bytes(password))


async def password_matches(password: str, password_hash: str) -> bool:
    loop = asyncio.get_running_loop()
    try:
        await loop.run_in_executor(_threads, _hasher.verify, password_hash, _as_bytes(password))
    except VerifyMismatchError:
        return False
    return True


def _as_bytes(password: str) -> bytes:
    # A Chinese input method may type full-width letters on one device and not on another.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogateescape")
