from typing import Any

from django.dispatch import receiver

from badges import awards, weekly
from core import background
from games.signals import ShowdownRecorded, committed
from games.table.duels import CHALLENGER
from games.tasks import follow_records
from leaderboard.models import WeekWinner
from leaderboard.signals import week_won
from tournaments.signals import crowned


@receiver(crowned)
def award_the_champion(player: int, **kwargs: Any) -> None:
    """Their last match may have been counted before it was known to be the last."""
    awards.count_again(player)
    background.enqueue(follow_records, [player])


@receiver(committed, sender=ShowdownRecorded)
def count_showdown(event: ShowdownRecorded, **kwargs: Any) -> None:
    if (person := event.table.seats[CHALLENGER].person) and person.account:
        background.enqueue(follow_records, [person.player])


@receiver(week_won)
def award_the_weeks_winner(winner: WeekWinner, **kwargs: Any) -> None:
    weekly.award(winner)
