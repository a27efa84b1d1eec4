"""The boards say what the published rules make of the records."""

from datetime import UTC, datetime, timedelta
from io import StringIO
from math import sqrt
from random import Random

import pytest
from django.core.management import call_command

from accounts.models import Player
from games.models import Match
from games.services.records import public_record
from leaderboard.models import Edition
from tests.leaderboard.boards import days_ago, entries, names, play, standing
from tests.support.matches import BOT, account, guest, record_match

BOARDS = [{"mode": mode, "period": when} for mode in ("blind", "bluff") for when in ("30d", "all")]


def eligible_by_hand(records, accounts):
    eligible = []
    for record in sorted(records, key=lambda record: record["started_at"]):
        record["names"] = seated = [seat["name"] for seat in record["seats"]]
        that_day = [
            r["names"] for r in eligible if r["started_at"][:10] == record["started_at"][:10]
        ]
        shared = [sum(a in r and b in r for r in that_day) for a in seated for b in seated if a < b]
        if set(seated) <= accounts and max(shared) < 10:
            eligible.append(record)
    return eligible


def board_by_hand(eligible, usernames, banned, mode, period):
    since = (datetime.now(UTC) - timedelta(days=30)).isoformat() if period == "30d" else ""
    rows = []
    for name in usernames:
        counted = [
            record
            for record in eligible
            if name in record["names"] and banned not in record["names"]
            if record["bluff"] == (mode == "bluff") and record["finished_at"] >= since
        ][-100:]
        if len(counted) < 10 or len({n for r in counted for n in r["names"]} - {name}) < 3:
            continue
        chances = [1 / len(record["names"]) for record in counted]
        losses = sum(
            r["names"].index(name) in (r["result"]["loser"], r["result"].get("played_out_loser"))
            for r in counted
        )
        rating = round(
            1000 + 100 * (sum(chances) - losses) / sqrt(sum(p * (1 - p) for p in chances))
        )
        rows.append({"username": name, "rating": rating, "matches": len(counted)})
    rows.sort(key=lambda row: (-row["rating"], -row["matches"], row["username"].lower()))
    return [
        {"rank": 1 + sum(each["rating"] > row["rating"] for each in rows), **row} for row in rows
    ]


@pytest.mark.drill
def test_the_boards_equal_an_independent_tally_and_so_does_a_rebuild(club):
    chance = Random(4)
    everyone = [*club, account("eve", private=True), account("fay", banned=True), guest(), BOT]
    for minute in range(360):
        others = chance.sample([*club[1:] * 3, *everyone[4:]], chance.choice((1, 1, 2, 3)))
        seated = list(dict.fromkeys([club[0], *others]))
        chance.shuffle(seated)
        record_match(
            seated,
            at=days_ago(chance.choice((1, 2, 3, 4, 29, 32, 40, 90)), minute),
            rules="pictures",
            bluff=chance.random() < 0.25,
            forfeit=0 if chance.random() < 0.15 else None,
            chance=chance,
        )
    listed = {player.display_name for player in club}
    records = [public_record(match) for match in Match.objects.all()]
    eligible = eligible_by_hand(records, listed | {"eve", "fay"})
    expected = [board_by_hand(eligible, listed, "fay", **board) for board in BOARDS]

    assert all(expected)
    assert max(row["matches"] for row in expected[1]) == 100
    assert len(eligible) < Match.objects.filter(all_accounts_present=True).count()
    assert [entries(**board) for board in BOARDS] == expected

    Edition.objects.all().delete()
    call_command("rebuild", stdout=StringIO())
    assert [entries(**board) for board in BOARDS] == expected


def test_a_worked_example(club):
    play(club, 1, loser=0)
    play(club, 9, minute=1, loser=1)
    # Σp is 2.5, and √Σp(1 − p) is 1.369.
    assert [(entry["username"], entry["rating"]) for entry in entries()] == [
        ("cy", 1183),
        ("Dee", 1183),
        ("ana", 1110),
        ("Ben", 525),
    ]


def test_of_equal_ratings_the_one_with_more_matches_is_listed_first(club):
    for loser in range(4):
        play(club, 3, day=1 + loser, loser=loser)
    for loser in range(2):
        play(club[2:], 1, day=9, loser=loser)
    assert {entry["rating"] for entry in entries()} == {1000}
    assert names() == ["cy", "Dee", "ana", "Ben"]


def test_qualifying_takes_ten_matches(club):
    play(club, 9)
    assert names() == []
    play(club[:2], 1, day=2)
    assert set(names()) == {"ana", "Ben"}


def test_qualifying_takes_three_opponents(club):
    play(club[:3], 10)
    assert names() == []
    play([club[0], club[3]], 1)
    assert names() == ["ana"]


def test_the_pair_cap_spans_both_modes_and_ends_at_midnight(club):
    pair = club[:2]
    play(pair, 6, bluff=True)
    play(pair, 6, minute=24 * 60 - 6)
    assert (standing(pair[0], "bluff").matches, standing(pair[0]).matches) == (6, 4)
    play(pair, 1, day=0)
    assert standing(pair[0]).matches == 5


def test_a_capped_match_counts_for_nobody_and_uses_up_no_allowance(club):
    ana, ben, cy, _ = club
    play([ana, ben], 10)
    play([ana, ben, cy], 3, minute=10)
    assert standing(cy) is None
    play([ana, cy], 10, minute=20)
    assert standing(cy).matches == 10


@pytest.mark.parametrize("played_out_loser", [0, 1])
def test_a_forfeit_is_a_loss_and_leaves_the_others_as_if_played_out(club, played_out_loser):
    trio = club[:3]
    while (match := record_match(trio, forfeit=0)).played_out_loser != played_out_loser:
        match.delete()
    assert [standing(player).losses for player in trio] == [1, played_out_loser, 0]


def test_matches_played_as_a_guest_never_become_eligible(club):
    visitor = guest()
    play([visitor, *club[:3]], 10)
    visitor.participations.update(player=club[3])
    assert entries() == []


def test_a_ban_leaves_matches_out_but_frees_no_allowance(club):
    ana, ben, cy, _ = club
    play([ana, ben, cy], 10)
    play([ana, ben], 2, minute=10)
    play([ana, ben], 1, day=2)
    Player.objects.filter(pk=cy.pk).update(banned=True)
    assert (standing(ana).matches, standing(cy)) == (1, None)
