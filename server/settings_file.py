"""The settings file, which fills in what the environment leaves out.

A complaint names the file and the line, and never repeats a value, which may be a password.
"""

import logging
import os
import re
from contextlib import suppress
from difflib import get_close_matches
from io import StringIO
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from dotenv import dotenv_values

from core.environment import text

logger = logging.getLogger(__name__)
# It would report every line as line 1.
logging.getLogger("dotenv").setLevel(logging.ERROR)

NAMES = (
    "ALLOWED_HOSTS",
    "DATABASE_URL",
    "EMAIL_URL",
    "OLDMAID_BOT_SECONDS",
    "OLDMAID_CONTACT",
    "OLDMAID_DATA_DIR",
    "OLDMAID_DEBUG",
    "OLDMAID_EMAIL_FROM",
    "OLDMAID_ENV_FILE",
    "OLDMAID_LEADERBOARD_SECONDS",
    "OLDMAID_METRICS_TOKEN",
    "OLDMAID_NOTICE_SECONDS",
    "OLDMAID_PUBLIC_URL",
    "OLDMAID_PUSH_ORIGINS",
    "OLDMAID_RATE_LIMITS",
    "OLDMAID_SITE_NAME",
    "OLDMAID_TRUSTED_PROXIES",
    "OLDMAID_TURN_SECONDS",
    "REDIS_URL",
    "SECRET_KEY",
)
MOST_CHARACTERS = 64_000
_PREFIX = "OLDMAID_"
# Lines that parse, but would not do what their writer meant.
_TRAPS = {
    r"[^=]*=\s*[“”„‘’]": 'use straight quotes (") in place of curly ones',  # noqa: RUF001
    r"""[^=]*=\s*[^'"#\s][^#]*\s#\d""": "the # would begin a comment. Put the value in quotes",
    r'[^=]*=\s*"[^"]*\\[abfnrtv]': "use single quotes round a backslash",
    r"[^=]*OLDMAID_ENV_FILE": "one settings file cannot name another",
    r"[^=]*OLDMAID_DATA_DIR[^\w/]*(\$|~\w)": "that is not expanded. Write it in full, or from ~/",
    r"[^=]*DATABASE_URL\W*sqlite:///[^/]": "give the whole path, as in sqlite:////srv/db.sqlite3",
}

lines_in_force: dict[str, int] = {}


def path() -> Path:
    # A container's user may have no home folder, and needs none.
    with suppress(RuntimeError):
        default = platformdirs.user_config_path("oldmaid", appauthor=False) / "oldmaid.env"
        return Path(text("OLDMAID_ENV_FILE") or default).expanduser().absolute()
    return Path(text("OLDMAID_ENV_FILE") or os.devnull)


def load() -> None:
    for name in os.environ:
        # Only a warning, because other programs put variables into the environment too.
        if name.startswith(_PREFIX) and (meant := _meant_by(name)):
            logger.warning("Old Maid has no setting %s. Did you mean %s?", name, meant)
    from_environment = {name for name in os.environ if text(name)}
    for number, line in enumerate(_lines_of(path()), start=1):
        try:
            if (setting := _setting_in(line)) and setting[0] not in from_environment:
                os.environ[setting[0]], lines_in_force[setting[0]] = setting[1], number
        except ValueError as mistake:
            raise ImproperlyConfigured(f"{path()}, line {number}: {mistake}.") from None


def with_its_line(complaint: str) -> str:
    """Adds where the first setting that `complaint` names was read, if that was in the file."""
    name = next((word for word in re.findall(r"\w+", complaint) if word in NAMES), "")
    line = lines_in_force.get(name)
    return f"{complaint} It is set in {path()}, line {line}." if line else complaint


def _lines_of(file: Path) -> list[str]:
    # Not `exists`: a link that leads nowhere was meant to be read.
    if not (text("OLDMAID_ENV_FILE") or os.path.lexists(file)):
        return []
    try:
        with file.open(encoding="utf-8-sig") as stream:
            if len(content := stream.read(MOST_CHARACTERS + 1)) <= MOST_CHARACTERS:
                return content.split("\n")
        problem = f"has over {MOST_CHARACTERS:,} characters"
    except UnicodeError:
        problem = "is not saved as UTF-8"
    except OSError as error:
        problem = f"cannot be read ({error.strerror})"
    raise ImproperlyConfigured(f"{file} {problem}. Mend it, or set OLDMAID_ENV_FILE to another.")


def _setting_in(line: str) -> tuple[str, str] | None:
    """Its name and value, unless it is blank or a comment. Raises ValueError, with the cure."""
    if not line.partition("#")[0].strip():
        return None
    parsed = dotenv_values(stream=StringIO(line), interpolate=False)
    name, value = parsed.popitem() if parsed else ("", None)
    if value is None or "\0" in line:
        raise ValueError("write NAME=value in UTF-8, with any quotes round the whole value")
    for trap, cure in _TRAPS.items():
        if re.match(trap, line):
            raise ValueError(cure)
    if (meant := _meant_by(name)) or (name.upper().startswith(_PREFIX) and name not in NAMES):
        advice = f"Did you mean {meant}? If not, take" if meant else "Take"
        raise ValueError(f"there is no setting {name!r}. {advice} the line out")
    if name == "OLDMAID_DATA_DIR" and value.strip():
        # From the file, so that it is the same folder wherever a command is typed.
        value = str(path().resolve().parent / Path(value.strip()).expanduser())
    return name, value.strip()


def _meant_by(name: str) -> str | None:
    # A right prefix is left out, or it would make all of the names look alike.
    spellings = {form: each for each in NAMES for form in (each, each.removeprefix(_PREFIX))}
    alike = get_close_matches(name.upper().removeprefix(_PREFIX), spellings, n=1, cutoff=0.8)
    return spellings[alike[0]] if alike and name not in NAMES else None
