"""Derived from the records by followers, and safe to delete at any time."""

from django.db import models

from accounts.models import Player


class Statistics(models.Model):
    """What an account's matches add up to. Guests have none."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="statistics")
    played = models.PositiveIntegerField(help_text="How many matches have been counted.")
    counted_until = models.DateTimeField(help_text="When the latest of them finished.")
    summary = models.JSONField(help_text="See games.history.summary.")

    class Meta:
        verbose_name_plural = "statistics"

    def __str__(self) -> str:
        return f"Statistics of player {self.player_id}"


class Rivalry(models.Model):
    """An account's head-to-head record with one other person, on one tab of its profile."""

    statistics = models.ForeignKey(
        Statistics, models.CASCADE, related_name="rivalries", db_index=False
    )
    # Unconstrained, so that counting a match can never make a guest's sign-in fail.
    opponent = models.ForeignKey(Player, models.CASCADE, related_name="+", db_constraint=False)
    company = models.CharField(
        max_length=8, default="all", help_text="See games.history.summary.Company."
    )
    matches = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    opponent_lost = models.PositiveIntegerField(default=0)
    met_by_name = models.BooleanField(
        default=False, help_text="They have shared a table at which people went by their own names."
    )

    class Meta:
        verbose_name_plural = "rivalries"
        constraints = [
            models.UniqueConstraint(
                fields=["statistics", "opponent", "company"], name="one_rivalry_per_company"
            )
        ]
        indexes = [
            models.Index(
                fields=["statistics", "company", "-matches", "opponent"], name="closest_rivals"
            )
        ]

    def __str__(self) -> str:
        return f"Rivalry with player {self.opponent_id}"


class Tells(models.Model):
    """The habits in an account's bluff matches. Nobody else is shown them."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    counted = models.PositiveIntegerField(help_text="How many matches, blind ones included.")
    counted_until = models.DateTimeField(help_text="When the latest of them finished.")
    format = models.PositiveSmallIntegerField(help_text="The tally's.")
    tally = models.JSONField(help_text="See games.engine.reading.")

    class Meta:
        verbose_name_plural = "tells"

    def __str__(self) -> str:
        return f"Tells of player {self.player_id}"
