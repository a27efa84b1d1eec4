"""A bad setting stops the command with one sentence that names it."""

import re
import socket
import ssl
import tomllib

import pytest
import redis
from kombu import Connection

from config import environment
from server import settings_file
from tests.support.servers import Redis, query
from tests.support.site import ROOT, complaint_in, oldmaid

pytestmark = pytest.mark.cluster
KEY = "a key that is long enough for a test"


@pytest.fixture
def complaint(tmp_path):
    def run(*arguments, **settings):
        ran = oldmaid(*arguments, **{"OLDMAID_DATA_DIR": tmp_path} | settings)
        assert "hunter2" not in ran.stderr
        return complaint_in(ran)

    return run


@pytest.fixture
def deaf_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.fixture(scope="module")
def migrated(postgres, tmp_path_factory):
    settings = {"DATABASE_URL": postgres.new_database(), "SECRET_KEY": KEY}
    data = tmp_path_factory.mktemp("data")
    assert oldmaid("migrate", OLDMAID_DATA_DIR=data, **settings).returncode == 0
    return settings


@pytest.mark.drill
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ALLOWED_HOSTS", "https://oldmaid.example"),
        ("ALLOWED_HOSTS", "oldmaid.example:8000"),
        ("ALLOWED_HOSTS", "*.oldmaid.example"),
        ("DATABASE_URL", "mysql://ana:hunter2@db.invalid/oldmaid"),
        ("DATABASE_URL", "postgres://ana:hunter2@db.invalid"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("DJANGO_SETTINGS_MODULE", "another_project.settings"),
        ("DJANGO_SETTINGS_MODULE", "django.conf.global_settings"),
        ("EMAIL_URL", "mail.invalid"),
        ("OLDMAID_BOT_SECONDS", "-1"),
        ("OLDMAID_DATA_DIR", __file__),
        ("OLDMAID_EMAIL_FROM", "Old Maid"),
        ("OLDMAID_PUBLIC_URL", "https://oldmaid.example/play"),
        ("OLDMAID_PUBLIC_URL", "https://old maid.example"),
        ("OLDMAID_PUBLIC_URL", "https://bücher.example"),
        ("OLDMAID_RATE_LIMITS", "maybe"),
        ("OLDMAID_TRUSTED_PROXIES", "nginx"),
        ("OLDMAID_TURN_SECONDS", "nan"),
        ("REDIS_URL", "redis://:hunter2@cache.invalid:port"),
        ("REDIS_URL", "redis://:hunter2@cache.invalid/first"),
        ("REDIS_URL", "redis://:hunter2@cache.invalid/0?socket_timeout=5"),
    ],
    ids=lambda value: value.replace(__file__, "a file"),
)
def test_a_malformed_value(complaint, name, value):
    assert name in complaint("check", **{name: value})


def test_a_guessable_key_on_a_public_site(complaint):
    public = {"OLDMAID_PUBLIC_URL": "https://oldmaid.example"}
    assert "SECRET_KEY" in complaint("check", SECRET_KEY="hunter2", **public)


def test_debug_pages_on_a_public_site(complaint):
    public = {"OLDMAID_PUBLIC_URL": "https://oldmaid.example"}
    assert "OLDMAID_DEBUG" in complaint("check", OLDMAID_DEBUG="on", **public)


@pytest.mark.drill
def test_a_role_alone_without_shared_services(complaint):
    assert "Set DATABASE_URL and REDIS_URL and SECRET_KEY" in complaint("beat")


@pytest.mark.drill
def test_a_role_alone_on_sqlite(complaint, tmp_path, deaf_port):
    urls = {
        "DATABASE_URL": f"sqlite:///{tmp_path}/db",
        "REDIS_URL": f"redis://127.0.0.1:{deaf_port}",
    }
    assert "cannot run on SQLite" in complaint("worker", SECRET_KEY=KEY, **urls)


@pytest.mark.drill
def test_a_role_alone_before_the_migrations(complaint, postgres, deaf_port):
    urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": f"redis://127.0.0.1:{deaf_port}"}
    assert "Run `oldmaid migrate`" in complaint("web", "--port", 0, SECRET_KEY=KEY, **urls)


@pytest.mark.drill
@pytest.mark.parametrize("command", ["serve --port 0", "createsuperuser"])
def test_a_damaged_sqlite_file(complaint, tmp_path, command):
    (tmp_path / "oldmaid.sqlite3").write_text("Damaged." * 99)
    assert "oldmaid.sqlite3 cannot be used" in complaint(*command.split())


@pytest.mark.drill
@pytest.mark.parametrize(
    "command", ["createsuperuser", "changepassword ana", "dumpdata", "rebuild", "backup nowhere/x"]
)
def test_a_folder_without_a_site_is_named_and_gets_no_database(complaint, tmp_path, command):
    said = complaint(*command.split())
    assert f"no Old Maid site in {tmp_path}. Set OLDMAID_DATA_DIR" in said
    assert list(tmp_path.glob("*.sqlite3*")) == []


@pytest.mark.drill
def test_a_stray_database_is_no_site(complaint, tmp_path):
    (tmp_path / "oldmaid.sqlite3").touch()
    assert f"no Old Maid site in {tmp_path}" in complaint("createsuperuser")


@pytest.mark.drill
def test_an_empty_postgresql_database_is_no_site(complaint, postgres):
    said = complaint("createsuperuser", DATABASE_URL=postgres.new_database())
    assert re.search("no Old Maid site in the database site_.*Set DATABASE_URL", said)


@pytest.mark.drill
@pytest.mark.parametrize(
    "command", ["check", "makemigrations --check", "help createsuperuser", "dumpdata --help"]
)
def test_a_command_that_needs_no_site(tmp_path, command):
    ran = oldmaid(*command.split(), OLDMAID_DATA_DIR=tmp_path)
    assert (ran.returncode, ran.stderr) == (0, "")


@pytest.mark.drill
def test_a_port_that_is_taken(complaint, site_settings):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = complaint("serve", "--port", taken.getsockname()[1], **site_settings())
    assert re.search("Cannot listen on 127.0.0.1 .* in use.*another --host or --port", said)


@pytest.mark.drill
def test_a_database_that_is_down(complaint, deaf_port):
    said = complaint("migrate", DATABASE_URL=f"postgres://ana:hunter2@127.0.0.1:{deaf_port}/db")
    assert re.search("Connection refused.*correct DATABASE_URL", said)


@pytest.mark.drill
def test_a_database_that_does_not_exist(complaint, postgres):
    said = complaint("serve", "--port", 0, DATABASE_URL=postgres.url("misspelt"))
    assert re.search('"misspelt" does not exist.*correct DATABASE_URL', said)


@pytest.mark.drill
def test_a_database_that_its_user_may_not_fill(complaint, postgres):
    database = postgres.new_database()
    query(database, "CREATE ROLE lodger LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    assert "its owner" in complaint("migrate", DATABASE_URL=database.replace("oldmaid@", "lodger@"))


@pytest.mark.drill
def test_a_misspelt_database_option(complaint, postgres):
    assert "sslmod" in complaint("migrate", DATABASE_URL=f"{postgres.url()}?sslmod=require")


def test_redis_over_tls_has_its_certificate_checked(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "rediss://cache.invalid/0")
    assert Connection(environment.redis_url()).ssl == {"ssl_cert_reqs": ssl.CERT_REQUIRED}


def test_sqlite_is_told_to_sync_each_commit_all_the_way_to_the_disk(tmp_path):
    script = (
        "from django.db import connection; ask = connection.cursor().execute;"
        "print(*ask('PRAGMA synchronous').fetchone(), *ask('PRAGMA fullfsync').fetchone())"
    )
    assert oldmaid("shell", "-v0", "-c", script, OLDMAID_DATA_DIR=tmp_path).stdout == "2 1\n"


def test_the_version_is_the_sites_own(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert oldmaid("--version", OLDMAID_DATA_DIR=tmp_path).stdout == f"{project['version']}\n"


@pytest.mark.drill
def test_a_redis_that_has_never_answered(complaint, migrated, deaf_port):
    said = complaint("web", "--port", 0, REDIS_URL=f"redis://127.0.0.1:{deaf_port}", **migrated)
    assert "correct REDIS_URL" in said


@pytest.mark.drill
def test_a_redis_that_wants_a_password(complaint, migrated):
    with Redis() as server, redis.Redis.from_url(server.url) as client:
        client.config_set("requirepass", "hunter2")
        assert "correct REDIS_URL" in complaint("worker", REDIS_URL=server.url, **migrated)


def test_every_variable_is_documented():
    source = "".join(file.read_text() for file in (ROOT / "config").glob("*.py"))
    read = re.findall(
        r'\b(?:count|seconds|switch|text|url|words|_one_line)\(\s*"([A-Z_]+)"', source
    )
    documented = re.findall(r"^\| `([A-Z_]+)` ", (ROOT / "docs/reference.md").read_text(), re.M)
    assert {*read, "OLDMAID_ENV_FILE"} == set(documented) == set(settings_file.NAMES)
