import os
import stat
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
import redis
from msgspec.structs import replace

from infra.database import connect
from infra.errors import CannotRun
from infra.servers.data_folder import open_store
from tests.support.census import family_of, survivors
from tests.support.processes import machine_settings
from tests.support.waiting import wait_for

BOTH = ("database_url", "redis_url")


def opened(folder, use, say=print, **given):
    return open_store(replace(machine_settings(), **given), folder, use, BOTH, say)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("closed") / "我的 data"
    with opened(folder, "command") as store, connect(store.settings.database_url) as connection:
        connection.execute("create table kept as select 7 as n")
    return folder


def test_data_and_addresses_last_from_one_run_to_the_next(folder):
    with opened(folder, "serve") as first:
        processes = [each for server in first.servers for each in family_of(server.process.pid)]
    assert not survivors(processes)
    with opened(folder, "serve") as second, connect(second.settings.database_url) as connection:
        assert connection.execute("select n from kept").fetchone() == (7,)
    assert first.settings == second.settings


def test_other_users_of_the_machine_are_kept_out(folder):
    with opened(folder, "serve") as store:
        postgres, cache = store.servers
        with pytest.raises(psycopg.OperationalError, match="password"):
            psycopg.connect(postgres.url.replace(postgres.password, "guess"))
        with pytest.raises(redis.AuthenticationError):
            redis.Redis("127.0.0.1", cache.port).ping()
        for server in store.servers:
            process = family_of(server.process.pid)[0]
            assert process.uids().effective != 0
            assert server.password not in " ".join(process.parent().cmdline())
        for path in (folder.parent, folder, *folder.iterdir()):
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


def test_a_command_joins_a_running_server_and_a_second_server_is_refused(folder):
    with opened(folder, "serve") as served:
        with opened(folder, "command") as joined:
            assert joined == (served.settings, [])
        with pytest.raises(CannotRun, match=f"already being served, by process {os.getpid()}"):
            opened(folder, "serve").__enter__()
        assert all(server.running for server in served.servers)


def test_a_command_waits_for_another_to_finish(folder):
    said = []

    def second():
        with opened(folder, "command", said.append) as store:
            return len(store.servers)

    with ThreadPoolExecutor() as pool:
        with opened(folder, "command"):
            own_servers = pool.submit(second)
            wait_for(lambda: said)
        assert own_servers.result() == 2


def test_only_the_server_that_is_not_named_is_started(tmp_path, settings):
    with opened(tmp_path, "serve", database_url=settings.database_url) as store:
        assert [server.name for server in store.servers] == ["Redis"]
        assert store.settings.database_url == settings.database_url


def test_a_lost_password_file_is_reported_and_not_replaced(tmp_path):
    (tmp_path / "postgres" / "cluster").mkdir(parents=True)
    with pytest.raises(CannotRun, match=r"servers\.json"):
        opened(tmp_path, "serve").__enter__()
    assert not (tmp_path / "servers.json").exists()


def test_a_wrong_password_is_reported_without_waiting_for_the_server(folder, monkeypatch):
    with opened(folder, "serve") as store:
        postgres = store.servers[0]
        monkeypatch.setattr(postgres, "password", "another")
        with pytest.raises(CannotRun, match="password authentication failed"):
            postgres._is_ready()


def test_a_server_that_cannot_start_says_why(folder):
    with opened(folder, "serve") as store:
        postgres, cache = store.servers
        postgres.stop()
        cache.stop()
        cache.port = postgres.port
        cache.start()
        with pytest.raises(CannotRun, match=r"Postgres did not start: .*socket"):
            postgres.start()
