from typing import Any

from allauth.account import forms as allauth
from allauth.account.models import EmailAddress
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import made_up_names, players
from accounts.fields import NameField
from accounts.models import Player, User
from core.forms import ChangesOnlyForm

# A phone must not correct or capitalise a username.
_AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false", "dir": "auto"}


class SignUpForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs |= _AS_TYPED
        self.fields["username"].help_text = _("Everyone can see it, so leave out your full name.")
        self.fields["email"].help_text = _("For a forgotten password. Each account needs its own.")


class SignInForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs |= {"autocomplete": "username", **_AS_TYPED}

    def user_credentials(self) -> dict[str, str]:
        """However the account was named, name it one way, so that its tries share one limit."""
        typed = self.cleaned_data["login"]
        find = User.objects.with_confirmed_email if "@" in typed else User.objects.named
        user = find(typed).first()
        credentials = {
            "username": user.username if user else typed,
            "password": self.cleaned_data["password"],
        }
        # allauth then counts by the address, which is the count that a password reset clears.
        if user and (address := EmailAddress.objects.get_verified(user)):
            credentials["email"] = address.email
        return credentials


class ResetForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """allauth would also write to an address that an account has only claimed."""
        email: str = self.cleaned_data["email"]
        self.users = list(User.objects.with_confirmed_email(email).filter(is_active=True))
        return email


class ProfileForm(ChangesOnlyForm):
    avatar = forms.ChoiceField(choices=made_up_names.ANIMALS.items())
    private = forms.BooleanField(
        label=_("Keep my profile private"),
        required=False,
        help_text=_(
            "Only you can open your profile, and you leave the leaderboards. "
            "People at a private table still see your username."
        ),
    )

    def __init__(self, data: Any = None, *, player: Player) -> None:
        super().__init__(data, initial={"avatar": player.avatar, "private": player.private})
        self.player = player

    def save(self) -> None:
        if changes := {name: self.cleaned_data[name] for name in self.changed_data}:
            if "avatar" in changes:
                changes["alias"] = made_up_names.with_animal(self.player.alias, changes["avatar"])
            players.change(self.player, **changes)


class GuestNameForm(ChangesOnlyForm):
    new_name = NameField(
        label=_("Your name"),
        widget=forms.TextInput({"autocomplete": "nickname", "dir": "auto", "spellcheck": "false"}),
    )

    def __init__(self, data: Any = None, *, guest: Player) -> None:
        super().__init__(data, initial={"new_name": guest.own_name})
