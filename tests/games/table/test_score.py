"""A table's name, its score and how long it lives."""

import pytest

from games.table import flow, people, score
from tests.games.table.sitting import Sitting

HOUR = 3600


def tally(sitting, name):
    seat = sitting.seat(name)
    return seat["evening_losses"], seat["losses"]


def test_a_score_survives_leaving_and_coming_back():
    sitting = Sitting("Ana", "Ben").lose("Ben").lose("Ben")
    sitting.send("Ben", "leave")
    assert sitting.state()["score"]["former"] == [{"name": "Ben", "losses": 2, "evening_losses": 2}]
    sitting.join("Cy", called="Ben")
    assert sitting.state()["seats"][1]["losses"] == 0
    sitting.send("Cy", "leave")
    sitting.join("Ben")
    assert (tally(sitting, "Ben"), sitting.seat("Ben")["bonnet"]) == ((2, 2), True)
    assert sitting.state()["score"]["former"] == []


def test_it_survives_leaving_in_mid_match_and_queueing():
    sitting = Sitting("Ana", "Ben", "Cy", "Di")
    for name in sitting.names:
        sitting.lose(name)
    sitting.start().play_until(lambda state: any(seat["cards"] == 0 for seat in state["seats"]))
    safe = next(seat["name"] for seat in sitting.state()["seats"] if seat["cards"] == 0)
    sitting.send(safe, "leave")
    sitting.ask(safe)
    assert tally(sitting.finish(), safe) == (1, 1)


def test_an_evening_ends_after_six_hours_without_a_match_and_costs_no_waking():
    sitting = Sitting("Ana", "Ben").lose("Ben")
    sitting.wait(5 * HOUR)
    sitting.lose("Ben").rematch("Ana")
    assert (tally(sitting, "Ben"), flow.due_at(sitting.table)) == ((2, 2), None)
    sitting.wait(6 * HOUR)
    sitting.connect("Ben")
    assert (tally(sitting, "Ben"), sitting.state()["score"]["evening_matches"]) == ((0, 2), 0)
    assert not sitting.seat("Ana")["voted"]
    assert tally(sitting.lose("Ben"), "Ben") == (1, 3)


def test_the_recent_matches_are_the_latest_ten():
    sitting, played = Sitting("Ana", "Ben"), []
    for name in ["Ana", "Ben"] * 6:
        played.insert(0, (sitting.lose(name).state()["match"], name))
    recent = sitting.state()["score"]["recent"]
    assert [(each["match"], each["loser"]) for each in recent] == played[:10]


def test_only_so_many_who_have_left_are_remembered():
    sitting = Sitting("Ana")
    for number in range(score.MOST_FORMER + 2):
        sitting.join(name := f"Guest {number}")
        sitting.lose(name).send(name, "leave")
    former = [each["name"] for each in sitting.state()["score"]["former"]]
    assert (len(former), former[0]) == (100, "Guest 2")


@pytest.mark.parametrize(("other", "days"), [("bot", 7), ("friend", 365), ("local", 365)])
def test_a_table_lasts_once_two_people_have_finished_a_match(other, days):
    sitting = Sitting("Ana")
    if other == "friend":
        sitting.join("Ben")
    else:
        sitting.send("Ana", f"add_{other}", name="Mia")
    assert sitting.table.kind.idle_days == 7
    assert sitting.lose("Ana").table.kind.idle_days == days


def test_the_host_names_the_table():
    sitting = Sitting("Ana", "Ben")
    assert sitting.refused("Ben", "name_table", name="Mine") == "not_host"
    sitting.send("Ana", "name_table", name="  The  Robinsons’\u200b table ")
    assert sitting.state()["title"] == "The Robinsons’ table"
    sitting.send("Ana", "name_table", name=" ")
    assert sitting.state()["title"] is None


def test_signing_in_adds_a_guests_score_to_the_accounts():
    sitting = Sitting("Ana", "guest")
    sitting.join("account", account=True)
    sitting.lose("guest").lose("account").lose("account").send("account", "leave")
    guest, account = sitting.person("guest"), sitting.person("account", account=True)
    sitting.apply(lambda table, _: people.merge(table, guest.player, account))
    assert (sitting.names, tally(sitting, "account")) == (["Ana", "account"], (3, 3))
    assert guest.player not in sitting.table.players
