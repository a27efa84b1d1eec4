"""A player's calendar goes by their browser's time zone, which every page puts in a cookie."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest

from accounts.models import Player

COOKIE = "time_zone"

_known_zones = cache(available_timezones)


def follow_browser(request: HttpRequest, player: Player) -> None:
    zone = request.COOKIES.get(COOKIE)
    if zone and zone != player.time_zone and zone in _known_zones():
        player.time_zone = zone
        Player.objects.filter(pk=player.pk).update(time_zone=zone)
