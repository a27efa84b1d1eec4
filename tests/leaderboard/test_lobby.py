"""What the lobby says beforehand agrees with the outcome."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from core.wording import marked
from games.services import records, rooms, store
from games.table import seating
from games.table.play import deal
from games.table.presence import Socket, with_sockets
from games.table.state import Moment, Options, QueuePlace
from games.timing import now_ms
from games.wording.names import names_at
from leaderboard.lobby import verdict
from tests.leaderboard.boards import days_ago, play, standing
from tests.support.matches import BOT, account, empty_table, finished_table, guest, record_match

MOMENT = Moment(0, Random(0), bot_seconds=0, default_turn_seconds=60)


@pytest.fixture(autouse=True)
def noon(monkeypatch):
    """Yesterday's, where `play` puts its matches, so that no test runs across a midnight."""
    now = days_ago(1) + timedelta(hours=12)
    monkeypatch.setattr(timezone, "now", lambda: now)
    return now


def table_of(players, offline=(), **options):
    table = empty_table(**options)
    for player in players:
        if player == BOT:
            table = seating.add_bot(table, None, MOMENT)
        else:
            table = seating.join(table, records.person_of(player), MOMENT.but(now=now_ms()))
    names = names_at(table)
    sockets = [Socket(s.id, s.player, "node") for s in table.seats if names[s.id] not in offline]
    return with_sockets(table, sockets, 0)


def test_connected_accounts_count(club):
    assert verdict(table_of(club, bluff=True)) == (
        True,
        "Ranked: the next match counts for the bluff leaderboard.",
    )


def test_someone_who_will_sit_the_rematch_out_is_no_obstacle(club):
    table = finished_table([*club[:2], guest("Gus")])
    assert not verdict(table).counts
    assert verdict(table.with_seat(table.seats[2].but(sockets=(), offline_since=now_ms()))).counts


def test_a_bot_that_will_give_way_to_the_queue_is_no_obstacle(club):
    table = table_of([*club[:2], BOT])
    place = QueuePlace("next", records.person_of(club[2]), sockets=("socket",))
    assert not verdict(table).counts
    assert verdict(table.but(waiting=(place,))).counts


def test_each_obstacle_is_named(club):
    tables = {
        "matches with bots are just for fun": table_of([club[0], BOT]),
        f"{marked('Gus')} is not signed in": table_of([club[0], guest("Gus")]),
        f"{marked('Ben')} and {marked('cy')} are offline": table_of(club, offline=["Ben", "cy"]),
    }
    for reason, table in tables.items():
        assert verdict(table) == (False, f"The next match will not be ranked: {reason}.")
    assert verdict(table_of(club[:1])) == (
        False,
        "The next match will be ranked if everyone who joins is signed in.",
    )


def test_a_spent_pair_is_named(club):
    play(club[1:3], 10, day=2)
    play(club[1:3], 9)
    assert verdict(table_of(club)).counts
    play(club[1:3], 1, minute=9, bluff=True)
    assert verdict(table_of(club)) == (
        False,
        f"The next match will not be ranked: {marked('Ben')} and {marked('cy')} "
        "have had their 10 ranked matches together, until midnight UTC.",
    )


def test_a_match_voided_by_people_elsewhere_uses_up_no_allowance(club):
    ana, ben, cy, dee = club
    play([cy, dee], 10)
    play(club, 10, minute=10)
    assert verdict(table_of([ana, ben])).counts
    dee.user.delete()
    cy.user.delete()
    assert verdict(table_of([ana, ben])).counts


def test_a_match_under_way_at_another_table_has_used_its_share(club, noon):
    pair = club[:2]
    play(pair, 9)
    code = rooms.open_room(pair[0], Options(60)).code
    elsewhere = deal(table_of(pair), MOMENT.but(now=round(noon.timestamp() * 1000)))
    store.change(code, lambda *_: elsewhere)
    assert not verdict(table_of(pair)).counts


def test_the_lobby_and_the_board_agree_all_day_long(club):
    chance = Random(1)
    players = [*club, account("eve")]
    said, promised = set(), dict.fromkeys(players, 0)
    for minute in range(70):
        seated = chance.sample(players, chance.choice((2, 2, 3, 4)))
        counts = verdict(table_of(seated)).counts
        said.add(counts)
        record_match(seated, at=days_ago(1, minute), chance=chance)
        for player in seated:
            promised[player] += counts
    assert said == {True, False}
    assert {player: standing(player).matches for player in players} == promised


def test_the_route_answers_for_a_room_and_for_none(club, client):
    code = rooms.open_room(guest("Gus"), Options(60)).code
    assert client.get(f"/leaderboard/rooms/{code}.json").json() == {
        "counts": False,
        "message": f"The next match will not be ranked: {marked('Gus')} is not signed in.",
    }
    assert client.get("/leaderboard/rooms/AAAAAA.json").status_code == 404
