"""What the apps above this one add to it."""

from collections.abc import Callable
from typing import Any

from accounts.models import Player
from core.registry import Registry
from games.services.followers import Follower

FOLLOWERS = Registry[type[Follower]]()
"""Each is kept up to date with every account's matches, and is rebuilt by `oldmaid rebuild`."""

REBUILDS = Registry[Callable[[], str]]()
"""Each derives something else afresh from the records, and says so for `oldmaid rebuild`."""

PROFILE_FIELDS = Registry[Callable[[Player], dict[str, Any]]]()
"""Each gives further fields for a profile's JSON."""

FORWARDINGS = Registry[Callable[[str, bool], str | None]]()
"""Each may say where a code leads that is no open room's: for a big screen, or for anyone else."""
