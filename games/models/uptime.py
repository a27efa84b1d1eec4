from django.db import models


class Uptime(models.Model):
    """A stretch for which the site was up, in epoch milliseconds. See `games.services.uptime`."""

    since = models.BigIntegerField()
    until = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Up from {self.since} to {self.until}"
