"""What `oldmaid backup` will and will not write. test_restore.py puts one back."""

import sqlite3
from contextlib import closing

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import connection

from server.backups.database import back_up
from server.backups.dated import add_dated_copy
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
    back_up(live, "hush", folder / "monday")
    back_up(live, "hush", folder / "monday")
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
        back_up(live, "hush", tmp_path / name)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_it_spares_another_sites_database(live, tmp_path):
    back_up(live, "hush", tmp_path / "other")
    with pytest.raises(CommandError, match="in use"):
        back_up(tmp_path / "other", "hush", live)


def test_a_failure_spares_the_last_backup(live, tmp_path):
    back_up(live, "hush", tmp_path / "backup")
    (tmp_path / "broken").write_text("Damaged." * 99)
    with pytest.raises(CommandError, match="not a database"):
        back_up(tmp_path / "broken", "hush", tmp_path / "backup")
    assert moves_in(tmp_path / "backup") == [(1,)]


@pytest.mark.parametrize("kind", STRAYS)
def test_a_database_without_a_site_is_not_backed_up(live, tmp_path, kind):
    back_up(live, "hush", tmp_path / "backup")
    with pytest.raises(CommandError, match="no Old Maid site"):
        back_up(stray(kind, tmp_path / "stray"), "hush", tmp_path / "backup")
    assert moves_in(tmp_path / "backup") == [(1,)]


@pytest.mark.parametrize("kind", [kind for kind in STRAYS if kind != "empty"])
def test_a_database_without_a_site_is_not_replaced(live, tmp_path, kind):
    before = stray(kind, tmp_path / "stray").read_bytes()
    with pytest.raises(CommandError, match="not an earlier backup"):
        back_up(live, "hush", tmp_path / "stray")
    assert [file.read_bytes() for file in tmp_path.glob("stray*")] == [before]


def test_an_empty_file_is_replaced(live, tmp_path):
    back_up(live, "hush", stray("empty", tmp_path / "what? #1 100%"))
    back_up(live, "hush", tmp_path / "what? #1 100%")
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


def back_up_on(day, live, folder, keep=2):
    with time_machine.travel(f"2027-01-{day:02} 03:15Z", tick=False):
        add_dated_copy(live, "hush", folder, keep)
    return sorted(copy.name for copy in folder.iterdir())


def test_the_latest_dated_copies_are_kept_in_private_with_the_key(live, tmp_path):
    for day in (1, 2, 3):
        kept = back_up_on(day, live, folder := tmp_path / "new/backups")
    assert kept == ["2027-01-02T031500Z", "2027-01-03T031500Z"]
    copy = folder / kept[-1]
    assert moves_in(copy / "oldmaid.sqlite3") == [(1,)]
    assert (copy / "secret_key").read_text() == "hush"
    assert [each.stat().st_mode & 0o077 for each in (copy, *copy.iterdir())] == [0, 0, 0]


def test_a_new_copy_replaces_none_and_is_kept_whatever_the_clock_says(live, tmp_path):
    back_up_on(9, live, folder := tmp_path / "backups")
    assert back_up_on(9, live, folder) == ["2027-01-09T031500Z", "2027-01-09T031501Z"]
    assert back_up_on(1, live, folder) == ["2027-01-01T031500Z", "2027-01-09T031501Z"]


def test_only_this_sites_untouched_copies_are_cleared_out(live, tmp_path):
    for day in (1, 2, 3, 4, 5):
        copies = back_up_on(day, live, folder := tmp_path / "backups", keep=5)
    renamed, annotated, anothers, linked, _plain = (folder / name for name in copies)
    renamed.rename(folder / "before the upgrade")
    (annotated / "notes.txt").touch()
    with closing(sqlite3.connect(anothers / "oldmaid.sqlite3")) as database, database:
        database.execute("UPDATE django_migrations SET applied = '2020-01-01'")
    linked.symlink_to(linked.rename(tmp_path / "elsewhere"))
    spared = [*copies[1:4], "2027-01-06T031500Z", "before the upgrade"]
    assert back_up_on(6, live, folder, keep=1) == spared


def test_a_failure_clears_out_no_dated_copy(live, tmp_path):
    before = back_up_on(1, live, folder := tmp_path / "backups")
    with pytest.raises(CommandError, match="no Old Maid site"):
        back_up_on(2, tmp_path / "mistyped/oldmaid.sqlite3", folder, keep=1)
    assert [copy.name for copy in folder.iterdir()] == before


def zero_a_block(database, of_table):
    with closing(sqlite3.connect(database)) as site:
        first = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = site.execute(first, [of_table]).fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


@pytest.mark.parametrize("table", ["accounts_player", "games_match", "django_migrations"])
def test_a_damaged_database_replaces_no_copy_and_clears_none_out(tmp_path, table):
    back_up_on(1, live := site_in(tmp_path), folder := tmp_path / "backups")
    back_up(live, "hush", folder / "file")
    before = contents_of(folder)
    zero_a_block(live, table)
    with pytest.raises(CommandError, match=r"oldmaid\.sqlite3 is damaged.*oldmaid restore"):
        back_up_on(2, live, folder, keep=1)
    with pytest.raises(CommandError, match="is damaged"):
        back_up(live, "hush", folder / "file")
    assert contents_of(folder) == before


def test_a_blank_block_at_the_end_of_a_long_text_is_damage_too(tmp_path):
    with closing(sqlite3.connect(live := site_in(tmp_path))) as site, site:
        site.execute("CREATE TABLE rooms (state text)")
        site.execute("INSERT INTO rooms VALUES (?)", ["x" * 6000])
    live.write_bytes(live.read_bytes()[:-4096] + bytes(4096))
    with pytest.raises(CommandError, match=r"is damaged .part of rooms\.state"):
        back_up(live, "hush", tmp_path / "backup")


def test_it_warns_of_a_key_that_is_not_the_sites(tmp_path, caplog):
    live = site_in(tmp_path)
    back_up(live, (tmp_path / "secret_key").read_text(), tmp_path / "backup")
    assert caplog.text == ""
    back_up(live, "made just now, for want of SECRET_KEY", tmp_path / "backup")
    assert "set SECRET_KEY" in caplog.text


def contents_of(folder):
    return {each: each.is_file() and each.read_bytes() for each in folder.rglob("*")}


def test_dated_copies_need_a_folder_and_a_number(live):
    with pytest.raises(CommandError, match=r"Cannot keep copies in .*live\.sqlite3"):
        back_up_on(1, live, live)
    with pytest.raises(CommandError, match="1 or more"):
        call_command("backup", "--keep=0", live.parent)


def test_on_postgresql_it_points_to_pg_dump(monkeypatch, tmp_path):
    monkeypatch.setattr(connection, "vendor", "postgresql")
    with pytest.raises(CommandError, match="pg_dump"):
        call_command("backup", tmp_path / "backup")
