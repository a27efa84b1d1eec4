import logging
import os

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import PlayerRequest
from games.services import deadlines, nodes
from games.views.home import home_page
from server.existing_site import sqlite_file
from server.outages import sqlite_disk_is_full

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    problem = _problem()
    return HttpResponse(problem or "ok", "text/plain", status=503 if problem else 200)


def _problem() -> str:
    if sqlite_disk_is_full():
        return "the disk is full"
    try:
        Session.objects.exists()
        # The system makes a memory card read-only when it finds a fault in it.
        read_only = (file := sqlite_file()) and not os.access(file.parent, os.W_OK)
        if read_only or not nodes.leases_are_renewed():
            return "the database cannot be written"
    except DatabaseError:
        return "the database cannot be reached"
    try:
        home_page(_Newcomer())
    except Exception:
        logger.exception("The home page cannot be drawn.")
        return "the home page cannot be drawn"
    return "" if deadlines.being_swept() else "deadlines are not being swept"


class _Newcomer(PlayerRequest):
    """A monitor's own request may name any host, and would be given the page's CSRF cookie."""

    player, user = None, AnonymousUser()

    def get_host(self) -> str:
        return "localhost"
