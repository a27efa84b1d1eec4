from games.limits import WRONG_CODES
from tournaments.models import Tournament
from tournaments.services import snapshots
from tournaments.services.snapshots import TournamentSnapshot


def look_up(code: str, player: int | None, address: str) -> TournamentSnapshot | None:
    """The tournament with a code that a visitor gave. Raises LimitReached for a guesser."""
    try:
        snapshot = snapshots.current(code)
    except Tournament.DoesNotExist:
        WRONG_CODES.spend(address)
        return None
    if not belongs(snapshot, player):
        WRONG_CODES.check(address)
    return snapshot


def belongs(snapshot: TournamentSnapshot, player: int | None) -> bool:
    has_a_part = snapshot.entry_of(player) or snapshot.claim_of(player)
    return has_a_part is not None or snapshot.tournament.is_organised_by(player)
