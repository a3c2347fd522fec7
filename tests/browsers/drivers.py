"""Starts WebKit and Firefox, with the programs that `tools.browsers` puts on the PATH."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox")
    options.add_argument("-headless")
    # The site is reached by its address, and the browser has no business elsewhere.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(
        options, webdriver.FirefoxService(shutil.which("geckodriver"))
    ) as driver:
        yield driver


@contextmanager
def webkit():
    with _screen() as display:
        service = webdriver.WebKitGTKService(
            env={**os.environ, "DISPLAY": display, "GDK_BACKEND": "x11"}
        )
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver


@contextmanager
def _screen():
    """WebKit has no headless mode."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()
