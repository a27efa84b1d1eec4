"""What a player can tell their friends of a day's stranger, without spoiling it for them."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.table.duels import CHALLENGER, Score
from ladder.models import Duel
from ladder.scores import Scored


def result_in_words(score: Score) -> str:
    """Of a daily duel that is over. Its score is the matches and missed showdowns that it took."""
    if score.gave_up:
        return _("Gave up")
    if score.outcome == "lost":
        return ngettext("Lost, with %(won)s win", "Lost, with %(won)s wins", score.won) % {
            "won": score.won
        }
    return ngettext("Won in %(count)s go", "Won in %(count)s goes", score.took) % {
        "count": score.took
    }


def share_text(played: Scored, streak: int, address: str) -> str:
    duel = played.duel
    assert duel.day
    days = ngettext("Streak: %(days)s day", "Streak: %(days)s days", streak) % {"days": streak}
    lines = [
        _("Old Maid: the stranger of %(date)s") % {"date": date_format(duel.day)},
        _marks(duel),
        result_in_words(played.score),
        days if streak else "",
        address,
    ]
    return "\n".join(filter(None, lines))


def _marks(duel: Duel) -> str:
    """One for each match and each showdown, in order."""
    losers = duel.matches.filter(played_out_loser=None).values_list("loser", flat=True)
    marks = [(number, "○" if it == CHALLENGER else "●") for number, it in enumerate(losers, 1)]
    marks += [(each.after, "★" if each.passed else "✕") for each in duel.showdowns.all()]
    return "".join(mark for _, mark in sorted(marks, key=lambda each: each[0]))
