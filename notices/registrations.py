from typing import Any

from django.db.models import F

from accounts.export import DOWNLOAD_FIELDS
from accounts.models import Player
from notices import subscriptions
from notices.models import Notice


@DOWNLOAD_FIELDS.add
def add_to_download(player: Player) -> dict[str, Any]:
    """Without the keys that encrypt a push, which are the browser's secret."""
    pushes = subscriptions.pushes_of(player).order_by("pk")
    unsent = Notice.objects.filter(subscription__player=player).order_by("due_at", "kind")
    return {
        "notices": {
            "push": list(pushes.values("endpoint", "language", "created_at")),
            "mail": subscriptions.letters_of(player).values("language", "created_at").first(),
            "unsent": list(unsent.values("kind", "due_at", table=F("room")).distinct()),
        }
    }
