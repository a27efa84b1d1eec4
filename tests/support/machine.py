"""A temporary folder that stands for the machine of docs/hosting.md, and follows that page.

System paths lead into the folder, and the page's user is whoever runs the tests.
"""

import configparser
import grp
import os
import pwd
import re
import shlex
import ssl
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from tests.support.environment import clean_environment
from tests.support.site import ROOT, Process, free_port
from tests.support.visitor import PASSWORD, Visitor
from tests.support.waiting import PATIENCE, eventually, program

PAGE = (ROOT / "docs/hosting.md").read_text()
INSTALLS_THE_PACKAGE = ("python3 -m venv", "/opt/oldmaid/bin/pip")
"""check_install.py runs these lines, since they download."""
_CHANGES_THE_SYSTEM = ("apt-get", "{ id oldmaid || useradd")
_DEBIANS_FOLDERS = ("etc/caddy", "etc/systemd/system", "opt", "usr/local/bin", "var/lib")
# So that Caddy asks nobody for a certificate, and keeps to loopback and to this folder.
_CADDY_OPTIONS = """{{
admin off
auto_https disable_redirects
default_bind 127.0.0.1
local_certs
skip_install_trust
storage file_system {storage}
}}
"""


def commands_under(heading):
    block = re.search(rf"## {heading}\n(?:(?!\n#).)*?```sh\n(.*?)```", PAGE, re.DOTALL)[1]
    return [line.removesuffix(" &&") for line in block.splitlines()]


def read_unit(file):
    unit = configparser.ConfigParser(interpolation=None)
    unit.read_string(file.read_text())
    return unit


class Machine(ExitStack):
    def __init__(self, root):
        super().__init__()
        self._caddy = program("caddy", install="apt-get install caddy")
        self.root, self.units, self.services = root, root / "etc/systemd/system", {}
        self._port, self._https_port = free_port(), free_port()
        self.host = f"localhost:{self._https_port}"
        self.typed = {}
        """What the operator puts in place of the examples, in commands and in nano."""
        for folder in (*_DEBIANS_FOLDERS, "checkout/deploy"):
            (root / folder).mkdir(parents=True)
        (root / "opt/oldmaid").symlink_to(sys.prefix)
        for file in (ROOT / "deploy").iterdir():
            if file.is_file() and not file.name.startswith("."):
                (root / "checkout/deploy" / file.name).write_text(self._moved(file.read_text()))

    def follow(self, heading):
        """Returns what the last command printed."""
        printed = None
        for line in commands_under(heading):
            if line.startswith("systemctl"):
                self._systemctl(line.split()[1], line.split()[-1])
            elif line.startswith("nano"):
                file = Path(self._moved(line).split()[1])
                file.write_text(self._as_typed(file.read_text()))
            elif not line.startswith((*_CHANGES_THE_SYSTEM, *INSTALLS_THE_PACKAGE)):
                printed = self.run(["bash", "-c", self._moved(self._as_typed(line))])
        return printed

    def run(self, command, **variables):
        ran = subprocess.run(
            command,
            cwd=self.root / "checkout",
            env=self._environment(**variables),
            capture_output=True,
            text=True,
            timeout=4 * PATIENCE,
        )
        assert ran.returncode == 0, f"{command}\n{ran.stderr}"
        return ran.stdout + ran.stderr

    def visitor(self):
        authority = self.root / "var/lib/caddy/pki/authorities/local/root.crt"
        self.trust = ssl.create_default_context(cafile=authority)
        return self.enter_context(Visitor(f"https://{self.host}", verify=self.trust))

    def _systemctl(self, verb, name):
        if verb == "stop":
            assert self.services.pop(name).stop() == 0
        elif name in self.services:
            assert self.services[name].running
        elif name == "caddy.service":
            self._start_caddy()
        elif name.endswith(".timer"):
            assert (self.units / name).with_suffix(".service").exists()
        elif verb != "daemon-reload":
            service = read_unit(self.units / name)["Service"]
            command = shlex.split(service["ExecStart"])
            variables = dict(each.split("=", 1) for each in shlex.split(service["Environment"]))
            if service.get("Type") == "oneshot":
                self.run(command, **variables)
            else:
                process = Process(command, self._environment(**variables), self._port)
                self.services[name] = self.enter_context(process)

    def _start_caddy(self):
        file = self.root / "etc/caddy/Caddyfile"
        file.write_text(
            _CADDY_OPTIONS.format(storage=self.root / "var/lib/caddy") + file.read_text()
        )
        command = [self._caddy, "run", "--config", file]
        caddy = Process(command, self._environment(), self._https_port)
        self.services["caddy.service"] = self.enter_context(caddy)
        eventually(self._has_certificate, what="a certificate")

    def _has_certificate(self):
        try:
            return ssl.get_server_certificate(("localhost", self._https_port), timeout=PATIENCE)
        except ssl.SSLError:
            return None

    def _environment(self, **variables):
        """A fresh shell's: it has none of the site's settings."""
        path = f"{self.root}/usr/local/bin{os.pathsep}{os.environ['PATH']}"
        fresh = clean_environment(HOME=self.root, PATH=path, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        kept = {k: v for k, v in fresh.items() if not k.startswith(("OLDMAID_", "XDG_"))}
        return kept | variables

    def _as_typed(self, text):
        for example, own in self.typed.items():
            text = text.replace(example, own)
        return text

    def _moved(self, text):
        user, group = pwd.getpwuid(os.getuid()).pw_name, grp.getgrgid(os.getgid()).gr_name
        for pattern, replacement in {
            r"(?<![\w/])/(?=(etc|opt|usr/local|var)/)": f"{self.root}/",
            r"(?<=[ :])8000\b": str(self._port),
            "/usr/sbin/runuser --user oldmaid -- ": "",
            "--owner oldmaid": f"--owner {user}",
            "--group oldmaid": f"--group {group}",
            "oldmaid:oldmaid": f"{user}:{group}",
        }.items():
            text = re.sub(pattern, replacement, text)
        return text
