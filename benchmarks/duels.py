"""How hard each opponent of a duel is: `python -m benchmarks.duels`. It is seeded."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from statistics import mean
from typing import NamedTuple

from benchmarks.bot_table import Bot, Player, play
from benchmarks.bots import heading, row
from benchmarks.duel_pictures import pictures
from benchmarks.duel_players import (
    FIXED_HABITS,
    HidesAlike,
    Lazy,
    Learner,
    OffersAtRandom,
    Person,
    PicksAlike,
    Tallying,
)
from games.engine.bots.patterns import positions
from games.table.duels import CHALLENGER, WINS_NEEDED, Score
from ladder.rungs import RUNGS, STRANGERS_RUNG, Rung

OPPONENTS = (*RUNGS, STRANGERS_RUNG)
LOW_RUNGS, TOP_RUNGS = RUNGS[:3], RUNGS[-2:]


def wins_duel(new_person: Callable[[], Person], rung: Rung, chance: Random) -> bool:
    """Each duel has fresh habits, and a person who knows nothing of them."""
    person = new_person()
    players: list[Player] = [person, Bot(rung.bot.slug, habits=rung.draw_habits(chance))]
    score = Score()
    while not score.outcome:
        match = play(players, chance)
        assert match.result
        score = score.after(match.result.loser, forfeited=False)
        for picture in pictures(match, drawer=CHALLENGER):
            if picture.maid_at is not None:
                person.see_fan(picture.move, picture.maid_at)
    return score.outcome == "won"


def names_tell(rung: Rung, chance: Random) -> bool:
    """One match short of the quickest win, choose the description that fits the most fans."""
    habits = rung.draw_habits(chance)
    players: list[Player] = [Person(), Bot(rung.bot.slug, habits=habits)]
    fits = Counter(dict.fromkeys(rung.choices(habits, chance), 0))
    for _ in range(WINS_NEEDED - 1):
        for picture in pictures(play(players, chance), drawer=CHALLENGER):
            for tell in fits:
                fits[tell] += picture.maid_at in positions(tell, picture.scene)
    return max(fits, key=fits.__getitem__) == habits.tell


class Trial(NamedTuple):
    succeeds: Callable[[Rung, Random], bool]
    targets: Mapping[Rung, tuple[float, float]]
    """The least and the greatest share of duels in which it should."""
    opponents: tuple[Rung, ...] = OPPONENTS
    repeats: int = 1
    """More duels, where the target is close to the true figure."""


def _playing(new_person: Callable[[], Person]) -> Callable[[Rung, Random], bool]:
    return partial(wins_duel, new_person)


_LEARNING = dict.fromkeys(LOW_RUNGS, (0.85, 1.0)) | dict.fromkeys(TOP_RUNGS, (0.4, 0.7))
TRIALS = {
    "Random": Trial(_playing(Person), dict.fromkeys(OPPONENTS, (0, 0.25)), repeats=5),
    "Learner": Trial(_playing(Learner), _LEARNING),
    "Simpler learner": Trial(_playing(partial(Learner, Tallying)), _LEARNING),
    "Learner of the tell alone": Trial(_playing(OffersAtRandom), {}),
    **{
        f"{who} {name}": Trial(
            _playing(partial(person, habit=habit)), dict.fromkeys(TOP_RUNGS, (0, most)), TOP_RUNGS
        )
        for who, person, most in (
            ("Learner that keeps her", HidesAlike, 0.45),
            ("Learner that takes the", PicksAlike, 0.45),
            ("Lazy, takes the", Lazy, 0.25),
        )
        for name, habit in FIXED_HABITS.items()
    },
    "Names the tell": Trial(names_tell, dict.fromkeys(OPPONENTS, (0.7, 1.0))),
}


def share(name: str, rung: Rung, duels: int) -> float:
    chance = Random(f"{name} {rung.number}")
    return mean(TRIALS[name].succeeds(rung, chance) for _ in range(duels))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="the rows whose names begin with this")
    parser.add_argument("--duels", type=int, default=1000, help="a figure (default: 1000)")
    options = parser.parse_args()
    if options.duels < 1:
        parser.error("--duels must be at least 1")
    names = [name for name in TRIALS if name.lower().startswith(options.only.lower())]
    if not names:
        parser.error(f"--only must begin one of: {'; '.join(TRIALS)}")
    heading("Player", *(str(rung.number or "Stranger") for rung in OPPONENTS), "Targets")
    missed = False
    for name in names:
        trial = TRIALS[name]
        shares = {r: share(name, r, options.duels * trial.repeats) for r in trial.opponents}
        met = all(low <= shares[rung] <= high for rung, (low, high) in trial.targets.items())
        cells = (f"{shares[rung]:.1%}" if rung in shares else "" for rung in OPPONENTS)
        row(name, *cells, ("met" if met else "MISSED") if trial.targets else "")
        missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
