"""Reporting a name from a tournament's own page."""

from collections.abc import Iterator

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import made_up_names
from accounts.identity import PlayerRequest
from accounts.models import Player
from core.wording import isolated
from games.models import Report
from games.services.reportable import Reportable, Sighting
from games.views.reports import report_page
from tournaments.services.snapshots import TournamentSnapshot
from tournaments.views.lookup import with_snapshot
from tournaments.wording import name_of


@require_safe
@never_cache
@with_snapshot
def report(request: PlayerRequest, snapshot: TournamentSnapshot) -> HttpResponse:
    return report_page(request, _named_on(snapshot), snapshot.tournament.get_absolute_url())


def _named_on(snapshot: TournamentSnapshot) -> Iterator[Reportable]:
    """The title, for which the organiser answers, and then everyone whom the page names."""
    tournament = snapshot.tournament
    where = Report.Place.TOURNAMENT, tournament.code
    organiser = Player.objects.filter(tournaments=tournament).first()
    if organiser and (title := tournament.shown_title):
        label = _("The title: %(title)s") % {"title": isolated(title)}
        sighting = Sighting(organiser.pk, title, "", Report.Whose.TITLE, *where)
        yield Reportable(label, organiser.avatar_symbol, sighting)
    named = {it.entrant for it in snapshot.standings} | {it.entrant for it in snapshot.series_table}
    for entry in sorted(map(snapshot.entries.__getitem__, named), key=name_of):
        if entry.player:
            name, alias = ("", entry.name) if entry.name in made_up_names.KEYS else (entry.name, "")
            sighting = Sighting(entry.player, name, alias, Report.Whose.ENTRANT, *where)
            yield Reportable(name_of(entry), entry.avatar, sighting)
