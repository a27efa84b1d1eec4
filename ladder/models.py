"""What a match's record cannot tell: the opponent's habits, the faces seen, and the showdowns."""

from functools import cached_property

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Player
from games.engine.bots.duellist import Habits
from games.engine.bots.faces import Look
from games.models import Match, Room
from games.wording.sentences import say
from ladder.rungs import RUNGS, STRANGERS_RUNG, Rung, gauntlet_rung


class Secret(msgspec.Struct, frozen=True):
    habits: Habits
    format: int = 2
    """Format 1 also has `choices`, which are not read."""


class SeenFaces(msgspec.Struct, frozen=True):
    by_move: dict[int, list[Look | None]]
    """For each fan that was pointed at, the look over each card that was answered."""
    format: int = 1


class TurnedFan(msgspec.Struct, frozen=True):
    maid: int
    raised: int | None
    accused: int
    faces: list[Look | None]


class TurnedFans(msgspec.Struct, frozen=True):
    fans: list[TurnedFan]
    format: int = 1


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


class Run(models.Model):
    """One go at the gauntlet. `ladder.gauntlet` says how far it came."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="runs")
    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    current = models.BooleanField(default=True, help_text="No other run can go on.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(current=True), name="one_current_run"
            )
        ]

    def __str__(self) -> str:
        return f"Run {self.pk}"


class Duel(models.Model):
    """Part of a climb or a run, or against one day's stranger. `ladder.scores` gives its score."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="duels")
    occasion = models.CharField(max_length=64, unique=True, help_text="As its matches have it.")
    climb = models.ForeignKey(Climb, models.CASCADE, null=True, blank=True, related_name="duels")
    run = models.ForeignKey(Run, models.CASCADE, null=True, blank=True, related_name="duels")
    rung_number = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Which opponent of the climb or the run, from 1."
    )
    day = models.DateField(
        null=True, blank=True, db_index=True, help_text="By the player's calendar."
    )
    time_zone = models.CharField(max_length=64, blank=True, help_text="That calendar's.")
    late = models.BooleanField(default=False, help_text="Begun after its day, so for no streak.")
    keeps_streak = models.BooleanField(
        default=False, help_text="Ended under 1.0.0, when any end counted for a streak."
    )
    streak = models.PositiveIntegerField(
        null=True, blank=True, help_text="The days in a row that end here, once that is settled."
    )
    stored_secret = models.JSONField()
    guess = models.CharField(max_length=64, blank=True, help_text="The tell named under 1.0.0.")
    room = models.ForeignKey(Room, models.SET_NULL, null=True, blank=True, related_name="+")
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["player", "day"], name="duel_calendar")]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(climb__isnull=False, run=None, rung_number__gt=0, day=None)
                | models.Q(climb=None, run__isnull=False, rung_number__gt=0, day=None)
                | models.Q(climb=None, run=None, rung_number=None, day__isnull=False),
                name="duel_has_a_climb_a_run_or_a_day",
            )
        ]

    def __str__(self) -> str:
        return self.occasion

    @property
    def kind(self) -> str:
        """Also the name of the page that it belongs to."""
        if self.day:
            return "daily"
        return "gauntlet" if self.run_id else "ladder"

    @property
    def rung(self) -> Rung:
        if self.rung_number is None:
            return STRANGERS_RUNG
        return gauntlet_rung(self.rung_number) if self.run_id else RUNGS[self.rung_number - 1]

    @property
    def title(self) -> str:
        if self.day:
            return _("The stranger of %(date)s") % {
                "date": date_format(self.day, "MONTH_DAY_FORMAT")
            }
        if self.run_id:
            return _("Gauntlet: stranger %(number)s") % {"number": self.rung_number}
        name = say(self.rung.bot.name)
        return _("Rung %(number)s: %(name)s") % {"number": self.rung_number, "name": name}

    @property
    def home_url(self) -> str:
        return reverse(f"ladder:{self.kind}")

    @property
    def matches(self) -> models.QuerySet[Match]:
        return Match.objects.filter(occasion=self.occasion).order_by("finished_at", "pk")

    @cached_property
    def habits(self) -> Habits:
        return msgspec.convert(self.stored_secret, Secret).habits


class FacesSeen(models.Model):
    """The opponent's answers in one finished match."""

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="faces_seen")
    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    stored = models.JSONField()

    def __str__(self) -> str:
        return f"Faces in match {self.match_id}"

    @property
    def by_move(self) -> dict[int, list[Look | None]]:
        return msgspec.convert(self.stored, SeenFaces, str_keys=True).by_move


class Showdown(models.Model):
    """A finished showdown, written once, with its last accusation."""

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="showdowns")
    after = models.PositiveSmallIntegerField(help_text="How many matches had been played.")
    passed = models.BooleanField()
    stored_fans = models.JSONField()
    finished_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Showdown {self.pk}"

    @property
    def fans(self) -> list[TurnedFan]:
        return msgspec.convert(self.stored_fans, TurnedFans).fans
