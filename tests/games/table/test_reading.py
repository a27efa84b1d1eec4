"""A sharp bot says what it has noticed, to the one whom it has read."""

from tests.games.table.sitting import Sitting


def with_a_bot(level, *names):
    """A `Sitting`'s people always take the first card."""
    sitting = Sitting(*names, bluff=True)
    sitting.send(names[0], "add_bot", level=level)
    return sitting


def play(sitting, matches):
    return [sitting.start().finish().table.play.match for _ in range(matches)]


def test_the_count_is_that_of_the_matches_played():
    sitting = with_a_bot("sharp", "Ana")
    draws = [draw for match in play(sitting, 6) for draw in match.draws]
    chosen = sum(draw.by == 0 and len(draw.offer.fan) > 1 for draw in draws)
    assert sitting.state("Ana")["reading"] == {
        "by": 1,
        "habit": "takes-first",
        "seen": chosen,
        "of": chosen,
        "text": f"You took the first card {chosen} times out of {chosen}.",
    }


def test_nobody_is_told_anothers_habit():
    sitting = with_a_bot("sharp", "Ana")
    play(sitting, 6)
    sitting.join("Ben")
    assert sitting.state("Ana")["reading"]
    assert sitting.state("Ben")["reading"] is sitting.state()["reading"] is None


def test_nothing_is_said_during_a_match_or_after_a_blind_one():
    sitting = with_a_bot("sharp", "Ana")
    play(sitting, 6)
    assert sitting.start().state("Ana")["reading"] is None
    sitting.finish().send("Ana", "configure", bluff=False)
    play(sitting, 1)
    assert sitting.state("Ana")["reading"] is None


def test_a_novice_notices_nothing():
    sitting = with_a_bot("novice", "Ana")
    play(sitting, 6)
    assert sitting.state("Ana")["reading"] is None


def test_a_sharp_that_sat_down_after_the_match_has_nothing_to_say():
    sitting = with_a_bot("sharp", "Ana")
    play(sitting, 6)
    sitting.send("Ana", "remove", id=sitting.table.seats[1].id)
    sitting.send("Ana", "add_bot", level="sharp")
    assert sitting.state("Ana")["reading"] is None
