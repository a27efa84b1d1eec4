"""The real site, as a process of its own."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from tests.support.environment import clean_environment
from tests.support.visitor import Visitor
from tests.support.waiting import PATIENCE, eventually

ROOT = Path(__file__).resolve().parents[2]
OLDMAID = [sys.executable, str(ROOT / "manage.py")]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def oldmaid(*arguments, **settings):
    """Run a command to its end."""
    return subprocess.run(
        [*OLDMAID, *map(str, arguments)],
        env=clean_environment(**settings),
        capture_output=True,
        text=True,
        timeout=4 * PATIENCE,
    )


def complaint_in(ran):
    """The one line of a command that has failed, apart from the one that names its site."""
    said = re.sub(r"\ASite: .*\n", "", ran.stderr)
    assert (ran.returncode, said.count("\n")) == (1, 1), ran.stderr
    return said


class Process:
    """A program that can be killed and started again. `output` is all that it has printed."""

    def __init__(self, command, environment=None, port=None, **options):
        self.command, self.port = [str(part) for part in command], port
        self._options = {"env": environment, **options}
        self._log = tempfile.NamedTemporaryFile("ab", prefix="oldmaid-log-")  # noqa: SIM115
        self.child = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()
        print(self.output, end="")
        self._log.close()

    @property
    def output(self):
        return Path(self._log.name).read_text(errors="replace")

    @property
    def running(self):
        return self.child is not None and self.child.poll() is None

    def start(self):
        self.child = subprocess.Popen(
            self.command,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=self._log,
            **self._options,
        )
        try:
            eventually(self._is_up, timeout=4 * PATIENCE, what=f"{self.command} to start")
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self, signal_number=signal.SIGTERM):
        self.child.send_signal(signal_number)
        return self.child.wait(PATIENCE)

    def kill(self):
        if self.running:
            self.stop(signal.SIGKILL)

    @contextmanager
    def frozen(self, *children):
        """Stop it, with these processes of its own. One that has already ended is passed over."""

        def tell(signal_number):
            for process in (self.child.pid, *children):
                with suppress(ProcessLookupError):
                    os.kill(process, signal_number)

        tell(signal.SIGSTOP)
        try:
            yield
        finally:
            tell(signal.SIGCONT)

    def _is_up(self):
        assert self.child.poll() is None, f"{self.command} ended:\n{self.output}"
        return self.port is None or listening(self.port)


class Site(Process):
    """`oldmaid serve`, or another role that listens, on a free loopback port."""

    def __init__(self, role="serve", *arguments, program=OLDMAID, **settings):
        port = free_port()
        self.settings = settings
        self.url = f"http://127.0.0.1:{port}"
        self._visitors = ExitStack()
        command = [*program, role, "--port", port, *arguments]
        super().__init__(command, clean_environment(**settings), port)

    def __exit__(self, *exception):
        self.send_visitors_home()
        super().__exit__(*exception)

    def visitor(self, **options):
        """A new browser, with no cookies yet."""
        return self._visitors.enter_context(Visitor(self.url, **options))

    def table(self, seats=2, **options):
        """Seat and connect this many new guests, and return their sockets. The first is host."""
        guests = [self.visitor() for _ in range(seats)]
        code = guests[0].open_room(**options)
        for guest in guests[1:]:
            guest.join(code)
        sockets = [guest.connect(code) for guest in guests]
        for each in sockets:
            each.wait(lambda state: all(seat["connected"] for seat in state["seats"]))
        return sockets

    def is_healthy(self):
        with Visitor(self.url) as monitor:
            return monitor.get("/healthz").status_code == 200

    def metrics(self):
        """Each sample's value, by name. Of a histogram's buckets, only the last is kept."""
        token = {"Authorization": f"Bearer {self.settings['OLDMAID_METRICS_TOKEN']}"}
        with Visitor(self.url, token) as prometheus:
            families = text_string_to_metric_families(prometheus.get("/metrics").text)
        return {sample.name: sample.value for family in families for sample in family.samples}

    def run(self, *arguments):
        """Run another command on this site's data."""
        return oldmaid(*arguments, **self.settings)

    def send_visitors_home(self):
        self._visitors.close()
