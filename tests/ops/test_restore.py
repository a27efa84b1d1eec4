"""What `oldmaid restore` puts back, sets aside and refuses. test_manual.py plays on afterwards."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from server.backups.database import back_up
from server.backups.dated import add_dated_copy
from server.backups.restore import restore
from tests.ops.test_backup import contents_of, site_in, stray, zero_a_block
from tests.support.site import Site, complaint_in, oldmaid


class Data:
    """A data folder."""

    def __init__(self, folder):
        folder.mkdir()
        self.folder, self.database = folder, folder / "oldmaid.sqlite3"
        (folder / "secret_key").write_text("made at the first command")

    @property
    def key(self):
        return (self.folder / "secret_key").read_text()

    def restore(self, copy):
        return restore(copy, self.database, self.folder, self.key)

    def run(self, script):
        with closing(sqlite3.connect(self.database)) as database:
            database.executescript(script)

    def whole(self):
        with closing(sqlite3.connect(self.database)) as database:
            return self.key, list(database.iterdump())


@pytest.fixture
def data(tmp_path):
    site_in((data := Data(tmp_path / "data")).folder)
    return data


@pytest.fixture
def backup(data, tmp_path):
    back_up(data.database, data.key, tmp_path / "backup.sqlite3")
    return tmp_path / "backup.sqlite3"


@pytest.mark.parametrize("form", ["file", "dated copy", "1.0.0 file", "1.0.0 dated copy"])
def test_each_form_of_backup_is_the_whole_site_on_a_new_machine(
    data, backup, tmp_path, form, caplog
):
    if form == "dated copy":
        backup = add_dated_copy(data.database, data.key, tmp_path / "copies", keep=1)
    elif form == "1.0.0 file":
        shutil.copy(data.database, backup)
        (tmp_path / "backup.secret_key").write_text(data.key)
    elif form == "1.0.0 dated copy":
        backup = shutil.copytree(data.folder, tmp_path / "2027-01-31T031500Z")
    new = Data(tmp_path / "new")
    assert new.restore(backup) is None
    assert new.whole() == data.whole()
    assert [
        (new.folder / name).stat().st_mode & 0o077 for name in ("secret_key", new.database)
    ] == [0, 0]
    assert caplog.text == ""


def test_twice_it_sets_aside_twice_and_can_be_undone(data, backup):
    backed_up = data.whole()
    data.run("CREATE TABLE since (n)")
    (data.folder / "secret_key").write_text("a later key")
    latest = data.whole()
    first, second = data.restore(backup), data.restore(backup)
    assert first != second
    assert [each.stat().st_mode & 0o077 for each in (first, first.parent)] == [0, 0]
    assert data.whole() == backed_up
    data.restore(first)
    assert data.whole() == latest


def test_what_a_crash_left_in_the_journal_is_set_aside_too(data, backup, tmp_path):
    backed_up, crashed = data.whole(), Data(tmp_path / "crashed")
    with closing(sqlite3.connect(data.database)) as running:
        running.executescript("PRAGMA journal_mode=WAL; CREATE TABLE since (n)")
        shutil.copytree(data.folder, crashed.folder, dirs_exist_ok=True)
    aside = crashed.restore(backup)
    assert crashed.whole() == backed_up
    crashed.restore(aside)
    assert crashed.whole() == data.whole() != backed_up


def test_a_database_that_cannot_be_opened_is_set_aside_as_it_is(data, backup):
    backed_up = data.whole()
    data.database.write_text("Damaged.")
    assert (data.restore(backup) / "oldmaid.sqlite3").read_text() == "Damaged."
    assert data.whole() == backed_up


def from_a_newer_release(file):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'games', '9999_later', '')")


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda file: zero_a_block(file, "games_match"), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-8192]), "is damaged"),
        (lambda file: file.write_text("A letter. " * 99), "is no backup"),
        (lambda file: file.write_text(""), "holds no Old Maid site"),
        (lambda file: (file.unlink(), stray("another program's", file)), "holds no Old Maid site"),
        (lambda file: file.unlink(), "No such file"),
        (lambda file: (file.unlink(), file.mkdir()), "one dated copy's folder"),
        (lambda file: (file.unlink(), file.symlink_to("data")), "is the live database"),
        (from_a_newer_release, "a newer release"),
    ],
)
def test_a_copy_that_is_not_sound_changes_nothing(data, backup, tmp_path, spoil, complaint):
    spoil(backup)
    before = contents_of(tmp_path)
    with pytest.raises(CommandError, match=complaint):
        data.restore(backup)
    assert contents_of(tmp_path) == before


def test_a_copy_without_its_key_is_restored_with_a_warning(data, tmp_path, caplog):
    new = Data(tmp_path / "new")
    new.restore(data.database.rename(tmp_path / "bare"))
    assert new.key == "made at the first command"
    assert "everyone is signed out" in caplog.text


def test_it_warns_if_secret_key_overrides_the_copys(data, backup, monkeypatch, caplog):
    monkeypatch.setenv("SECRET_KEY", "another")
    data.restore(backup)
    assert "set SECRET_KEY" in caplog.text


def test_on_postgresql_it_points_to_pg_restore(monkeypatch, backup):
    monkeypatch.setattr(connection, "vendor", "postgresql")
    with pytest.raises(CommandError, match="pg_restore"):
        call_command("restore", backup)


@pytest.mark.drill
@pytest.mark.cluster
def test_it_waits_for_the_site_to_stop_and_needs_only_the_settings_file(
    site_settings, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    data = site_settings(DATABASE_URL="")["OLDMAID_DATA_DIR"]
    (file := tmp_path / "oldmaid.env").write_text(f"OLDMAID_DATA_DIR={data}")
    with Site(OLDMAID_ENV_FILE=file) as site:
        guest = site.visitor()
        earlier = guest.open_room()
        assert site.run("backup", "copy").returncode == 0
        later = guest.open_room()
        assert "Stop the site" in complaint_in(site.run("restore", "copy"))
        site.stop()
        (data / "secret_key").unlink()
        ran = oldmaid("restore", "copy", OLDMAID_ENV_FILE=file)
        assert f"What was there is now in {data}/before-restore/" in ran.stdout
        site.start()
        assert guest.connect(earlier).state["you"] == 0
        assert guest.get(f"/r/{later}/").status_code == 404
