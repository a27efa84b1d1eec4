"""The operator's queue of reports, with a rename and a ban at hand."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html

from accounts import names, players
from accounts.admin import ban_unless_staff, clean_name_for
from accounts.models import Player
from accounts.name_filter import require_fit
from games.models import Match, Report
from games.services import local_names, reports

Outcome, Whose = Report.Outcome, Report.Whose


class OutcomeFilter(admin.SimpleListFilter):
    """Opens on those that are waiting."""

    title = parameter_name = "outcome"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [*Outcome.choices, ("any", "All")]

    def value(self) -> str:
        return super().value() or Outcome.WAITING

    def choices(self, changelist: Any) -> Iterator[Any]:
        _no_filter, *choices = super().choices(changelist)
        return iter(choices)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset if self.value() == "any" else queryset.filter(outcome=self.value())


class VerdictForm(forms.ModelForm):  # type: ignore[type-arg]
    """Both fields start empty, so saving an old tab undoes nothing."""

    new_name = forms.CharField(
        required=False, help_text="A guest’s name, or the username that an account signs in with."
    )
    ban = forms.BooleanField(label="Ban this player", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.whose == Whose.LOCAL:
            self.fields["new_name"].help_text = "For the person who played on their device."
            self.fields["ban"].label = "Ban the player whose device it is"
        elif not _is_their_own_name(self.instance):
            self.fields["new_name"].help_text = "For their tournaments. Their own name stays."

    def clean_new_name(self) -> str:
        if not (typed := self.cleaned_data["new_name"]):
            return ""
        if self.instance.whose == Whose.LOCAL:
            return names.clean_name(typed)
        if _is_their_own_name(self.instance):
            return clean_name_for(self.instance.player, typed)
        longest = (
            names.LONGEST_TITLE if self.instance.whose == Whose.TITLE else names.MAX_CHARACTERS
        )
        require_fit(name := names.clean_name(typed, longest))
        return name


class ReportAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = VerdictForm
    list_display = ("name_then", "reason", "player_now", "where", "sent_by", "day", "outcome")
    readonly_fields = (
        *("name_then", "whose", "reason", "player_now", "where", "replay"),
        *("sent_by", "sent_at", "outcome"),
    )
    list_filter = (OutcomeFilter, "reason")
    list_select_related = ("player__user", "reporter__user")
    search_fields = (
        *("name", "room", "player__name", "player__user__username"),
        *("reporter__name", "reporter__user__username"),
    )
    search_help_text = "A table’s code, or the name of someone who was reported or who reported."
    ordering = ("-sent_at", "-pk")
    actions = ("ban", "dismiss")

    @admin.display(description="Name as it was")
    def name_then(self, report: Report) -> str:
        return format_html("<bdi>{}</bdi>", report.name_as_it_was)

    @admin.display(description="Player now", ordering="player")
    def player_now(self, report: Report) -> str:
        return _link_to(report.player)

    @admin.display(description="Sent by", ordering="reporter")
    def sent_by(self, report: Report) -> str:
        return _link_to(report.reporter) if report.reporter else "Former player"

    @admin.display(ordering="sent_at")
    def day(self, report: Report) -> str:
        return date_format(report.sent_at, "j M")

    def where(self, report: Report) -> str:
        return f"{report.get_place_display()} {report.room}".strip()

    @admin.display(description="Match")
    def replay(self, report: Report) -> str:
        if report.match is None:
            return "None"
        if match := Match.objects.filter(public_id=report.match).first():
            return format_html('<a href="{}">Watch the replay</a>', match.get_absolute_url())
        return "It has no replay yet: it is still under way, or its table was closed first."

    @admin.action(description="Ban the players in selected reports", permissions=["sanction"])
    def ban(self, request: HttpRequest, chosen: QuerySet[Report]) -> None:
        one_each = {report.player_id: report for report in chosen}
        banned = [each for each in one_each.values() if ban_unless_staff(request, each.player)]
        self._close(request, banned, Outcome.BANNED)

    @admin.action(description="Dismiss selected reports", permissions=["change"])
    def dismiss(self, request: HttpRequest, chosen: QuerySet[Report]) -> None:
        self._close(request, list(chosen), Outcome.DISMISSED)

    def has_sanction_permission(self, request: HttpRequest) -> bool:
        """A report gives nobody more power over a player than they have on the player's page."""
        may_change_players = request.user.has_perm("accounts.change_player")
        return may_change_players and self.has_change_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_fieldsets(self, request: HttpRequest, obj: Report | None = None) -> Any:
        facts = (None, {"fields": self.readonly_fields})
        if not self.has_sanction_permission(request):
            return [facts]
        advice = "Saving closes this report, and any like it. With no name or ban, it is dismissed."
        return [facts, ("What to do", {"fields": ("new_name", "ban"), "description": advice})]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        # Beside a ban, "Delete" would seem to mean the player.
        hidden = {"show_delete": False, "show_save_and_continue": False}
        context |= {"title": "Look into a report", **hidden}
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Report, form: Any, change: bool) -> None:
        verdict = form.cleaned_data if self.has_sanction_permission(request) else {}
        outcome = Outcome.DISMISSED
        if name := verdict.get("new_name"):
            _rename(obj, name)
            outcome = Outcome.RENAMED
        if verdict.get("ban") and ban_unless_staff(request, obj.player):
            outcome = Outcome.BANNED
        # A ban that was refused is no dismissal.
        if outcome != Outcome.DISMISSED or not verdict.get("ban"):
            self._close(request, [obj], outcome)

    def _close(self, request: HttpRequest, chosen: list[Report], outcome: Report.Outcome) -> None:
        count = sum(reports.close(report, outcome) for report in chosen)
        for report in chosen:
            self.log_change(request, report, f"{outcome.label}.")
        self.message_user(request, f"{outcome.label}. Reports closed: {count}.")


def _is_their_own_name(report: Report) -> bool:
    """A guest who enters a tournament takes that name everywhere, but an account does not."""
    if report.whose == Whose.OWN or not report.name:
        return True
    same = names.key_of(report.name) == names.key_of(report.player.own_name)
    return same and report.whose == Whose.ENTRANT


def _rename(report: Report, new: str) -> None:
    if report.whose == Whose.LOCAL:
        local_names.rename(report.player, new, name=report.name_as_it_was, alias=report.alias)
        return
    players.overrule_name(report.player, report.name or report.player.own_name, new)
    if _is_their_own_name(report):
        players.rename(report.player, new)


def _link_to(player: Player) -> str:
    kind = "banned" if player.banned else "guest" if player.is_guest else "account"
    url = reverse("admin:accounts_player_change", args=[player.pk])
    return format_html('<a href="{}"><bdi>{}</bdi></a> ({})', url, player.own_name, kind)
