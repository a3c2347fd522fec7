"""Where the servers' programs and data lie, who owns them, and who is using them."""

import fcntl
import os
import pwd
from pathlib import Path
from typing import IO

import platformdirs

from infra.servers.process import Account

_NAME = "shiguan"
_NOBODY = Account(65534, 65534)


def is_root() -> bool:
    return os.geteuid() == 0


def default_data_folder() -> Path:
    return Path("/var/lib", _NAME) if is_root() else platformdirs.user_data_path(_NAME)


def default_cache_folder() -> Path:
    """Root's home is closed to the account that runs the servers, so root uses the system's."""
    return Path("/var/cache", _NAME) if is_root() else platformdirs.user_cache_path(_NAME)


def server_account(folder: Path | None = None) -> Account | None:
    """Postgres will not run as root: root runs it as the owner of its files, or as nobody."""
    if not is_root():
        return None
    if folder and folder.exists() and (status := folder.stat()).st_uid != 0:
        return Account(status.st_uid, status.st_gid)
    try:
        nobody = pwd.getpwnam("nobody")
    except KeyError:
        return _NOBODY
    return Account(nobody.pw_uid, nobody.pw_gid)


def open_private(path: Path, mode: str) -> IO[bytes]:
    """Like `open`, but a new file is for its owner's eyes only, and a link is not followed."""
    return open(path, mode, opener=lambda name, flags: os.open(name, flags | os.O_NOFOLLOW, 0o600))


def try_lock(file: IO[bytes]) -> bool:
    """The lock lasts until every process that has this open file has closed it or died."""
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
