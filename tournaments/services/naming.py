"""What entrants go by. No two in one tournament have the same name, typed or made up."""

import secrets
from itertools import count

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import made_up_names
from accounts.models import Player
from accounts.name_filter import is_fit
from accounts.names import key_of
from core.prepared import prepared
from core.wording import marked
from tournaments.errors import NameTaken
from tournaments.models import Entrant, Tournament
from tournaments.services.snapshots import Entry, TournamentSnapshot


def free_alias(snapshot: TournamentSnapshot, player: Player) -> str:
    """Their own made-up name if it is free, or else one that suits their avatar."""
    taken = {each.alias for each in snapshot.entries.values()}
    taken |= {made_up_names.key_in(each.typed) or each.typed for each in snapshot.entries.values()}
    free = [key for key in made_up_names.KEYS if key not in taken]
    if player.alias in free or not free:
        return player.alias
    alike = [key for key in free if made_up_names.animal_in(key) == player.avatar]
    return secrets.choice(alike or free)


def own_name(player: Player) -> str:
    """Empty if they have typed none that can be shown here."""
    name = player.user.username if player.user else player.name
    return name if name and is_fit(name) else ""


def entry_called(snapshot: TournamentSnapshot, name: str) -> Entry | None:
    """The one that goes by this name, or by one that could be mistaken for it."""
    namesakes = _called(snapshot.tournament, name)
    return next(filter(None, map(snapshot.entries.get, namesakes)), None)


def require_free(tournament: Tournament, name: str, *, but_for: int | None = None) -> None:
    if _is_taken(tournament, name, but_for):
        taken = _(
            "Someone here is already called %(name)s. Add an initial, or choose another name."
        )
        raise NameTaken(taken % {"name": marked(name)})


def numbered_if_taken(tournament: Tournament, name: str, *, but_for: int | None = None) -> str:
    candidates = (f"{name} ({copy})" if copy > 1 else name for copy in count(1))
    return next(each for each in candidates if not _is_taken(tournament, each, but_for))


def _is_taken(tournament: Tournament, name: str, but_for: int | None) -> bool:
    return any(entrant != but_for for entrant in _called(tournament, name))


def _called(tournament: Tournament, name: str) -> list[int]:
    return _entrants(tournament.pk, key_of(name), made_up_names.key_in(name) or name)


@prepared
def _entrants(tournament: int, name_key: str, alias: str) -> QuerySet[Entrant, int]:
    called = Q(name_key=name_key) & ~Q(name="") | Q(alias=alias)
    return Entrant.objects.filter(called, tournament=tournament).values_list("pk", flat=True)
