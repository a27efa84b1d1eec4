"""Today's stranger."""

from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest
from core.addresses import site_url
from core.stale_forms import form_on
from ladder import chart, daily, past_days, streaks
from ladder.disclosure import habits_in_words
from ladder.scores import Scored
from ladder.sharing import share_text
from ladder.views.seating import go_to_duel


class DayForm(forms.Form):
    day = forms.DateField(required=False, input_formats=["%Y-%m-%d"])


@require_safe
@never_cache
def daily_page(request: PlayerRequest) -> HttpResponse:
    today = daily.today_of(request.player, daily.PAST_DAYS)
    context: dict[str, object] = {"today": today, "weeks": past_days.weeks_to(today)}
    if today.played and today.over:
        context["habits"] = habits_in_words(today.played)
        context["share"] = text_to_share(request, today.played)
        context["chart"] = chart.chart_for(
            today.day, today.played.duel.player_id, today.played.score
        )
    return render(request, "ladder/daily.html", context)


@form_on("ladder:daily")
def todays_duel(request: PlayerRequest) -> HttpResponse:
    form = DayForm(request.POST)
    day = form.cleaned_data["day"] if form.is_valid() else None
    if form.errors or (day and not daily.today_of(request.player).offers(day)):
        messages.warning(request, _("That day is not in the calendar. Choose another."))
        return redirect("ladder:daily")
    return go_to_duel(request, partial(daily.duel_for, day=day), otherwise="ladder:daily")


def text_to_share(request: PlayerRequest, played: Scored) -> str:
    """Empty but for a daily duel that is over."""
    duel = played.duel
    if not (duel.day and played.score.outcome):
        return ""
    streak = streaks.streak_at(daily.duels_of(duel.player), duel.day)
    return share_text(played, streak, site_url(request) + reverse("ladder:daily"))
