from dataclasses import dataclass
from typing import Any, get_args

from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe
from more_itertools import only

from accounts import names
from accounts.identity import PlayerRequest
from accounts.models import Player, User
from core.prepared import prepared
from games.engine.bots.characters import CHARACTERS
from games.history.charts import luck_chart
from games.history.summary import Company, Meetings, Summary
from games.models import Rivalry
from games.registries import PROFILE_FIELDS
from games.services.statistics import StatisticsFollower
from games.services.tells import TellsFollower
from games.views.finished import may_see_profile
from games.wording.rulesets import GUIDES
from games.wording.sentences import say

RIVALS_SHOWN = 8


@dataclass(frozen=True, slots=True)
class Rival:
    name: str
    avatar: str
    meetings: Meetings | Rivalry
    has_profile: bool = False
    bot: bool = False


@require_safe
def profile(request: PlayerRequest, username: str) -> HttpResponse:
    player = visible_account(request, username)
    tally = StatisticsFollower.after_one_batch(player.pk)
    context: dict[str, Any] = {"player": player, "own": player == request.player, "tally": tally}
    # The oldest matches alone would give a wrong streak, bonnet and score.
    if tally.settled:
        context |= _figures(request, player, tally.summary)
    if context["own"]:
        tells = TellsFollower.after_one_batch(player.pk)
        context |= {"tells": tells, "findings": [say(each.text) for each in tells.tally.readings]}
    return render(request, "games/profile.html", context)


@require_safe
def profile_json(request: PlayerRequest, username: str) -> JsonResponse:
    player = visible_account(request, username)
    # These need no record to be read, so they are never behind.
    fields: dict[str, Any] = player.participations.aggregate(
        played=Count("pk"),
        won=Count("pk", filter=Q(lost=False)),
        lost=Count("pk", filter=Q(lost=True)),
    )
    for fields_of in PROFILE_FIELDS:
        fields |= fields_of(player)
    return JsonResponse(fields)


def _figures(request: PlayerRequest, player: Player, summary: Summary) -> dict[str, Any]:
    """Those of the tab that was asked for."""
    company: Company = next(
        (each for each in get_args(Company) if each == request.GET.get("company")), "all"
    )
    totals = summary.among(company)
    return {
        "summary": summary,
        "company": company,
        "narrowed": company != "all",
        "totals": totals,
        "chart": luck_chart(totals.points) if totals.points else None,
        "by_seats": [
            (ngettext("%(count)d seat", "%(count)d seats", seats) % {"count": seats}, score)
            for seats, score in sorted(totals.by_seats.items())
        ],
        "by_rules": [
            (guide.name, totals.by_rules[guide.id])
            for guide in GUIDES.values()
            if guide.id in totals.by_rules
        ],
        "rivals": [
            *_people_met(player, request.player, company),
            *(_bots_met(summary) if company != "people" else ()),
        ],
    }


def visible_account(request: PlayerRequest, username: str) -> Player:
    """A private profile is answered just as a name that nobody has."""
    if "\0" in username:  # PostgreSQL cannot so much as compare it.
        raise Http404
    player = only(_account(names.sign_in_key_of(username), names.key_of(username)))
    if player is None or not may_see_profile(request.player, player):
        raise Http404
    return player


def _people_met(player: Player, viewer: Player | None, company: Company) -> list[Rival]:
    """Only the player is shown private accounts, and guests by the names that they gave."""
    own = player == viewer
    closest = _closest(player.pk, viewer.pk if viewer else None, company, own=own)
    return [_rival(each, viewer, own=own) for each in closest]


@prepared
def _account(sign_in_key: str, key: str) -> QuerySet[Player]:
    named = User.objects.with_keys(sign_in_key, key)
    return Player.objects.select_related("user").filter(user__in=named)


@prepared
def _closest(player: int, viewer: int | None, company: str, *, own: bool) -> QuerySet[Rivalry]:
    rivalries = Rivalry.objects.filter(
        statistics__player=player, company=company, opponent__banned=False
    )
    if not own:
        rivalries = rivalries.filter(Q(opponent__private=False) | Q(opponent=viewer))
    closest = rivalries.select_related("opponent__user").order_by("-matches", "opponent")
    return closest[:RIVALS_SHOWN]


def _rival(rivalry: Rivalry, viewer: Player | None, *, own: bool) -> Rival:
    """Someone who was met only among strangers keeps their made-up name, and has no link."""
    opponent = rivalry.opponent
    if not (rivalry.met_by_name and opponent.name_is_fit):
        return Rival(opponent.made_up_name, opponent.avatar_symbol, rivalry)
    name = opponent.display_name if own else opponent.public_name
    return Rival(name, opponent.avatar_symbol, rivalry, may_see_profile(viewer, opponent))


def _bots_met(summary: Summary) -> list[Rival]:
    closest = sorted(summary.bots_met.items(), key=lambda met: (-met[1].matches, met[0]))
    return [
        Rival(say(CHARACTERS[slug].name), CHARACTERS[slug].avatar, meetings, bot=True)
        for slug, meetings in closest
    ]
