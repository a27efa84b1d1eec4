"""An older release's database is backed up before it is migrated, and a newer one's is refused."""

import sqlite3
from contextlib import closing

import pytest

from server.backups.dated import add_copy_before_upgrade
from tests.ops.test_backup import site_in, zero_a_block
from tests.ops.test_restore import Data, from_a_newer_release
from tests.support.servers import Redis, query
from tests.support.site import Site, complaint_in, oldmaid

pytestmark = pytest.mark.cluster
REFUSAL = "a newer release than this one"


@pytest.fixture
def old(tmp_path):
    site_in((data := Data(tmp_path / "data")).folder)
    return data


@pytest.mark.drill
def test_serve_backs_up_once_and_restoring_that_goes_back(old):
    before = old.whole()
    with Site(OLDMAID_DATA_DIR=old.folder) as site:
        site.stop()
        site.start().stop()
        (copy,) = (old.folder / "before-upgrade").iterdir()
        assert site.output.count(f"Backed up to {copy}") == 1
    assert old.whole() != before
    assert site.run("restore", copy).returncode == 0
    assert old.whole() == before


def test_a_new_site_has_nothing_to_back_up(site_settings):
    assert not (site_settings()["OLDMAID_DATA_DIR"] / "before-upgrade").exists()


@pytest.mark.drill
def test_without_a_sound_backup_nothing_is_migrated(old):
    zero_a_block(old.database, "badges_award")
    assert "is damaged" in complaint_in(oldmaid("migrate", OLDMAID_DATA_DIR=old.folder))
    with closing(sqlite3.connect(old.database)) as database:
        assert not database.execute(
            "SELECT 1 FROM django_migrations WHERE app = 'ladder'"
        ).fetchall()


def test_an_upgrade_that_keeps_failing_halfway_keeps_the_first_copy_and_one_more(old, tmp_path):
    first = add_copy_before_upgrade(old.database, old.key, folder := tmp_path / "copies")
    from_a_newer_release(old.database)
    for _ in range(3):
        latest = add_copy_before_upgrade(old.database, old.key, folder)
    assert set(folder.iterdir()) == {first, latest}


@pytest.mark.drill
@pytest.mark.parametrize("command", ["serve --port 0", "migrate", "rebuild"])
def test_a_newer_database_is_refused_and_left_alone(old, command):
    from_a_newer_release(old.database)
    before = old.whole()
    said = complaint_in(oldmaid(*command.split(), OLDMAID_DATA_DIR=old.folder))
    assert REFUSAL in said
    assert "games.9999_later" in said
    assert old.whole() == before


@pytest.mark.drill
def test_a_newer_database_can_still_be_backed_up(old, tmp_path):
    from_a_newer_release(old.database)
    assert oldmaid("backup", tmp_path / "copy", OLDMAID_DATA_DIR=old.folder).returncode == 0


@pytest.mark.drill
def test_a_role_alone_refuses_a_newer_database(postgres, tmp_path):
    settings = {"DATABASE_URL": postgres.new_database(), "OLDMAID_DATA_DIR": tmp_path}
    assert oldmaid("migrate", **settings).returncode == 0
    later = "INSERT INTO django_migrations VALUES (999, 'a_new_app', '0001_initial', now())"
    query(settings["DATABASE_URL"], later)
    with Redis() as redis:
        ran = oldmaid("web", "--port", 0, REDIS_URL=redis.url, SECRET_KEY="hush", **settings)
    assert REFUSAL in complaint_in(ran)
