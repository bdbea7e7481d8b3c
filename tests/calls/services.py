"""Stand-ins on loopback for a push service and a chat, and the devices whose keys open what is pushed."""

import base64
import json
import os
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.harness import eventually


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes


class Service(ThreadingHTTPServer):
    """Answers 201, or first each of `statuses`. While `answering` is clear, it keeps every caller waiting."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"
        self.received, self.statuses, self.answering = [], [], threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def at(self, path):
        return [each for each in self.received if each.path == path]

    def wait_at(self, path, count=1):
        eventually(lambda: len(self.at(path)) >= count, f"call {count} at {path}")
        return self.at(path)[count - 1]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status = self.server.statuses.pop(0) if self.server.statuses else 201
        self.server.received.append(Received(self.path, self.headers, body))
        self.server.answering.wait()
        self.send_response(status)
        self.send_header("Location", "/redirected")
        self.send_header("Content-Length", "0")
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *_):
        pass


def _encoded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


class Phone:
    """It decrypts with another library than the one that the server encrypts with."""

    def __init__(self, service):
        self.service, self.path = service, f"/push/{os.urandom(8).hex()}"
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": _encoded(public), "auth": _encoded(self._secret)}
        self.subscription = {"endpoint": service.url + self.path, "keys": keys}

    def of(self, player, table=None):
        player.ask("PUT", "/api/you/push", {**self.subscription, "table": table})
        return self

    @property
    def calls(self):
        return [
            json.loads(http_ece.decrypt(each.body, private_key=self._key, auth_secret=self._secret))
            for each in self.service.at(self.path)
        ]

    @property
    def titles(self):
        return [call["title"] for call in self.calls]

    def wait(self, count=1):
        self.service.wait_at(self.path, count)
        return self.titles
