"""The site scaled out: web processes, a worker and beat, on a PostgreSQL and Redis of their own."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.support.environment import clean_environment
from tests.support.servers import Postgres, Redis
from tests.support.site import OLDMAID, Process, Site, oldmaid
from tests.support.waiting import eventually


class Cluster(ExitStack):
    def __init__(self, webs=2, redis_certificate=None, **settings):
        super().__init__()
        self.settings = {"SECRET_KEY": secrets.token_urlsafe(50), **settings}
        self._web_count = webs
        self._redis_certificate = redis_certificate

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

    def mend(self):
        """Start whatever has stopped, and wait until every web process is healthy."""
        for processes in ([self.postgres, self.redis], self.roles):
            stopped = [each for each in processes if not each.running]
            with ThreadPoolExecutor() as together:
                list(together.map(Process.start, stopped))
        for web in self.webs:
            eventually(web.is_healthy, what="/healthz to pass")

    def _start(self):
        self.postgres = self.enter_context(Postgres())
        self.redis = self.enter_context(Redis(self._redis_certificate))
        self.settings |= {"DATABASE_URL": self.postgres.new_database(), "REDIS_URL": self.redis.url}
        migration = oldmaid("migrate", **self.settings)
        assert migration.returncode == 0, migration.stderr
        self.webs = [self.push(self.role("web")) for _ in range(self._web_count)]
        self.worker, self.beat = self.push(self.role("worker")), self.push(self.role("beat"))
        self.mend()
