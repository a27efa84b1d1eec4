"""ESLint, in `make lint`, checks every script that is not listed as older than the check."""

import subprocess

import pytest

from tests.support.site import ROOT
from tests.support.waiting import program

OLDER = (ROOT / "tools/eslint/older-files.txt").read_text().split()


def lint(path, source):
    node = program("node", install="apt-get install nodejs")
    eslint = ROOT / "node_modules/.bin/eslint"
    if not eslint.exists():
        pytest.skip("ESLint is not installed; install it with `make lint`.")
    command = [node, eslint, "--stdin", "--stdin-filename", path]
    return subprocess.run(command, input=source, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("path", "undefined"), [("static/js/table/new.js", "process"), ("tests/js/new.test.js", "typo")]
)
def test_a_new_script_is_checked(path, undefined):
    check = lint(path, f"document.title = gettext({undefined}.title);")
    assert check.returncode == 1
    assert f"'{undefined}' is not defined" in check.stdout
    assert "1 problem" in check.stdout


def test_a_new_script_cannot_take_the_name_of_an_older_one_that_has_gone():
    assert OLDER
    assert [path for path in OLDER if not (ROOT / path).exists()] == []
