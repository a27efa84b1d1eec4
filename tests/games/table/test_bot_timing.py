"""How long bots take, and skipping them."""

import pytest

from games.engine.record import record, replay
from games.table import flow, people, play
from games.table.events import MatchFinished, Pointed
from games.table.play import enforce_deadline
from tests.games.table.sitting import Sitting

SWEEP_MS = 250


def against_bots(seats, *names, **choices):
    sitting = Sitting("Ana", *names, **choices)
    while len(sitting.names) < seats:
        sitting.send("Ana", "add_bot")
    return sitting.start()


def bot_is_next(sitting):
    current = sitting.table.under_way
    return current and sitting.table.seats[current.match.actor].bot


def sweep(sitting):
    """As beat does it: at fixed times, and until nothing is due."""
    sitting.now += SWEEP_MS - sitting.now % SWEEP_MS
    while bot_is_next(sitting) and flow.due_at(sitting.table) <= sitting.now:
        sitting.apply(enforce_deadline)


def waits_of(sitting, wake=sweep):
    """Milliseconds from each of Ana's moves to her next, through one match."""
    waits, moved_at = [], None
    while sitting.table.under_way and sitting.state("Ana")["hand"]:
        if bot_is_next(sitting):
            wake(sitting)
            continue
        if moved_at is not None:
            waits.append(sitting.now - moved_at)
        sitting.now += 1013
        moved_at = sitting.now
        sitting.move()
    return waits


@pytest.mark.parametrize("bluff", [False, True])
@pytest.mark.parametrize(
    ("rules", "seats", "longest"),
    [("standard", 2, 1100), ("standard", 4, 2100), ("classic", 4, 2100), ("classic", 8, 2150)],
)
def test_a_person_waits_about_two_seconds_at_most(rules, seats, longest, bluff):
    sittings = [against_bots(seats, seed=seed, rules=rules, bluff=bluff) for seed in range(6)]
    waits = [wait for sitting in sittings for wait in waits_of(sitting)]
    assert longest / 2 < max(waits) <= longest


def test_the_setting_scales_every_wait():
    def exactly(seconds):
        return waits_of(against_bots(4, bluff=True, bot_seconds=seconds), wake=Sitting.move)

    usual = exactly(1)
    assert max(usual) > 1000
    assert exactly(3) == [3 * wait for wait in usual]
    assert exactly(0) == [0] * len(usual)


def test_a_late_bot_takes_no_time_from_a_person():
    sitting = against_bots(2).play_until(lambda state: state["turn"] == 1)
    sitting.now = flow.due_at(sitting.table) + 200
    sitting.apply(enforce_deadline)
    assert (sitting.name_of("turn"), sitting.seconds_left) == ("Ana", 60)


@pytest.mark.parametrize("seats", [2, 4])
def test_a_finger_rests_long_enough_to_be_seen_and_ends_on_the_card_taken(seats):
    sitting, paths = against_bots(seats, bluff=True), 0
    while sitting.table.under_way:
        path = [event for event in sitting.events if isinstance(event, Pointed)]
        left = round(sitting.seconds_left * 1000)
        sitting.move()
        if path:
            paths += 1
            ends = [*(stop.after for stop in path[1:]), left]
            assert all(end - stop.after >= 200 for stop, end in zip(path, ends, strict=True))
            assert path[-1].index == sitting.table.play.match.draws[-1].position
    assert paths


def with_only(holders, *names, **choices):
    """A match under way in which, of the people, only `holders` still have cards."""

    def reached(state):
        people_holding = [s["name"] for s in state["seats"] if s["cards"] and not s["bot"]]
        return state["phase"] == "finished" or people_holding == holders

    sittings = (against_bots(4, *names, seed=seed, **choices) for seed in range(50))
    return next(each for each in sittings if each.play_until(reached).table.under_way)


@pytest.mark.parametrize("bluff", [False, True])
def test_a_skip_ends_the_match_with_ordinary_moves(bluff):
    sitting = with_only([], bluff=bluff)
    match_id = sitting.state()["match"]
    sitting.send("Ana", "skip")
    match = sitting.table.play.match
    assert [type(event) for event in sitting.events] == [MatchFinished]
    assert (match.result.reason, sitting.state()["matches"]) == ("old_maid", 1)
    assert not any(draw.auto for draw in match.draws)
    assert list(replay(record(match)))[-1] == match
    assert sitting.refused("Ana", "skip") == "not_playing"
    sitting.send("Ana", "rematch")
    assert sitting.refused("Ana", "skip", match=match_id) == "stale"


def test_nobody_skips_while_a_person_holds_cards_unless_that_person_has_gone():
    sitting = with_only(["Ben"], "Ben")
    sitting.disconnect("Ben")
    assert sitting.refused("Ana", "skip") == "holding_cards"
    sitting.apply(lambda table, moment: people.expel(table, sitting.person("Ben").player))
    assert sitting.refused("A watcher", "skip") == "not_seated"
    sitting.send("Ana", "skip")
    assert sitting.state()["phase"] == "finished"


def test_what_one_skip_cannot_finish_goes_on_by_itself(monkeypatch):
    monkeypatch.setattr(play, "MOST_SKIPPED", 1)
    sitting = with_only([])
    before = sitting.state()["move"]
    sitting.send("Ana", "skip")
    assert (sitting.state()["move"], sitting.state()["phase"]) == (before + 1, "playing")
    sitting.wait(600)
    assert sitting.state()["phase"] == "finished"
