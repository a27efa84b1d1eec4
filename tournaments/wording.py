from django.utils.translation import gettext as _

from games.wording.names import spelled_out
from tournaments.services.snapshots import Entry, TournamentSnapshot


def name_of(entry: Entry) -> str:
    return _("Former player") if entry.put_out or not entry.name else spelled_out(entry.name)


def final_outcomes(snapshot: TournamentSnapshot) -> dict[int, str]:
    """Once there is a champion, what gave each finalist their place."""
    lost = {it.loser: n for n, it in enumerate(snapshot.results(in_final=True), start=1)}

    def outcome(entrant: int) -> str:
        if entrant == snapshot.tournament.champion_id:
            return _("Won the final")
        if entrant in lost:
            return _("Out in match %(number)d of the final") % {"number": lost[entrant]}
        return _("Left the final")

    return {each: outcome(each) for each in snapshot.finishing_order}
