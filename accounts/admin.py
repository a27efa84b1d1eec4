"""The operator's pages: find, rename, ban and delete players, and set an account's password."""

from typing import Any

from allauth.account import admin as allauth_admin
from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminPasswordChangeForm, UserChangeForm
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.html import format_html

from accounts import names, players
from accounts.club import site_name
from accounts.models import Player, User
from accounts.name_filter import require_fit
from core.forms import ChangesOnlyForm

admin.site.site_header = admin.site.site_title = lazy(site_name, str)()
admin.site.index_title = "Running the site"
# An address is its owner's to confirm. Players can still be found by it.
admin.site.unregister(allauth_admin.EmailAddress)
admin.site.unregister(Group)


def _free_username(typed: str, user: User) -> str:
    username = User.normalize_username(typed)
    User._meta.get_field("username").run_validators(username)
    if username != user.username:
        require_fit(username)
    if User.objects.named(username).exclude(pk=user.pk).exists():
        raise forms.ValidationError("Another account has that username, or one that looks like it.")
    return username


def clean_name_for(player: Player, typed: str) -> str:
    """A guest's name, or an account's username. Raises ValidationError."""
    return _free_username(typed, player.user) if player.user else names.clean_name(typed)


def ban_unless_staff(request: HttpRequest, player: Player) -> bool:
    if player.user and player.user.is_staff:
        reason = f"{player} is staff, and a ban would lock them out. Take that away first."
        messages.warning(request, reason)
        return False
    players.ban(player)
    admin.site.get_model_admin(Player).log_change(request, player, "Banned.")
    return True


class PlayerForm(ChangesOnlyForm, forms.ModelForm):  # type: ignore[type-arg]
    called = forms.CharField(label="Name", help_text="A guest’s name, or an account’s username.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["called"] = self.instance.own_name

    def clean_called(self) -> str:
        return clean_name_for(self.instance, self.cleaned_data["called"])


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = PlayerForm
    readonly_fields = ("account", "made_up_name", "private", "created_at", "last_seen_on")
    fields = ("as_shown", "called", "banned", *readonly_fields)
    list_display = ("__str__", "account", "made_up_name", "banned", "last_seen_on")
    list_filter = ("banned", ("user", admin.EmptyFieldListFilter))
    list_select_related = ("user",)
    search_fields = ("name", "alias", "user__username", "user__email")
    search_help_text = "A name, a made-up name, a username or an email address."
    ordering = ("-last_seen_on", "-pk")
    actions = ("ban", "unban")

    @admin.display(description="Account")
    def account(self, player: Player) -> str:
        if player.is_guest:
            return "Guest"
        url = reverse("admin:accounts_user_change", args=[player.user_id])
        return format_html('<a href="{}">Password and rights</a>', url)

    @admin.action(description="Ban selected players", permissions=["change"])
    def ban(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        count = sum(ban_unless_staff(request, player) for player in chosen)
        self.message_user(request, f"Players banned: {count}.")

    @admin.action(description="Unban selected players", permissions=["change"])
    def unban(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        for player in chosen:
            players.unban(player)
            self.log_change(request, player, "Unbanned.")
        self.message_user(request, f"Players unbanned: {len(chosen)}.")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        found, duplicates = super().get_search_results(request, queryset, search_term)
        if key := names.key_of(search_term.strip()):
            found |= queryset.filter(name_key__contains=key)
            found |= queryset.filter(user__username_key__contains=key)
        return found, duplicates

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """An account goes with its player, so it takes the right to delete that too."""
        user = obj.user if obj else None
        if user and (user.is_staff or not request.user.has_perm("accounts.delete_user")):
            return False
        return super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        listed, counts, forbidden, protected = super().get_deleted_objects(objs, request)
        if accounts := [f"Account: {player}" for player in objs if player.user]:
            listed, counts = [*accounts, *listed], {"accounts": len(accounts), **counts}
        return listed, counts, forbidden, protected

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if "called" in form.changed_data:
            players.overrule_name(obj, obj.own_name, form.cleaned_data["called"])
            players.rename(obj, form.cleaned_data["called"])
        if "banned" in form.changed_data and obj.banned:
            ban_unless_staff(request, obj)
        elif "banned" in form.changed_data:
            players.unban(obj)

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        players.delete(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            players.delete(player)


class AccountForm(ChangesOnlyForm, UserChangeForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        return _free_username(self.cleaned_data["username"], self.instance)


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def clean_usable_password(self) -> str:
        if self.cleaned_data["usable_password"] == "false":
            raise forms.ValidationError("An account needs a password. To shut one out, ban it.")
        return "true"

    def save(self, commit: bool = True) -> Any:
        get_adapter().forget_wrong_passwords(self.user)
        return super().save(commit)


@admin.register(User)
class AccountAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    form = AccountForm
    change_password_form = PasswordForm
    readonly_fields = ("email", "date_joined", "last_login")
    fieldsets = (
        (None, {"fields": ("as_shown", "username", "password", *readonly_fields)}),
        ("Rights", {"fields": ("is_staff", "is_superuser", "groups")}),
    )
    list_display = ("username", "email", "is_staff", "date_joined")
    list_filter = ("is_staff",)
    search_fields = ("username", "email")

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if "username" in form.changed_data and (player := Player.objects.filter(user=obj).first()):
            players.overrule_name(player, form.initial["username"], obj.username)
        super().save_model(request, obj, form, change)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class GroupForm(ChangesOnlyForm, forms.ModelForm):  # type: ignore[type-arg]
    pass


@admin.register(Group)
class GroupAdmin(auth_admin.GroupAdmin):
    form = GroupForm
