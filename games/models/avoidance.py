from django.db import models

from accounts.models import Player


class Avoidance(models.Model):
    """`player` has reported `other`. It outlasts the report, and whatever the operator decides."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="avoidances", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="avoided_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "other"], name="avoided_once")]

    def __str__(self) -> str:
        return f"Player {self.player_id} avoids player {self.other_id}"
