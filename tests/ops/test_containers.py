"""What the container files say, tried without a container."""

import json
import re
import subprocess
import sys

import pytest
import yaml

from server import settings_file
from tests.support.site import ROOT
from tests.support.waiting import eventually

SERVICES = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
INSIDE_THE_CONTAINERS = {"DATABASE_URL", "OLDMAID_DATA_DIR", "OLDMAID_ENV_FILE", "REDIS_URL"}


@pytest.mark.parametrize("service", ["web1", "web2", "worker", "beat", "migrate"])
def test_compose_passes_every_setting(service):
    """test_start_up.py holds NAMES to docs/reference.md."""
    given = SERVICES[service]["environment"]
    passed = {name for name, value in given.items() if value.startswith(f"${{{name}:")}
    assert passed == set(settings_file.NAMES) - INSIDE_THE_CONTAINERS
    assert set(given) > INSIDE_THE_CONTAINERS


@pytest.mark.drill
def test_composes_health_check_passes_whichever_hosts_are_allowed(own_site):
    public = {"OLDMAID_PUBLIC_URL": "https://cards.example", "OLDMAID_TRUSTED_PROXIES": 1}
    site = own_site(ALLOWED_HOSTS="cards.example", **public)
    _, _, *arguments = (
        word.replace(":8000", f":{site.port}") for word in SERVICES["web1"]["healthcheck"]["test"]
    )
    eventually(lambda: subprocess.run([sys.executable, *arguments], env={}).returncode == 0)


@pytest.mark.drill
def test_the_images_command_answers_at_an_address_that_it_cannot_see(own_site):
    """The requests go to loopback, and only name the address that Docker would forward."""
    command = re.search(r"^CMD (.*)", (ROOT / "deploy/Dockerfile").read_text(), re.MULTILINE)[1]
    role, *arguments = json.loads(command)
    assert role == "serve"
    phone = own_site(*arguments).visitor(headers={"Host": "192.0.2.20:8000"})
    phone.url = "http://192.0.2.20:8000"
    code = phone.open_room()
    assert f"{phone.url}/r/{code}/" in phone.get(f"/r/{code}/").text
