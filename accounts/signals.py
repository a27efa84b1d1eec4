"""How the apps above this one hear of changes to a player. Send these in `changing_players`."""

from django.dispatch import Signal

player_changed = Signal()
"""`player` has a new name, avatar, badge or privacy, has become an account, or is unbanned."""

name_overruled = Signal()
"""The operator has ruled that whatever `player` has called `old` is to be called `new`."""

guest_merged = Signal()
"""All that `guest` had is to become `player`'s. The guest is deleted afterwards."""

signed_out = Signal()
"""`browser` no longer speaks for `player`.

If it is None, no open socket of theirs does, but for those of the browser `sparing`, if given.
"""

player_banned = Signal()
"""`player` is to be put out of every room."""

clearing_out = Signal()
"""It is time to delete whatever has been kept about players for long enough. No lock is held."""
