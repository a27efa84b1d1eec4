"""A guest's seat moves to another browser, and the host does not wait for an offline one."""

import pytest

from games.engine.refusal import Refusal
from games.table import claims, door, people
from tests.games.table.sitting import Sitting


@pytest.fixture
def sitting():
    """Ben has lost once, and his phone has died in the next match."""
    sitting = Sitting("Ana", "Ben", "Cy").lose("Ben").start()
    sitting.disconnect("Ben")
    return sitting


def claim(sitting, claimant="laptop", name="Ben"):
    sitting.claim(claimant, sitting.seat(name)["id"], called=name)
    return sitting.state()["claims"][-1]["id"]


def test_the_seat_hand_and_score_move_on_approval_and_not_before(sitting):
    hand = sorted(sitting.table.play.match.hands[1])
    asked = claim(sitting)
    assert sitting.state()["claims"] == [
        {"id": asked, "seat": sitting.seat("Ben")["id"], "name": "Ben"}
    ]
    assert sitting.state("laptop") == sitting.state() | {"your_ids": [asked]}
    sitting.send("Ana", "approve", id=asked)
    state = sitting.state("laptop")
    assert (state["you"], sorted(state["hand"]), state["claims"]) == (1, hand, [])
    assert sitting.seat("Ben").items() >= {"losses": 1, "connected": True}.items()
    sitting.connect("Ben")
    assert (sitting.state("Ben")["you"], sitting.state("Ben")["hand"]) == (None, [])
    assert sitting.refused("Ben", "forfeit") == "not_seated"
    assert sitting.refused("Ana", "approve", id=asked) == "stale"


def test_only_the_host_answers(sitting):
    asked = claim(sitting)
    for answer in ("approve", "decline"):
        assert sitting.refused("Cy", answer, id=asked) == "not_host"
        assert sitting.refused("laptop", answer, id=asked) == "not_seated"
    sitting.send("Ana", "decline", id=asked)
    assert (sitting.state()["claims"], sitting.state("laptop")["you"]) == ([], None)


@pytest.mark.parametrize("seconds", [0, 40])
def test_anyone_seated_answers_for_a_missing_host_who_stays_the_host(seconds):
    sitting = Sitting("Ana", "Ben", "Cy", turn_seconds=0).start()
    sitting.disconnect("Ana")
    sitting.wait(seconds)
    sitting.send("Cy", "approve", id=claim(sitting, name="Ana"))
    assert sitting.state("laptop")["you"] == sitting.state()["host"] == 0


def test_a_claim_lapses_when_the_old_browser_is_back(sitting):
    asked = claim(sitting)
    sitting.connect("Ben")
    assert sitting.refused("Ana", "approve", id=asked) == "stale"
    assert sitting.state("Ben")["you"] == 1


def test_asking_twice_is_one_claim_and_approving_one_ends_its_rivals(sitting):
    first = claim(sitting)
    assert claim(sitting) == first
    rival = claim(sitting, "impostor")
    sitting.disconnect("laptop")
    sitting.send("Ana", "approve", id=first)
    assert sitting.refused("Ana", "approve", id=rival) == "stale"


def test_claims_have_a_limit(sitting):
    for number in range(claims.MOST_CLAIMS):
        claim(sitting, f"browser {number}")
    with pytest.raises(Refusal, match="Too many"):
        claim(sitting)


def test_a_seat_that_sits_the_match_out_can_be_claimed_with_its_locals():
    sitting = Sitting("Ana", "Ben", "Cy")
    sitting.send("Ben", "add_local", name="Mia")
    sitting.lose("Mia").disconnect("Ben")
    sitting.wait(30)
    sitting.rematch("Ana", "Cy").send("Ana", "approve", id=claim(sitting))
    state = sitting.finish().state("laptop")
    assert [(state["seats"][n]["name"], state["seats"][n]["losses"]) for n in state["yours"]] == [
        ("Ben", 0),
        ("Mia", 1),
    ]


@pytest.mark.parametrize(
    ("claimant", "seat", "why"),
    [
        ("laptop", "Ana", "online"),
        ("laptop", "account", "Sign in"),
        ("laptop", "Mia", "shares a device"),
        ("laptop", "Pip", "Nobody is sitting"),
        ("Ana", "Ben", "have a seat"),
        ("removed", "Ben", "removed you"),
    ],
)
def test_a_refused_claim_says_why(claimant, seat, why):
    sitting = Sitting("Ana", "Ben", "removed", rules="classic")
    sitting.join("account", account=True)
    sitting.send("Ben", "add_local", name="Mia")
    sitting.send("Ana", "add_bot", bot="pip")
    sitting.send("Ana", "remove", id=sitting.seat("removed")["id"])
    for name in ("Ben", "account"):
        sitting.disconnect(name)
    with pytest.raises(Refusal, match=why):
        sitting.claim(claimant, sitting.seat(seat)["id"])


def test_no_claim_among_strangers():
    sitting = Sitting("Ana", "Ben", public=True)
    sitting.disconnect("Ana")
    with pytest.raises(Refusal, match="private"):
        sitting.claim("laptop", sitting.table.seats[0].id)


@pytest.mark.parametrize("first_back", ["Ana", "Cy"])
def test_a_claim_waits_until_someone_is_there_to_answer(first_back):
    sitting = Sitting("Ana", "Ben", "Cy")
    for name in ("Ana", "Ben", "Cy"):
        sitting.disconnect(name)
    asked = claim(sitting)
    sitting.wait(5 * 3600)
    sitting.connect(first_back)
    sitting.send(first_back, "approve", id=asked)
    assert sitting.state("laptop")["you"] == 1


def test_a_host_who_sits_alone_is_answered_by_the_first_to_join():
    sitting = Sitting("Ana")
    sitting.disconnect("Ana")
    asked = claim(sitting, name="Ana")
    sitting.ask("Ben")
    sitting.send("Ben", "approve", id=asked)
    assert sitting.state("laptop")["you"] == sitting.state()["host"] == 0


def test_a_claim_from_the_queue_outlasts_the_match_and_seats_no_twin(sitting):
    sitting.ask("laptop", called="Ben")
    asked = claim(sitting)
    assert sitting.queue == []
    sitting.finish().send("Ana", "approve", id=asked)
    assert (sitting.names, sitting.state("laptop")["you"]) == (["Ana", "Ben", "Cy"], 1)


@pytest.mark.parametrize(("on_another_device", "queue"), [(False, []), (True, ["Di"])])
def test_whoever_the_browser_was_before_leaves_the_queue(sitting, on_another_device, queue):
    sitting.ask("Di")
    if not on_another_device:
        sitting.disconnect("Di")
    seat, di = sitting.seat("Ben")["id"], sitting.person("Di").player
    double = sitting.person("laptop", called="Ben")
    sitting.apply(lambda table, moment: claims.ask(seat, table, double, moment, instead_of=di))
    assert sitting.queue == queue


def after_ben_has_left():
    sitting = Sitting("Ana", "Ben", "Cy").lose("Ben")
    seat = sitting.seat("Ben")["id"]
    sitting.send("Ben", "leave")
    return sitting, seat


@pytest.mark.parametrize("in_mid_match", [False, True])
def test_the_score_of_someone_who_has_left_is_claimed_and_brings_a_seat(in_mid_match):
    sitting, seat = after_ben_has_left()
    if in_mid_match:
        sitting.start()
    sitting.claim("laptop", seat, called="Ben")
    (asked,) = sitting.state()["claims"]
    assert asked["name"] == "Ben"
    sitting.send("Ana", "approve", id=asked["id"])
    state = sitting.finish().state("laptop")
    assert state["seats"][state["you"]].items() >= {"name": "Ben", "losses": 1}.items()
    assert state["score"]["former"] == []


def test_a_claim_for_a_score_waits_for_room_in_the_queue():
    sitting, seat = after_ben_has_left()
    sitting.start().claim("laptop", seat, called="Ben")
    for number in range(door.MOST_WAITING):
        sitting.ask(f"caller {number}")
    asked = sitting.state()["claims"][0]["id"]
    assert sitting.refused("Ana", "approve", id=asked) == "full"
    sitting.send("caller 0", "leave")
    sitting.send("Ana", "approve", id=asked)
    assert sitting.queue[-1] == "Ben"


def test_a_claim_for_a_score_lapses_when_its_player_is_back_in_the_queue():
    sitting, seat = after_ben_has_left()
    sitting.start().claim("laptop", seat, called="Ben")
    sitting.ask("Ben")
    assert sitting.state()["claims"] == []


def test_someone_whom_the_host_removed_cannot_be_claimed():
    sitting = Sitting("Ana", "Ben", "Cy").lose("Ben")
    seat = sitting.seat("Ben")["id"]
    sitting.send("Ana", "remove", id=seat)
    with pytest.raises(Refusal, match="Nobody is sitting"):
        sitting.claim("laptop", seat)


def test_someone_whose_seat_was_given_away_is_claimed_with_their_place_at_the_head():
    sitting = Sitting("Ana", "Ben", "Cy", "Di").lose("Ben")
    seat = sitting.seat("Ben")["id"]
    sitting.disconnect("Ben")
    for name in ("Ed", "Flo"):
        sitting.ask(name)
    sitting.wait(31)
    sitting.start().claim("laptop", seat, called="Ben")
    sitting.send("Ana", "approve", id=sitting.state()["claims"][0]["id"])
    assert (sitting.queue, sitting.state("laptop")["your_ids"]) == (["Ben", "Flo"], [seat])
    sitting.finish().send("Ed", "leave")
    assert sitting.seat("Ben").items() >= {"losses": 1, "connected": True}.items()


def test_the_table_remembers_whose_seat_has_moved_until_they_sit_again(sitting):
    ben = sitting.person("Ben").player
    sitting.send("Ana", "approve", id=claim(sitting))
    assert (sitting.table.has_moved(ben), sitting.table.is_on_list_of(ben)) == (True, True)
    assert ben not in people.forget(sitting.table, ben).players
    sitting.finish().send("laptop", "leave")
    assert [each["name"] for each in sitting.state()["score"]["former"]] == ["Ben"]
    sitting.ask("Ben")
    assert (sitting.table.has_moved(ben), sitting.seat("Ben")["losses"]) == (False, 0)


@pytest.mark.parametrize("options", [{}, {"bluff": True}, {"turn_seconds": 0}])
def test_the_host_makes_an_offline_seats_move_at_once_and_only_once(options):
    sitting = Sitting("Ana", "Ben", "Cy", **options).start()
    sitting.play_until(lambda _: sitting.table.play.match.actor == 1)
    assert sitting.refused("Ana", "hurry") == "not_allowed"
    sitting.disconnect("Ben")
    assert sitting.refused("Cy", "hurry") == "not_host"
    before, step = sitting.table.play.match, sitting.this_move() | {"step": sitting.state()["step"]}
    sitting.send("Ana", "hurry", **step)
    assert sitting.table.play.match == before.hurry()
    assert not sitting.seat("Ben")["away"]
    assert sitting.refused("Ana", "hurry", **step) == "stale"
