from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games import codes
from games.table.state import Table
from games.table.stored import decode


class Room(models.Model):
    """`state` is the truth. The other columns are derived from it, so that rooms can be found.

    Only `games.services.store` changes the table in it.
    """

    code = models.CharField(primary_key=True, max_length=codes.LENGTH)
    state = models.TextField(
        blank=True, help_text="The table as JSON; emptied when the room closes."
    )
    revision = models.PositiveIntegerField(
        default=0, help_text="Rises with every write, presence included."
    )
    due_at = models.DateTimeField(null=True, blank=True, help_text="When beat must next wake it.")
    waiting = models.BooleanField(default=False, help_text="Public, and has a seat to take now.")
    open_seat = models.BooleanField(db_default=False, help_text="Slow, and waits for a stranger.")
    idle_days = models.IntegerField(default=7, help_text="How long it lives unused.")
    players = models.ManyToManyField(Player, related_name="rooms", blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], name="room_due", condition=models.Q(due_at__isnull=False)
            ),
            models.Index(
                fields=["created_at"], name="room_waiting", condition=models.Q(waiting=True)
            ),
            models.Index(
                fields=["created_at"], name="room_open_seat", condition=models.Q(open_seat=True)
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("games:room", args=[self.code])

    @cached_property
    def table(self) -> Table:
        return decode(self.state)
