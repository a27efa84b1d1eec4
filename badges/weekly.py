"""The badge for winning a week of the gauntlet, which depends on other people's runs."""

from badges.catalogue import WEEKS_WINNER
from badges.models import Award
from leaderboard import weeks
from leaderboard.models import WeekWinner


def award(winner: WeekWinner) -> None:
    """Whoever holds it already keeps its date."""
    Award.objects.get_or_create(
        player_id=winner.player_id,
        slug=WEEKS_WINNER.slug,
        defaults={"earned_at": weeks.end_of(winner.week_id)},
    )
