from django.db import models
from django.urls import reverse

from accounts.models import Player
from accounts.names import MAX_CODE_POINTS


class Match(models.Model):
    """A finished match, written once. Statistics, badges and rankings all derive from these.

    It holds no names, so deleting a player anonymises it and costs nobody else their history.
    """

    public_id = models.UUIDField(unique=True)
    record = models.JSONField(help_text="See games.engine.record.")
    rules = models.CharField(max_length=16)
    bluff = models.BooleanField()
    seat_count = models.PositiveSmallIntegerField()
    with_bots = models.BooleanField()
    among_strangers = models.BooleanField(help_text="Everyone went by their made-up name.")
    all_accounts_present = models.BooleanField(
        help_text="Every seat was a signed-in account, and connected, at the deal."
    )
    shared_device = models.BooleanField(
        default=False, help_text="Several of its people played on one screen."
    )
    occasion = models.CharField(
        max_length=64, blank=True, help_text="What a managed table played it for."
    )
    loser = models.PositiveSmallIntegerField()
    played_out_loser = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Set only if the loser forfeited."
    )
    started_at = models.DateTimeField()
    finished_at = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(
                fields=["started_at", "finished_at"],
                name="match_of_accounts",
                condition=models.Q(all_accounts_present=True),
            ),
            models.Index(fields=["occasion"], name="match_occasion"),
        ]

    def __str__(self) -> str:
        return str(self.public_id)

    def get_absolute_url(self) -> str:
        return reverse("games:replay", args=[self.public_id])

    @property
    def forfeited(self) -> bool:
        return self.played_out_loser is not None


class Participant(models.Model):
    """One seat of a finished match: a player, a bot, a local, or nobody after a deletion."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="participants", db_index=False)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="participations",
        db_index=False,
    )
    bot = models.CharField(max_length=16, blank=True, help_text="The character's slug.")
    keeper = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="locals",
        db_index=False,
        help_text="For a local: the player on whose device they played.",
    )
    local_name = models.CharField(max_length=MAX_CODE_POINTS, blank=True)
    local_alias = models.CharField(max_length=32, blank=True, help_text="A made-up name's key.")
    entered_as = models.CharField(
        max_length=MAX_CODE_POINTS,
        blank=True,
        help_text="The name that its player went by at a managed table, if not their own.",
    )
    lost = models.BooleanField()
    finished_at = models.DateTimeField(help_text="The match's, so that one index pages a history.")
    local_date = models.DateField(help_text="By its player's calendar, or else by UTC.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "seat"], name="one_row_per_seat"),
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_per_player"),
        ]
        indexes = [
            models.Index(fields=["player", "-finished_at"], name="participant_history"),
            models.Index(
                fields=["keeper"],
                name="participant_keeper",
                condition=models.Q(keeper__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat} of match {self.match_id}"
