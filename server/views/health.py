from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.services import deadlines
from server.outages import sqlite_disk_is_full


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        problem = "" if deadlines.being_swept() else "deadlines are not being swept"
    except DatabaseError:
        problem = "the database cannot be reached"
    if problem and sqlite_disk_is_full():
        problem = "the disk is full"
    return HttpResponse(problem or "ok", "text/plain", status=503 if problem else 200)
