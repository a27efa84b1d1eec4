"""The settings file: who reads it, how it may be written, and what is said of a mistake in it."""

import json
import os
import pwd
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from server import settings_file
from server.load.site import throwaway_site
from tests.support.environment import clean_environment
from tests.support.site import ROOT, Process, complaint_in, free_port, oldmaid
from tests.support.visitor import Visitor

pytestmark = pytest.mark.cluster
BIN = Path(sys.executable).parent
TWO_LINES = "OLDMAID_SITE_NAME=Zoë’s club\nOLDMAID_TURN_SECONDS=45\n"


@pytest.fixture
def file(tmp_path):
    """Where a command looks by default, if its environment is `at_home`."""
    (tmp_path / ".config/oldmaid").mkdir(parents=True)
    return tmp_path / ".config/oldmaid/oldmaid.env"


@pytest.fixture
def at_home(tmp_path):
    unset = dict.fromkeys(("OLDMAID_ENV_FILE", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), "")
    return {"HOME": str(tmp_path), **unset}


@pytest.fixture
def load(file, monkeypatch):
    """Loads a file into an environment of its own, and returns that."""

    def load(content, **real):
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        environment = {"HOME": "/home/ana", "OLDMAID_ENV_FILE": str(file), **real}
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", environment)
            patch.setattr(settings_file, "lines_in_force", {})
            settings_file.load()
        return environment

    return load


@pytest.mark.parametrize(
    "content",
    [
        TWO_LINES.rstrip(),
        TWO_LINES.replace("\n", "\r\n").encode("utf-8-sig"),
        TWO_LINES.replace("\n", "\r"),
        TWO_LINES.replace("OLDMAID", "export OLDMAID"),
        TWO_LINES.replace("=", " = ").replace("\n", "  \n\t"),
        TWO_LINES.replace("=", '="').replace("\n", '" # why\n'),
        TWO_LINES.replace("=", "='").replace("\n", "'\n"),
        TWO_LINES.replace("\n", " #why\n\n# OLDMAID_TURN_SECONDS=1\n"),
        "OLDMAID_TURN_SECONDS=1\n" + TWO_LINES,
    ],
)
def test_a_file_as_people_save_it(load, content):
    read = load(content)
    assert (read["OLDMAID_SITE_NAME"], read["OLDMAID_TURN_SECONDS"]) == ("Zoë’s club", "45")


@pytest.mark.parametrize("quote", ["", "'", '"'])
@pytest.mark.parametrize("value", ["a$b${HOME}$$", "a#1#b", "#1", "a=b==", "100%", "$(true)`true`"])
def test_a_value_is_taken_as_it_is_written(load, quote, value):
    assert load(f"SECRET_KEY={quote}{value}{quote}")["SECRET_KEY"] == value


def test_the_environment_wins_unless_it_is_empty(load):
    read = load(TWO_LINES, OLDMAID_SITE_NAME="Year 4", OLDMAID_TURN_SECONDS="")
    assert (read["OLDMAID_SITE_NAME"], read["OLDMAID_TURN_SECONDS"]) == ("Year 4", "45")


def test_another_programs_variable_is_passed_on(load):
    assert load("PGSSLROOTCERT=/srv/ca.pem")["PGSSLROOTCERT"] == "/srv/ca.pem"


@pytest.mark.parametrize(
    ("written", "folder"), [("data", "data"), ("~/data", "/home/ana/data"), ("/srv/a", "/srv/a")]
)
def test_the_data_folder_is_found_from_the_file(load, file, written, folder):
    assert load(f"OLDMAID_DATA_DIR={written}")["OLDMAID_DATA_DIR"] == str(file.parent / folder)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hunter2", "write NAME=value"),
        ("SECRET_KEY: hunter2", "write NAME=value"),
        ("set SECRET_KEY=hunter2", "write NAME=value"),
        ('SECRET_KEY="hunter2', "write NAME=value"),
        ('OLDMAID_EMAIL_FROM="hunter2" <a@mail.example>', "quotes round the whole value"),
        ('SECRET_KEY="hunter2\nOLDMAID_DEBUG=off"', "quotes round the whole value"),
        (r'SECRET_KEY="hunter2\new"', "single quotes round a backslash"),
        ("SECRET_KEY=“hunter2”", "straight quotes"),
        ("OLDMAID_SITE_NAME=Troop #42", "the # would begin a comment"),
        ("SECRET_KEY=hunter2\0", "in UTF-8"),
        ("OLDMAID_DATADIR=hunter2", "Did you mean OLDMAID_DATA_DIR"),
        ("OLDMIAD_DATA_DIR=hunter2", "Did you mean OLDMAID_DATA_DIR"),
        ("OLD_MAID_DATA_DIR=hunter2", "Did you mean OLDMAID_DATA_DIR"),
        ("oldmaid_data_dir=hunter2", "Did you mean OLDMAID_DATA_DIR"),
        ("PUBLIC_URL=hunter2", "Did you mean OLDMAID_PUBLIC_URL"),
        ("OLDMAID_SECRET_KEY=hunter2", "Did you mean SECRET_KEY"),
        ("DATABSE_URL=hunter2", "Did you mean DATABASE_URL"),
        ("OLDMAID_COLOUR=hunter2", "no setting 'OLDMAID_COLOUR'"),
        ("OLDMAID_ENV_FILE=hunter2", "cannot name another"),
        ("OLDMAID_DATA_DIR=$HOME/hunter2", "not expanded"),
        ("OLDMAID_DATA_DIR=~hunter2", "not expanded"),
        ("DATABASE_URL=sqlite:///hunter2.sqlite3", "whole path"),
    ],
)
def test_a_mistake_is_refused_with_its_line_and_cause(load, file, line, cause):
    content = f"# The club\r\nOLDMAID_BOT_SECONDS=2\r\n\r\n\r\n{line}\r\n"
    with pytest.raises(ImproperlyConfigured, match=f"^{file}, line 5: .*{cause}") as refusal:
        load(content)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("first_line", ["", "# The club\n"])
def test_another_encoding_is_refused(load, file, encoding, first_line):
    with pytest.raises(ImproperlyConfigured, match=f"^{file} is not saved as UTF-8"):
        load((first_line + TWO_LINES).encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("first_line", ["", "# The club\n"])
def test_utf_16_that_could_pass_for_utf_8_is_refused(load, encoding, first_line):
    with pytest.raises(ImproperlyConfigured, match=r"line \d: write NAME=value in UTF-8"):
        load(f"{first_line}OLDMAID_TURN_SECONDS=45".encode(encoding))


def test_a_file_has_a_greatest_size(load):
    longest = TWO_LINES.ljust(settings_file.MOST_CHARACTERS)
    assert load(longest)["OLDMAID_TURN_SECONDS"] == "45"
    with pytest.raises(ImproperlyConfigured, match="over 64,000 characters"):
        load(f"{longest} ")


@pytest.mark.drill
def test_a_misspelt_variable_in_the_environment_gets_a_warning(tmp_path):
    others = {"OLDMAID_SERVICE_HOST": "", "OLDMAID_TEST_DATABASE": "sqlite"}
    ran = oldmaid("check", OLDMAID_DATA_DIR=tmp_path, OLDMAID_TURN_SECOND=5, **others)
    warning = "Old Maid has no setting OLDMAID_TURN_SECOND. Did you mean OLDMAID_TURN_SECONDS?\n"
    assert (ran.returncode, ran.stderr) == (0, warning)


def test_a_user_with_no_home_needs_no_file(load, monkeypatch):
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    assert "OLDMAID_SITE_NAME" not in load(TWO_LINES, HOME="", OLDMAID_ENV_FILE="")
    with pytest.raises(ImproperlyConfigured, match=r"~nobody_here/a\.env cannot be read"):
        load(TWO_LINES, OLDMAID_ENV_FILE="~nobody_here/a.env")


@pytest.mark.parametrize(("name", "cause"), [("missing.env", "No such file"), ("", "a directory")])
def test_a_named_file_that_cannot_be_read_starts_no_site(tmp_path, at_home, name, cause):
    said = complaint_in(oldmaid("migrate", **at_home | {"OLDMAID_ENV_FILE": tmp_path / name}))
    assert all(part in said for part in (str(tmp_path / name), cause, "OLDMAID_ENV_FILE"))
    assert list(tmp_path.iterdir()) == []


def test_a_default_file_that_cannot_be_read_is_not_passed_over(file, at_home):
    file.symlink_to("moved.env")
    assert f"{file} cannot be read" in complaint_in(oldmaid("check", **at_home))


@pytest.mark.skipif(sys.platform != "linux", reason="macOS has UTF-8 in every locale.")
def test_a_locale_that_lacks_the_files_letters(file, at_home):
    file.write_text(TWO_LINES)
    said = complaint_in(oldmaid("check", LC_ALL="C", PYTHONUTF8=0, **at_home))
    assert ("line 1:" in said, "'ascii' codec can't encode" in said) == (True, True)


def test_a_bad_value_is_traced_to_its_line(file, at_home):
    file.write_text(TWO_LINES.replace("45", "soon"))
    said = complaint_in(oldmaid("check", **at_home))
    assert said.endswith(f"not 'soon'. It is set in {file}, line 2.\n")
    assert "line" not in complaint_in(oldmaid("check", OLDMAID_TURN_SECONDS="later", **at_home))


def test_a_command_in_a_fresh_shell_finds_the_site_and_names_it(file, at_home, site_settings):
    data = site_settings(DATABASE_URL="")["OLDMAID_DATA_DIR"]
    shutil.move(data, file.with_name("data"))
    file.write_text("OLDMAID_DATA_DIR=data\nOLDMAID_PUBLIC_URL=https://cards.example\n")
    database = file.with_name("data") / "oldmaid.sqlite3"
    named = f"Site: https://cards.example, in {database} (settings from {file})\n"

    assert oldmaid("migrate", **at_home).stderr == named
    assert oldmaid("migrate", "-v0", **at_home).stderr == ""
    dump = oldmaid("dumpdata", "contenttypes", **at_home)
    assert dump.stderr == named
    assert {row["model"] for row in json.loads(dump.stdout)} == {"contenttypes.contenttype"}


@pytest.mark.drill
def test_postgresql_is_named_without_its_password(file, at_home):
    url = "postgres://ana:hunter2@127.0.0.1:1/club"
    ran = oldmaid("shell", "--no-imports", "-c", "print(1)", DATABASE_URL=url, **at_home)
    named = f"Site: the database club on 127.0.0.1:1 (no settings from {file})\n"
    assert (ran.stdout, ran.stderr) == ("1\n", named)


@pytest.mark.drill
def test_celerys_own_command_reads_it(file, at_home):
    file.write_text("OLDMAID_TURN_SECONDS=45")
    command = [BIN / "celery", "-A", "config", "report"]
    report = subprocess.check_output(command, env=clean_environment(**at_home), text=True)
    assert "OLDMAID_TURN_SECONDS: 45" in report


def test_daphnes_own_command_reads_it(file, at_home, site_settings):
    data = site_settings(DATABASE_URL="")["OLDMAID_DATA_DIR"]
    file.write_text(f"OLDMAID_DATA_DIR={data}\nOLDMAID_METRICS_TOKEN=to$ken#1")
    port = free_port()
    command = [BIN / "daphne", "--bind", "127.0.0.1", "--port", port, "config.asgi:application"]
    with (
        Process(command, clean_environment(**at_home), port),
        Visitor(f"http://127.0.0.1:{port}", {"Authorization": "Bearer to$ken#1"}) as monitor,
    ):
        assert "oldmaid_sockets 0" in monitor.get("/metrics").text


@pytest.fixture
def developers_file(file, at_home, monkeypatch):
    """It stops any command that reads it."""
    file.write_text("Not for the tests.")
    for name, value in at_home.items():
        monkeypatch.setenv(name, value)


@pytest.mark.drill
def test_the_tests_keep_away_from_a_developers_file(developers_file):
    assert oldmaid("check").returncode == 0
    subprocess.run([sys.executable, "-c", "import tests.settings"], cwd=ROOT, check=True)


@pytest.mark.parametrize("target", ["lint", "messages"])
def test_make_keeps_away_from_a_developers_file(developers_file, tmp_path, target):
    """Each line of the recipe is run by a shell that only loads the settings."""
    shell = tmp_path / "shell"
    shell.write_text(f"#!/bin/sh\n{sys.executable} -c 'import config.settings' && echo loaded\n")
    shell.chmod(0o700)
    made = ["--old-file=install-dev", "--old-file=node_modules/.installed", "PYTHON=python3"]
    command = ["make", "--silent", "--eval=.ONESHELL:", *made, f"SHELL={shell}", target]
    assert subprocess.check_output(command, cwd=ROOT, text=True) == "loaded\n"


@pytest.mark.drill
def test_a_load_test_keeps_away_from_a_developers_file(developers_file, monkeypatch):
    # What `oldmaid load` itself has read from a file is in its environment by now.
    monkeypatch.setenv("EMAIL_URL", "Not for the load test.")
    with throwaway_site() as site, Visitor(site.url) as visitor:
        assert visitor.get("/").status_code == 200
