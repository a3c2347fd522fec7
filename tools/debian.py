"""Unpacks Debian packages into a folder, from the machine's own apt sources and without root."""

import shutil
import subprocess
import tempfile
from pathlib import Path


def unpack(packages: "list[str]", into: Path) -> bool:
    """The packages and whichever of their dependencies are not installed. False if apt cannot."""
    if not shutil.which("apt-get"):
        return False
    print(f"Fetching {', '.join(packages)} with apt, into {into}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        for folder in ("lists", "archives"):
            Path(scratch, folder, "partial").mkdir(parents=True)
        # The system's hooks clean the system's cache, which is not ours to touch.
        config = Path(scratch, "apt.conf")
        config.write_text(
            "#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n"
        )
        apt = [
            *("apt-get", "-qq", "-c", str(config)),
            *("-o", f"Dir::State::lists={scratch}/lists"),
            *("-o", f"Dir::Cache={scratch}"),
            *("-o", "Debug::NoLocking=1"),
        ]
        # One broken source fails the update, but need not be the one that we want.
        subprocess.call([*apt, "update"])
        download = ["install", "--yes", "--download-only", "--reinstall", "--no-install-recommends"]
        if subprocess.call([*apt, *download, *packages]):
            return False
        into.mkdir(parents=True, exist_ok=True)
        for archive in Path(scratch, "archives").glob("*.deb"):
            subprocess.check_call(["dpkg-deb", "--extract", archive, into])
    return True
