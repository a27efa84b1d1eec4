"""The one thing to do after a duel, as things stand now: its table may be long out of date."""

from typing import TypedDict

from django.urls import reverse
from django.utils.translation import gettext as _

from games.wording.sentences import say
from ladder import climbs, daily, gauntlet
from ladder.models import Duel


class Onward(TypedDict):
    label: str
    url: str
    post: bool


def after(duel: Duel) -> Onward:
    return {"ladder": _on_the_ladder, "daily": _by_the_day, "gauntlet": _in_the_gauntlet}[
        duel.kind
    ](duel)


def _form(label: str, route: str) -> Onward:
    return {"label": label, "url": reverse(route), "post": True}


def _on_the_ladder(duel: Duel) -> Onward:
    progress = climbs.progress_of(duel.player)
    if (rung := progress.next_rung) is None:
        return _form(_("Run the gauntlet"), "ladder:gauntlet_duel")
    again = rung.number == duel.rung_number and progress.climb_id == duel.climb_id
    label = _("Try again") if again else _("Next: %(name)s") % {"name": say(rung.bot.name)}
    return _form(label, "ladder:next_duel")


def _by_the_day(duel: Duel) -> Onward:
    if not daily.today_of(duel.player).over:
        return _form(_("Duel today’s stranger"), "ladder:todays_duel")
    return {"label": _("See how everyone did today"), "url": duel.home_url, "post": False}


def _in_the_gauntlet(duel: Duel) -> Onward:
    result, _duels = gauntlet.latest_of(duel.player)
    if result is None or result.over:
        return {"label": _("See how your run went"), "url": duel.home_url, "post": False}
    label = _("Next: stranger %(number)s") % {"number": result.beaten + 1}
    return _form(label, "ladder:gauntlet_duel")
