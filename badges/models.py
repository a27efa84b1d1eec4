from typing import Any

from django.db import models

from accounts.models import Player
from badges.rules import Mark
from games.models import Match

MARKS_FORMAT = 1


class Award(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="awards", db_index=False)
    slug = models.SlugField(db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    earned_at = models.DateTimeField(help_text="When its match, showdown or week ended.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "slug"], name="awarded_once")]

    def __str__(self) -> str:
        return f"{self.slug} for player {self.player_id}"


class Progress(models.Model):
    """Where the reading of an account's matches and showdowns, oldest first, has got to."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    revision = models.PositiveIntegerField(default=0, help_text="Rises with every write.")
    catalogue = models.CharField(max_length=16, blank=True, help_text="Its fingerprint then.")
    matches_read = models.PositiveIntegerField(default=0)
    last_read = models.BigIntegerField(null=True, help_text="The id of that Participant.")
    showdowns_read = models.PositiveIntegerField(default=0)
    last_showdown_at = models.DateTimeField(null=True, help_text="Of those that were read.")
    stored_marks = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "progress"

    def __str__(self) -> str:
        return f"Progress of player {self.player_id}"

    @property
    def readable(self) -> bool:
        """Marks in another format are worked out afresh."""
        return bool(self.stored_marks.get("format") == MARKS_FORMAT)

    @property
    def marks(self) -> dict[str, Mark]:
        stored = self.stored_marks["marks"] if self.readable else {}
        return {slug: Mark(value, tuple(seen)) for slug, (value, seen) in stored.items()}

    @staticmethod
    def encode(marks: dict[str, Mark]) -> dict[str, Any]:
        return {"format": MARKS_FORMAT, "marks": marks}
