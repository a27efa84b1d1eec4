"""The settings that take more than one line to read. Each complaint says what to change."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from email.utils import formataddr, parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from core import network
from core.environment import switch, text, url, words

SHORTEST_SECRET_KEY = 32
_HOST_AND_PORT = re.compile(r"([a-z0-9.-]+|\[[0-9a-f:.]+\])(:\d+)?")


def public_url() -> str:
    """The origin that visitors use, spelt as their browsers will spell it."""
    example = "https://oldmaid.example"
    value = url("OLDMAID_PUBLIC_URL", "http", "https", example=example).lower().rstrip("/")
    parts = urlsplit(value)
    if value and (not parts.hostname or parts.path or parts.query or parts.fragment):
        raise ImproperlyConfigured(f"set OLDMAID_PUBLIC_URL to a bare address like {example}.")
    if value and not _HOST_AND_PORT.fullmatch(parts.netloc):
        raise ImproperlyConfigured(
            "spell the host in OLDMAID_PUBLIC_URL with a-z, digits, dots and hyphens, "
            "in its xn-- form if it has other letters."
        )
    return value.removesuffix(":443" if parts.scheme == "https" else ":80")


def _public_host() -> str:
    """As a Host header spells it, which for IPv6 is in brackets."""
    return re.sub(r":\d+$", "", urlsplit(public_url()).netloc)


def push_origins() -> list[str]:
    """Push services to accept besides the known ones, spelt as a browser will spell them."""
    origins = [each.lower().rstrip("/") for each in words("OLDMAID_PUSH_ORIGINS")]
    if not all(re.fullmatch(r"https?://[a-z0-9.-]+(:[0-9]{1,5})?", each) for each in origins):
        raise ImproperlyConfigured(
            "set OLDMAID_PUSH_ORIGINS to bare addresses like https://push.example, "
            "with commas between."
        )
    return [each.removesuffix(":443" if each.startswith("https") else ":80") for each in origins]


def debug() -> bool:
    on = switch("OLDMAID_DEBUG", default=False)
    if on and public_url().startswith("https:"):
        raise ImproperlyConfigured(
            "set OLDMAID_DEBUG to off on a public site, where its pages would show your secrets."
        )
    return on


def redis_url() -> str:
    example = "redis://localhost:6379/0"
    value = url("REDIS_URL", "redis", "rediss", example=example)
    parts = urlsplit(value)
    options = parse_qs(parts.query)
    # Three libraries read this URL, and they agree on no other options.
    allowed = parts.scheme == "rediss" and all(name.startswith("ssl_") for name in options)
    if not re.fullmatch(r"/?[0-9]*", parts.path) or (options and not allowed):
        raise ImproperlyConfigured(
            f"end REDIS_URL with a database number, as in {example}. "
            "Only rediss:// takes options, and only those that begin with ssl_."
        )
    if parts.scheme == "rediss" and "ssl_cert_reqs" not in options:
        # Celery would otherwise accept any certificate.
        return f"{value}{'&' if options else '?'}ssl_cert_reqs=required"
    return value


def email_sender(site_name: str) -> str:
    value = text("OLDMAID_EMAIL_FROM")
    if value and not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(value)[1]):
        raise ImproperlyConfigured(
            "set OLDMAID_EMAIL_FROM to an address, like Old Maid <cards@mail.example>."
        )
    return value or formataddr((site_name, f"noreply@{_public_host() or 'localhost'}"))


def allowed_hosts() -> list[str]:
    hosts = words("ALLOWED_HOSTS")
    for host in hosts:
        if "/" in host or ":" in host.rpartition("]")[2] or "*" in host[1:] or host[:2] == "*.":
            raise ImproperlyConfigured(
                "set ALLOWED_HOSTS to bare names like oldmaid.example, with no scheme or port, "
                f"not {host!r}."
            )
    if public_host := _public_host():
        return [*(hosts or network.own_names()), public_host]
    return hosts or [*network.own_names(), *network.LOCAL_NAMES]


def email() -> dict[str, Any]:
    schemes = environ.Env.EMAIL_SCHEMES
    value = url("EMAIL_URL", *schemes, example="smtp+tls://user:password@mail.example:587")
    return dict(environ.Env.email_url_config(value or "consolemail://"))


def data_dir() -> Path:
    chosen = text("OLDMAID_DATA_DIR") or platformdirs.user_data_dir("oldmaid", appauthor=False)
    folder = Path(chosen).expanduser().resolve()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(
            f"{folder} is not a folder that it can write to; set OLDMAID_DATA_DIR to one."
        )
    return folder


def secret_key(folder: Path) -> str:
    """The operator's key, or else one that is made once and kept with the data."""
    if key := text("SECRET_KEY"):
        if len(key) < SHORTEST_SECRET_KEY and public_url():
            raise ImproperlyConfigured(
                "SECRET_KEY is short enough to guess; set it to what "
                '`python3 -c "import secrets; print(secrets.token_urlsafe(50))"` prints.'
            )
        return key
    file = folder / "secret_key"
    if not file.exists() or not file.stat().st_size:
        try:
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
        except OSError as error:
            raise ImproperlyConfigured(f"{file} cannot be written: {error.strerror}.") from None
        Path(draft.name).replace(file)
    return file.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    example = "postgres://user:password@localhost/oldmaid"
    value = url("DATABASE_URL", "postgres", "postgresql", "sqlite", example=example)
    config = dict(environ.Env.db_url_config(value)) if value else {}
    if value and config.get("NAME") in (None, "", ":memory:"):
        raise ImproperlyConfigured(f"end DATABASE_URL with the database's name, as in {example}.")
    if value.startswith("postgres"):
        # Short waits: while the database is down, a player gets an error and not a silence.
        pool = {"min_size": 2, "max_size": 12, "timeout": 5, "reconnect_timeout": 0}
        waits = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "keepalives_idle": 10}
        # A process that freezes in mid-commit loses its hold on the rooms that it has locked.
        session = "-c idle_in_transaction_session_timeout=10s -c lock_timeout=4s"
        options = {"pool": pool, "options": session, **waits, **config.get("OPTIONS", {})}
        return {**config, "ENGINE": "server.postgres", "OPTIONS": options}
    return {
        "ENGINE": "server.sqlite",
        "NAME": config.get("NAME") or folder / "oldmaid.sqlite3",
        # A new connection reads the whole schema, which costs more than a page's queries.
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # FULL syncs each commit to the disk: a move that was announced survives a power cut.
            # On macOS, a sync gets no further than the drive's cache without fullfsync.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
        },
    }
