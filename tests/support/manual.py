"""Runs the commands in docs/operating.md, so that the page cannot drift from the truth."""

import os
import re
import shlex
import subprocess
from pathlib import Path

from tests.support.environment import clean_environment
from tests.support.site import OLDMAID, ROOT
from tests.support.waiting import PATIENCE


def follow(heading, folder, *, programs=(), fails=False, **settings):
    """Run the first commands under `heading`, as if pasted. Returns the environment they leave."""
    page = (ROOT / "docs/operating.md").read_text()
    commands = re.search(rf"# {heading}\n(?:(?!\n#).)*?```sh\n(.*?)```", page, re.DOTALL)[1]
    environment = clean_environment(**settings)
    folders = [str(Path(each).parent) for each in programs]
    environment["PATH"] = os.pathsep.join([*folders, environment["PATH"]])
    script = f'oldmaid() {{ {shlex.join(OLDMAID)} "$@"; }}\n{{ {commands} }} >&2 && env -0'
    ran = subprocess.run(
        ["bash", "-c", script],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
        timeout=4 * PATIENCE,
    )
    assert bool(ran.returncode) == fails, ran.stderr
    return dict(line.split("=", 1) for line in ran.stdout.split("\0") if line)
