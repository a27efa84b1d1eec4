"""How to play: the overview, and a page for each rule set."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.wording.rulesets import GUIDES


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "games/rules/index.html", {"guides": GUIDES.values()})


@require_safe
def ruleset(request: HttpRequest, rules_id: str) -> HttpResponse:
    guide = GUIDES.get(rules_id)
    if guide is None:
        raise Http404("No such rule set.")
    return render(request, f"games/rules/sets/{guide.id}.html", {"guide": guide})
