"""Where notices are turned on and off. The switches themselves are static/js/notices/."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "notices/page.html")


@require_safe
@never_cache
def offer(request: HttpRequest) -> HttpResponse:
    """A part of the room's page, fetched when it is needed, so that a live table is no heavier."""
    return render(request, "notices/offer.html")
