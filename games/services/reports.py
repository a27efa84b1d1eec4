"""A report's life: sent, closed by the operator, and cleared out. Its player is never told."""

from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.db.models import F, Q
from django.utils import timezone

from accounts import players
from accounts.locks import changing_players
from accounts.models import Player
from games import limits
from games.models import Report
from games.services import avoidance
from games.services.reportable import Sighting

LIFETIME = timedelta(days=90)
_WAITING = Q(outcome=Report.Outcome.WAITING)


@changing_players()
def send(reporter: Player, sighting: Sighting, reason: str, address: str) -> bool:
    """Whether a report now waits. Sent again meanwhile, it adds nothing and costs nothing.

    None does if its player has just been deleted, or has signed in and is someone else now.
    Raises Banned, Gone or LimitReached.
    """
    reporter = players.admit(reporter)
    if not Player.objects.exclude(pk=reporter.pk).filter(pk=sighting.player_id).exists():
        return False
    report = Report(reporter=reporter, reason=reason, **asdict(sighting))
    if not reporter.reports_sent.filter(_WAITING, _like(report)).exists():
        limits.WAITING_REPORTS.require_room(Report.objects.filter(_WAITING).count)
        # In this order, so that one who keeps trying does not use up their classmates' share.
        limits.REPORTS_PER_PLAYER.spend(str(reporter.pk))
        limits.REPORTS_PER_ADDRESS.spend(address)
        report.save()
    avoidance.begin(reporter, sighting.player_id)
    return True


def close(report: Report, outcome: Report.Outcome) -> int:
    """With the waiting ones that say the same or, after a ban, all about that player."""
    answered = Q(player=report.player_id) if outcome == Report.Outcome.BANNED else _like(report)
    # A rename or a ban can follow a dismissal, but a dismissal undoes neither.
    itself = Q() if outcome == Report.Outcome.DISMISSED else Q(pk=report.pk)
    return Report.objects.filter(_WAITING & answered | itself).update(outcome=outcome)


def hand_over(guest: Player, player: Player) -> None:
    guest.reports_about.update(player=player)
    guest.reports_sent.update(reporter=player)
    player.reports_about.filter(reporter=F("player")).delete()
    avoidance.hand_over(guest, player)


def sent_by(player: Player) -> list[dict[str, Any]]:
    """Only what they were shown and what they chose, so that it unmasks nobody."""
    return [
        {
            "sent_at": report.sent_at,
            "name": report.name_as_it_was,
            "reason": report.reason,
            "place": report.place,
            "table": report.room or None,
            "match": report.match,
        }
        for report in player.reports_sent.order_by("sent_at", "pk")
    ]


def clear_out() -> None:
    old = Report.objects.filter(sent_at__lt=timezone.now() - LIFETIME)
    # Looking first spares an idle site the write lock.
    if old.exists():
        old.delete()


def _like(report: Report) -> Q:
    return Q(player=report.player_id, name=report.name, alias=report.alias, reason=report.reason)
