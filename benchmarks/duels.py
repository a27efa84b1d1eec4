"""How hard duels and the gauntlet are: `python -m benchmarks.duels`. It is seeded."""

import argparse
import sys
from collections.abc import Callable, Mapping
from functools import partial
from itertools import count
from random import Random
from statistics import mean, median
from typing import NamedTuple

from benchmarks.bots import heading, row
from benchmarks.duel_players import FIXED_HABITS, HidesAlike, Lazy, Learner, OffersAtRandom, Person
from benchmarks.duel_reasoning import Forgetting, Tallying
from benchmarks.duel_table import Bout
from ladder.rungs import RUNGS, STRANGERS_RUNG, Rung, gauntlet_rung

OPPONENTS = (*RUNGS, STRANGERS_RUNG)
LOW_RUNGS, TOP_RUNGS = RUNGS[:3], RUNGS[-2:]
EVERY_LIFE = (1, 2, 3)


class Trial(NamedTuple):
    new_person: Callable[[], Person]
    targets: Mapping[Rung, tuple[float, float]]
    """The least and the greatest share of duels that it should win."""
    opponents: tuple[Rung, ...] = OPPONENTS
    repeats: int = 1
    """More duels, where the target is close to the true figure."""


_GUESSING = dict.fromkeys(OPPONENTS, (0.0, 0.3))
_LEARNING = dict.fromkeys(LOW_RUNGS, (0.9, 1.0)) | dict.fromkeys(TOP_RUNGS, (0.4, 0.7))
TRIALS = {
    "Random": Trial(Person, _GUESSING, repeats=3),
    "Random, always calling": Trial(partial(Person, calls_with=EVERY_LIFE), _GUESSING),
    "Random, calling on its last life": Trial(partial(Person, calls_with=(1,)), _GUESSING),
    "Learner": Trial(Learner, _LEARNING),
    "Simpler learner": Trial(partial(Learner, Tallying), {}),
    "Learner of the tell alone": Trial(OffersAtRandom, {}),
    "Forgetful learner": Trial(partial(Learner, Forgetting), {}),
    **{
        f"{who} {name}": Trial(partial(person, habit=habit), targets, TOP_RUNGS)
        for who, person, targets in (
            ("Learner that keeps her", HidesAlike, {}),
            ("Lazy, takes the", Lazy, dict.fromkeys(TOP_RUNGS, (0.0, 0.3))),
        )
        for name, habit in FIXED_HABITS.items()
    },
}


def bouts(name: str, rung: Rung, duels: int) -> list[Bout]:
    chance = Random(f"{name} {rung.number}")
    return [Bout(TRIALS[name].new_person(), rung, chance).play() for _ in range(duels)]


def share(name: str, rung: Rung, duels: int) -> float:
    return mean(each.score.outcome == "won" for each in bouts(name, rung, duels))


def runs(name: str, how_many: int) -> list[int]:
    """The strangers beaten in each."""
    chance, person = Random(f"{name} gauntlet"), TRIALS[name].new_person()

    def loses(beaten: int) -> bool:
        return Bout(person, gauntlet_rung(beaten + 1), chance).play().score.outcome == "lost"

    return [next(filter(loses, count())) for _ in range(how_many)]


def wins(duels: int) -> bool:
    heading("Player", *(str(rung.number or "Stranger") for rung in OPPONENTS), "Targets")
    all_met = True
    for name, trial in TRIALS.items():
        shares = {rung: share(name, rung, duels * trial.repeats) for rung in trial.opponents}
        met = all(low <= shares[rung] <= high for rung, (low, high) in trial.targets.items())
        cells = (f"{shares[rung]:.1%}" if rung in shares else "" for rung in OPPONENTS)
        row(name, *cells, _verdict(met) if trial.targets else "")
        all_met &= met
    return all_met


def lengths(duels: int) -> bool:
    heading("A learner's medians on rung", "Matches", "Decisions", "Cards pointed at", "Targets")
    all_met = True
    for rung in RUNGS:
        played = [
            (it.score.played, it.decisions, it.points) for it in bouts("Learner", rung, duels)
        ]
        matches, decisions, points = map(median, zip(*played, strict=True))
        met = rung not in LOW_RUNGS or (matches <= 3 and decisions <= 25)
        figures = (f"{each:g}" for each in (rung.number, matches, decisions, points))
        row(*figures, _verdict(met) if rung in LOW_RUNGS else "")
        all_met &= met
    return all_met


def gauntlet(how_many: int) -> bool:
    heading("Strangers beaten in a run by", "Median", "Mean", "Most")
    names = [name for name, trial in TRIALS.items() if trial.opponents == OPPONENTS]
    beaten = {name: runs(name, how_many * TRIALS[name].repeats) for name in names}
    for name, each in beaten.items():
        row(name, f"{median(each):g}", f"{mean(each):.2f}", str(max(each)))
    learner, forgetful = median(beaten["Learner"]), median(beaten["Forgetful learner"])
    guessers = (mean(each) for name, each in beaten.items() if name.startswith("Random"))
    met = max(guessers) < 0.5 and 5 <= learner <= 10 and learner >= 2 * forgetful
    print("Targets:", _verdict(met))
    return met


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def main() -> int:
    parts = {part.__name__: part for part in (wins, lengths, gauntlet)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--duels", type=int, default=1000, help="or runs, a figure (default: 1000)")
    options = parser.parse_args()
    if options.duels < 1:
        parser.error("--duels must be at least 1")
    met = [part(options.duels) for name, part in parts.items() if options.only in (None, name)]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
