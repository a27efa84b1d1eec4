from django.utils.translation import ngettext_lazy

from accounts.export import DOWNLOAD_FIELDS
from accounts.stakes import STAKES, Stake
from games.registries import FORWARDINGS
from ladder import climbs, daily, download, gauntlet
from ladder.models import Duel

DOWNLOAD_FIELDS.add(download.fields_for)
STAKES.add(
    Stake(
        ngettext_lazy("%(count)d rung of the ladder", "%(count)d rungs of the ladder", "count"),
        lambda player: climbs.position_of(player).cleared,
    )
)
STAKES.add(
    Stake(
        ngettext_lazy("A streak of %(count)d day", "A streak of %(count)d days", "count"),
        lambda player: daily.today_of(player).streak,
    )
)
STAKES.add(
    Stake(
        ngettext_lazy(
            "A gauntlet run of %(count)d stranger", "A gauntlet run of %(count)d strangers", "count"
        ),
        gauntlet.best_of,
    )
)


@FORWARDINGS.add
def page_behind_a_duel(code: str, screen: bool) -> str | None:
    duel = None if screen else Duel.objects.filter(room=code).first()
    return duel.home_url if duel else None
