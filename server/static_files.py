"""Collects the static files at start-up, so that nobody has to remember to."""

from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files import locks
from django.core.management import call_command


def collect_if_changed() -> None:
    root = Path(settings.STATIC_ROOT)
    root.mkdir(exist_ok=True)
    fingerprint = _fingerprint()
    with (root / ".collected").open("a+") as stamp:
        # Web processes on one machine share the folder, and may start together.
        locks.lock(stamp, locks.LOCK_EX)
        stamp.seek(0)
        if stamp.read() != fingerprint:
            call_command("collectstatic", interactive=False, verbosity=0)
            stamp.truncate(0)
            stamp.write(fingerprint)


def _fingerprint() -> str:
    files = sorted(root.path(name) for it in finders.get_finders() for name, root in it.list([]))
    return sha256(b"".join(file.encode() + Path(file).read_bytes() for file in files)).hexdigest()
