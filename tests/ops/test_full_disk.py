"""The one process, with its data on a small disk of its own."""

import shutil
import subprocess
import time
from contextlib import suppress

import pytest

from server.outages import QUIET_SECONDS
from tests.support.site import Site, complaint_in
from tests.support.waiting import eventually

pytestmark = [pytest.mark.cluster, pytest.mark.drill]


@pytest.fixture
def disk(tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", tmp_path]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("This mounts a tmpfs; run it as root, on Linux.")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


def fill(disk):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))


def test_it_says_so_now_and_then_and_plays_on_once_there_is_space(disk):
    with Site(OLDMAID_DATA_DIR=disk, OLDMAID_RATE_LIMITS="off") as site:
        (host,) = site.table(1)
        stranger = site.visitor()
        fill(disk)
        began = time.monotonic()
        # SQLite first uses up what its files already hold.
        eventually(lambda: stranger.post("/rooms/").status_code == 503)
        eventually(lambda: stranger.get("/healthz").text == "the disk is full")
        assert host.refused("start", fill=True) == "unavailable"

        lines = site.output.partition("Ctrl-C to stop.\n")[2].splitlines()
        assert lines
        assert all("The disk is full" in line and str(disk) in line for line in lines), lines
        assert len(lines) <= 1 + (time.monotonic() - began) // QUIET_SECONDS

        (disk / "filler").unlink()
        assert len(host.do("add_bot")["seats"]) == 2
        eventually(site.is_healthy)
        site.stop()

    fill(disk)
    for command in (["serve", "--port=0"], ["rebuild"]):
        assert "The disk is full." in complaint_in(site.run(*command))
