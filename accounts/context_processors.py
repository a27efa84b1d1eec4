from typing import Any

from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.http import HttpRequest
from django.utils.translation import gettext as _


def ban_notice(request: HttpRequest) -> dict[str, Any]:
    """On every page, because a message that is shown once can be lost to a reload."""
    player = getattr(request, "player", None)
    if player and player.banned:
        notice = Message(
            messages.ERROR, _("Whoever runs this site has banned you from its tables.")
        )
        return {"messages": [notice, *messages.get_messages(request)]}
    return {}
