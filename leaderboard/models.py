from django.db import models

from accounts.models import Player
from games.models import Match, Participant
from leaderboard.rating import MATCHES_TO_QUALIFY, OPPONENTS_TO_QUALIFY


class Edition(models.Model):
    """One computation of all the boards. Visitors see the newest that is complete."""

    computed_at = models.DateTimeField()
    fingerprint = models.CharField(
        max_length=64, blank=True, help_text="Of all that it was computed from."
    )
    complete = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Edition {self.pk}"

    @classmethod
    def published(cls) -> "models.QuerySet[Edition]":
        """The edition on show, if there is one."""
        return cls.objects.filter(complete=True).order_by("-pk")[:1]


class BoardEntry(models.Model):
    """An account's score on one board."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="entries", db_index=False)
    # No constraint, so that a recompute under way cannot make an account's deletion fail.
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_constraint=False)
    mode = models.CharField(max_length=8)
    period = models.CharField(max_length=8)
    position = models.PositiveIntegerField(
        null=True, help_text="In the list, ties broken. None if private or yet to qualify."
    )
    rating = models.IntegerField()
    matches = models.PositiveSmallIntegerField()
    losses = models.PositiveSmallIntegerField()
    opponents = models.PositiveSmallIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["edition", "mode", "period", "position"], name="board_order")
        ]
        verbose_name_plural = "board entries"

    def __str__(self) -> str:
        return f"Player {self.player_id} on {self.mode}, {self.period}"

    @property
    def matches_needed(self) -> int:
        return max(0, MATCHES_TO_QUALIFY - self.matches)

    @property
    def opponents_needed(self) -> int:
        return max(0, OPPONENTS_TO_QUALIFY - self.opponents)


class GauntletEntry(models.Model):
    """An account's best run on one of the gauntlet's boards, whether or not it may be listed."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="runs", db_index=False)
    # No constraint, so that a recompute under way cannot make an account's deletion fail.
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_constraint=False)
    week = models.DateField(null=True, help_text="Its Monday. None on the board of all time.")
    beaten = models.PositiveIntegerField()
    lost = models.PositiveIntegerField(help_text="Lives, to the strangers who were beaten.")
    reached_at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["edition", "week", "-beaten", "lost"], name="gauntlet_order")
        ]
        verbose_name_plural = "gauntlet entries"

    def __str__(self) -> str:
        return f"Player {self.player_id} in the gauntlet, {self.week or 'all time'}"


class ClosedWeek(models.Model):
    """A week of the gauntlet whose winners have been named.

    It cannot be rebuilt from the records, which do not say who was private, banned or a guest then.
    """

    monday = models.DateField(primary_key=True)

    def __str__(self) -> str:
        return f"Week of {self.monday}"


class WeekWinner(models.Model):
    week = models.ForeignKey(ClosedWeek, models.CASCADE, related_name="winners")
    player = models.ForeignKey(Player, models.CASCADE, related_name="weeks_won")
    beaten = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Player {self.player_id} won the week of {self.week_id}"


class CappedMatch(models.Model):
    """A match between accounts that was not eligible, because two had met too often that day."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="capped")

    class Meta:
        verbose_name_plural = "capped matches"

    def __str__(self) -> str:
        return f"Match {self.match_id} was over the cap"


class FormerPlayer(models.Model):
    """A nameless stand-in for a deleted account, so that its going moves nobody else's rating.

    Unlike the rows above, these and their seats cannot be rebuilt from the records.
    """

    banned = models.BooleanField()

    def __str__(self) -> str:
        return f"Former player {self.pk}"


class FormerSeat(models.Model):
    participant = models.OneToOneField(
        Participant, models.CASCADE, primary_key=True, related_name="former_seat"
    )
    holder = models.ForeignKey(FormerPlayer, models.CASCADE, related_name="seats")

    def __str__(self) -> str:
        return f"Seat of former player {self.holder_id}"
