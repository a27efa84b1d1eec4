"""Stores what a duel's table has shown and a match's record does not keep."""

import msgspec

from games.models import Match
from games.table.state import Table
from ladder.models import Duel, FacesSeen, SeenFaces, Showdown, TurnedFan, TurnedFans


def keep_faces(table: Table) -> None:
    shown = table.kind.duel
    if shown and shown.faces and table.play and (duel := _duel_at(table)):
        seen = SeenFaces({each.move: each.seen for each in shown.faces})
        match = Match.objects.only("pk").get(public_id=table.play.id)
        stored = msgspec.to_builtins(seen, str_keys=True)
        FacesSeen.objects.create(duel=duel, match=match, stored=stored)


def keep_showdown(table: Table) -> None:
    if (shown := table.kind.duel) and (duel := _duel_at(table)):
        fans = [
            TurnedFan(fan.maid, fan.raised, fan.accused, fan.seen)
            for fan in shown.showdown
            if fan.accused is not None
        ]
        stored, score = msgspec.to_builtins(TurnedFans(fans)), shown.score
        Showdown.objects.create(
            duel=duel, after=score.played, passed=score.star, stored_fans=stored
        )


def _duel_at(table: Table) -> Duel | None:
    """None once its player has been deleted."""
    return Duel.objects.only("pk").filter(occasion=table.kind.occasion).first()
