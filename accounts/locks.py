"""Keeps a change to a player apart from every transaction that relies on who players are.

A sign-in, ban or deletion reaches into any number of rooms, sockets and records, and no order of
row locks covers them all. It is rare and brief, so it has the database to itself. SQLite gives
every transaction that; on PostgreSQL it takes one advisory lock, which the others share.

Enter either block before locking any row, and never enter `changing_players` inside the other.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from core.locks import lock

_PLAYERS = 1


@contextmanager
def changing_players() -> Iterator[None]:
    """A transaction that changes who a player is, or which sessions speak for them."""
    with transaction.atomic():
        lock(_PLAYERS)
        yield


@contextmanager
def players_fixed() -> Iterator[None]:
    """A transaction during which no player changes. Any that writes a room must be one."""
    with transaction.atomic():
        lock(_PLAYERS, shared=True)
        yield
