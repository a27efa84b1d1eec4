from typing import Any

from accounts.export import DOWNLOAD_FIELDS
from accounts.models import Player
from games.registries import FOLLOWERS
from games.services import reports
from games.services.statistics import StatisticsFollower
from games.services.tells import TellsFollower

FOLLOWERS.add(StatisticsFollower)
FOLLOWERS.add(TellsFollower)


@DOWNLOAD_FIELDS.add
def add_tells_to_download(player: Player) -> dict[str, Any]:
    tally = TellsFollower.after_one_batch(player.pk).tally
    found = [reading._asdict() for reading in tally.readings]
    return {"tells": {"bluff_matches": tally.matches, "found": found}}


@DOWNLOAD_FIELDS.add
def add_reports_to_download(player: Player) -> dict[str, Any]:
    return {"reports": reports.sent_by(player)}
