from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from accounts import names


class User(AbstractUser):
    class Meta:
        constraints = [
            models.UniqueConstraint(Lower("username"), name="username_unique_in_any_case")
        ]


class Player(models.Model):
    """Whoever holds seats and has a history: a guest, or the player of one account."""

    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True, related_name="player")
    name = models.CharField(
        max_length=names.MAX_CODE_POINTS,
        help_text="What a guest is called. An account has its username.",
    )
    alias = models.CharField(max_length=32, help_text="The made-up name that strangers see.")
    shares_username = models.BooleanField(
        default=False, help_text="An account has this guest's name, so it is marked as a guest's."
    )
    avatar = models.CharField(max_length=16, choices=[(a, a.title()) for a in names.AVATARS])
    private = models.BooleanField(default=False, help_text="No public profile, and on no board.")
    banned = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    last_seen_on = models.DateField(default=timezone.localdate, db_index=True)

    def __str__(self) -> str:
        return self.display_name

    @property
    def is_guest(self) -> bool:
        return self.user_id is None

    @property
    def display_name(self) -> str:
        if self.user:
            return self.user.username
        return f"{self.name} (guest)" if self.shares_username else self.name

    @property
    def name_for_strangers(self) -> str:
        return self.user.username if self.user else self.alias

    @property
    def avatar_symbol(self) -> str:
        return f"avatar-{self.avatar}"
