"""The check in `make lint` that holds scripts and styles to the oldest browsers served."""

import re
import subprocess

import pytest

from tests.support.site import ROOT
from tests.support.waiting import program

TOO_NEW = {
    "method.js": "document.body.checkVisibility();",
    "static.js": "AbortSignal.timeout(1);",
    "builtin.js": "[1].toSorted();",
    "global.js": "requestIdleCallback(() => {});",
    "destructured.js": "const { wakeLock } = navigator;",
    "event.js": 'addEventListener("pagereveal", () => {});',
    "block.js": "class A { static { console.log(1); } }",
    "lookbehind.js": "console.log(/(?<=a)b/);",
    "property.css": "a { container-type: size; }",
    "value.css": "a { overflow: clip; }",
    "unit.css": "a { width: min(1cqi, 1px); }",
    "selector.css": "a:popover-open { color: red; }",
    "nesting.css": "a { & b { color: red; } }",
    "range.css": "@media (width > 1px) { a { color: red; } }",
    "unprefixed.css": "a { user-select: none; }",
    "fallback.css": "a { color: red; color: color-mix(in srgb, var(--a), red); }",
    "token.css": "a { --b: color-mix(in srgb, red, red); }",
    "wrong-guard.css": "@supports (display: grid) { a { overflow: clip; } }",
    "negated-guard.css": "@supports not (overflow: clip) { a { overflow: clip; } }",
}
SERVED = {
    "old.js": "class A { #a = [1].at(-1) ?? document.querySelector('dialog')?.showModal(); }",
    "declared.js": "// Optional: api.Navigator.wakeLock\nconsole.log(navigator.wakeLock);",
    "prefixed.css": "a { -webkit-user-select: none; user-select: none; }",
    "guarded.css": "@supports (overflow: clip) { a { overflow: clip; } }",
}


@pytest.mark.drill
def test_exactly_what_is_too_new_is_reported(tmp_path):
    node = program("node", install="apt-get install nodejs")
    if not (ROOT / "node_modules/@mdn").exists():
        pytest.skip("The support tables are not installed; install them with `make lint`.")
    for name, code in (TOO_NEW | SERVED).items():
        (tmp_path / name).write_text(code)

    check = subprocess.run(
        [node, ROOT / "tools/browser_support/check.mjs", "."],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )

    assert (check.returncode, check.stderr) == (1, "")
    assert set(re.findall(r"^[^:]+", check.stdout, re.MULTILINE)) == set(TOO_NEW)
