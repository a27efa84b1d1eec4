"""The one file of settings that every command reads. It fills in what the environment leaves out.

A complaint names the file and the line, and never repeats a value, which may be a password.
"""

import logging
import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from io import StringIO
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import Binding, parse_stream

from core.environment import text

logger = logging.getLogger(__name__)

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
    "OLDMAID_PUBLIC_URL",
    "OLDMAID_RATE_LIMITS",
    "OLDMAID_SITE_NAME",
    "OLDMAID_TRUSTED_PROXIES",
    "OLDMAID_TURN_SECONDS",
    "REDIS_URL",
    "SECRET_KEY",
)
MOST_CHARACTERS = 64_000
_PREFIX = "OLDMAID_"

_lines_in_force: dict[str, int] = {}


def path() -> Path:
    named = text("OLDMAID_ENV_FILE")
    try:
        file = named or platformdirs.user_config_path("oldmaid", appauthor=False) / "oldmaid.env"
        return Path(file).expanduser().absolute()
    except RuntimeError:
        # There is no such home folder. A container's user may have none, and needs none.
        return Path(named or os.devnull)


def load() -> None:
    _warn_of_misspelt_variables()
    # Not `exists`: a link that leads nowhere was meant to be read.
    if text("OLDMAID_ENV_FILE") or os.path.lexists(path()):
        last_of_each = {name: (value, line) for name, value, line in _settings_in(path())}
        for name, (value, line) in last_of_each.items():
            if not text(name):
                os.environ[name], _lines_in_force[name] = value, line


def is_in_force() -> bool:
    return bool(_lines_in_force)


def with_its_line(complaint: str) -> str:
    """Adds where the first setting that `complaint` names was read, if that was in the file."""
    name = next((word for word in re.findall(r"\w+", complaint) if word in NAMES), "")
    if name not in _lines_in_force:
        return complaint
    return f"{complaint} It is set in {path()}, line {_lines_in_force[name]}."


def _settings_in(file: Path) -> Iterator[tuple[str, str, int]]:
    for binding in parse_stream(StringIO(_read(file))):
        # The parser counts the blank lines above a setting as its beginning.
        written = binding.original.string
        line = binding.original.line + written.removesuffix(written.lstrip()).count("\n")
        if mistake := _mistake_in_form(binding) or _mistake_in_meaning(binding):
            raise ImproperlyConfigured(f"{file}, line {line}: {mistake}.")
        if binding.key:
            value = (binding.value or "").strip()
            if binding.key == "OLDMAID_DATA_DIR" and value:
                # From the file, so that it is the same folder wherever a command is typed.
                value = str(file.resolve().parent / Path(value).expanduser())
            yield binding.key, value, line


def _read(file: Path) -> str:
    try:
        with file.open(encoding="utf-8-sig", errors="replace") as stream:
            content = stream.read(MOST_CHARACTERS + 1)
    except OSError as error:
        raise ImproperlyConfigured(
            f"the settings file {file} cannot be read ({error.strerror}). "
            "Put that right, or set OLDMAID_ENV_FILE to another."
        ) from None
    if len(content) > MOST_CHARACTERS:
        raise ImproperlyConfigured(
            f"{file} has over {MOST_CHARACTERS:,} characters. "
            "Set OLDMAID_ENV_FILE to the settings file."
        )
    return content


def _mistake_in_form(binding: Binding) -> str | None:
    if binding.key is None and not binding.error:
        return None
    written = binding.original.string
    if "\0" in written or "\N{REPLACEMENT CHARACTER}" in f"{binding.key}{binding.value}":
        return "this is not UTF-8 text. Save the file again as UTF-8"
    if binding.value is None:
        return "write NAME=value, with any quotes round the whole value, or begin a comment with #"
    if re.search(r"[\x00-\x1f]", binding.value.strip()):
        return "close the quotes on the same line, and use single ones round a backslash"
    try:
        os.fsencode(f"{binding.key}{binding.value}")
    except UnicodeEncodeError:
        return "this shell's locale cannot hold its letters. Set LC_ALL=C.UTF-8"
    as_written = written.partition("=")[2].strip()
    if as_written.startswith(tuple("“”„‘’")):  # noqa: RUF001
        return 'use straight quotes (") in place of curly ones'
    if re.match(r"""[^'"#][^#]*\s#\d""", as_written):
        return "the # would begin a comment. Put the value in quotes, or a space after the #"
    return None


def _mistake_in_meaning(binding: Binding) -> str | None:
    name, value = binding.key or "", binding.value or ""
    if name == "OLDMAID_ENV_FILE":
        return "one settings file cannot name another. Set OLDMAID_ENV_FILE in the environment"
    if meant := _meant_by(name):
        return f"there is no setting {name!r}. Did you mean {meant}? If not, take the line out"
    if name.upper().startswith(_PREFIX) and name not in NAMES:
        return f"there is no setting {name!r}. docs/configuration.md lists them"
    if name == "OLDMAID_DATA_DIR" and re.match(r"\$|~[^/]", value):
        return "that is not expanded here. Write OLDMAID_DATA_DIR in full, or begin it with ~/"
    if name == "DATABASE_URL" and re.match("sqlite:///[^/]", value):
        return "give DATABASE_URL the file's whole path, as in sqlite:////srv/oldmaid.sqlite3"
    return None


def _warn_of_misspelt_variables() -> None:
    """Only a warning, because other programs put variables into the environment too."""
    for name in os.environ:
        if name.startswith(_PREFIX) and (meant := _meant_by(name)):
            logger.warning("Old Maid has no setting %s. Did you mean %s?", name, meant)


def _meant_by(name: str) -> str | None:
    if name in NAMES:
        return None
    # A right prefix is left out, or it would make all of the names look alike.
    spellings = {form: each for each in NAMES for form in (each, each.removeprefix(_PREFIX))}
    alike = get_close_matches(name.upper().removeprefix(_PREFIX), spellings, n=1, cutoff=0.8)
    return spellings[alike[0]] if alike else None
