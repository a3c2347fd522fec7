import subprocess
import sys
from pathlib import Path

from tests.support.processes import serve
from tests.support.waiting import PATIENCE_SECONDS

BOT = Path(__file__).parents[2] / "examples" / "http_bot.py"


def test_the_http_bot_plays_a_match_to_its_end(settings):
    with serve(settings) as server:
        command = [sys.executable, "-S", BOT, server.url]
        done = subprocess.run(command, capture_output=True, text=True, timeout=3 * PATIENCE_SECONDS)
    assert done.returncode == 0, done.stderr
    assert done.stdout.split()[2] in ("won", "lost")
