"""Lets sockets in to a tournament's pages."""

from collections.abc import Collection, Sequence

from core.limits import Ceiling
from games.engine.messages import Message
from games.engine.refusal import Code, Refusal
from games.services.arrivals import Crowd, Visit
from games.services.news import News
from tournaments import limits
from tournaments.models import Claim, Entrant, Tournament

KIND = "tournament"


def unknown() -> Refusal:
    return Refusal(Code.UNKNOWN_ROOM, Message("There is no table with that code."))


class TournamentCrowd(Crowd[None]):
    kind = KIND

    def __init__(self, node: str, visits: Sequence[Visit]) -> None:
        super().__init__(node, visits)
        # Not a snapshot, which every move would wait for while it was read.
        found = Tournament.objects.filter(code__in=[visit.code for visit in visits])
        self._members = {code: {it} for code, it in found.values_list("code", "organiser")}
        entries = Entrant.objects.filter(tournament__code__in=list(self._members))
        claims = Claim.objects.filter(entrant__in=entries, refused=False)
        claimants = claims.values_list("entrant__tournament__code", "player")
        for code, player in entries.values_list("tournament__code", "player").union(claimants):
            self._members[code].add(player)

    def address_limit(self) -> Ceiling:
        return limits.SOCKETS_PER_ADDRESS

    def watcher_limit(self) -> Ceiling:
        return limits.ONLOOKERS

    def has_place(self, visit: Visit, player: int | None) -> bool:
        """A member's projector too, so that onlookers cannot shut it out."""
        if visit.code not in self._members:
            raise unknown()
        return not self.is_watcher(visit.code, player)

    def is_watcher(self, code: str, player: int | None) -> bool:
        return player is None or player not in self._members[code]

    def finish(self, codes: Collection[str]) -> dict[str, tuple[None, News]]:
        return {code: (None, News(code, ())) for code in codes}
