from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.forms import ReauthenticateForm
from allauth.account.models import EmailAddress
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from accounts import limits, players
from accounts.adapter import can_send_email
from accounts.forms import ProfileForm
from accounts.identity import PlayerRequest, ensure_player
from accounts.models import User

View = Callable[..., HttpResponse]
require_form_methods = require_http_methods(["GET", "HEAD", "POST"])


def limited_by_network(view: View) -> View:
    @wraps(view)
    def count_first(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            limits.ACCOUNT_FORMS.spend(limits.address_of(request))
        return view(request, **kwargs)

    return count_first


class SignUpView(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Hashing the password takes long enough for someone else to take the name.
            if not User.objects.named(form.cleaned_data["username"]).exists():
                raise
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)


class ConfirmEmailView(allauth.ConfirmEmailView):  # type: ignore[misc]
    """Families share inboxes, so whoever opens the link may be signed in as someone else."""

    def logout_other_user(self, confirmation: Any) -> None:
        """They stay signed in, and keep their seat. Confirming signs nobody in."""

    def get_redirect_url(self) -> Any:
        own = self.object.email_address.user == self.request.user
        return super().get_redirect_url() if own or self.request.user.is_anonymous else "/"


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
        messages.success(request, "Your settings are saved.")
        return redirect("accounts:settings")
    context = {
        "form": form,
        "confirmed_email": EmailAddress.objects.get_verified(request.user),
        "unconfirmed_email": EmailAddress.objects.get_new(request.user),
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
    messages.success(request, "Your account is deleted. You’re welcome back as a guest any time.")
    return redirect("/")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/privacy.html")
