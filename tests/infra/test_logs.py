import json
import subprocess
import sys

_WRITE_LOGS = """
import logging, structlog
from infra.logs import configure_logs
from infra.settings import Settings

settings = Settings(database_url="postgresql://me:hunter2@localhost/db")
configure_logs(settings)
log = structlog.get_logger()
log.info("signed in", player="p1", token="hunter2", settings=settings)
logging.getLogger("library").warning("sent Bearer hunter2 to /matches/1?invite=hunter2")
try:
    raise OSError(settings.database_url)
except OSError:
    log.exception("failed")
"""


def test_logs_are_json_lines_without_credentials():
    written = subprocess.run(
        [sys.executable, "-c", _WRITE_LOGS], capture_output=True, text=True, check=True
    ).stderr
    lines = [json.loads(line) for line in written.splitlines()]
    assert [line["level"] for line in lines] == ["info", "warning", "error"]
    assert lines[0]["player"] == "p1"
    assert "localhost/db" in lines[2]["exception"]
    assert "hunter2" not in written
