"""How the apps above this one hear of the game."""

from django.dispatch import Signal

match_finished = Signal()
"""Sent once the record is committed, with `match` and `accounts`: the ids of its signed-in players.

Receivers run on the thread that commits every move, so they only hand work to `background.enqueue`.
"""

rebuild_requested = Signal()
"""Sent by `oldmaid rebuild`. Each receiver deletes all that its app derives from the records and
derives it again before returning. It may return a sentence, which the command prints.
"""

profile_requested = Signal()
"""Sent with `player` for a profile's JSON. Each receiver returns a dict of further fields."""
