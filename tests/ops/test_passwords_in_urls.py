"""A password in a URL reaches its server whole, or start-up says that it needs escaping."""

import re
from urllib.parse import quote

import pytest
import redis
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured

from config import environment
from tests.support.mail import mail_server
from tests.support.servers import Redis
from tests.support.site import complaint_in, oldmaid
from tests.support.waiting import eventually

pytestmark = pytest.mark.cluster
AWKWARD = "Bq7/zk?4#L@m[]%41"
URLS = {
    "DATABASE_URL": "postgres://cards:{}@db.invalid/oldmaid",
    "EMAIL_URL": "smtp+tls://cards:{}@mail.invalid:587",
    "REDIS_URL": "redis://:{}@cache.invalid/0",
}


@pytest.fixture
def read(monkeypatch, tmp_path):
    def read(name, url):
        monkeypatch.setenv(name, url)
        return environment.database(tmp_path), environment.email(), environment.redis_url()

    return read


@pytest.mark.parametrize("name", URLS)
@pytest.mark.parametrize(
    "password",
    # From the fifth on, each would pass for a URL of another host.
    ["Bq7/zk4", "Bq7?zk4", "Bq7#zk4", "[zk4]", "/zk4", "12/zk4", "12?zk4=", "12#zk4", "a@zk4/b"],
)
def test_one_that_needs_escaping_is_refused_and_not_repeated(read, name, password):
    with pytest.raises(ImproperlyConfigured, match=f"{name} .*needs escaping.* %2F") as refusal:
        read(name, URLS[name].format(password))
    assert not re.search("Bq7|zk4", str(refusal.value))
    assert refusal.value.__context__ is None


@pytest.mark.parametrize(
    ("url", "key", "value"),
    [
        (URLS["DATABASE_URL"].format(quote(AWKWARD, safe="")), "PASSWORD", AWKWARD),
        (URLS["DATABASE_URL"].format("a@b"), "PASSWORD", "a@b"),
        ("postgres://db.invalid/oldmaid?user=ana@club", "HOST", "db.invalid"),
        ("sqlite:////home/ana@club/oldmaid.sqlite3", "NAME", "/home/ana@club/oldmaid.sqlite3"),
    ],
)
def test_a_database_url_that_can_only_mean_one_thing(read, url, key, value):
    assert read("DATABASE_URL", url)[0][key] == value


@pytest.mark.drill
def test_the_mail_server_gets_it_whole_and_a_wrong_one_is_explained(tmp_path):
    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=login.password == AWKWARD.encode(), handled=False)

    with mail_server(authenticator=check, auth_require_tls=False) as mailbox:

        def send(password):
            url = mailbox.url.replace("//", f"//cards:{password}@")
            club = {"OLDMAID_SITE_NAME": 'St Zoë’s, "Year 4"', "OLDMAID_DATA_DIR": tmp_path}
            return oldmaid("sendtestemail", "ana@mail.example", EMAIL_URL=url, **club)

        assert "needs escaping" in complaint_in(send(AWKWARD))
        refused = complaint_in(send("hunter2"))
        assert ("Correct EMAIL_URL" in refused, "hunter2" in refused) == (True, False)
        assert send(quote(AWKWARD, safe="")).returncode == 0
        (sender,) = mailbox.next_letter()["From"].addresses
    assert (sender.display_name, sender.addr_spec) == ('St Zoë’s, "Year 4"', "noreply@localhost")


@pytest.mark.drill
def test_redis_gets_it_whole_from_each_library(own_site):
    with Redis() as server, redis.Redis.from_url(server.url) as client:
        client.config_set("requirepass", AWKWARD)
        site = own_site(REDIS_URL=server.url.replace("//", f"//:{quote(AWKWARD, safe='')}@"))
        eventually(site.is_healthy)
        site.table()
        eventually(client.pubsub_channels)
        assert "WARNING" not in site.output
