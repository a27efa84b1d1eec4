from typing import Any

from django.urls import re_path

from games import codes
from tournaments.live.consumer import TournamentConsumer

# Typed loosely, because Django's stubs allow only views in a route.
_tournament: Any = TournamentConsumer.as_asgi()
TOURNAMENTS = re_path(rf"^ws/t/(?P<code>{codes.PATTERN})/(?P<screen>screen/)?$", _tournament)
