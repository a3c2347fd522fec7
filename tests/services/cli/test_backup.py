import stat

import psycopg
import pytest

from domain.kernel.errors import BadInput
from infra.backups import back_up, restore
from infra.database import connect
from infra.errors import CannotRun
from infra.servers.data_folder import open_store
from tests.support.api import open_api
from tests.support.processes import machine_settings, shiguan
from tests.support.remote import first_answer


async def test_a_running_match_goes_on_from_a_restored_backup(api, settings, clock, tmp_path):
    players = [await api.player("阿青"), await api.player("Bo")]
    path = await api.table(*players)
    views = [(await api.get(path, headers=player)).json() for player in players]
    file, data = tmp_path / "saved.dump", tmp_path / "new"
    assert shiguan("backup", file, settings=settings).returncode == 0
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert shiguan("restore", file, "--data", data).returncode == 0

    needs = ("database_url", "redis_url")
    with open_store(machine_settings(), data, "command", needs, print) as restored:
        async with open_api(restored.settings, now=clock) as again:
            assert [(await again.get(path, headers=each)).json() for each in players] == views
            player, view = next(
                pair for pair in zip(players, views, strict=True) if pair[1]["prompt"]
            )
            answer = first_answer(view["prompt"])
            assert (await again.post(f"{path}/answers", json=answer, headers=player)).is_success
        with (
            connect(restored.settings.database_url) as connection,
            pytest.raises(psycopg.Error, match="never changes"),
        ):
            connection.execute("delete from events")


def test_neither_command_overwrites_anything_unasked(settings, tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("precious")
    for command, cause in (("backup", "exists"), ("restore", "is not a backup")):
        refused = shiguan(command, file, settings=settings)
        assert refused.returncode == 2
        assert cause in refused.stderr
    assert file.read_text() == "precious"

    assert shiguan("backup", file, "--force", settings=settings).returncode == 0
    with pytest.raises(BadInput, match="not empty"):
        restore(settings, file)


def test_a_cut_off_backup_restores_nothing(settings, stores, tmp_path):
    whole, cut = tmp_path / "whole.dump", tmp_path / "cut.dump"
    back_up(settings, whole)
    cut.write_bytes(whole.read_bytes()[:-40])
    with stores.fresh(migrated=False) as empty:
        with pytest.raises(CannotRun, match="end of file"):
            restore(empty, cut)
        restore(empty, whole)
