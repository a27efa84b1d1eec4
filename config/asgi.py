import os
from typing import Any

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from server.few_at_a_time import FewAtATime
from server.postgres import patience
from server.proxies import TrustedProxies
from server.quick_pages import QuickPages
from server.shared_answer import SharedAnswer

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages: Any = get_asgi_application()

# Models need the apps to be loaded first.
from games.live.routing import ROOMS, sockets_for  # noqa: E402
from server.editions import CurrentPagesOnly  # noqa: E402
from tournaments.live.routing import TOURNAMENTS  # noqa: E402

# When a round begins, each of 200 clients asks for its table.
pages = QuickPages(r"/t/\w+\.json", otherwise=pages)
# A hall types the code, enters and goes to its tables together.
pages = FewAtATime(r"/|/join/|/[rt]/\w+/(join/)?", pages)
# Every page whose socket fails to open asks whether the site is up.
pages = SharedAnswer("/healthz", pages)
sockets = sockets_for(ROOMS, TOURNAMENTS)
_site = TrustedProxies(CurrentPagesOnly(ProtocolTypeRouter({"http": pages, "websocket": sockets})))


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    with patience.limited_to(patience.VISITORS_SECONDS):
        await _site(scope, receive, send)
