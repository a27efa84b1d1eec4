"""The servers that can be measured. Each starts afresh, on an empty store."""

import os
import secrets
import subprocess
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from benchmarks.peer.processes import listening, postgres, redis, running

# Nothing else is passed on, so that no setting can lead a server to someone's real data.
_INHERITED = ("HOME", "LANG", "LD_LIBRARY_PATH", "OLDMAID_ENV_FILE", "PATH", "TMPDIR")


class Contender(Protocol):
    protocol: str

    def start(self, stack: ExitStack, port: int, /, *, on_postgres: bool) -> list[int]:
        """Serve until `stack` closes. Of the process ids returned, the first holds the sockets."""


@dataclass
class OldMaid:
    executable: Path
    settings: dict[str, str] = field(default_factory=lambda: {"OLDMAID_RATE_LIMITS": "off"})
    protocol = "oldmaid"

    def start(self, stack: ExitStack, *ports: int, on_postgres: bool) -> list[int]:
        """With a process for each port, whose ids come first."""
        data = stack.enter_context(TemporaryDirectory())
        environment = _environment(OLDMAID_DATA_DIR=data, **self.settings)

        def run(role: str) -> int:
            return stack.enter_context(running([self.executable, role], env=environment))

        def listen(role: str, port: int) -> int:
            command = [self.executable, role, "--port", port]
            return stack.enter_context(running(command, partial(listening, port), env=environment))

        if not on_postgres:
            return [listen("serve", *ports)]
        database, broker = stack.enter_context(postgres()), stack.enter_context(redis())
        environment.update(
            DATABASE_URL=database.url, REDIS_URL=broker.url, SECRET_KEY=secrets.token_urlsafe(50)
        )
        subprocess.run([self.executable, "migrate", "--verbosity=0"], env=environment, check=True)
        behind = [run("worker"), run("beat"), database.pid, broker.pid]
        return [listen("web", port) for port in ports] + behind


class BoardgameIO:
    protocol = "boardgame"

    def start(self, stack: ExitStack, port: int, *, on_postgres: bool) -> list[int]:
        if on_postgres:
            store, *behind = stack.enter_context(postgres())
        else:
            store, behind = stack.enter_context(TemporaryDirectory()), []
        command = ["node", Path(__file__).parent / "boardgame/server.cjs", port, store]
        server = running(command, partial(listening, port), env=_environment(NODE_ENV="production"))
        return [stack.enter_context(server), *behind]


def _environment(**settings: str) -> dict[str, str]:
    return {name: os.environ[name] for name in _INHERITED if name in os.environ} | settings
