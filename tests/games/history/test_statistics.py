from collections import Counter
from io import StringIO
from itertools import groupby
from random import Random
from types import SimpleNamespace

import pytest
from django.core.management import call_command

from accounts.models import User
from accounts.players import join_account
from core import background
from games import tasks
from games.engine.rulesets import RULESETS
from games.models import Match, Participant, Rivalry, Statistics
from games.registries import REBUILDS
from games.services import followers
from games.services.statistics import StatisticsFollower
from tests.games.history.reading import tally
from tests.support.matches import BOT, account, finish_in_a_room, guest
from tests.support.migrations import as_of
from tests.support.registries import registered


@pytest.fixture
def ana(db):
    return account("ana")


@pytest.fixture
def queued(monkeypatch):
    """The lists of players that have been queued for counting. No task is run."""
    calls = []
    monkeypatch.setattr(background, "enqueue", lambda *call: calls.append(call))
    return lambda: [call[1] for call in calls if call[0] is tasks.follow_records]


def summary_of(player_id):
    return StatisticsFollower.caught_up(player_id).summary


def play_a_season(play, ana):
    """Matches of every kind. Ana's are counted a few at a time, and sometimes out of order."""
    chance = Random(4)
    company = [account("ben"), account("cy"), guest("Dee"), BOT, BOT]
    for hour in range(30):
        seated = [ana, *chance.sample(company, chance.randint(1, 3))]
        chance.shuffle(seated)
        options = {"rules": chance.choice(list(RULESETS)), "bluff": hour % 2 == 0}
        play(*seated, hour=-hour if hour % 13 == 0 else hour, chance=chance, **options)
        if hour % 3 == 0:
            summary_of(ana.pk)


def rivalries(player, company="all"):
    rows = Rivalry.objects.filter(statistics__player=player, company=company)
    return {str(row.opponent): (row.matches, row.lost, row.opponent_lost) for row in rows}


def everything_derived():
    fields = ("opponent", "company", "matches", "lost", "opponent_lost", "met_by_name")
    return {
        row.player_id: (
            row.played,
            row.counted_until,
            row.summary,
            set(row.rivalries.values_list(*fields)),
        )
        for row in Statistics.objects.all()
    }


def test_statistics_equal_a_tally_of_the_public_records(play, ana, client):
    play_a_season(play, ana)
    records = [client.get(f"/matches/{match}.json").json() for match in Match.objects.all()]
    records.sort(key=lambda record: record["finished_at"])
    for record in records:
        record["names"] = [seat["name"] for seat in record["seats"]]
        record["loser"] = record["names"][record["result"]["loser"]]
        record["bots"] = any(seat["bot"] for seat in record["seats"])

    summary = summary_of(ana.pk)
    bots_met = {
        slug.title(): (each.matches, each.lost, each.opponent_lost)
        for slug, each in summary.bots_met.items()
    }
    for company, kinds in (("all", {0, 1}), ("people", {0}), ("bots", {1})):
        on_tab = [record for record in records if record["bots"] in kinds]
        assert_tallies(summary.among(company), on_tab)
        met = rivalries(ana, company) | (bots_met if company != "people" else {})
        assert {*met, "ana"} == {name for record in on_tab for name in record["names"]}
        for name, found in met.items():
            losers = [record["loser"] for record in on_tab if name in record["names"]]
            assert found == (len(losers), losers.count("ana"), losers.count(name))


def assert_tallies(totals, records):
    def assert_score(score, records):
        assert score.played == len(records) > 0
        assert score.lost == sum(record["loser"] == "ana" for record in records)
        assert score.expected_wins == pytest.approx(sum(1 - 1 / len(r["seats"]) for r in records))

    assert_score(totals.score, records)
    for size in {len(record["seats"]) for record in records}:
        assert_score(totals.by_seats[size], [r for r in records if len(r["seats"]) == size])
    for rules in {record["rules"] for record in records}:
        assert_score(totals.by_rules[rules], [r for r in records if r["rules"] == rules])
    counts = sum((tally(record, record["names"].index("ana")) for record in records), Counter())
    assert Counter(totals.counts) == counts

    losses = [record["loser"] == "ana" for record in records]
    runs = [(lost, len(list(run))) for lost, run in groupby(losses)]
    assert totals.streaks.longest_wins == max(length for lost, length in runs if not lost)
    assert totals.streaks.longest_losses == max(length for lost, length in runs if lost)
    assert totals.recent_losses == losses[-10:]


def test_rebuilding_gives_the_same_and_asks_the_other_apps_to(play, ana):
    play_a_season(play, ana)
    play(ana, BOT, hour=99, forfeit=0, rules="jijinuki")
    tasks.sweep_followers()
    before = everything_derived()
    assert len(before) == 3
    Rivalry.objects.update(matches=999)

    with registered(REBUILDS, lambda: "Mine too."):
        call_command("rebuild", stdout=(said := StringIO()))
    assert everything_derived() == before
    assert "Mine too." in said.getvalue()


def test_forfeits_are_told_apart(play, ana):
    play(ana, BOT, forfeit=0)
    play(ana, BOT, forfeit=1)
    play(ana, BOT, forfeit=1)
    totals = summary_of(ana.pk).all
    assert (totals.score.lost, totals.counts["forfeited"], totals.won_by_forfeit) == (1, 1, 2)


@pytest.mark.parametrize("hour", [4, 5], ids=["earlier", "at the same moment"])
def test_a_match_that_commits_late_takes_its_place_in_the_streaks(play, ana, hour):
    play(ana, BOT, hour=3, loser=1)
    play(ana, BOT, hour=5, loser=1)
    assert summary_of(ana.pk).all.streaks.longest_wins == 2
    play(ana, BOT, hour=hour, loser=0)
    assert summary_of(ana.pk).all.recent_losses == [False, hour == 4, hour == 5]


@pytest.mark.parametrize("counted_before", [0, 1])
def test_two_workers_count_a_match_once(play, ana, monkeypatch, counted_before):
    ben = account("ben")
    for _ in range(counted_before):
        play(ana, ben, loser=0)
        summary_of(ana.pk)
    play(ana, ben, loser=0)

    def overtaken(*arguments):
        monkeypatch.undo()
        play(ana, ben, loser=0)
        summary_of(ana.pk)
        StatisticsFollower.add(*arguments)

    monkeypatch.setattr(StatisticsFollower, "add", overtaken)
    played = counted_before + 2
    assert summary_of(ana.pk).all.score.played == played
    assert rivalries(ana) == {"ben": (played, played, 0)}


def test_only_a_match_with_an_account_in_it_makes_work(
    ana, queued, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        finish_in_a_room([guest(), guest()])
        finish_in_a_room([guest(), ana])
    assert queued() == [[ana.pk]]
    tasks.follow_records([ana.pk])
    assert Statistics.objects.get().played == 1


def test_beat_makes_good_a_lost_task_and_passes_guests_over(play, ana, django_assert_num_queries):
    for played in (1, 2):
        play(guest(), ana)
        tasks.sweep_followers()
        assert list(Statistics.objects.values_list("player", "played")) == [(ana.pk, played)]
    with django_assert_num_queries(2):
        StatisticsFollower.sweep()


def test_an_unreadable_record_holds_nobody_else_up(play, ana, caplog):
    ben = account("ben")
    Match.objects.filter(pk=play(ana, BOT).pk).update(record={})
    play(ben, BOT)
    tasks.sweep_followers()
    assert Statistics.objects.get().player == ben
    assert f"statistics of player {ana.pk} " in caplog.text


def test_a_guest_who_signs_up_brings_their_past(play, queued, client):
    dee = guest("Dee")
    play(dee, BOT, loser=0)
    play(dee, BOT, loser=1)
    join_account(User.objects.create_user("dee"), dee, browser="")
    assert queued() == [[dee.pk]]
    profile = client.get("/players/dee.json").json()
    assert (profile["played"], profile["won"], profile["lost"]) == (2, 1, 1)


def test_a_merge_reorders_streaks_and_joins_other_peoples_rivalries(play, ana, queued):
    ben, as_guest = account("ben"), guest("Ana on her phone")
    play(ana, ben, loser=1)
    play(as_guest, ben, loser=0)
    play(ana, as_guest, ben, loser=2)
    tasks.sweep_followers()

    join_account(ana.user, as_guest, browser="")
    (players,) = queued()
    tasks.follow_records(players)
    assert rivalries(ana) == {"ben": (3, 1, 2)}
    assert rivalries(ben) == {"ana": (3, 2, 1)}
    assert summary_of(ana.pk).all.recent_losses == [False, True, False]


def test_beat_mends_a_count_that_was_overtaken_by_a_merge(play, ana, monkeypatch, queued):
    ben, as_guest = account("ben"), guest()
    play(as_guest, ben, loser=0)
    add = StatisticsFollower.add

    def overtaken(*arguments):
        monkeypatch.setattr(StatisticsFollower, "add", add)
        join_account(ana.user, as_guest, browser="")
        add(*arguments)

    monkeypatch.setattr(StatisticsFollower, "add", overtaken)
    summary_of(ben.pk)
    tasks.sweep_followers()
    assert rivalries(ben) == {"ana": (1, 0, 1)}


def test_a_deleted_opponent_takes_only_the_rivalry_away(play, ana):
    ben = account("ben")
    play(ana, ben)
    tasks.sweep_followers()
    ben.user.delete()
    after_deletion = everything_derived()
    assert (summary_of(ana.pk).all.score.played, rivalries(ana)) == (1, {})
    assert Participant.objects.count() == 2
    StatisticsFollower.rebuild()
    assert everything_derived() == after_deletion


def test_a_summary_in_another_format_is_counted_afresh(play, ana):
    play(ana, BOT)
    expected = summary_of(ana.pk)
    Statistics.objects.update(summary={"format": 0, "all": "unreadable"})
    assert summary_of(ana.pk) == expected


@pytest.mark.parametrize("batch", [1, 2, 3])
def test_the_size_of_a_batch_changes_nothing_even_if_matches_end_together(
    play, ana, monkeypatch, batch
):
    ben = account("ben")
    for hour in (1, 2, 2, 2, 3, 4, 4):
        play(ana, ben, *[BOT] * (hour % 2), hour=hour)
    StatisticsFollower.rebuild()
    at_once = everything_derived()
    monkeypatch.setattr(followers, "MATCHES_PER_BATCH", batch)
    StatisticsFollower.rebuild()
    assert everything_derived() == at_once


def test_beat_keeps_to_its_time_within_one_long_history(play, ana, monkeypatch):
    for _ in range(4):
        play(ana, BOT)
    monkeypatch.setattr(followers, "MATCHES_PER_BATCH", 1)
    # Each match that is counted takes three of the five seconds.
    clock = SimpleNamespace(
        monotonic=lambda: 3 * sum(row.played for row in Statistics.objects.all())
    )
    monkeypatch.setattr(followers, "time", clock)
    for played in (2, 4):
        tasks.sweep_followers()
        assert Statistics.objects.get().played == played


@pytest.mark.drill
@pytest.mark.django_db(transaction=True)
def test_rivalries_that_were_stored_whole_are_split_by_company(play, ana, queued):
    play_a_season(play, ana)
    play(ana, guest("Stranger"), hour=40, public=True)
    tasks.sweep_followers()
    play(ana, guest("Not counted yet"), hour=41)
    counted = everything_derived()
    with as_of("games", "0002_statistics") as apps:
        assert (
            apps.get_model("games", "Rivalry").objects.filter(statistics__player=ana.pk).count()
            == 4
        )
    assert everything_derived() == counted
