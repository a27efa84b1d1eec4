"""Ways of getting from the fans that have been seen to the odds on the next."""

from collections import deque
from operator import mul
from typing import Protocol

from benchmarks.duel_guesses import COMPOUND, FACES, SIMPLE, Lifts, Sight, lifts

_PLACES = SIMPLE + COMPOUND


class Reasoning(Protocol):
    def __init__(self, look_for: str | None = None) -> None: ...

    def note(self, fan: Lifts, position: int, *, sure: bool = False) -> None:
        """`sure` if the opponent cannot have slipped."""

    def odds(self, fan: Lifts) -> list[float]: ...

    def confidence(self, fan: Sight) -> float:
        """How likely it seems, before any face is seen, that she would be found in this fan."""


def _prior(look_for: str | None, compound: float) -> list[float]:
    of_place, of_face = float(look_for != "face"), float(look_for != "place")
    return [of_place] * SIMPLE + [of_place * compound] * COMPOUND + [of_face] * FACES


class Weighing:
    """Weighs every guess, simple or compound, by Bayes' rule, allowing for lapses."""

    KEPT = 0.85
    KEPT_WHEN_SURE = 0.99
    COMPOUND_WEIGHT = 0.1

    def __init__(self, look_for: str | None = None) -> None:
        self.weights = _prior(look_for, self.COMPOUND_WEIGHT)

    def note(self, fan: Lifts, position: int, *, sure: bool = False) -> None:
        kept = self.KEPT_WHEN_SURE if sure else self.KEPT
        self.weights = [
            weight * (kept * lift + 1 - kept)
            for weight, lift in zip(self.weights, fan[position], strict=True)
        ]

    def odds(self, fan: Lifts) -> list[float]:
        return [sum(map(mul, self.weights, each)) for each in fan]

    def confidence(self, fan: Sight) -> float:
        by_place = (
            sum(it for it, lift in zip(self.weights, each[:_PLACES], strict=False) if lift > 3)
            for each in lifts(fan)
        )
        return max(*by_place, *self.weights[_PLACES:]) / sum(self.weights)


class Forgetting(Weighing):
    """Weighs only the last two fans."""

    def __init__(self, look_for: str | None = None) -> None:
        super().__init__(look_for)
        self._at_first = self.weights
        self._latest = deque[tuple[Lifts, int, bool]](maxlen=2)

    def note(self, fan: Lifts, position: int, *, sure: bool = False) -> None:
        self._latest.append((fan, position, sure))
        self.weights = self._at_first
        for kept, found_at, was_sure in self._latest:
            super().note(kept, found_at, sure=was_sure)


class Tallying:
    """Trusts the one simple guess that has most often beaten chance."""

    LEAD_WHEN_SURE = 1.0

    def __init__(self, look_for: str | None = None) -> None:
        self.scores = {it: 0.0 for it, weight in enumerate(_prior(look_for, 0)) if weight}

    def note(self, fan: Lifts, position: int, *, sure: bool = False) -> None:
        for number in self.scores:
            # A lift is the reciprocal of the chance of being right by luck.
            luck = 1 / max(1, *(each[number] for each in fan))
            self.scores[number] += bool(fan[position][number]) - luck

    def odds(self, fan: Lifts) -> list[float]:
        best = max(self.scores, key=self.scores.__getitem__)
        return [each[best] for each in fan]

    def confidence(self, fan: Sight) -> float:
        *_, second, best = sorted(self.scores.values())
        return (best - second) / self.LEAD_WHEN_SURE
