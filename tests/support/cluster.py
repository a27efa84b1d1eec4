"""The site scaled out: web processes, a worker and beat, on a PostgreSQL and Redis of their own."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.support.environment import clean_environment
from tests.support.servers import Postgres, Redis
from tests.support.site import OLDMAID, Process, Site, oldmaid
from tests.support.waiting import eventually


class Cluster(ExitStack):
    def __init__(self, **settings):
        super().__init__()
        self.settings = {"SECRET_KEY": secrets.token_urlsafe(50), **settings}
        self.webs = []

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            self._start()
            on_failure.pop_all()
        return self

    def role(self, name, **settings):
        """One more process, not yet started."""
        settings = self.settings | settings
        if name == "web":
            return Site("web", **settings)
        return Process([*OLDMAID, name], clean_environment(**settings))

    @property
    def roles(self):
        return [*self.webs, self.worker, self.beat]

    def wait_until_healthy(self):
        for web in self.webs:
            eventually(web.is_healthy, what="/healthz to pass")

    def _start(self):
        self.postgres = self.enter_context(Postgres())
        self.redis = self.enter_context(Redis())
        self.settings |= {"DATABASE_URL": self.postgres.new_database(), "REDIS_URL": self.redis.url}
        migration = oldmaid("migrate", **self.settings)
        assert migration.returncode == 0, migration.stderr
        self.worker = self.enter_context(self.role("worker"))
        self.beat = self.enter_context(self.role("beat"))
        with ThreadPoolExecutor() as together:
            self.webs += together.map(self.enter_context, [self.role("web"), self.role("web")])
        self.wait_until_healthy()
