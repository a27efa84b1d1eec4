from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.models import Room

BY_MAIL = ""
"""As a subscription's `browser`."""


class Subscription(models.Model):
    """A player's wish to be told: by push in one browser, or by mail.

    Add and delete them only in `changing_players`, or a move could write a notice for one that
    has just gone, and so fail.
    """

    LONGEST_ENDPOINT = 2000

    player = models.ForeignKey(Player, models.CASCADE, related_name="subscriptions")
    browser = models.CharField(max_length=16, blank=True, help_text="Empty for mail.")
    language = models.CharField(max_length=16)
    site_url = models.TextField(help_text="Where it was asked for. A worker has no request to ask.")
    created_at = models.DateTimeField(default=timezone.now)

    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, blank=True, db_index=True)
    p256dh = models.CharField(max_length=96, blank=True)
    auth = models.CharField(max_length=24, blank=True)

    next_letter_at = models.DateTimeField(null=True, blank=True, help_text="At the earliest.")
    stopped = models.BooleanField(
        default=False, help_text="Mail is off. The row stays until `next_letter_at` has passed."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "browser"], name="subscribed_once")
        ]

    def __str__(self) -> str:
        return f"Subscription {self.pk}"


class Kind(models.TextChoices):
    SEATED = "seated"
    DEALT = "dealt"
    TURN = "turn"
    REMINDER = "reminder"
    ENDED = "ended"
    REMATCH = "rematch"


class Notice(models.Model):
    """Something still to be told. It has no words until it is sent, and is deleted afterwards."""

    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="notices")
    room = models.ForeignKey(Room, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    version = models.PositiveIntegerField(help_text="The table's, when it happened.")
    due_at = models.DateTimeField(db_index=True, help_text="While it is sent, its lease's end.")
    scheduled_at = models.DateTimeField(db_index=True, help_text="When `due_at` was set.")
    tries = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Notice {self.pk}"
