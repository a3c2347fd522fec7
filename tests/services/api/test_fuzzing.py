"""schemathesis against our own OpenAPI document, on a server that the test starts.

For a long run:
FUZZ_EXAMPLES=200 FUZZ_SEED=2 pytest -o faulthandler_timeout=0 tests/services/api/test_fuzzing.py
"""

import os
import subprocess
import sys

from infra.database import connect
from tests.support.processes import serve
from tests.support.waiting import wait_for

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "negative_data_rejection",
    "ignored_auth",
)
# Real ids among the invented ones, so that requests get past "no such match".
CONFIG = """
[dictionaries.matches]
values = {matches}

[parameters]
"path.match_id" = {{ dictionary = "matches", probability = 0.9 }}
"path.name" = "fuzzer"
"path.game_id" = "identity"
"""


def test_no_request_breaks_the_server_or_the_document(settings, tmp_path):
    with serve(settings) as server, server.client() as client:
        token = client.post("/api/players", json={"name": "fuzzer"}).json()["token"]
        client.headers["Authorization"] = f"Bearer {token}"
        with connect(settings.database_url) as connection:
            # The command line refuses a guest, and only a guest can be renamed.
            connection.execute("update players set admin = true")
        tables = [{"game": "identity", "seats": 3, "bots": bots} for bots in (0, 2, 3)]
        matches = [client.post("/api/matches", json=table).json()["id"] for table in tables]
        last = f"/api/matches/{matches[-1]}"
        wait_for(lambda: client.get(last).json()["status"] == "finished", "the bots' match")

        (tmp_path / "schemathesis.toml").write_text(CONFIG.format(matches=matches))
        run = subprocess.run(
            [
                *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"),
                *("--header", f"Authorization: Bearer {token}"),
                *("--checks", ",".join(CHECKS)),
                *("--phases", "coverage,fuzzing" if "FUZZ_EXAMPLES" in os.environ else "fuzzing"),
                *("--max-examples", os.environ.get("FUZZ_EXAMPLES", "4")),
                *("--seed", os.environ.get("FUZZ_SEED", "1")),
                # The stream never ends, and leaving would end the run's own session.
                *("--exclude-path-regex", "/(stream|logout)$"),
                *("--exclude-operation-id", "delete_account"),
                *("--suppress-health-check", "all", "--max-redirects", "0"),
                *("--request-timeout", "60", "--no-shrink", "--no-color"),
                # Else a server that hangs would cost that timeout for each request to come.
                *("--max-failures", "1"),
            ],
            cwd=tmp_path,
            env={**os.environ, "NO_PROXY": "*"},
            capture_output=True,
            text=True,
        )
        print(run.stdout, run.stderr)
        assert run.returncode == 0
        assert client.get("/api/me").status_code == 200
