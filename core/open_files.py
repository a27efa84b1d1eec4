import resource
from contextlib import suppress

MOST_OPEN_FILES = 65_536


def allow_many_sockets() -> None:
    """Each socket is an open file, and the usual soft limit is only 256 or 1,024 of those."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
