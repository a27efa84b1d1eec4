from uuid import UUID

from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from games.models import Match
from games.services.records import public_record


@require_safe
def record(request: HttpRequest, match_id: UUID) -> JsonResponse:
    """The id cannot be guessed, and whoever has it may read the record."""
    return JsonResponse(public_record(get_object_or_404(Match, public_id=match_id)))
