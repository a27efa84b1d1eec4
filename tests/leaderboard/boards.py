"""Filling the boards, and reading them."""

from datetime import UTC, datetime, timedelta

from django.test import Client

from leaderboard import editions
from leaderboard.models import BoardEntry, Edition
from tests.support.matches import record_match


def days_ago(days, minutes=0):
    """Counted from the start of the UTC day, so that what follows on stays in that day."""
    midnight = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    return midnight - timedelta(days=days) + timedelta(minutes=minutes)


def play(players, times, *, day=1, minute=0, **options):
    options.setdefault("rules", "pictures")  # The smallest deck is the quickest to play.
    return [record_match(players, at=days_ago(day, minute + n), **options) for n in range(times)]


def entries(**query):
    editions.refresh()
    return Client().get("/leaderboard.json", query).json()["entries"]


def names(**query):
    return [entry["username"] for entry in entries(**query)]


def standing(player, mode="blind", period="all"):
    """The player's score, ranked or not."""
    editions.refresh()
    on_show = BoardEntry.objects.filter(edition=Edition.published())
    return on_show.filter(player=player, mode=mode, period=period).first()
