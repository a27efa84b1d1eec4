from django import forms
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest
from accounts.models import Player
from games.models import Participant
from games.services import records
from games.views.finished import ShownMatch, shown
from games.wording.rulesets import rules_choices

PAGE_SIZE = 20


class HistoryFilter(forms.Form):
    rules = forms.ChoiceField(
        label=_("Rules"),
        required=False,
        choices=lambda: [("", _("Any rules")), *rules_choices()],
    )
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[
            ("", _("Won or lost")),
            ("won", pgettext_lazy("a match’s result", "Won")),
            ("lost", pgettext_lazy("a match’s result", "Lost")),
        ],
    )
    company = forms.ChoiceField(
        label=_("Played with"),
        required=False,
        choices=[("", _("Anyone")), ("people", _("People only")), ("bots", _("Bots"))],
    )

    def narrow(self, seats: QuerySet[Participant]) -> QuerySet[Participant]:
        """Apply the filters that make sense, and pass over any that do not."""
        self.full_clean()
        if rules := self.cleaned_data.get("rules"):
            seats = seats.filter(match__rules=rules)
        if result := self.cleaned_data.get("result"):
            seats = seats.filter(lost=result == "lost")
        if company := self.cleaned_data.get("company"):
            seats = seats.filter(match__with_bots=company == "bots")
        return seats

    @property
    def in_use(self) -> bool:
        return any(self.cleaned_data.values())


@require_safe
def history(request: PlayerRequest) -> HttpResponse:
    """The caller's finished matches, latest first. A guest has them too."""
    player, form = request.player, HistoryFilter(request.GET, label_suffix="")
    seats = player.participations.all() if player else Participant.objects.none()
    match_ids = form.narrow(seats).order_by("-finished_at", "pk").values_list("match", flat=True)
    page = Paginator(match_ids, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "matches": _load(list(page), player)}
    return render(request, "games/history.html", context)


def _load(match_ids: list[int], viewer: Player | None) -> list[ShownMatch]:
    found = records.with_participants(match_ids, named=True)
    return [shown(*found[pk], viewer) for pk in match_ids]
