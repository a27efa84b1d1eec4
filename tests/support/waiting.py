import os
import shutil
import time

import pytest

PATIENCE = 30


def eventually(check, *, timeout=PATIENCE, what="the condition"):
    """Poll until `check()` gives something true, and return that."""
    give_up = time.monotonic() + timeout
    while not (result := check()):
        assert time.monotonic() < give_up, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return result


def program(*names, install):
    """The path of a program that a test needs. Without it the test skips, or in CI fails."""
    search = os.environ.get("PATH", "") + os.pathsep + "/usr/sbin"
    for name in names:
        if path := shutil.which(name, path=search):
            return path
    pytest.skip(f"{names[0]} is not installed; install it with `{install}`.")
