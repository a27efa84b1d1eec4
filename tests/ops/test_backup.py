"""What `oldmaid backup` will and will not write. test_manual.py restores one."""

import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from server.management.commands.backup import back_up
from tests.support.samples import Sample
from tests.support.site import oldmaid

STRAYS = {
    "empty": "",
    "unmigrated": "PRAGMA journal_mode=WAL",
    "another program's": "CREATE TABLE recipes (name)",
    "another Django project's": "CREATE TABLE django_migrations (id, applied);"
    "INSERT INTO django_migrations VALUES (1, '2020-01-01')",
}


def site_in(folder):
    """The database of a site that a release wrote."""
    Sample.all("sqlite")[0].restore(folder)
    return folder / "oldmaid.sqlite3"


def stray(kind, file):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(STRAYS[kind])
    return file


@pytest.fixture
def live(tmp_path):
    """A database in use: one move is only in its -wal file, and another is not yet committed."""
    file = site_in(tmp_path).rename(tmp_path / "live.sqlite3")
    with closing(sqlite3.connect(file)) as site:
        site.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE moves (n); INSERT INTO moves VALUES (1);"
        )
        site.execute("INSERT INTO moves VALUES (2)")
        yield file


def moves_in(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT n FROM moves").fetchall()


def test_it_copies_what_is_committed_into_one_private_file(live, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    back_up(live, folder / "monday")
    back_up(live, folder / "monday")
    assert [(file.name, file.stat().st_mode & 0o777) for file in folder.iterdir()] == [
        ("monday", 0o600)
    ]
    assert moves_in(folder / "monday") == [(1,)]


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("live.sqlite3", "is the live database"),
        ("live.sqlite3-wal", "is the live database"),
        ("live.sqlite3-journal", "is the live database"),
        ("symbolic link", "is the live database"),
        ("hard link", "is the live database"),
        ("secret_key", "is not an earlier backup"),
        (".", "is not an earlier backup"),
        ("nowhere/backup", "Cannot write .* No such file or directory"),
    ],
)
def test_it_refuses_a_target_that_would_do_harm(live, tmp_path, name, complaint):
    (tmp_path / "symbolic link").symlink_to(live)
    (tmp_path / "hard link").hardlink_to(live)
    (tmp_path / "secret_key").write_text("hush")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(CommandError, match=complaint):
        back_up(live, tmp_path / name)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_it_spares_another_sites_database(live, tmp_path):
    back_up(live, tmp_path / "other")
    with pytest.raises(CommandError, match="in use"):
        back_up(tmp_path / "other", live)


def test_a_failure_spares_the_last_backup(live, tmp_path):
    back_up(live, tmp_path / "backup")
    (tmp_path / "broken").write_text("Damaged." * 99)
    with pytest.raises(CommandError, match="not a database"):
        back_up(tmp_path / "broken", tmp_path / "backup")
    assert moves_in(tmp_path / "backup") == [(1,)]


@pytest.mark.parametrize("kind", STRAYS)
def test_a_database_without_a_site_is_not_backed_up(live, tmp_path, kind):
    back_up(live, tmp_path / "backup")
    with pytest.raises(CommandError, match="no Old Maid site"):
        back_up(stray(kind, tmp_path / "stray"), tmp_path / "backup")
    assert moves_in(tmp_path / "backup") == [(1,)]


@pytest.mark.parametrize("kind", [kind for kind in STRAYS if kind != "empty"])
def test_a_database_without_a_site_is_not_replaced(live, tmp_path, kind):
    before = stray(kind, tmp_path / "stray").read_bytes()
    with pytest.raises(CommandError, match="not an earlier backup"):
        back_up(live, tmp_path / "stray")
    assert [file.read_bytes() for file in tmp_path.glob("stray*")] == [before]


def test_an_empty_file_is_replaced(live, tmp_path):
    back_up(live, stray("empty", tmp_path / "what? #1 100%"))
    back_up(live, tmp_path / "what? #1 100%")
    assert moves_in(tmp_path / "what? #1 100%") == [(1,)]


@pytest.mark.cluster
@pytest.mark.drill
def test_a_releases_backup_is_replaced_by_its_own_site_alone(tmp_path):
    backup = site_in(tmp_path).rename(tmp_path / "backup")
    before = backup.read_bytes()
    site_in(tmp_path)
    for folder in (tmp_path, tmp_path / "mistyped"):
        assert oldmaid("migrate", OLDMAID_DATA_DIR=folder).returncode == 0

    refused = oldmaid("backup", backup, OLDMAID_DATA_DIR=tmp_path / "mistyped")
    assert (refused.returncode, "a different site" in refused.stderr) == (1, True)
    assert backup.read_bytes() == before
    assert oldmaid("backup", backup, OLDMAID_DATA_DIR=tmp_path).returncode == 0


def test_on_postgresql_it_points_to_pg_dump(monkeypatch, tmp_path):
    monkeypatch.setattr(connection, "vendor", "postgresql")
    with pytest.raises(CommandError, match="pg_dump"):
        call_command("backup", tmp_path / "backup")
