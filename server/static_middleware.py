"""ServeStatic's middleware is asynchronous, and every page would change threads to pass it."""

from collections.abc import Callable

from asgiref.sync import async_to_sync
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware


class StaticMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response
        self._files = ServeStaticMiddleware(_no_such_file)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        is_static = request.path.startswith(settings.STATIC_URL)
        file = async_to_sync(self._files)(request) if is_static else None
        return self._get_response(request) if file is None else file


async def _no_such_file(request: HttpRequest) -> None:
    return None
