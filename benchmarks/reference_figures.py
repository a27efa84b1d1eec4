"""Does blind play match the game's known statistics? `python -m benchmarks.reference_figures`."""

import argparse
import sys
from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from games.engine.chance import SEED_BYTES
from games.engine.deal import deal
from games.engine.match import MatchState
from games.engine.rulesets import RULESETS

TOLERANCE = 4
"""In standard errors. A sound engine strays this far on one of the figures once in 400 seeds."""


class Figures(NamedTuple):
    mean_draws: float
    loss_shares: tuple[float, ...]
    """Counting seats from the opener."""


REFERENCE_MATCHES = 1_000_000
REFERENCE = {
    ("standard", 2): Figures(7.40, (0.512, 0.488)),
    ("standard", 3): Figures(20.85, (0.433, 0.229, 0.338)),
    ("standard", 4): Figures(38.19, (0.314, 0.123, 0.238, 0.325)),
    ("classic", 2): Figures(6.85, (0.511, 0.489)),
    ("classic", 3): Figures(17.98, (0.363, 0.435, 0.202)),
    ("classic", 4): Figures(31.16, (0.253, 0.257, 0.250, 0.240)),
    ("classic", 6): Figures(56.93, (0.185, 0.183, 0.262, 0.100, 0.098, 0.172)),
    ("classic", 8): Figures(81.57, (0.158, 0.147, 0.253, 0.080, 0.078, 0.076, 0.077, 0.133)),
}
"""From a separate simulation of the same rules."""


def measure(rules_id: str, seats: int, matches: int) -> tuple[Figures, float]:
    """The engine's figures, and their worst departure from the reference, in standard errors."""
    rules, chance = RULESETS[rules_id], Random(f"{rules_id}:{seats}")
    draws = []
    losers = Counter[int]()
    for _ in range(matches):
        seed = chance.randbytes(SEED_BYTES)
        match = MatchState.start(rules, seats, seed)
        while match.result is None:
            match = match.draw(match.turn, chance.randrange(len(match.hands[match.source])))
        draws.append(match.move)
        losers[(match.result.loser - deal(rules, seats, seed).opener) % seats] += 1

    found = Figures(fmean(draws), tuple(losers[place] / matches for place in range(seats)))
    expected = REFERENCE[rules_id, seats]
    deviations = [(found.mean_draws - expected.mean_draws) / stdev(draws)]
    for share, known in zip(found.loss_shares, expected.loss_shares, strict=True):
        deviations.append((share - known) / sqrt(known * (1 - known)))
    return found, max(map(abs, deviations)) / sqrt(1 / matches + 1 / REFERENCE_MATCHES)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=20_000, help="a row (default: 20000)")
    matches = parser.parse_args().matches
    if matches < 100:
        parser.error("--matches must be at least 100")
    print("| Rules | Seats | Mean draws | Share of losses | Worst error |\n|---|---|---|---|---|")
    worst = 0.0
    for rules_id, seats in REFERENCE:
        found, error = measure(rules_id, seats, matches)
        shares = " ".join(f"{share:.3f}".lstrip("0") for share in found.loss_shares)
        print(f"| `{rules_id}` | {seats} | {found.mean_draws:.2f} | {shares} | {error:.1f} |")
        worst = max(worst, error)
    return int(worst > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
