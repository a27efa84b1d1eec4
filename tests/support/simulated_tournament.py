"""Blind tournaments by the real seating, scoring and engine, with no site."""

from games.engine.chance import SEED_BYTES
from games.engine.match import MatchState
from games.engine.rulesets import DEFAULT_RULES, RULESETS
from tournaments.rules import final, scoring, seating


def matches_to_draw_on(count, chance):
    """The places in this many matches at each size of table. Blind play depends on nobody."""

    def places(seats):
        match = MatchState.start(RULESETS[DEFAULT_RULES], seats, chance.randbytes(SEED_BYTES))
        while match.result is None:
            match = match.time_out()
        return match.places

    return {seats: [places(seats) for _ in range(count)] for seats in (2, 3, 4)}


def champion_of(people, rounds, matches, chance):
    """Entrants are numbered in their order of entry."""

    def play(table):
        return scoring.Result(tuple(table), chance.choice(matches[len(table)]))

    lots, results = {entrant: chance.getrandbits(63) for entrant in range(people)}, []
    for _ in range(rounds):
        results += map(play, seating.seat(lots, [each.entrants for each in results], chance))
    left = final.next_in_line([each.entrant for each in scoring.standings(lots, results)], lots)
    while len(left) > 1:
        left = final.survivors(left, play(left))
    return left[0]
