from itertools import islice
from random import Random

import msgspec
import pytest

from benchmarks.bot_opponents import Careless, Hides, Takes
from benchmarks.bot_table import play
from benchmarks.reading import FIRM, Drags, LeavesAlone, first, last, readings
from games.engine.match import MatchState, Offer
from games.engine.reading import Tally, ever_read
from games.engine.record import record
from games.engine.rulesets import RULESETS
from games.engine.tells import HABITS


def played(player, matches, *, seats=2, rules="standard", seed=0):
    chance = Random(seed)
    table = [player, *(Careless() for _ in range(seats - 1))]
    return [play(table, chance, rules) for _ in range(matches)]


def tally_of(matches, tally=None):
    tally = tally or Tally()
    for match in matches:
        tally = tally.after(match, 0)
    return tally


def recount(habit, match):
    """Whether the habit showed, each time that it could, as a reader of the record would count."""
    act, _, where = habit.partition("-")
    for draw in record(match)["draws"]:
        fan, raised = draw["fan"], draw["raised"]
        if act in ("takes", "shuns") and draw["by"] == 0 and not draw["auto"]:
            card = draw["card"]
        elif act in ("hides", "raises") and draw["from"] == 0 and match.losing_card in fan:
            card = match.losing_card
        else:
            continue
        before, after = fan.index(card), fan[::-1].index(card)
        answers = {}
        if len(fan) >= 2:
            answers |= {"first": before == 0, "last": after == 0}
        if len(fan) >= 3:
            end = 0 in (before, after)
            answers |= {"an-end": end, "at-an-end": end, "no-end": not end}
            answers["middle"] = abs(before - after) <= 1
        if raised is not None:
            answers |= {"maid": before == raised, "safe": before != raised}
            answers["raised"] = (before == raised) == (act == "takes")
            answers["beside-raised"] = abs(before - raised) == 1
        if where in answers:
            yield answers[where]


@pytest.mark.drill
@pytest.mark.parametrize(("seats", "rules"), [(2, "standard"), (4, "standard"), (3, "classic")])
@pytest.mark.parametrize("habit", HABITS)
def test_each_habit_is_found_and_every_count_is_what_the_records_show(habit, seats, rules):
    matches = played(FIRM[habit](), 30 if seats == 2 else 14, seats=seats, rules=rules)
    tally = tally_of(matches)
    assert habit in [reading.habit for reading in tally.readings]
    for run in tally.runs:
        latest = matches[len(matches) - run.matches :]
        shown = [each for match in latest for each in recount(run.habit, match)]
        assert (run.seen, run.of) == (sum(shown), len(shown))


def test_the_sentence_gives_the_counts():
    reading = tally_of(played(Takes(last), 4)).reading
    assert str(reading.text) == f"You took the last card {reading.of} times out of {reading.of}."


def test_a_habit_that_is_taken_up_late_is_found_and_says_since_when():
    reading = tally_of([*played(Careless(), 40), *played(Takes(first), 5)]).reading
    assert (reading.habit, reading.lately) == ("takes-first", 5)
    assert str(reading.text).endswith(". That was in the last 5 bluff matches.")


def test_a_mended_habit_is_forgotten_however_old_it_was():
    tally = tally_of(played(Takes(last), 60))
    assert tally.reading
    assert not tally_of(played(Careless(), 3), tally).reading


def test_so_is_one_that_no_longer_has_a_chance_to_show():
    class NeverRaises(Careless):
        def offer(self, seen, chance):
            return Offer(super().offer(seen, chance).fan)

    tally = tally_of(played(FIRM["raises-maid"](), 20))
    assert tally.reading.habit == "raises-maid"
    assert not tally_of(played(NeverRaises(), 20), tally).reading


def test_an_order_that_the_page_kept_is_one_stroke_of_chance():
    def longest_stay(player):
        """Of those in which the Old Maid never changed hands."""
        stays = [
            next(run for run in tally_of([match]).runs if run.habit == "hides-last")
            for match in played(player, 60)
            if match.losing_card not in [draw.card for draw in match.draws]
        ]
        return max(stays, key=lambda run: (run.seen, run.evidence))

    left, chosen = longest_stay(Drags(place=last)), longest_stay(Hides(last))
    assert min(left.seen, chosen.seen) >= 4
    assert left.evidence < 3 < chosen.evidence


@pytest.mark.drill
@pytest.mark.parametrize("kind", [Careless, LeavesAlone])
def test_few_who_play_at_random_are_accused(kind):
    chance = Random(1)
    assert sum(any(islice(readings(kind(), 2, chance), 6)) for _ in range(100)) <= 5


@pytest.mark.parametrize("bluff", [True, False])
def test_the_clocks_draws_and_blind_matches_do_not_count(bluff):
    match = MatchState.start(RULESETS["standard"], 2, bytes(32), bluff=bluff)
    while not match.result:
        match = match.time_out() if bluff else match.draw(match.turn, 0)
    tally = tally_of([match] * 8)
    assert (tally.matches, tally.draws, tally.too_soon) == (8 * bluff, 0, True)
    assert not [run for run in tally.runs if run.of and HABITS[run.habit].act == "take"]


def test_a_card_that_nobody_could_suspect_is_not_hidden():
    tally = tally_of(played(Careless(), 3, rules="jijinuki"))
    assert {HABITS[run.habit].act for run in tally.runs if run.of} == {"take"}


def test_a_forfeit_counts_as_far_as_it_went():
    match = MatchState.start(RULESETS["standard"], 2, bytes(32), bluff=True)
    mover = match.turn
    match = match.time_out().draw(mover, 0).forfeit(mover)
    assert Tally().after(match, mover).draws == 1


def test_a_tally_survives_storage_and_stays_small():
    tally = tally_of(played(Takes(last), 100))
    stored = msgspec.json.encode(tally)
    assert msgspec.json.decode(stored, type=Tally) == tally
    assert len(stored) < 600


def test_a_reading_that_has_passed_was_still_given():
    careless, habitual = played(Careless(), 5), played(Takes(last), 4)
    assert not tally_of([*habitual, *careless]).reading
    assert ever_read((record(match), 0) for match in [*habitual, *careless])
    assert not ever_read((record(match), 0) for match in careless)
