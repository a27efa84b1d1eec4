"""What the records cannot tell: who was to be played, with which habits, and what was guessed."""

from functools import cached_property

import msgspec
from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.engine.bots.duellist import Habits
from games.models import Match, Room
from ladder.rungs import RUNGS, STRANGERS_RUNG, Rung

FORMAT = 1


class Secret(msgspec.Struct, frozen=True):
    habits: Habits
    choices: tuple[str, ...]
    """The tells that the player may name, in the order in which they are shown."""
    format: int = FORMAT


class Climb(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="climbs")
    started_at = models.DateTimeField(default=timezone.now)
    current = models.BooleanField(default=True, help_text="The one that the next duel belongs to.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(current=True), name="one_current_climb"
            )
        ]

    def __str__(self) -> str:
        return f"Climb {self.pk}"


class Duel(models.Model):
    """On a rung of a climb, or against one day's stranger. `ladder.scores` gives its score."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="duels")
    occasion = models.CharField(max_length=64, unique=True, help_text="As its matches have it.")
    climb = models.ForeignKey(Climb, models.CASCADE, null=True, blank=True, related_name="duels")
    rung_number = models.PositiveSmallIntegerField(null=True, blank=True)
    day = models.DateField(null=True, blank=True, help_text="By the player's calendar.")
    stored_secret = models.JSONField()
    guess = models.CharField(max_length=64, blank=True, help_text="The tell that was named.")
    room = models.ForeignKey(Room, models.SET_NULL, null=True, blank=True, related_name="+")
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(climb__isnull=False, rung_number__isnull=False, day=None)
                | models.Q(climb=None, rung_number=None, day__isnull=False),
                name="duel_has_a_rung_or_a_day",
            )
        ]

    def __str__(self) -> str:
        return self.occasion

    @property
    def kind(self) -> str:
        return "daily" if self.day else "ladder"

    @property
    def rung(self) -> Rung:
        return RUNGS[self.rung_number - 1] if self.rung_number else STRANGERS_RUNG

    @property
    def matches(self) -> models.QuerySet[Match]:
        return Match.objects.filter(occasion=self.occasion).order_by("finished_at", "pk")

    @cached_property
    def secret(self) -> Secret:
        return msgspec.convert(self.stored_secret, Secret)

    @property
    def starred(self) -> bool:
        return self.guess == self.secret.habits.tell


class BestClimb(models.Model):
    """An account's best climb, derived from its records."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="best_climb")
    counted = models.PositiveIntegerField(help_text="How many of its matches have been read.")
    counted_until = models.DateTimeField()
    cleared = models.PositiveSmallIntegerField()
    lost = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["-cleared", "lost"], name="standing_order")]

    def __str__(self) -> str:
        return f"{self.cleared} cleared, {self.lost} lost"
