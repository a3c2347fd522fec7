"""The metrics server of a lone worker."""

import threading

import httpx

from infra.servers.process import LOOPBACK, free_port
from services.hosting.worker import exporting_metrics
from tests.support.waiting import PATIENCE_SECONDS


def test_its_thread_ends_before_the_process_though_a_scraper_stays_connected():
    before, port = set(threading.enumerate()), free_port()
    with httpx.Client(trust_env=False, timeout=PATIENCE_SECONDS) as scraper:
        with exporting_metrics(LOOPBACK, port, ""):
            [thread] = set(threading.enumerate()) - before
            assert scraper.get(f"http://{LOOPBACK}:{port}/metrics").status_code == 200
        assert not thread.is_alive()
