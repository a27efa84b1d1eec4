from datetime import date, datetime
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from allauth.account.models import EmailAddress
from django.contrib.auth import models as auth
from django.db import models
from django.utils import timezone

from accounts import made_up_names, names
from accounts.errors import Gone
from accounts.locks import changing_players
from accounts.name_filter import is_fit


class NameKeyField(models.CharField):
    """The key of the name in the field `of`. SQLite can only ignore the case of ASCII letters."""

    key_of = staticmethod(names.key_of)

    def __init__(self, *, of: str, **options: Any) -> None:
        self.of = of
        options.update(max_length=names.KEY_LENGTH, editable=False)
        super().__init__(**options)

    def deconstruct(self) -> Any:
        name, path, args, options = super().deconstruct()
        return name, path, args, {**options, "of": self.of}

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        key = self.key_of(getattr(model_instance, self.of))
        setattr(model_instance, self.attname, key)
        return key


class SignInKeyField(NameKeyField):
    key_of = staticmethod(names.sign_in_key_of)


class UserManager(auth.UserManager["User"]):
    def named(self, username: str) -> models.QuerySet["User"]:
        """The account that signs in with this name, if there is one.

        Older accounts may share a sign-in key, as İpek and ipek do. Each then keeps its spelling.
        """
        return self.with_keys(names.sign_in_key_of(username), names.key_of(username))

    def with_keys(self, sign_in_key: str, key: str) -> models.QuerySet["User"]:
        closest = self.filter(sign_in_key=sign_in_key).annotate(exact=models.Q(username_key=key))
        return self.filter(pk__in=closest.order_by("-exact", "pk").values("pk")[:1])

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def create_superuser(self, *args: Any, **fields: Any) -> "User":
        """The operator's own address is taken on trust, unless another account has it."""
        user = super().create_superuser(*args, **fields)
        if user.email and not self.with_confirmed_email(user.email).exists():
            EmailAddress.objects.create(
                user=user, email=user.email.lower(), verified=True, primary=True
            )
        return user

    def with_confirmed_email(self, email: str) -> models.QuerySet["User"]:
        confirmed = {"emailaddress__email": email.lower(), "emailaddress__verified": True}
        return self.filter(**confirmed)


class User(auth.AbstractUser):
    username = models.CharField(
        max_length=names.MAX_CHARACTERS, unique=True, validators=[names.validate_username]
    )
    username_key = NameKeyField(of="username", unique=True)
    sign_in_key = SignInKeyField(of="username", db_index=True)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = "account"

    @property
    def is_operator(self) -> bool:
        return self.is_staff or self.is_superuser

    @changing_players()
    def save(self, **options: Any) -> None:
        """One transaction with what the receivers change in rooms. Raises Gone."""
        if not (self._state.adding or User.objects.filter(pk=self.pk).exists()):
            # Django would store a deleted account anew.
            raise Gone
        if "username" in (fields := options.get("update_fields") or ()):
            options["update_fields"] = [*fields, "username_key", "sign_in_key"]
        super().save(**options)


class Player(models.Model):
    """Whoever holds seats and has a history: a guest, or the player of one account."""

    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True, related_name="player")
    name = models.CharField(
        max_length=names.MAX_CODE_POINTS,
        blank=True,
        help_text="What a guest typed, if anything. An account has its username.",
    )
    name_key = NameKeyField(of="name", db_index=True)
    alias = models.CharField(max_length=32, help_text="The key of the name that strangers see.")
    shares_username = models.BooleanField(
        default=False, help_text="An account has this guest's name, so it is marked as a guest's."
    )
    avatar = models.CharField(max_length=16, choices=made_up_names.ANIMALS)
    private = models.BooleanField(default=False, help_text="No public profile, and on no board.")
    banned = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    last_seen_on = models.DateField(default=timezone.localdate, db_index=True)
    time_zone = models.CharField(max_length=64, default="UTC", help_text="Their latest browser's.")
    sign_outs = models.PositiveIntegerField(
        db_default=0, default=0, help_text="How often they have signed their other devices out."
    )
    spared_browser = models.CharField(
        max_length=16, blank=True, db_default="", default="", help_text="The one that last did."
    )
    told_of_stake = models.BooleanField(
        db_default=False, default=False, help_text="That all they have hangs on one browser."
    )
    worn_badge = models.CharField(
        max_length=50, blank=True, db_default="", default="", help_text="Its slug, if any."
    )

    def __str__(self) -> str:
        return self.display_name

    @property
    def is_guest(self) -> bool:
        return self.user_id is None

    @property
    def own_name(self) -> str:
        """What they call themselves."""
        return self.user.username if self.user else self.name or self.made_up_name

    @property
    def display_name(self) -> str:
        return names.marked_as_guest(self.name) if self.shares_username else self.own_name

    @property
    def made_up_name(self) -> str:
        return made_up_names.in_words(self.alias)

    @property
    def name_is_fit(self) -> bool:
        return is_fit(self.own_name)

    @property
    def public_name(self) -> str:
        """What boards and profiles call them."""
        return self.own_name if self.user and self.name_is_fit else self.made_up_name

    @property
    def avatar_symbol(self) -> str:
        return made_up_names.symbol_of(self.avatar)

    def date_at(self, moment: datetime) -> date:
        return timezone.localdate(moment, ZoneInfo(self.time_zone))

    def name_to_store(self, typed: str) -> str:
        """Nothing, if a guest's form has only sent back their own made-up name."""
        return "" if made_up_names.key_in(typed) == self.alias else typed


class Device(models.Model):
    """One player on one browser. A guest's is also that browser's right to go back to them."""

    LONGEST_AGENT = 300

    browser = models.CharField(max_length=16)
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    user_agent = models.CharField(max_length=LONGEST_AGENT, blank=True)
    added_on = models.DateField(default=timezone.localdate)
    last_seen_on = models.DateField(default=timezone.localdate, db_index=True)
    needs_password = models.BooleanField(
        default=False, help_text="Another browser has signed up, or changed the password."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["browser", "player"], name="on_it_once")]

    def __str__(self) -> str:
        return f"Device {self.pk}"


class DeviceCode(models.Model):
    LENGTH = 9

    code = models.CharField(max_length=LENGTH, unique=True)
    session_key = models.CharField(max_length=40, unique=True, help_text="The one that shows it.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Device code {self.pk}"
