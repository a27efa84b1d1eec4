from django.db import models


class Heartbeat(models.Model):
    """When a recurring job last ran."""

    job = models.CharField(primary_key=True, max_length=32)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.job
