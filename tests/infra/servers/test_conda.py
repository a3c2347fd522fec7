"""Against a channel of one small package, served on loopback."""

import hashlib
import io
import json
import socket
import subprocess
import sys
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from rattler import Subdir

from infra.servers.process import LOOPBACK, free_port
from tests.support.census import family_of, survivors
from tests.support.processes import environment
from tests.support.waiting import PATIENCE_SECONDS, wait_for

_FETCH = """
import os, sys
from infra.errors import CannotRun
from infra.servers.conda import fetch
from infra.settings import Settings

os.umask(0o077)
try:
    print(fetch(Settings.from_environment(os.environ), "toy", 2))
except CannotRun as error:
    sys.exit(str(error))
finally:
    assert "rattler" not in sys.modules, "its threads can crash this process as it exits"
"""


def _package(folder, version):
    index = {"name": "toy", "version": version, "build": "0", "build_number": 0, "depends": []}
    paths = {"paths": [{"_path": "bin/toy", "path_type": "hardlink"}], "paths_version": 1}
    files = {"info/index.json": json.dumps(index), "info/paths.json": json.dumps(paths)}
    archive = folder / f"toy-{version}-0.tar.bz2"
    with tarfile.open(archive, "w:bz2") as tar:
        for name, text in {**files, "bin/toy": version}.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            tar.addfile(member, io.BytesIO(text.encode()))
    data = archive.read_bytes()
    return archive.name, {**index, "size": len(data), "sha256": hashlib.sha256(data).hexdigest()}


class _MirrorOrProxy(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(urlsplit(path).path)


@pytest.fixture
def mirror(tmp_path):
    for subdir, versions in (("noarch", ()), (str(Subdir.current()), ("2.1", "3.0"))):
        folder = tmp_path / "mirror" / "conda-forge" / subdir
        folder.mkdir(parents=True)
        packages = dict(_package(folder, version) for version in versions)
        index = {"info": {"subdir": subdir}, "packages": packages}
        (folder / "repodata.json").write_text(json.dumps(index))
    handler = partial(_MirrorOrProxy, directory=tmp_path / "mirror")
    with ThreadingHTTPServer((LOOPBACK, 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield f"http://{LOOPBACK}:{server.server_port}"
        server.shutdown()


def start_fetch(tmp_path, mirror, **variables):
    ours = {name: value for name, value in environment().items() if "proxy" not in name.lower()}
    given = {"SHIGUAN_CACHE_FOLDER": str(tmp_path / "cache"), "SHIGUAN_CONDA_MIRROR": mirror}
    return subprocess.Popen(
        [sys.executable, "-c", _FETCH],
        env={**ours, **given, **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def outcome(process):
    stdout, stderr = process.communicate(timeout=PATIENCE_SECONDS)
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def fetch(tmp_path, mirror, **variables):
    return outcome(start_fetch(tmp_path, mirror, **variables))


@pytest.fixture
def waiting_fetch(tmp_path):
    """A fetch whose request has reached a mirror that never answers."""
    with socket.create_server((LOOPBACK, 0)) as silent:
        silent.settimeout(PATIENCE_SECONDS)
        url = f"http://{LOOPBACK}:{silent.getsockname()[1]}"
        with start_fetch(tmp_path, url, SHIGUAN_STALL_SECONDS="600") as process:
            try:
                with silent.accept()[0]:
                    yield process
            finally:
                process.kill()


def nobody_there():
    return f"http://{LOOPBACK}:{free_port()}"


def test_the_pinned_version_comes_from_the_mirror_once_and_any_account_can_read_it(
    tmp_path, mirror
):
    prefix = tmp_path / "cache" / "toy-2"
    first = fetch(tmp_path, f"{mirror}/conda-forge/")
    assert first.stdout.strip() == str(prefix), first.stderr
    assert f"Fetching toy 2.* from {LOOPBACK}" in first.stderr
    assert (prefix / "bin" / "toy").read_text() == "2.1"
    assert (prefix / "bin").stat().st_mode & 0o005 == 0o005

    again = fetch(tmp_path, nobody_there())
    assert (again.stdout, again.stderr) == (first.stdout, "")


def test_a_proxy_is_used(tmp_path, mirror):
    assert fetch(tmp_path, nobody_there(), HTTP_PROXY=mirror).returncode == 0


def test_a_stalled_download_names_the_settings_and_can_be_tried_again(tmp_path, mirror):
    with socket.create_server((LOOPBACK, 0)) as silent:
        url = f"http://{LOOPBACK}:{silent.getsockname()[1]}"
        stalled = fetch(tmp_path, url, SHIGUAN_STALL_SECONDS="0.5")
    assert stalled.returncode == 1
    last_line = stalled.stderr.splitlines()[-1]
    assert all(word in last_line for word in ("stalled", "SHIGUAN_CONDA_MIRROR", "HTTPS_PROXY"))
    assert fetch(tmp_path, mirror).returncode == 0


def test_a_mirror_without_the_channel_names_the_setting(tmp_path, mirror):
    failed = fetch(tmp_path, f"{mirror}/elsewhere")
    assert failed.returncode == 1
    assert failed.stderr.splitlines()[-1].startswith("cannot fetch toy 2.*")
    assert "SHIGUAN_CONDA_MIRROR" in failed.stderr


def test_a_killed_fetch_leaves_no_process_and_can_be_tried_again(tmp_path, mirror, waiting_fetch):
    family = family_of(waiting_fetch.pid)
    waiting_fetch.kill()
    wait_for(lambda: not survivors(family), "the download to end")
    assert "Traceback" not in outcome(waiting_fetch).stderr
    assert fetch(tmp_path, mirror).returncode == 0


def test_a_killed_download_is_reported_and_not_taken_for_a_whole_one(tmp_path, waiting_fetch):
    family_of(waiting_fetch.pid)[-1].kill()
    failed = outcome(waiting_fetch)
    assert failed.returncode == 1
    assert failed.stderr.splitlines()[-1].startswith("the download of toy 2.* ended with status")
    assert not (tmp_path / "cache" / "toy-2" / ".complete").exists()
