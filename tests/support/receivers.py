"""Loopback HTTP and SMTP servers that keep what they are sent."""

import email
import email.policy
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from aiosmtpd.controller import Controller

from infra.servers.process import LOOPBACK, free_port


class HttpReceiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__((LOOPBACK, 0), _Handler)
        self.address = f"{LOOPBACK}:{self.server_port}"
        self.requests = []
        self.status = 200
        self.location = None
        self.answering = threading.Event()
        self.answering.set()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(
            SimpleNamespace(path=self.path, headers=self.headers, body=body)
        )
        self.server.answering.wait()
        self.send_response(self.server.status)
        if self.server.location:
            self.send_header("Location", self.server.location)
        self.send_header("Content-Length", "2")
        # A sender that was kept waiting may have hung up.
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(b"{}")

    do_GET = do_POST

    def log_message(self, *_):
        pass


@contextmanager
def http_receiver():
    with HttpReceiver() as receiver:
        threading.Thread(target=receiver.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield receiver
        finally:
            receiver.answering.set()
            receiver.shutdown()


class Mailbox:
    def __init__(self):
        self.port = free_port()
        self.address = f"{LOOPBACK}:{self.port}"
        self.messages = []

    async def handle_DATA(self, _server, _session, envelope):
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        return "250 OK"


@contextmanager
def smtp_receiver():
    mailbox = Mailbox()
    controller = Controller(mailbox, LOOPBACK, mailbox.port, server_hostname="localhost")
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()
