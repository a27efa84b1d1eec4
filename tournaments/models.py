"""What the records cannot tell: who entered, who was seated where, and what comes next.

`tournaments.services.snapshots` works a tournament's points out from the records. The only ones
that are stored are those that an entrant brings from earlier in a series.
"""

import secrets
from typing import Literal
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import NameKeyField, Player
from accounts.name_filter import is_fit
from accounts.names import MAX_CODE_POINTS
from games import codes
from games.models import Participant
from games.table.state import Options

OCCASION_PREFIX = "tournament:"
Phase = Literal["entry", "rounds", "final", "finished"]


def new_occasion() -> str:
    return f"{OCCASION_PREFIX}{uuid4().hex}"


def draw_lot() -> int:
    return secrets.randbits(63)


class TournamentManager(models.Manager["Tournament"]):
    def of(self, player: Player | int) -> models.QuerySet["Tournament"]:
        """Those that they organise or have entered."""
        entered = models.Q(pk__in=Entrant.objects.filter(player=player).values("tournament"))
        return self.filter(models.Q(organiser=player) | entered)


class Tournament(models.Model):
    """Change one, or any row that belongs to it, only in `services.snapshots.changing`."""

    code = models.CharField(max_length=codes.LENGTH, unique=True)
    occasion = models.CharField(
        max_length=64, unique=True, default=new_occasion, help_text="As its matches have it."
    )
    revision = models.PositiveIntegerField(default=0, help_text="Rises with every change.")
    organiser = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="tournaments"
    )
    title = models.CharField(max_length=MAX_CODE_POINTS, blank=True)
    rules = models.CharField(max_length=16)
    bluff = models.BooleanField()
    turn_seconds = models.FloatField()
    rounds = models.PositiveSmallIntegerField()
    made_up_names = models.BooleanField(default=False, help_text="No typed name is shown.")
    door_open = models.BooleanField(default=True)
    stage = models.PositiveSmallIntegerField(
        default=0, help_text="The latest to have begun: each round, then each match of the final."
    )
    playing = models.BooleanField(default=False, help_text="Or else in the break after that stage.")
    paused = models.BooleanField(default=False)
    waiting = models.BooleanField(default=False, help_text="For its players: most have gone.")
    since = models.DateTimeField(default=timezone.now, help_text="When the present wait began.")
    champion = models.ForeignKey(
        "Entrant", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    called_off = models.BooleanField(default=False)
    series = models.CharField(
        max_length=codes.LENGTH,
        db_index=True,
        help_text="The code of its series' first tournament, which is the one shown for joining.",
    )
    number = models.PositiveSmallIntegerField(default=1, help_text="Within its series.")
    sequel = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = TournamentManager()

    class Meta:
        indexes = [
            models.Index(
                fields=["stage"], name="tournament_unfinished", condition=models.Q(finished_at=None)
            )
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        """Once it has a sequel, its usual address leads to the series' latest."""
        route = "tournaments:results" if self.sequel_id else "tournaments:page"
        return reverse(route, args=[self.code])

    @property
    def joining_url(self) -> str:
        return reverse("tournaments:page", args=[self.series])

    @property
    def phase(self) -> Phase:
        if self.finished_at:
            return "finished"
        if self.stage > self.rounds:
            return "final"
        return "rounds" if self.stage else "entry"

    @property
    def shown_title(self) -> str:
        return self.title if is_fit(self.title) else ""

    @property
    def round(self) -> int:
        return min(self.stage, self.rounds)

    @property
    def options(self) -> Options:
        seconds = self.turn_seconds
        return Options(int(seconds) if seconds.is_integer() else seconds, self.rules, self.bluff)

    def is_organised_by(self, player: int | None) -> bool:
        return player is not None and player == self.organiser_id


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="entries"
    )
    name = models.CharField(
        max_length=MAX_CODE_POINTS,
        blank=True,
        help_text="As typed. Emptied by a ban or a deletion.",
    )
    name_key = NameKeyField(of="name")
    alias = models.CharField(
        max_length=32, blank=True, help_text="The key of their made-up name in this tournament."
    )
    lot = models.BigIntegerField(default=draw_lot, help_text="Settles the last ties.")
    removed = models.BooleanField(default=False, help_text="By the organiser.")
    given_up = models.BooleanField(
        default=False, help_text="The organiser has said to go on without them."
    )
    superseded = models.BooleanField(
        default=False, help_text="A sign-in gave its player two entries, and the other goes on."
    )
    withdrawn = models.BooleanField(default=False, help_text="By themselves. They may come back.")
    former_player = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="former_entries",
        help_text="Who had it until a claim was approved, and is told so.",
    )
    carried = models.BooleanField(default=False, help_text="Over from the tournament before.")
    earlier_points = models.PositiveIntegerField(default=0)
    earlier_titles = models.PositiveSmallIntegerField(default=0)
    earlier_tournaments = models.PositiveSmallIntegerField(default=0, help_text="Played in.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "player"],
                condition=models.Q(superseded=False),
                name="enters_once",
            ),
            models.UniqueConstraint(
                fields=["tournament", "name_key"], condition=~models.Q(name=""), name="name_is_free"
            ),
        ]

    def __str__(self) -> str:
        return f"Entrant {self.pk}"


class Claim(models.Model):
    """A player's request to take over an entry. Approving it deletes it."""

    entrant = models.OneToOneField(Entrant, models.CASCADE, related_name="claim")
    player = models.ForeignKey(Player, models.CASCADE, related_name="entry_claims")
    refused = models.BooleanField(default=False, help_text="Kept, so that its page can say so.")

    def __str__(self) -> str:
        return f"Claim {self.pk}"


class Heat(models.Model):
    """One table of one stage."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="heats", db_index=False)
    stage = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField(help_text="Its table's, within the stage.")
    room = models.CharField(max_length=codes.LENGTH, db_index=True, help_text="The table's code.")
    match = models.UUIDField(null=True, blank=True, help_text="Its public id, once it is dealt.")
    void = models.BooleanField(default=False, help_text="It will come to no result.")
    bye = models.BooleanField(default=False, help_text="One person came, and scores without it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "stage", "number"], name="laid_once")
        ]

    def __str__(self) -> str:
        return self.room


class HeatSeat(models.Model):
    """An entrant's place in a heat. Those that are not sat out are the match's seats, in order."""

    heat = models.ForeignKey(Heat, models.CASCADE, related_name="heat_seats", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="heat_seats")
    sat_out = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["heat", "entrant"], name="one_chair_each")]

    def __str__(self) -> str:
        return f"Heat seat {self.pk}"


class Crown(models.Model):
    """Marks the last seat of a champion who played the final. It outlasts the tournament."""

    seat = models.OneToOneField(Participant, models.CASCADE, related_name="crown")

    def __str__(self) -> str:
        return f"Crown of seat {self.seat_id}"
