"""The real settings for a server, but for passwords, which here take no time to hash."""

from config.settings import *  # noqa: F403

PASSWORD_HASHERS = ["tests.support.hashers.QuickHasher"]
