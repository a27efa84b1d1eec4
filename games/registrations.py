from typing import Any

from django.utils.translation import ngettext_lazy

from accounts.export import DOWNLOAD_FIELDS
from accounts.models import Player
from accounts.stakes import STAKES, Stake
from games.registries import FOLLOWERS
from games.services import finder, reports
from games.services.statistics import StatisticsFollower
from games.services.tells import TellsFollower

FOLLOWERS.add(StatisticsFollower)
FOLLOWERS.add(TellsFollower)
STAKES.add(
    Stake(
        ngettext_lazy("%(count)d match played", "%(count)d matches played", "count"),
        lambda player: player.participations.count(),
        much=10,
    )
)
STAKES.add(
    Stake(
        ngettext_lazy("%(count)d table to go back to", "%(count)d tables to go back to", "count"),
        lambda player: len(finder.codes_of(player)),
    )
)


@DOWNLOAD_FIELDS.add
def add_tells_to_download(player: Player) -> dict[str, Any]:
    tally = TellsFollower.after_one_batch(player.pk).tally
    found = [reading._asdict() for reading in tally.readings]
    return {"tells": {"bluff_matches": tally.matches, "found": found}}


@DOWNLOAD_FIELDS.add
def add_reports_to_download(player: Player) -> dict[str, Any]:
    return {"reports": reports.sent_by(player)}
