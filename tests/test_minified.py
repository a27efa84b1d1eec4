"""Browsers get minified scripts and styles. The minifiers match patterns, and can be misled."""

import re
import subprocess

import pytest
import rcssmin
import rjsmin

from tests.support.site import ROOT

ESBUILD = ROOT / "node_modules/.bin/esbuild"


def as_parsed(files, folder):
    options = ["--minify-whitespace", "--tsconfig-raw={}", "--log-level=warning"]
    subprocess.run([ESBUILD, *options, f"--outdir={folder}", *files], check=True)
    parsed = {file.relative_to(folder): file.read_text() for file in folder.rglob("*.*")}
    # esbuild leaves a custom property's value as it was written.
    return {
        name: re.sub(r"([:,]) ", r"\1", code) if name.suffix == ".css" else code
        for name, code in parsed.items()
    }


@pytest.mark.parametrize(("kind", "minify"), [("js", rjsmin.jsmin), ("css", rcssmin.cssmin)])
def test_minifying_changes_no_meaning(kind, minify, tmp_path):
    if not ESBUILD.exists():
        pytest.skip("esbuild is missing. Install Node 20, then run `make lint`.")
    sources = sorted((ROOT / "static").rglob(f"*.{kind}"))
    minified = [tmp_path / "minified" / source.relative_to(ROOT) for source in sources]
    for source, copy in zip(sources, minified, strict=True):
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(minify(source.read_text()))
    expected = as_parsed(sources, tmp_path / "expected")
    assert len(expected) == len(sources)
    assert as_parsed(minified, tmp_path / "found") == expected
