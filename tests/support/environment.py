"""Keeps the developer's own settings, and so their own data, out of the tests."""

import os

_PREFIXED = tuple(n for n in os.environ if n.startswith("OLDMAID_") and "_TEST_" not in n)
SETTINGS = (*_PREFIXED, "ALLOWED_HOSTS", "DATABASE_URL", "EMAIL_URL", "REDIS_URL", "SECRET_KEY")

_DATABASE = os.environ.get("OLDMAID_TEST_DATABASE") or "sqlite"
if _DATABASE not in ("sqlite", "postgres"):
    raise SystemExit(f"Set OLDMAID_TEST_DATABASE to sqlite or postgres, not {_DATABASE!r}.")
ON_POSTGRES = _DATABASE == "postgres"


def clean_environment(**settings):
    # Without cached bytecode, each of the many processes would compile the project again.
    unwanted = (*SETTINGS, "OLDMAID_DATA_DIR", "DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if name not in unwanted}
    kept["OLDMAID_ENV_FILE"] = os.devnull
    return kept | {name: str(value) for name, value in settings.items()}
