import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter

from server.few_at_a_time import FewAtATime
from server.handler import PageHandler
from server.postgres import patience
from server.proxies import TrustedProxies
from server.shared_answer import SharedAnswer

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# Models need the apps to be loaded first.
from games.live.routing import ROOMS, sockets_for  # noqa: E402
from server.editions import CurrentPagesOnly  # noqa: E402
from tournaments.live.routing import TOURNAMENTS  # noqa: E402

# A hall types the code, enters, asks for its tables and goes to them together.
pages: Any = FewAtATime(r"/|/join/|/[rt]/\w+(/|/join/|\.json)", PageHandler())
# Every page whose socket fails to open asks whether the site is up.
pages = SharedAnswer("/healthz", pages)
sockets = sockets_for(ROOMS, TOURNAMENTS)
_site = TrustedProxies(CurrentPagesOnly(ProtocolTypeRouter({"http": pages, "websocket": sockets})))


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    with patience.limited_to(patience.VISITORS_SECONDS):
        await _site(scope, receive, send)
