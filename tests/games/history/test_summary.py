from datetime import UTC, datetime, timedelta

import pytest

from games.history.charts import luck_chart
from games.history.facts import MatchFacts, SeatFacts
from games.history.summary import MOST_POINTS, Totals

START = datetime(2031, 1, 1, tzinfo=UTC)


def totals_of(results, seats=2):
    totals = Totals()
    for day, result in enumerate(results):
        table = (SeatFacts(lost=result == "L"), *[SeatFacts()] * (seats - 1))
        totals.add(MatchFacts("QS", (), table, 0, False), 0, "standard", START + timedelta(day))
    return totals


def test_streaks():
    streaks = totals_of("WWWLLWLWW").streaks
    assert (streaks.wins, streaks.losses) == (2, 0)
    assert (streaks.longest_wins, streaks.longest_losses) == (3, 2)


@pytest.mark.parametrize(("seats", "luck"), [(2, 1), (4, 0), (8, -0.5)])
def test_three_wins_in_four_are_lucky_only_at_a_small_table(seats, luck):
    assert totals_of("WWWL", seats).score.luck == luck


@pytest.mark.parametrize("played", [1, MOST_POINTS, MOST_POINTS + 1, 1001])
def test_the_chart_stays_small_and_spans_every_match(played):
    totals = totals_of("W" * played)
    assert min(played, MOST_POINTS // 2) <= len(totals.points) <= MOST_POINTS
    marks = [point.played for point in totals.points]
    assert marks == [*range(totals.stride, played, totals.stride), played]

    chart = luck_chart(totals.points)
    assert chart.line.startswith("0.00,50")
    assert chart.line.endswith(f"100.00,{chart.end_height}")
    assert 0 <= chart.end_height < 50
    assert len(chart.milestones) <= 10
    assert chart.milestones[-1].played == played
