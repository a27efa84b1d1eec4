import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from config.proxies import TrustedProxies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from games.live.routing import sockets  # noqa: E402 (models need the apps to be loaded first)

application = TrustedProxies(ProtocolTypeRouter({"http": pages, "websocket": sockets}))
