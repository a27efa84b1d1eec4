"""Run by .ci/check-wheel: each way of installing gives a whole site, away from the checkout."""

import ast
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from django.utils import translation

from tests.support.environment import clean_environment
from tests.support.languages import TRANSLATED
from tests.support.machine import INSTALLS_THE_PACKAGE, commands_under
from tests.support.site import ROOT, Site
from tests.support.visitor import play_out, start

PACKAGES = (
    *("accounts", "badges", "config", "core", "games"),
    *("ladder", "leaderboard", "notices", "server", "tournaments"),
)
PAGES = ("/", "/rules/", "/badges/", "/leaderboard/", "/accounts/signup/")
HASHED = re.compile(r"[\w./:-]+\.[0-9a-f]{12}\.\w+")


def run(*command, cwd):
    environment = clean_environment(OLDMAID_DATA_DIR=cwd / "data")
    ran = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.fixture(scope="module", params=["checkout", "git"])
def venv(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    venv = folder / "venv"
    # One builds a wheel and takes the locked versions, by the manual. One takes the newest.
    if request.param == "checkout":
        make, install = (c for c in commands_under("Install") if c.startswith(INSTALLS_THE_PACKAGE))
        script = f"{make.replace('python3', sys.executable)} && {install} --no-compile"
        run(
            "bash",
            "-c",
            f'cd "$0" && {script.replace("/opt/oldmaid", str(venv))}',
            ROOT,
            cwd=folder,
        )
    else:
        run(sys.executable, "-m", "venv", venv, cwd=folder)
        run(venv / "bin/pip", "install", "--no-compile", f"git+{ROOT.as_uri()}", cwd=folder)
    return venv


def test_it_serves_a_match_with_its_pages_and_static_files(venv, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    with Site(
        program=[venv / "bin/oldmaid"], OLDMAID_DATA_DIR="data", OLDMAID_BOT_SECONDS=0
    ) as site:
        sockets = site.table()
        sockets[0].do("add_bot")
        start(sockets)
        match = play_out(sockets)["match"]
        pages = [*PAGES, f"/r/{sockets[0].code}/", "/matches/", f"/matches/{match}/"]
        fetched = fetch_with_static_files(sockets[0].visitor, pages)
        assert {".css", ".js", ".svg"} <= {Path(path).suffix for path in fetched}

        Path("match.json").write_text(sockets[0].visitor.get(f"/matches/{match}.json").text)
        assert run(venv / "bin/oldmaid", "verify", "match.json", cwd=tmp_path).startswith("Sound")
        assert site.stop() == 0
        assert "Traceback" not in site.output


def test_it_speaks_every_language_with_no_gettext_on_the_path(venv, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("PATH", str(venv / "bin"))
    with Site(program=[venv / "bin/oldmaid"], OLDMAID_DATA_DIR="data") as site:
        for language in TRANSLATED:
            reader = site.visitor(headers={"Accept-Language": language})
            home = reader.get("/").text
            rules = reader.get("/rules/").text
            words = reader.get(re.search(r'src="(/words/[^"]+)"', rules)[1]).text
            with translation.override(language):
                assert translation.gettext("Skip to content") in home
            assert "Skip to content" not in home
            assert "Dealing in a moment" in words, "Only a translated catalogue lists its keys."


def test_it_imports_only_what_it_installs(venv, tmp_path):
    """Read from the source, so that imports inside functions count too."""
    (installed,) = venv.glob("lib/*/site-packages")
    files = [file for package in PACKAGES for file in (installed / package).rglob("*.py")]
    modules = {module for file in files for module in imported_by(ast.parse(file.read_text()))}
    assert "django" in modules
    script = (
        "import importlib.util as u, sys; print(*(m for m in sys.argv[1:] if not u.find_spec(m)))"
    )
    assert run(venv / "bin/python", "-Ic", script, *modules, cwd=tmp_path).split() == []


def fetch_with_static_files(visitor, paths):
    waiting, fetched = set(paths), set()
    while waiting:
        fetched.add(path := waiting.pop())
        reply = visitor.get(path)
        assert reply.status_code == 200, path
        if path.startswith("/static/"):
            assert "immutable" in reply.headers["cache-control"], path
        linked = (urlsplit(urljoin(path, found)).path for found in HASHED.findall(reply.text))
        waiting |= set(linked) - fetched
    return fetched


def imported_by(node):
    if isinstance(node, ast.Import):
        yield from (alias.name.partition(".")[0] for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        yield node.module.partition(".")[0]
    # What only the type checker reads may import its stubs.
    never_runs = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in node.orelse if never_runs else ast.iter_child_nodes(node):
        yield from imported_by(child)
