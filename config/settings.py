"""Settings for every way of running the site. docs/reference.md lists the variables."""

import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from celery.schedules import schedule

from config import club, environment
from core.environment import count, seconds, switch, text
from server import settings_file

settings_file.load()

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries locale/, static/ and templates/ in assets/. In config/static/, Django would
# collect the sources as well as their bundles.
ASSETS_DIR = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

# The game

OLDMAID_DATA_DIR = environment.data_dir()
OLDMAID_PUBLIC_URL = environment.public_url()
OLDMAID_SITE_NAME = club.site_name()
OLDMAID_CONTACT = club.contact()
OLDMAID_TRUSTED_PROXIES = count("OLDMAID_TRUSTED_PROXIES", default=0)
OLDMAID_TURN_SECONDS = seconds("OLDMAID_TURN_SECONDS", default=60, least=1)
OLDMAID_BOT_SECONDS = seconds("OLDMAID_BOT_SECONDS", default=1, least=0)
OLDMAID_LEADERBOARD_SECONDS = seconds("OLDMAID_LEADERBOARD_SECONDS", default=60, least=0.1)
OLDMAID_NOTICE_SECONDS = seconds("OLDMAID_NOTICE_SECONDS", default=60, least=0)
OLDMAID_PUSH_ORIGINS = environment.push_origins()
OLDMAID_RATE_LIMITS = switch("OLDMAID_RATE_LIMITS", default=True)
OLDMAID_METRICS_TOKEN = text("OLDMAID_METRICS_TOKEN")

# Django

DEBUG = environment.debug()
SECRET_KEY = environment.secret_key(OLDMAID_DATA_DIR)
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
DATABASES = {"default": environment.database(OLDMAID_DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LANGUAGE_CODE = "en-gb"
# Each is named in itself, for the picker.
LANGUAGES = [
    (LANGUAGE_CODE, "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("pl", "Polski"),
    ("ar", "العربية"),
    ("ja", "日本語"),
]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [ASSETS_DIR / "locale"]
TIME_ZONE = "UTC"

INSTALLED_APPS = [
    "config",
    "server",
    "core",
    "accounts",
    "games",
    "ladder",
    "tournaments",
    "badges",
    "leaderboard",
    "notices",
    "allauth",
    "allauth.account",
    "servestatic",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "server.static_middleware.StaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "server.csp.SocketPolicyMiddleware",
    "accounts.sessions.SessionMiddleware",
    "core.middleware.LocaleMiddleware",
    "server.wrong_address.CommonMiddleware",
    "core.middleware.NamesMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.PlayerMiddleware",
    "accounts.middleware.RefusalMiddleware",
]

_LOADERS = [
    "django.template.loaders.filesystem.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.ban_notice",
            ],
            "loaders": _LOADERS if DEBUG else [("core.template_loader.Loader", _LOADERS)],
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = OLDMAID_DATA_DIR / "static"
_STATIC = ASSETS_DIR / "static"
# Each bundle has the name of its source, so a template names both at once.
_CODE = _STATIC if DEBUG else _STATIC / "built"
STATICFILES_DIRS = [
    *((folder, _STATIC / folder) for folder in ("art", "icons")),
    *((folder, _CODE / folder) for folder in ("css", "js", "worker")),
]
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedManifestStaticFilesStorage"}}
SERVESTATIC_ALLOW_ALL_ORIGINS = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"outages": {"()": "server.outages.OutageFilter"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["outages"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "psycopg": {"level": "ERROR"}},
}

# Security

_HTTPS = OLDMAID_PUBLIC_URL.startswith("https:")
ALLOWED_HOSTS = environment.allowed_hosts()
CSRF_TRUSTED_ORIGINS = [OLDMAID_PUBLIC_URL] if OLDMAID_PUBLIC_URL else []
CSRF_FAILURE_VIEW = "server.wrong_address.refused_form"
CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE = _HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = _HTTPS
# Joining the browsers' preload list is for the owner of the domain, and is hard to undo.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
# Only a trusted proxy can tell the site that a request came by HTTPS.
SECURE_SSL_REDIRECT = _HTTPS and OLDMAID_TRUSTED_PROXIES > 0
SECURE_SSL_HOST = urlsplit(OLDMAID_PUBLIC_URL).netloc or None
SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
# Browsers log an error for this header on a plain-HTTP home network.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _HTTPS else None
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 3600
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "games:home"
PASSWORD_HASHERS = ["accounts.hashers.QueueingHasher"]
PASSWORD_RESET_TIMEOUT = 24 * 3600
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.passwords.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.SignInForm",
    "reset_password": "accounts.forms.ResetForm",
    "signup": "accounts.forms.SignUpForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_TIMEOUT = 300
# Anyone may claim an address, and so no claim is in the way of the one who can confirm it.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "accounts:settings"
# These are for each account or email address. accounts.limits has those for each network.
ACCOUNT_RATE_LIMITS = OLDMAID_RATE_LIMITS and {
    **dict.fromkeys(("login", "signup", "reset_password_from_key")),
    "login_failed": "10/5m/key",
    "reset_password": "5/10m/key",
    "confirm_email": "10/10m/key",
    "change_password": "10/m/user",
    "manage_email": "20/h/user",
}

EMAIL_TIMEOUT = 8
DEFAULT_FROM_EMAIL = environment.email_sender(OLDMAID_SITE_NAME or "Old Maid")
globals().update(environment.email())

# Channels, cache and Celery: through Redis if there is one, else inside this process

REDIS_URL = environment.redis_url()
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {"BACKEND": "server.channel_layers.RedisLayer", "CONFIG": {"url": REDIS_URL}}
    }
    CACHES = {
        "default": {"BACKEND": "server.redis_cache.ForgivingRedisCache", "LOCATION": REDIS_URL}
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "server.channel_layers.OneProcessLayer"}}
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    CACHES["default"]["OPTIONS"] = {"MAX_ENTRIES": 20_000}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
if REDIS_URL:
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "socket_connect_timeout": 1,
        "socket_timeout": 5,
        "max_retries": 0,
    }
else:
    CELERY_BROKER_TRANSPORT = "server.celery.memory:Transport"
if DATABASES["default"]["ENGINE"] == "server.sqlite":
    # Closing SQLite after each task would make and delete its log, on an idle site too.
    CELERY_DB_REUSE_MAX = 10**9
CELERY_BEAT_SCHEDULER = "server.celery.broker:Scheduler"
CELERY_WORKER_CONSUMER = "server.celery.broker:Consumer"
# No task is acknowledged late, so this only spares the log a warning when Redis restarts.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_RESULT_EXPIRES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# With a prefetch limit, a thread pool stalls until the worker's loop next sends its acks.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0


def _steady_now() -> datetime:
    """By the wall clock, beat would wait for one that has been set back."""
    return datetime.fromtimestamp(time.monotonic(), UTC)


def _every(period: float, task: str) -> dict[str, dict[str, Any]]:
    # No expiry: a worker would judge it by its own clock, which may be ahead of beat's.
    return {task: {"task": task, "schedule": schedule(period, nowfun=_steady_now)}}


CELERY_BEAT_SCHEDULE = {
    **_every(0.2, "games.tasks.sweep_deadlines"),
    **_every(0.5, "tournaments.tasks.direct"),
    **_every(60, "tournaments.tasks.clear_out"),
    **_every(1, "notices.tasks.send_notices"),
    # A lone process has no other to outlive.
    **(_every(2, "games.tasks.reap_dead_nodes") if REDIS_URL else {}),
    **_every(60, "games.tasks.expire_rooms"),
    **_every(60, "games.tasks.store_uptime"),
    # Beat starts its clocks afresh, and a laptop may never run the site for an hour on end.
    **_every(60, "accounts.tasks.clear_out"),
    **_every(20, "games.tasks.sweep_followers"),
    **_every(OLDMAID_LEADERBOARD_SECONDS, "leaderboard.tasks.refresh_boards"),
}
