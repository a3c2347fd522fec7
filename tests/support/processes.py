"""The `shiguan` command as real processes, which end with the test run however that ends."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager

import httpx

from infra.servers.process import LOOPBACK, Guarded, free_port
from infra.settings import PREFIX, Settings, variable
from tests.support.waiting import PATIENCE_SECONDS, wait_for

SHIGUAN = (sys.executable, "-P", "-m", "services.cli.main")
_ABOUT_THE_MACHINE = {
    variable(name)
    for name in ("installed_servers", "cache_folder", "conda_mirror", "stall_seconds")
}


def environment(settings=None, **variables):
    """Ours, less any variable that could point a test at the developer's own store."""
    given = settings.to_environment() if settings else {}
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(PREFIX) or name in _ABOUT_THE_MACHINE
    }
    return {**given, **kept, **variables}


def machine_settings():
    return Settings.from_environment(environment())


def shiguan(*arguments, settings=None, input=None, **variables):
    """Run a command to its end."""
    return subprocess.run(
        [*SHIGUAN, *map(str, arguments)],
        env=environment(settings, **variables),
        input=input or "",
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS * 2,
    )


class Service:
    """`shiguan serve`, `api` or `worker`. It can be stopped or killed, then started again."""

    def __init__(self, command, *arguments, settings=None, program=SHIGUAN, **variables):
        self._command = [*program, command, *map(str, arguments)]
        self._environment = environment(settings, **variables)
        self._output = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = None
        self.url = None
        if command != "worker":
            self.port = free_port()
            self.url = f"http://{LOOPBACK}:{self.port}"
            self._command += ["--port", str(self.port)]

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, error, *_):
        self.stop()
        # pytest tells a fixture of no error, but shows what was printed only if the test failed.
        if error or "pytest" in sys.modules:
            print(self.output, file=sys.stderr, end="")
        self._output.close()

    @property
    def output(self):
        descriptor = self._output.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")

    def start(self, wait=True):
        self.process = Guarded(
            self._command, environment=self._environment, cwd="/", output=self._output
        )
        if wait and self.url:
            self.wait_until_healthy()

    def client(self, timeout=PATIENCE_SECONDS):
        """httpx's own patience, five seconds, is too short for a busy machine."""
        return httpx.Client(base_url=self.url, trust_env=False, timeout=timeout)

    def wait_until_healthy(self):
        with httpx.Client(trust_env=False, verify=False) as client:
            wait_for(lambda: self._is_healthy(client), "/healthz")

    def stop(self):
        """Send SIGTERM, and give the exit status."""
        return self.process.stop()

    def kill(self):
        self.process.kill()

    def _is_healthy(self, client):
        assert self.process.running, f"the service ended:\n{self.output}"
        try:
            return client.get(f"{self.url}/healthz").status_code == 200
        except httpx.TransportError:
            return False


@contextmanager
def serve(settings, *arguments, **variables):
    """API, pages and a worker on the store that `settings` names. Yields the `Service`."""
    with Service("serve", *arguments, settings=settings, **variables) as service:
        yield service
