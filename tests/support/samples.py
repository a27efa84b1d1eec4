"""Small sites that releases wrote, as plain text. `tools.sample_site` adds one.

A sample is a folder for one database. It holds the dump, the secret key, `people.json` with each
person's cookies, and `shown.jsonl` with what the release showed to whom.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from functools import cached_property

from tests.support.servers import query
from tests.support.site import ROOT
from tests.support.wrong_clock import oldmaid_on_wrong_clock

RELEASES = ROOT / "tests/ops/releases"


class Sample:
    def __init__(self, folder):
        self.folder = folder
        self.about = json.loads((folder / "people.json").read_text())
        self.stopped_at = datetime.fromisoformat(self.about["stopped_at"])

    def __str__(self):
        return f"{self.folder.parent.name}-{self.folder.name}"

    @classmethod
    def all(cls, database="*"):
        return [cls(folder) for folder in sorted(RELEASES.glob(f"*/{database}/"))]

    @property
    def on_postgres(self):
        return self.folder.name == "postgres"

    @cached_property
    def shown(self):
        """Each has `to` and `answer`, with the `path` of a page or the `room` of a socket."""
        lines = (self.folder / "shown.jsonl").read_text(encoding="utf-8").splitlines()
        return [json.loads(line) for line in lines]

    def restore(self, data, postgres=None):
        """Put the site in this data folder, and in a new database. Returns its settings."""
        shutil.copy(self.folder / "secret_key", data)
        dump = (self.folder / "dump.sql").read_text(encoding="utf-8")
        if self.on_postgres:
            query(database := postgres.new_database(), dump)
            return {"OLDMAID_DATA_DIR": data, "DATABASE_URL": database}
        with closing(sqlite3.connect(data / "oldmaid.sqlite3")) as file:
            file.executescript(dump)
        return {"OLDMAID_DATA_DIR": data}

    def oldmaid_after(self, downtime, folder):
        """Today's `oldmaid`, with its clock running from that long after the release stopped.

        By the real clock, a sample's rooms expire in a week, and its sessions and guests in a year.
        """
        wrong_by = self.stopped_at + downtime - datetime.now(UTC)
        return oldmaid_on_wrong_clock(folder / "clock", wrong_by.total_seconds())

    def browser_of(self, name, site):
        """A visitor with the cookies that the release gave this person."""
        visitor = site.visitor()
        for cookie, value in self.about["people"][name]["cookies"].items():
            visitor.http.cookies.set(cookie, value, domain=visitor.http.base_url.host)
        return visitor
