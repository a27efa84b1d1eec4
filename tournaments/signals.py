"""How the apps above this one hear of a tournament."""

from django.dispatch import Signal

crowned = Signal()
"""Sent with `player`, an account's id, in the transaction that gives one of its seats a Crown."""
