from typing import Any

from accounts.export import DOWNLOAD_FIELDS
from accounts.models import Player
from games.registries import REBUILDS
from leaderboard import boards, editions


@DOWNLOAD_FIELDS.add
def add_to_download(player: Player) -> dict[str, Any]:
    own = boards.standings_of(player).order_by("mode", "period")
    names = ("mode", "period", "rank", "rating", "matches", "losses")
    rows = own.values_list(*("shared_rank" if name == "rank" else name for name in names))
    return {"leaderboard": [dict(zip(names, row, strict=True)) for row in rows]}


@REBUILDS.add
def rebuild() -> str:
    editions.recompute()
    return "Recomputed the leaderboards."
