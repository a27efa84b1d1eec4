"""What a player can tell their friends of today's stranger, without spoiling it for them."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.table.duels import CHALLENGER
from ladder.scores import Scored


def share_text(played: Scored, streak: int, address: str) -> str:
    duel, score = played
    assert duel.day
    result = _("Won %(won)s–%(lost)s")
    if score.outcome == "lost":
        result = ngettext("Lost, with %(won)s win", "Lost, with %(won)s wins", score.won)
    losers = duel.matches.values_list("loser", flat=True)
    lines = [
        _("Old Maid: the stranger of %(date)s") % {"date": date_format(duel.day)},
        "".join("○" if loser == CHALLENGER else "●" for loser in losers),
        result % {"won": score.won, "lost": score.lost},
        _("★ Named the tell") if duel.starred else "",
        ngettext("Streak: %(days)s day", "Streak: %(days)s days", streak) % {"days": streak},
        address,
    ]
    return "\n".join(filter(None, lines))
