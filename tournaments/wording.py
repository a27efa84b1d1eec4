from typing import NamedTuple

from django.utils.translation import gettext as _

from games.wording.names import spelled_out
from tournaments.services.snapshots import Entry, TournamentSnapshot


def name_of(entry: Entry) -> str:
    return _("Former player") if entry.put_out or not entry.name else spelled_out(entry.name)


class Face(NamedTuple):
    entrant: int
    name: str
    avatar: str


def face_of(entry: Entry) -> Face:
    return Face(entry.id, name_of(entry), entry.avatar)


def faces_in(snapshot: TournamentSnapshot) -> list[Face]:
    """Everyone who has an entry, by name."""
    faces = (face_of(each) for each in snapshot.entries.values() if each.held)
    return sorted(faces, key=lambda each: each.name.casefold())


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
