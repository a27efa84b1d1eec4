"""The one badge that an account shows beside its name at tables."""

from accounts import players
from accounts.locks import changing_players
from accounts.models import Player


def wear(player: Player, slug: str) -> bool:
    """An empty slug takes it off. False for a badge that they do not hold. Raises Gone."""
    if slug and slug not in player.awards.values_list("slug", flat=True):
        return False
    # The lock holds up every table, so it is not taken for nothing.
    if slug != player.worn_badge:
        with changing_players():
            players.change(players.current(player), worn_badge=slug)
    return True
