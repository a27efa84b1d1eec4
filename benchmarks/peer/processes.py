"""Throwaway servers on loopback, each stopped when its `with` block ends."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

LOOPBACK = "127.0.0.1"
LONGEST_START_SECONDS = 60
LONGEST_STOP_SECONDS = 10


class Service(NamedTuple):
    url: str
    pid: int


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


@contextmanager
def running(
    command: Sequence[object], ready: Callable[[], bool] = lambda: True, **options: Any
) -> Iterator[int]:
    """Yields the process's id once it is `ready`. `options` are Popen's."""
    with tempfile.TemporaryFile("w+") as log:
        child = subprocess.Popen(
            [str(part) for part in command],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            **options,
        )
        try:
            give_up = time.monotonic() + LONGEST_START_SECONDS
            while not ready():
                if child.poll() is not None or time.monotonic() > give_up:
                    log.seek(0)
                    sys.exit(f"{log.read()}\n{command[0]} did not start.")
                time.sleep(0.1)
            yield child.pid
        finally:
            _stop_with_its_children(child)


@contextmanager
def postgres() -> Iterator[Service]:
    """An empty PostgreSQL with its default settings, so it syncs every commit."""
    programs = Path(subprocess.check_output(["pg_config", "--bindir"], text=True).strip())
    port = free_port()
    address = ["-h", LOOPBACK, "-p", str(port)]

    def accepts_queries() -> bool:
        return subprocess.run([programs / "pg_isready", "--quiet", *address]).returncode == 0

    with tempfile.TemporaryDirectory() as data:
        # PostgreSQL will not run as root.
        user = "postgres" if os.geteuid() == 0 else None
        if user:
            shutil.chown(data, user)
        initdb = [str(programs / "initdb"), "--username=bench", "--auth=trust", "-EUTF8", data]
        subprocess.run(initdb, user=user, cwd=data, check=True, stdout=subprocess.DEVNULL)
        command = [programs / "postgres", "-D", data, "-k", "", *address]
        with running(command, accepts_queries, user=user, cwd=data) as pid:
            yield Service(f"postgres://bench@{LOOPBACK}:{port}/postgres", pid)


@contextmanager
def redis() -> Iterator[Service]:
    port = free_port()
    command = ["redis-server", "--bind", LOOPBACK, "--port", port, "--save", ""]
    with (
        tempfile.TemporaryDirectory() as data,
        running(command, partial(listening, port), cwd=data) as pid,
    ):
        yield Service(f"redis://{LOOPBACK}:{port}/0", pid)


def _stop_with_its_children(child: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, subprocess.TimeoutExpired):
        os.killpg(child.pid, signal.SIGINT)
        child.wait(LONGEST_STOP_SECONDS)
    with suppress(ProcessLookupError):
        os.killpg(child.pid, signal.SIGKILL)
    child.wait()
