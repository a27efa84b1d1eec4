from typing import Any

from django.utils import timezone

from accounts.export import DOWNLOAD_FIELDS
from accounts.models import Player
from games.registries import REBUILDS
from leaderboard import boards, editions, winners
from leaderboard.gauntlet_boards import GauntletBoard, Span


@DOWNLOAD_FIELDS.add
def add_to_download(player: Player) -> dict[str, Any]:
    own = boards.standings_of(player).order_by("mode", "period")
    names = ("mode", "period", "rank", "rating", "matches", "losses")
    rows = own.values_list(*("shared_rank" if name == "rank" else name for name in names))
    return {"leaderboard": [dict(zip(names, row, strict=True)) for row in rows]}


@DOWNLOAD_FIELDS.add
def add_gauntlet_to_download(player: Player) -> dict[str, Any]:
    standings = [
        {
            "period": span,
            "rank": it.rank if it.listed else None,
            "beaten": it.beaten,
            "lost": it.lost,
        }
        for span in Span
        if (it := GauntletBoard(span).standing_of(player))
    ]
    won = player.weeks_won.order_by("week").values("week", "beaten")
    return {"gauntlet_boards": standings, "weeks_won": list(won)}


@REBUILDS.add
def rebuild() -> str:
    winners.close_past_weeks(timezone.now())
    editions.recompute()
    return "Recomputed the leaderboards."
