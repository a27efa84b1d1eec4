from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merged
from games.signals import MatchRecorded, ShowdownRecorded, saved_in_duel
from ladder import climbs, daily, evidence, gauntlet


@receiver(guest_merged)
def hand_over_duels(guest: Player, player: Player, **kwargs: Any) -> None:
    climbs.hand_over(guest, player)
    gauntlet.hand_over(guest, player)
    guest.duels.update(player=player)
    # One's days may fill gaps in the other's streak.
    player.duels.update(streak=None)
    daily.close_spare_tables(player)


@receiver(saved_in_duel, sender=MatchRecorded)
def keep_faces(event: MatchRecorded, **kwargs: Any) -> None:
    evidence.keep_faces(event.table)


@receiver(saved_in_duel, sender=ShowdownRecorded)
def keep_showdown(event: ShowdownRecorded, **kwargs: Any) -> None:
    evidence.keep_showdown(event.table)
