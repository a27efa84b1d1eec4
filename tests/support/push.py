"""A push service on loopback, which checks the token of each push and decrypts it."""

import json
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from tests.support.waiting import eventually

HANG, DRIP, FLOOD = "hang", "drip", "flood"
"""As a device's `answer`: nothing; a header that never ends; 201 with a body that never ends."""


def daytime_zone():
    """A time zone in which it is about noon, whenever the test runs."""
    return f"Etc/GMT{time.gmtime().tm_hour - 12:+d}"


def _base64(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


class Device:
    """One browser's subscription. `pushes` is all that was sent to it, whatever the `answer`."""

    def __init__(self, origin):
        self.path = f"/push/{secrets.token_urlsafe(24)}"
        self.answer, self.answer_headers, self.pushes = 201, {}, []
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {
            "endpoint": origin + self.path,
            "expirationTime": None,
            "keys": {"p256dh": _base64(point), "auth": _base64(self._auth)},
        }

    def subscribe(self, visitor):
        """As a visitor of a real site, for whom it is then daytime."""
        visitor.http.cookies.set("time_zone", daytime_zone())
        if "csrftoken" not in visitor.http.cookies:
            visitor.get("/")
        headers = {"X-CSRFToken": visitor.http.cookies["csrftoken"], "Origin": visitor.url}
        reply = visitor.http.post("/notices/push/", json=self.subscription, headers=headers)
        assert reply.status_code == 200, reply.text
        return self

    def wait_for(self, count=1, **options):
        """The push of that number, from 1."""
        return eventually(lambda: self.pushes[count - 1 :], what="a push", **options)[0]

    def receive(self, headers, body):
        assert headers["Content-Encoding"] == "aes128gcm"
        assert Vapid.verify(headers["Authorization"])
        token, key = headers["Authorization"].removeprefix("vapid t=").split(",k=")
        claims = json.loads(urlsafe_b64decode(token.split(".")[1] + "=="))
        assert claims["aud"] + self.path == self.subscription["endpoint"]
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        assert claims["sub"].startswith(("mailto:", "https://"))
        assert len(body) <= 4096
        payload = json.loads(http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth))
        self.pushes.append(SimpleNamespace(**payload, headers=headers, key=key, at=time.time()))


class PushService(ThreadingHTTPServer):
    request_queue_size = 1024

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.faults, self.closing = {}, [], threading.Event()

    def device(self):
        device = Device(self.origin)
        self.devices[device.path] = device
        return device


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            device = self.server.devices[self.path]
            # Read first, as a test may change it the moment that it sees the push.
            answer = device.answer, device.answer_headers
            device.receive(self.headers, body)
        except Exception as fault:
            self.server.faults.append(fault)
            raise
        # The site hangs up when it has had enough.
        with suppress(OSError):
            self._answer(*answer)

    def do_GET(self):
        self.server.faults.append(f"A redirect to {self.path} was followed.")

    def _answer(self, answer, headers):
        if answer == HANG:
            self.server.closing.wait()
        elif answer == DRIP:
            self._go_on_for_ever(b"HTTP/1.1 201 Created\r\nSlow: ", b"z")
        elif answer == FLOOD:
            self._go_on_for_ever(b"HTTP/1.1 201 Created\r\n\r\n", bytes(1 << 20))
        else:
            self.send_response(answer)
            for name, value in {"Content-Length": 0, **headers}.items():
                self.send_header(name, value)
            self.end_headers()

    def _go_on_for_ever(self, start, more):
        self.wfile.write(start)
        while not self.server.closing.wait(0.05):
            self.wfile.write(more)

    def log_message(self, *arguments):
        pass


@contextmanager
def push_service():
    """Give its `origin` to the site as OLDMAID_PUSH_ORIGINS."""
    with PushService() as service:
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield service
        finally:
            service.closing.set()
            service.shutdown()
    assert service.faults == []
