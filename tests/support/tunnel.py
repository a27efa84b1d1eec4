"""A proxy on loopback whose signal a test can cut, in any browser and for its worker too."""

import threading
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.waiting import PATIENCE


class _Handler(BaseHTTPRequestHandler):
    def relay(self):
        tunnel = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if tunnel.cut:
            return
        tunnel.asked.append(f"{self.command} {self.path}")
        if tunnel.status:
            self.answer(tunnel.status, [("Content-Type", "text/plain")], b"The proxy's own page")
        elif tunnel.authorization not in (None, self.headers["Authorization"]):
            self.answer(401, [("WWW-Authenticate", 'Basic realm="club"')], b"Password, please")
        else:
            site = HTTPConnection("127.0.0.1", tunnel.site_port, timeout=PATIENCE)
            site.request(self.command, self.path, body, dict(self.headers))
            reply = site.getresponse()
            self.answer(reply.status, reply.getheaders(), reply.read())
            site.close()

    do_GET = do_HEAD = do_POST = relay  # noqa: N815

    def answer(self, status, headers, body):
        with suppress(ConnectionError):
            self.send_response_only(status)
            for name, value in headers:
                if name.lower() not in ("transfer-encoding", "connection"):
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)


class Tunnel(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.site_port = site.port
        self.asked = []
        # Whether it hangs up; what it answers in the site's place; the header that it demands.
        self.cut, self.status, self.authorization = False, None, None


@contextmanager
def tunnel_to(site):
    with Tunnel(site) as tunnel, ExitStack() as running:
        threading.Thread(target=tunnel.serve_forever, args=[0.02], daemon=True).start()
        running.callback(tunnel.shutdown)
        yield tunnel
