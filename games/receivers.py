"""What the game does when a player changes, or a match ends."""

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts import signals
from accounts.locks import changing_players
from accounts.models import Player
from core import background
from games import tasks
from games.services import players, reports, statistics
from games.signals import MatchRecorded, committed


@receiver(signals.player_changed)
def show_new_name(player: Player, **kwargs: Any) -> None:
    players.refresh(player)


@receiver(signals.guest_merged)
def hand_over_seats_and_matches(guest: Player, player: Player, **kwargs: Any) -> None:
    players.merge(guest, player)


@receiver(signals.signed_out)
def close_sockets(
    player: Player, browser: str | None, sparing: str | None = None, **kwargs: Any
) -> None:
    players.sign_out(player, browser, sparing)


@receiver(signals.player_banned)
def put_out_of_rooms(player: Player, **kwargs: Any) -> None:
    players.expel(player)


@receiver(pre_delete, sender=Player)
def remove_name_from_rooms(instance: Player, **kwargs: Any) -> None:
    players.forget(instance)


@receiver(pre_delete, sender=Player)
@changing_players()
def delete_reports_about(instance: Player, **kwargs: Any) -> None:
    instance.reports_about.all().delete()


@receiver(signals.guest_merged)
def hand_over_reports(guest: Player, player: Player, **kwargs: Any) -> None:
    reports.hand_over(guest, player)


@receiver(signals.clearing_out)
def clear_out_reports(**kwargs: Any) -> None:
    reports.clear_out()


@receiver(committed, sender=MatchRecorded)
def count_match(event: MatchRecorded, **kwargs: Any) -> None:
    if accounts := [it.player for it in event.table.seats if it.person and it.person.account]:
        background.enqueue(tasks.follow_records, accounts)


@receiver(signals.player_changed)
def count_past_as_a_guest(player: Player, **kwargs: Any) -> None:
    if not player.is_guest:
        background.enqueue(tasks.follow_records, [player.pk])


@receiver(signals.guest_merged)
def count_merged_matches(guest: Player, player: Player, **kwargs: Any) -> None:
    rivals = statistics.forget_rivals_of(guest)
    background.enqueue(tasks.follow_records, [player.pk, *rivals])
