"""The real settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

from tests.support.environment import ON_POSTGRES, SETTINGS

for _name in SETTINGS:
    os.environ.pop(_name, None)
os.environ["OLDMAID_ENV_FILE"] = os.devnull
os.environ["OLDMAID_DATA_DIR"] = _data = tempfile.mkdtemp(prefix="oldmaid-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
if ON_POSTGRES:
    # Nothing listens in that folder. conftest.py fills in the address once a test needs a server.
    os.environ["DATABASE_URL"] = f"postgres://oldmaid@{_data}/oldmaid"

from config.settings import *  # noqa: E402, F403

# A test runs inside one transaction, in which it may well think for a while.
DATABASES["default"]["OPTIONS"].pop("options", None)  # noqa: F405
if not ON_POSTGRES:
    # A file, as on a real site. In memory, a thread that meets another's lock fails at once.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data}/tests.sqlite3"}  # noqa: F405
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # noqa: F405
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Static files are tested on real servers. Here, every new Client would list them all.
MIDDLEWARE = [each for each in MIDDLEWARE if "StaticMiddleware" not in each]  # noqa: F405
