"""Where this site departs from allauth's defaults."""

import logging
from email.utils import formataddr, parseaddr
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts import limits, names
from accounts.club import site_name
from accounts.errors import Banned
from accounts.identity import BY_CODE_KEY, PlayerRequest
from accounts.models import Player, User
from accounts.name_filter import require_fit
from accounts.outbox import MailError, Outbox
from core.limits import address_of
from core.wording import marked

logger = logging.getLogger(__name__)


def can_send_email() -> bool:
    return settings.EMAIL_BACKEND.split(".")[-2] not in ("console", "dummy")


def may_send_confirmation(request: HttpRequest, email: str) -> bool:
    """Past its limit allauth sends nothing and says nothing, so this says it."""
    if ratelimit.consume(request, action="confirm_email", key=email.lower(), dry_run=True):
        return True
    notice = _(
        "We haven’t sent a link to %(email)s, because it has had too many just now. "
        "Try again from Settings in ten minutes."
    )
    messages.warning(request, notice % {"email": marked(email)})
    return False


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "duplicate_email": _("Your account already has that address."),
        "email_password_mismatch": _(
            "That name and password don’t go together. Check both, and try again. "
            "An email address works once it is confirmed."
        ),
        "enter_current_password": _("That isn’t your current password."),
        "incorrect_password": _("That isn’t your password."),
        "too_many_login_attempts": _("Too many failed tries. Wait five minutes, then try again."),
        "username_blacklisted": _("The site uses that name itself. Choose another."),
        "username_password_mismatch": _(
            "That name and password don’t go together. Check both, and try again."
        ),
        "username_taken": _("Someone already has that username. If it’s you, sign in instead."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = User.normalize_username(username)
        User._meta.get_field("username").run_validators(username)
        if names.is_reserved(username):
            raise ValidationError(self.error_messages["username_blacklisted"], "reserved")
        require_fit(username)
        if not shallow and User.objects.named(username).exists():
            raise ValidationError(self.error_messages["username_taken"], "taken")
        return username

    def clean_password(self, password: str, user: User | None = None) -> str:
        """One complaint at a time is enough for a child."""
        try:
            validate_password(password, user)
        except ValidationError as complaints:
            raise complaints.error_list[0] from None
        return password

    def is_open_for_signup(self, request: PlayerRequest) -> bool:
        if request.player and request.player.banned:
            raise Banned
        return True

    def new_user(self, request: HttpRequest) -> User:
        limits.NEW_ACCOUNTS.spend(address_of(request))
        return User()

    def pre_login(self, request: HttpRequest, user: User, **kwargs: Any) -> None:
        if not user.is_active or Player.objects.filter(user=user, banned=True).exists():
            raise Banned

    def forget_wrong_passwords(self, user: User) -> None:
        """allauth does this only after a reset by email. The keys are SignInForm's."""
        for login in (user.username, user.email):
            ratelimit.clear(self.request, action="login_failed", key=login.lower())

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """allauth counts for each Host header too, and the sender chooses that.

        It has no public hook for this, so pyproject.toml bounds its version.
        """
        return credentials.get("email", credentials.get("username", "")).lower()

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        """allauth forgets that someone who has just signed up has just typed their password."""
        if BY_CODE_KEY in self.request.session:
            return True
        age = timezone.now() - self.request.user.date_joined
        return bool(age.total_seconds() >= settings.ACCOUNT_REAUTHENTICATION_TIMEOUT)

    def get_reauthentication_methods(self, user: User) -> list[dict[str, Any]]:
        url = reverse("account_reauthenticate")
        return [{"id": "reauthenticate", "description": _("Use your password"), "url": url}]

    def get_client_ip(self, request: HttpRequest) -> str:
        return address_of(request)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:settings")

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _mailed_link(request, super().get_email_confirmation_url(request, emailconfirmation))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _mailed_link(self.request, super().get_reset_password_from_key_url(key))

    def is_safe_url(self, url: str) -> bool:
        """allauth would also follow `next` to whichever host the Host header names."""
        own_host = urlsplit(_own_origin(self.request)).netloc
        return url_has_allowed_host_and_scheme(url, own_host)

    def get_from_email(self) -> str:
        """A sender that bears the game's name bears it in the reader's language."""
        name, address = parseaddr(sender := str(settings.DEFAULT_FROM_EMAIL))
        return formataddr((site_name(), address)) if name == "Old Maid" else sender

    def render_mail(self, *args: Any, **kwargs: Any) -> EmailMessage:
        letter: EmailMessage = super().render_mail(*args, **kwargs)
        if settings.EMAIL_BACKEND == "django.core.mail.backends.smtp.EmailBackend":
            letter.connection = Outbox()
        return letter

    def should_send_confirmation_mail(
        self, request: HttpRequest, email_address: Any, signup: bool
    ) -> bool:
        return may_send_confirmation(request, email_address.email)

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        """Says what really happened, in place of allauth's message that it was sent."""
        address = {"email": marked(emailconfirmation.email_address.email)}
        try:
            # One letter serves a new account and a new address alike.
            super().send_confirmation_mail(request, emailconfirmation, signup=False)
        except MailError:
            notice = _(
                "Your account is saved, but we couldn’t send the email to %(email)s. "
                "You can send it again from Settings."
            )
            messages.warning(request, notice % address)
            return
        if can_send_email():
            notice = _("We’re sending a link to %(email)s. Open it to confirm the address.")
        else:
            notice = _(
                "This site can’t send email. Ask its operator for the link that confirms %(email)s."
            )
        messages.info(request, notice % address)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_password_reset_mail(user, email, context)
        except MailError:
            messages.error(
                self.request, _("We couldn’t send the email. Try again in a few minutes.")
            )
            raise ImmediateHttpResponse(redirect("account_reset_password")) from None


def _mailed_link(request: HttpRequest, url: str) -> str:
    """Whoever asks for a letter chooses the request's headers, so only the path is kept."""
    origin = _own_origin(request)
    if can_send_email() and not settings.OLDMAID_PUBLIC_URL:
        logger.warning("A mailed link leads to %s. Set OLDMAID_PUBLIC_URL to change that.", origin)
    return origin + urlsplit(url).path


def _own_origin(request: HttpRequest) -> str:
    """The public URL, or else this machine's end of the connection."""
    host, port = request.META["SERVER_NAME"], request.META["SERVER_PORT"]
    listening = f"http://{f'[{host}]' if ':' in host else host}:{port}".removesuffix(":80")
    return str(settings.OLDMAID_PUBLIC_URL or listening)
