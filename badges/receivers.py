from typing import Any

from django.dispatch import receiver

from badges import awards
from core import background
from games.tasks import follow_records
from tournaments.signals import crowned


@receiver(crowned)
def award_the_champion(player: int, **kwargs: Any) -> None:
    """Their last match may have been counted before it was known to be the last."""
    awards.count_again(player)
    background.enqueue(follow_records, [player])
