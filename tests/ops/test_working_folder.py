"""A command runs no code that happens to lie in the folder where it is typed."""

import sys
from importlib.metadata import packages_distributions

import pytest

from tests.support.environment import clean_environment
from tests.support.servers import Redis
from tests.support.site import OLDMAID, Process, Site, oldmaid
from tests.support.waiting import eventually

pytestmark = pytest.mark.cluster


@pytest.fixture
def strays(tmp_path, monkeypatch):
    """The working folder has a namesake of every module. One that is run leaves a `.ran` file."""
    (folder := tmp_path / "downloads").mkdir()
    for name in {*packages_distributions(), *sys.stdlib_module_names}:
        if name.isidentifier():
            (folder / f"{name}.py").write_text("open(__file__ + '.ran', 'w')")
    monkeypatch.chdir(folder)
    return folder


def test_serve_runs_none(own_site, strays):
    eventually(own_site().is_healthy)
    assert list(strays.glob("*.ran")) == []


@pytest.mark.drill
def test_the_separate_roles_run_none(postgres, strays, data_folder):
    with Redis() as redis:
        settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        settings |= {"OLDMAID_DATA_DIR": data_folder(), "SECRET_KEY": "hush"}
        assert oldmaid("migrate", **settings).returncode == 0
        with (
            Process([*OLDMAID, "worker"], clean_environment(**settings)),
            Process([*OLDMAID, "beat"], clean_environment(**settings)),
            Site("web", **settings) as site,
        ):
            eventually(site.is_healthy)
    assert list(strays.glob("*.ran")) == []
