"""What a duel came to, as of its end, so that reading the records again gives the same."""

from dataclasses import dataclass
from datetime import datetime

from games.engine.reading import ever_read
from games.models import Match
from games.table.duels import CHALLENGER
from ladder import streaks
from ladder.climbs import Progress
from ladder.models import Duel
from ladder.scores import scored, standing_of


@dataclass(frozen=True, slots=True)
class Feats:
    rung: int = 0
    """The one that was cleared."""
    lost_on_the_way: int = 0
    """Lives, in the whole climb so far."""
    tell_of: str = ""
    """The opponent, if the duel won its star."""
    unread: bool = False
    """Won against a sharp that never found a habit to tell of."""
    streak: int = 0
    """Of days with the stranger."""


def feats_of(match: Match) -> Feats:
    """None to speak of, unless the match ended a duel."""
    duel = Duel.objects.filter(occasion=match.occasion).first() if match.occasion else None
    return feats_at(duel, match.finished_at) if duel else Feats()


def feats_at(duel: Duel, until: datetime) -> Feats:
    """None to speak of, unless a match or a showdown had ended it by then."""
    if (played := standing_of(duel, until=until)).score.outcome is None:
        return Feats()
    tell_of = duel.rung.bot.slug if played.starred else ""
    if duel.day:
        days = scored(Duel.objects.filter(player=duel.player_id).exclude(day=None), until=until)
        return Feats(tell_of=tell_of, streak=streaks.streak_at(days, duel.day))
    if played.score.outcome == "lost" or duel.run_id:
        return Feats(tell_of=tell_of)
    climb = Progress(scored(Duel.objects.filter(climb=duel.climb_id), until=until))
    records = ((each.record, CHALLENGER) for each in duel.matches)
    unread = duel.rung.bot.level == "sharp" and not ever_read(records)
    return Feats(duel.rung.number, climb.lost, tell_of, unread)
