"""What each account's bluff matches give away, derived from its records."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.db.models import OuterRef, Subquery

from games.engine.reading import Tally, finished
from games.models import Match, Participant, Tells
from games.services.followers import Bookmark, Follower, stored_row

FORMAT = 1
"""Raise it with any change to what a `Tally` counts: one in another format is counted afresh."""


class TellsFollower(Follower):
    name = "tells"
    tally: Tally

    @classmethod
    def stored_count(cls, player: OuterRef) -> "Subquery[Any]":
        return Subquery(Tells.objects.filter(player=player, format=FORMAT).values("counted"))

    @classmethod
    def delete_all(cls) -> None:
        Tells.objects.all().delete()

    def load(self) -> Bookmark | None:
        stored = self._stored = stored_row(Tells, self.player_id)
        if stored is None or stored.format != FORMAT:
            return None
        self.tally = msgspec.convert(stored.tally, Tally)
        return Bookmark(stored.counted, stored.counted_until)

    def start_again(self) -> None:
        self.tally = Tally()

    def add(self, match: Match, own: Participant, everyone: Sequence[Participant]) -> None:
        if match.bluff:
            self.tally = self.tally.after(finished(match.record), own.seat)

    def save(self, last: Participant) -> bool:
        fields = {
            "format": FORMAT,
            "counted": self.counted,
            "counted_until": last.finished_at,
            "tally": msgspec.to_builtins(self.tally),
        }
        if self._stored is None:
            Tells.objects.create(player_id=self.player_id, **fields)
            return True
        unchanged = Tells.objects.filter(pk=self._stored.pk, counted=self._stored.counted)
        return bool(unchanged.update(**fields))
