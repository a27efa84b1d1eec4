"""Backing up, restoring, upgrading and moving, each by the commands in docs/operating.md."""

import shutil
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import pytest

from tests.support.manual import follow
from tests.support.party import Party
from tests.support.samples import Sample
from tests.support.servers import Redis, postgres_program, query
from tests.support.site import Site, free_port
from tests.support.visitor import play_out, start

pytestmark = [pytest.mark.cluster, pytest.mark.drill]
MOVE = "Move from SQLite to PostgreSQL"
OF_A_MATCH = ("match", "move", "you", "hand", "turn", "commitment")


@dataclass
class Past:
    """What an account and a guest left behind: a finished match, and another under way."""

    folder: Path
    code: str
    cookies: list
    record: dict
    states: list

    def assert_lives_on(self, site):
        people = [site.visitor(), site.visitor()]
        for person, cookies in zip(people, self.cookies, strict=True):
            person.http.cookies = cookies
        assert people[0].get(f"/matches/{self.record['id']}.json").json() == self.record
        sockets = [person.connect(self.code) for person in people]
        for socket, state in zip(sockets, self.states, strict=True):
            assert [socket.state[key] for key in OF_A_MATCH] == [state[key] for key in OF_A_MATCH]
        # These write new rows, which fail if the ids start again from 1.
        assert play_out(sockets)["matches"] == self.states[0]["matches"] + 1
        site.visitor().sign_up("newcomer")
        assert site.visitor().sign_in("ana").connect(self.code).state["you"] == 0


@pytest.fixture(scope="module")
def past(site_settings, tmp_path_factory):
    """Its folder has the site's `data`, left by a kill -9, and a backup made in full play."""
    folder = tmp_path_factory.mktemp("operator")
    settings = site_settings(DATABASE_URL="", OLDMAID_TURN_SECONDS=600)
    with Site(**settings) as site:
        people = [site.visitor().sign_up("ana"), site.visitor()]
        code = people[0].open_room()
        people[1].join(code, name="Zoë 🂭")
        sockets = [person.connect(code) for person in people]
        start(sockets)
        record = people[0].get(f"/matches/{play_out(sockets)['match']}.json").json()
        start(sockets)
        with Party(site):
            follow("Back up SQLite", folder, **settings)
        site.kill()
        shutil.copytree(settings["OLDMAID_DATA_DIR"], folder / "data")
        cookies = [person.http.cookies for person in people]
        return Past(folder, code, cookies, record, [socket.state for socket in sockets])


@pytest.fixture(scope="module")
def moved(past, postgres):
    """The settings after the move. Tests work on copies of its database."""
    data = past.folder / "data"
    after = follow(
        MOVE,
        past.folder,
        OLDMAID_DATA_DIR=data,
        NEW_DATABASE_URL=postgres.new_database(),
    )
    return {name: after[name] for name in ("OLDMAID_DATA_DIR", "DATABASE_URL", "SECRET_KEY")}


@pytest.fixture
def scaled_out(moved, postgres):
    with Redis() as redis:
        copy = postgres.new_database(copy_of=moved["DATABASE_URL"])
        yield moved | {"DATABASE_URL": copy, "REDIS_URL": redis.url}


def test_restoring_sqlite(past, tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    (data / "oldmaid.sqlite3").write_text("Damaged.")
    for _ in range(2):
        follow("Restore SQLite", past.folder, OLDMAID_DATA_DIR=data)
    assert min(data.glob("before-restore/*/oldmaid.sqlite3")).read_text() == "Damaged."
    # Only to spare the test the collecting.
    shutil.copytree(past.folder / "data/static", data / "static")
    with Site(OLDMAID_DATA_DIR=data) as site:
        past.assert_lives_on(site)


def test_backing_up_the_wrong_folder_spares_the_backup(past, tmp_path):
    backup = Path(shutil.copy(past.folder / "backup.sqlite3", tmp_path))
    before = backup.read_bytes()
    follow("Back up SQLite", tmp_path, fails=True, OLDMAID_DATA_DIR=tmp_path / "mistyped")
    assert backup.read_bytes() == before


def test_moving_to_postgresql(past, scaled_out):
    with Site("web", **scaled_out) as site:
        past.assert_lives_on(site)


def test_moving_again_overwrites_nothing(past, scaled_out, tmp_path):
    query(database := scaled_out["DATABASE_URL"], "UPDATE accounts_user SET username = 'since'")
    data = past.folder / "data"
    follow(MOVE, tmp_path, fails=True, OLDMAID_DATA_DIR=data, NEW_DATABASE_URL=database)
    assert query(database, "SELECT username FROM accounts_user") == [("since",)]


def test_moving_the_wrong_folder_starts_no_site(postgres, tmp_path):
    database = postgres.new_database()
    follow(MOVE, tmp_path, fails=True, OLDMAID_DATA_DIR=tmp_path, NEW_DATABASE_URL=database)
    assert query(database, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == []


def test_restoring_postgresql(past, scaled_out, postgres, tmp_path):
    programs = [postgres_program("pg_dump")]
    for _ in range(2):
        follow("Back up PostgreSQL", tmp_path, programs=programs, **scaled_out)
    new = scaled_out | {"DATABASE_URL": postgres.new_database(), "SECRET_KEY": ""}
    new["SECRET_KEY"] = follow("Restore PostgreSQL", tmp_path, programs=programs, **new)[
        "SECRET_KEY"
    ]
    with Site("web", **new) as site:
        past.assert_lives_on(site)
        follow("Restore PostgreSQL", tmp_path, programs=programs, fails=True, **new)
        site.visitor().sign_in("newcomer")


@pytest.mark.parametrize("database", ["down", "empty", "unset"])
def test_a_dump_that_fails_spares_the_last_one(postgres, tmp_path, database):
    backups = [tmp_path / "backup.dump", tmp_path / "backup.secret_key"]
    for file in backups:
        file.write_text("Sound.")
    urls = {"down": f"postgres://127.0.0.1:{free_port()}/db", "empty": postgres.new_database()}
    settings = {"DATABASE_URL": urls.get(database, ""), "OLDMAID_DATA_DIR": tmp_path}
    programs = [postgres_program("pg_dump")]
    follow("Back up PostgreSQL", tmp_path, programs=programs, fails=True, **settings)
    assert [file.read_text() for file in backups] == ["Sound.", "Sound."]


@pytest.mark.parametrize("sample", Sample.all("postgres"), ids=str)
def test_upgrading(sample, postgres, tmp_path):
    """The separate roles accept the database afterwards. test_upgrade.py plays on it."""
    with Redis() as redis:
        settings = sample.restore(tmp_path, postgres) | {"REDIS_URL": redis.url}
        settings["SECRET_KEY"] = (tmp_path / "secret_key").read_text()
        follow("Upgrade", tmp_path, **settings)
        with Site("web", program=sample.oldmaid_after(timedelta(), tmp_path), **settings) as site:
            browser = sample.browser_of("ana", site)
            assert browser.get("/accounts/data.json").json()["account"]["username"] == "ana"
