from concurrent.futures import ThreadPoolExecutor

import pytest

from infra.database import connect
from infra.errors import CannotRun, Unavailable
from infra.migrate import migrate, migrate_patiently, migrations_in
from tests.support.waiting import PATIENCE_SECONDS


@pytest.fixture
def empty(stores):
    with stores.fresh(migrated=False) as settings:
        yield settings.database_url


def test_racing_processes_apply_each_migration_once(empty):
    with ThreadPoolExecutor(3) as pool:
        applied = [name for names in pool.map(migrate, [empty] * 3) for name in names]
    assert applied == [migration.path.stem for migration in migrations_in()]


def test_a_failing_migration_leaves_nothing_behind(empty, tmp_path):
    (tmp_path / "001_good.sql").write_text("create table good ()")
    (tmp_path / "002_bad.sql").write_text("alter table absent add x int")
    with pytest.raises(CannotRun, match="absent"):
        migrate(empty, tmp_path)
    with connect(empty) as connection:
        assert connection.execute("select to_regclass('good')").fetchone() == (None,)


def test_a_newer_releases_schema_is_refused(settings, tmp_path):
    with pytest.raises(CannotRun, match="newer release"):
        migrate(settings.database_url, tmp_path)


def test_a_patient_start_outlasts_an_outage(own_postgres):
    own_postgres.stop()
    with pytest.raises(Unavailable):
        migrate_patiently(own_postgres.url, 0)
    with ThreadPoolExecutor() as pool:
        applied = pool.submit(migrate_patiently, own_postgres.url, PATIENCE_SECONDS)
        own_postgres.start()
        assert len(applied.result()) == len(migrations_in())
