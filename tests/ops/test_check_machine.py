"""A machine that pip would fail on is told so first."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.site import ROOT
from tests.support.waiting import program

INTEL_MAC = "platform.system, platform.machine = lambda: 'Darwin', lambda: 'x86_64'"
APPLE_SILICON = "platform.system, platform.machine = lambda: 'Darwin', lambda: 'arm64'"
SMALL_PI = "platform.machine, sys.maxsize = lambda: 'aarch64', 2**31 - 1"


@pytest.mark.parametrize(
    ("machine", "rust", "complaint"),
    [
        (APPLE_SILICON, False, ""),
        (INTEL_MAC, True, ""),
        (INTEL_MAC, False, "no build for an Intel Mac"),
        (SMALL_PI, True, "install the 64-bit Raspberry Pi OS"),
    ],
    ids=["Apple silicon", "Intel Mac with Rust", "Intel Mac", "32-bit Pi"],
)
def test_make_starts_pip_only_where_it_can_work(tmp_path, machine, rust, complaint):
    make = program("make", install="apt-get install make")
    for name in ("Makefile", "pyproject.toml", "requirements.lock"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "deploy").symlink_to(ROOT / "deploy")
    (programs := tmp_path / ".venv/bin").mkdir(parents=True)
    (programs / "python").symlink_to(sys.executable)
    (programs / "touch").symlink_to(shutil.which("touch"))
    if rust:
        (programs / "cargo").touch(mode=0o700)
    (tmp_path / "sitecustomize.py").write_text(f"import platform, sys; {machine}")
    (tmp_path / "pip.py").write_text("open('pip started', 'w')")

    environment = os.environ | {"PATH": str(programs), "PYTHONPATH": str(tmp_path)}
    ran = subprocess.run(
        [make, "install"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert complaint in ran.stderr
    assert (ran.returncode == 0) == (tmp_path / "pip started").exists() == (not complaint)
