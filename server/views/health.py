from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.services import deadlines, nodes
from server.outages import sqlite_disk_is_full, sqlite_is_read_only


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
        if sqlite_is_read_only() or not nodes.leases_are_renewed():
            return "the database cannot be written"
    except DatabaseError:
        return "the database cannot be reached"
    return "" if deadlines.being_swept() else "deadlines are not being swept"
