from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merged
from ladder import climbs


@receiver(guest_merged)
def hand_over_climbs_and_duels(guest: Player, player: Player, **kwargs: Any) -> None:
    climbs.hand_over(guest, player)
