from games.limits import WRONG_CODES
from tournaments.models import Tournament
from tournaments.services import sheets
from tournaments.services.sheets import Sheet


def look_up(code: str, player: int | None, address: str) -> Sheet | None:
    """The tournament with a code that a visitor gave. Raises LimitReached for a guesser."""
    try:
        sheet = sheets.current(code)
    except Tournament.DoesNotExist:
        WRONG_CODES.spend(address)
        return None
    if not belongs(sheet, player):
        WRONG_CODES.check(address)
    return sheet


def belongs(sheet: Sheet, player: int | None) -> bool:
    return sheet.entry_of(player) is not None or sheet.tournament.is_organised_by(player)
