"""A throwaway nginx on deploy/nginx.conf, changed only where an operator would change it."""

import re
import ssl

from tests.support.certificate import certify
from tests.support.site import ROOT, Process, free_port
from tests.support.waiting import program

_TEMPORARY = ("client_body", "fastcgi", "proxy", "scgi", "uwsgi")


class Nginx(Process):
    def __init__(self, folder):
        nginx = program("nginx", install="apt-get install nginx")
        port, self.plain_port = free_port(), free_port()
        self.url = f"https://127.0.0.1:{port}"
        self._folder = folder
        self.trust = ssl.create_default_context(cafile=certify(folder))
        super().__init__([nginx, "-p", folder, "-e", "stderr", "-c", "nginx.conf"], port=port)

    def in_front_of(self, first_port, second_port):
        site = (ROOT / "deploy/nginx.conf").read_text()
        for pattern, replacement in {
            r"listen \[::\].*": "",
            r"listen 80\b": f"listen 127.0.0.1:{self.plain_port}",
            r"listen 443\b": f"listen 127.0.0.1:{self.port}",
            r"server 127.0.0.1:8001\b": f"server 127.0.0.1:{first_port}",
            r"server 127.0.0.1:8002\b": f"server 127.0.0.1:{second_port}",
            r"/etc/letsencrypt/live/oldmaid.example": str(self._folder),
        }.items():
            site, found = re.subn(pattern, replacement, site)
            assert found, f"deploy/nginx.conf no longer has {pattern}"
        paths = "".join(f"{kind}_temp_path {kind};" for kind in _TEMPORARY)
        (self._folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}\n"
            f"http {{ access_log off; {paths}\n{site}}}"
        )
        return self
