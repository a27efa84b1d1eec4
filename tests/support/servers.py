"""Throwaway PostgreSQL and Redis, on free loopback ports."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from tests.support.site import Process, free_port
from tests.support.waiting import program


def postgres_program(name):
    # Debian keeps the server's programs off the PATH, in a folder for each version.
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    beside = [str(initdb.with_name(name)) for initdb in installed]
    return program(name, *beside, install="apt-get install postgresql")


class Postgres(Process):
    def __init__(self):
        initdb, postgres = postgres_program("initdb"), postgres_program("postgres")
        # Not pytest's folder, which only its owner may enter: PostgreSQL will not run as root.
        self._folder = tempfile.mkdtemp(prefix="oldmaid-postgres-")
        options = {"cwd": self._folder}
        if os.geteuid() == 0:
            shutil.chown(self._folder, "postgres")
            options["user"] = "postgres"
        subprocess.run(
            [initdb, "--no-sync", "--auth=trust", "--username=oldmaid", "--encoding=UTF8", "data"],
            env=os.environ | {"LC_ALL": "C.UTF-8"},
            check=True,
            stdout=subprocess.DEVNULL,
            **options,
        )
        port = free_port()
        # -F: no syncing, which matters only if the whole machine fails. -k "": no Unix socket.
        command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        super().__init__(command, port=port, **options)

    def __exit__(self, *exception):
        super().__exit__(*exception)
        shutil.rmtree(self._folder)

    def url(self, database="postgres"):
        return f"postgres://oldmaid@127.0.0.1:{self.port}/{database}"

    def new_database(self, copy_of=None):
        """Make a database, empty or a copy of the one at that URL, and return its URL."""
        name = f"site_{secrets.token_hex(4)}"
        template = copy_of.rpartition("/")[2] if copy_of else "template0"
        query(self.url(), f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def kill(self):
        """A crash, which unlike SIGKILL takes the server's other processes with it."""
        if self.running:
            self.stop(signal.SIGQUIT)

    def _is_up(self):
        with suppress(psycopg.OperationalError):
            return super()._is_up() and query(self.url(), "SELECT 1")


class Redis(Process):
    """It saves nothing, so it always starts empty."""

    def __init__(self, certificate=None):
        server = program("redis-server", install="apt-get install redis-server")
        port = free_port()
        command = [server, "--bind", "127.0.0.1", "--loglevel", "warning"]
        if certificate:
            self.url = f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={certificate}"
            key = certificate.with_name("privkey.pem")
            command += ["--port", 0, "--tls-port", port, "--tls-auth-clients", "no"]
            command += ["--tls-cert-file", certificate, "--tls-key-file", key]
        else:
            self.url = f"redis://127.0.0.1:{port}/0"
            command += ["--port", port]
        super().__init__([*command, "--save", "", "--dbfilename", f"unsaved-{port}"], port=port)

    def subscriptions(self):
        """Without the one that all web processes share."""
        with redis.Redis.from_url(self.url) as client:
            return [it for it in client.pubsub_channels() if it != b"node.all"]

    def clients_that_ran(self, command):
        with redis.Redis.from_url(self.url) as client:
            return sum(each["cmd"] == command for each in client.client_list())


def query(url, sql):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else []
