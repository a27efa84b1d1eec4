from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import made_up_names
from accounts.models import Player
from accounts.names import MAX_CODE_POINTS
from games import codes


class Report(models.Model):
    """One player's word against another, for the operator. The reporter types none of it."""

    class Reason(models.TextChoices):
        RUDE_NAME = "rude_name", _("A rude or hurtful name")
        PERSONAL_NAME = "personal_name", _("Private details in their name")
        PRETENDING = "pretending", _("Pretending to be someone else")
        SPOILING = "spoiling", _("Pestering, or spoiling the game")
        CHEATING = "cheating", _("Cheating")

    class Place(models.TextChoices):
        TABLE = "table"
        PROFILE = "profile"
        LEADERBOARD = "leaderboard"
        TOURNAMENT = "tournament"

    class Whose(models.TextChoices):
        OWN = "own", "Their own name"
        LOCAL = "local", "Someone who played on their device"
        ENTRANT = "entrant", "The name that they entered a tournament under"
        TITLE = "title", "The title that they gave a tournament"

    class Outcome(models.TextChoices):
        WAITING = "waiting"
        DISMISSED = "dismissed"
        RENAMED = "renamed"
        BANNED = "banned"

    # `games.receivers` deletes a report with its player. For a cascade, the admin would want the
    # right to delete reports from whoever deletes a player.
    player = models.ForeignKey(Player, models.DO_NOTHING, related_name="reports_about")
    reporter = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="reports_sent"
    )
    reason = models.CharField(max_length=16, choices=Reason)
    name = models.CharField(
        max_length=MAX_CODE_POINTS, blank=True, help_text="As the reporter was shown it."
    )
    alias = models.CharField(
        max_length=32, blank=True, help_text="Its key instead, if it was a made-up name."
    )
    whose = models.CharField("whose name", max_length=16, choices=Whose)
    place = models.CharField(max_length=16, choices=Place)
    # Not foreign keys: a room may expire first, and a match has no row until it is over.
    room = models.CharField(max_length=codes.LENGTH, blank=True)
    match = models.UUIDField(null=True, blank=True)
    outcome = models.CharField(max_length=16, choices=Outcome, default=Outcome.WAITING)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        """With no name, because the admin's log keeps this after the player has been deleted."""
        return f"Report {self.pk}"

    @property
    def name_as_it_was(self) -> str:
        return self.name or made_up_names.in_words(self.alias)
