from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.identity import PlayerRequest, ensure_player
from accounts.models import Player
from games.forms import JoinForm
from games.views.home import home_page


def go_to_duel(
    request: PlayerRequest, table_for: Callable[[Player], str | None], *, otherwise: str
) -> HttpResponse:
    """The form may be the home page's, where a guest gives a name."""
    form = JoinForm(request.POST, player=request.player)
    if not form.is_valid():
        return home_page(request, status=400, form=form)
    code = table_for(ensure_player(request, form.chosen_name))
    return redirect("games:room", code) if code else redirect(otherwise)
