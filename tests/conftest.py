import gc
import os
import shutil
from contextlib import ExitStack

import pytest
from django.conf import settings as django_settings
from django.core.cache import cache
from django.core.files import locks

from tests.support.environment import ON_POSTGRES
from tests.support.matches import CHANCE
from tests.support.servers import Postgres
from tests.support.site import Site, oldmaid

QUICK = {
    "DJANGO_SETTINGS_MODULE": "tests.support.quick_passwords",
    "OLDMAID_BOT_SECONDS": 0,
    "OLDMAID_LEADERBOARD_SECONDS": 1,
    "OLDMAID_RATE_LIMITS": "off",
}


_USE_A_DATABASE = {"db", "transactional_db", "site_settings"}


def pytest_configure():
    # By default, Python would search all that is imported for garbage many times a second.
    gc.set_threshold(50_000, 20, 50)


def pytest_itemcollected(item):
    """Markers that the Makefile and CI select by, and that no new test should have to remember."""
    uses = set(item.fixturenames)
    if item.path.parent.name == "browser":
        item.add_marker("browser")
    if item.get_closest_marker("django_db") or uses & _USE_A_DATABASE:
        item.add_marker("database")
    # It starts a site of its own, or its file does.
    if "own_site" in uses or ("site_settings" in uses and "_shared_site" not in uses):
        item.add_marker("drill")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Slow files go first, so that no worker is left alone with one at the end."""
    with_drills = {item.path for item in items if item.get_closest_marker("drill")}
    items.sort(key=lambda item: (item.path not in with_drills, item.path.parent.name != "browser"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs everything, so a skip there means that something went untested."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture(autouse=True)
def _own_seed(request):
    """A test's matches are the same whichever tests ran before it."""
    CHANCE.seed(request.node.nodeid)


@pytest.fixture(scope="session")
def postgres():
    """A throwaway server, one for each xdist worker. Tests share it, so none may stop it."""
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if ON_POSTGRES:
        port = request.getfixturevalue("postgres").port
        django_settings.DATABASES["default"].update(HOST="127.0.0.1", PORT=port)


@pytest.fixture(scope="session")
def _template(tmp_path_factory, worker_id):
    """A new site's data folder. The first worker to need it makes it for all."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    with (shared / "template.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not (shared / "template").exists():
            with Site(OLDMAID_DATA_DIR=own / "first-run") as first_run:
                first_run.visitor().get("/healthz")
                first_run.stop()
            (own / "first-run").rename(shared / "template")
    return shared / "template"


@pytest.fixture(scope="session")
def data_folder(_template, tmp_path_factory):
    """Makes a data folder with no site in it, but with the static files, which take seconds."""

    def make():
        folder = tmp_path_factory.mktemp("data")
        shutil.copytree(_template / "static", folder / "static")
        return folder

    return make


@pytest.fixture(scope="session")
def site_settings(request, _template, tmp_path_factory):
    """Makes the settings of a new, empty site. Its data is a copy, to spare it the set-up."""
    if ON_POSTGRES:
        postgres = request.getfixturevalue("postgres")
        database = postgres.new_database()
        migration = oldmaid("migrate", OLDMAID_DATA_DIR=_template, DATABASE_URL=database)
        assert migration.returncode == 0, migration.stderr

    def make(**settings):
        folder = shutil.copytree(_template, tmp_path_factory.mktemp("site"), dirs_exist_ok=True)
        copy = {"DATABASE_URL": postgres.new_database(copy_of=database)} if ON_POSTGRES else {}
        return {"OLDMAID_DATA_DIR": folder, **copy, **QUICK, **settings}

    return make


@pytest.fixture(scope="session")
def _shared_site(site_settings):
    with Site(**site_settings()) as site:
        yield site


@pytest.fixture
def site(_shared_site):
    """A running site that tests share: instant bots, no limits. Its log must stay clean."""
    printed = len(_shared_site.output)
    yield _shared_site
    _shared_site.send_visitors_home()
    assert "Traceback" not in (log := _shared_site.output[printed:]), log


@pytest.fixture
def own_site(site_settings):
    """Starts a site for this test alone, with these variables. That makes the test a drill."""
    with ExitStack() as sites:
        yield lambda *arguments, **settings: sites.enter_context(
            Site("serve", *arguments, **site_settings(**settings))
        )
