from django.db import models

from accounts.models import Player
from games.models.rooms import Room


class Node(models.Model):
    """A web process. One that is killed cannot say so, so it must keep saying that it lives."""

    id = models.CharField(primary_key=True, max_length=16)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.id


class Connection(models.Model):
    """An open socket. One to a tournament has for `room` the closed one that holds its code."""

    id = models.CharField(primary_key=True, max_length=16)
    node = models.ForeignKey(Node, models.CASCADE, related_name="connections")
    room = models.ForeignKey(Room, models.CASCADE, related_name="connections")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="connections")
    browser = models.CharField(max_length=16, blank=True)
    address = models.CharField(max_length=48, db_index=True)
    kind = models.CharField(
        max_length=16, db_default="room", help_text="Of topic. Each has its own limits."
    )
    dismissed = models.BooleanField(db_default=False, help_text="Its process is to close it.")

    def __str__(self) -> str:
        return self.id
