"""Two API processes, two workers and their servers, and everything that can befall them."""

import time
from contextlib import ExitStack, contextmanager
from functools import partial

import redis

from tests.support.processes import Service


class Cluster:
    def __init__(self, postgres, redis_server, apis, workers):
        self.apis = apis
        self.services = [*apis, *workers]
        self.faults = {
            **{
                f"kill -9 API {n}": partial(_outage, each, each.kill)
                for n, each in enumerate(apis, 1)
            },
            **{
                f"kill -9 worker {n}": partial(_outage, each, each.kill)
                for n, each in enumerate(workers, 1)
            },
            "restart Postgres": partial(_outage, postgres, postgres.stop),
            "kill -9 Postgres": partial(_outage, postgres, postgres.kill),
            "stop Redis": partial(_outage, redis_server, redis_server.stop),
            "restart Redis": lambda _: _outage(redis_server, redis_server.kill, 0),
            "empty Redis": lambda _: _empty(redis_server),
        }

    def require_all_running(self):
        """Nothing restarts a process here but the fault that killed it."""
        for service in self.services:
            assert service.process.running, f"a process ended by itself:\n{service.output}"


def _outage(victim, take_away, seconds):
    take_away()
    time.sleep(seconds)
    victim.start()


def _empty(redis_server):
    with redis.Redis.from_url(redis_server.url) as client:
        client.flushall()


@contextmanager
def open_cluster(postgres, redis_server, settings):
    with ExitStack() as stack:
        workers = [stack.enter_context(Service("worker", settings=settings)) for _ in range(2)]
        apis = [stack.enter_context(Service("api", settings=settings)) for _ in range(2)]
        yield Cluster(postgres, redis_server, apis, workers)
