"""What `oldmaid backup` will and will not write. test_manual.py restores one."""

import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from config.management.commands.backup import back_up


@pytest.fixture
def live(tmp_path):
    """A database in use: one move is only in its -wal file, and another is not yet committed."""
    file = tmp_path / "live.sqlite3"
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


@pytest.mark.parametrize(
    ("content", "complaint"), [("", "There is no database"), ("Damaged." * 99, "not a database")]
)
def test_a_failure_spares_the_last_backup(live, tmp_path, content, complaint):
    back_up(live, tmp_path / "backup")
    (tmp_path / "broken").write_text(content)
    with pytest.raises(CommandError, match=complaint):
        back_up(tmp_path / "broken", tmp_path / "backup")
    assert moves_in(tmp_path / "backup") == [(1,)]


def test_on_postgresql_it_points_to_pg_dump(monkeypatch, tmp_path):
    monkeypatch.setattr(connection, "vendor", "postgresql")
    with pytest.raises(CommandError, match="pg_dump"):
        call_command("backup", tmp_path / "backup")
