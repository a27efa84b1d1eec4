"""How the apps above this one hear of the game."""

from django.dispatch import Signal

match_finished = Signal()
"""Sent once the record is committed, with `match` and `accounts`: the ids of its signed-in players.

Receivers run on the thread that commits every move, so they only hand work to `background.enqueue`.
"""
