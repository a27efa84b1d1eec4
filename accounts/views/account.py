from collections.abc import Callable
from functools import wraps
from typing import Any, Literal

from allauth.account import app_settings
from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.forms import ReauthenticateForm
from allauth.account.models import EmailAddress
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.db import IntegrityError
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from accounts import browsers, limits, players
from accounts.adapter import can_send_email, may_send_confirmation
from accounts.forms import ProfileForm
from accounts.identity import PlayerRequest, ensure_player
from accounts.locks import players_fixed
from accounts.models import User
from accounts.outbox import last_letter_failed
from core.limits import address_of
from core.wording import marked

View = Callable[..., HttpResponse]
require_form_methods = require_http_methods(["GET", "HEAD", "POST"])


def onward_path(request: HttpRequest) -> str:
    """The page of this site to which a form leads afterwards."""
    asked = request.POST.get("next") or request.GET.get("next", "")
    return asked if asked.startswith("/") and get_adapter().is_safe_url(asked) else "/"


def limited_by_network(view: View) -> View:
    @wraps(view)
    def count_first(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            limits.ACCOUNT_FORMS.spend(address_of(request))
        return view(request, **kwargs)

    return count_first


class SignUpView(allauth.SignupView):  # type: ignore[misc]
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # If the answer to the form is lost, the browser is still known to have signed up.
        browsers.ensure_id(request)
        return super().get(request, *args, **kwargs)

    def form_valid(self, form: Form) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Hashing the password takes long enough for someone else to take the name.
            if not User.objects.named(form.cleaned_data["username"]).exists():
                raise
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)


class EmailView(allauth.EmailView):  # type: ignore[misc]
    """Whenever no link is sent, the page says why."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if "action_send" in request.POST and not self._may_send_again(request):
            return redirect("account_email")
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Form) -> Any:
        if not may_send_confirmation(self.request, form.cleaned_data["email"]):
            return redirect("account_email")
        try:
            # allauth locks the old address before its user, and a deletion does the reverse.
            with players_fixed():
                return super().form_valid(form)
        except IntegrityError:
            # The form was sent twice and the other has added the address, or the account is gone.
            return redirect("account_email")

    def _may_send_again(self, request: HttpRequest) -> bool:
        own = {each.email: each for each in EmailAddress.objects.filter(user=request.user)}
        address = own.get(request.POST.get("email", "").lower())
        if address is None:
            messages.warning(request, _("That address is no longer on your account."))
        elif address.verified:
            notice = _("%(email)s is confirmed already, and needs no link.")
            messages.info(request, notice % {"email": marked(address.email)})
        else:
            return may_send_confirmation(request, address.email)
        return False


class ConfirmEmailView(allauth.ConfirmEmailView):  # type: ignore[misc]
    """Families share inboxes, so whoever opens the link may be signed in as someone else."""

    def logout_other_user(self, confirmation: Any) -> None:
        """They stay signed in, and keep their seat. Confirming signs nobody in."""

    def get_redirect_url(self) -> Any:
        own = self.object.email_address.user == self.request.user
        return super().get_redirect_url() if own or self.request.user.is_anonymous else "/"

    def post(self, request: HttpRequest, **kwargs: Any) -> Any:
        try:
            return super().post(request, **kwargs)
        except (Http404, IntegrityError):
            # The link has stopped working since its page was opened. The page says why.
            return redirect("account_confirm_email", **kwargs)

    def get_context_data(self, **kwargs: Any) -> Any:
        fate = None if self.object else _why_link_failed(self.kwargs["key"])
        return super().get_context_data(fate=fate, **kwargs)


def _why_link_failed(key: str) -> Literal["broken", "replaced", "confirmed", "expired"]:
    """Why allauth has refused a confirmation link, whose key is its address's id, signed."""
    try:
        address = EmailAddress.objects.get(pk=signing.loads(key, salt=app_settings.SALT))
    except signing.BadSignature:
        return "broken"
    except EmailAddress.DoesNotExist:
        return "replaced"
    return "confirmed" if address.verified else "expired"


def reset_password(request: HttpRequest) -> Any:
    if not can_send_email():
        return render(request, "account/password_reset_unavailable.html")
    return allauth.password_reset(request)


@require_form_methods
@never_cache
@login_required
def settings(request: PlayerRequest) -> HttpResponse:
    player = request.player or ensure_player(request)
    form = ProfileForm(request.POST if request.method == "POST" else None, player=player)
    if form.is_valid():
        form.save()
        messages.success(request, _("Your settings are saved."))
        return redirect("accounts:settings")
    unconfirmed = EmailAddress.objects.get_new(request.user)
    if unconfirmed and last_letter_failed(unconfirmed.email):
        messages.warning(request, _("We couldn’t send the email. Try again in a few minutes."))
    context = {
        "form": form,
        "confirmed_email": EmailAddress.objects.get_verified(request.user),
        "unconfirmed_email": unconfirmed,
    }
    return render(request, "accounts/settings.html", context, status=400 if form.errors else 200)


@require_form_methods
@sensitive_post_parameters()
@never_cache
@login_required
def delete(request: PlayerRequest) -> HttpResponse:
    player = request.player or ensure_player(request)
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=request.user)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    players.delete(player)
    auth.logout(request)
    messages.success(
        request, _("Your account is deleted. You’re welcome back as a guest any time.")
    )
    return redirect("/")


@require_safe
@never_cache
def downloads(request: PlayerRequest) -> HttpResponse:
    """Where signing in from a download link ends. A file would leave the form on screen."""
    if request.user.is_anonymous and request.player is None:
        return redirect_to_login(request.path)
    return render(request, "accounts/downloads_page.html")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/privacy.html")
