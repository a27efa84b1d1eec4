"""A round's tables. Entrants are numbers here, and their order has no bearing on where they sit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations
from random import Random

from more_itertools import split_into

FULL_TABLE = 4
# Enough to part every repeated pair in a class. A small field has to meet again.
SWAPS_TRIED_FOR_EACH_TABLE = 150


def table_sizes(people: int) -> list[int]:
    """As few tables as will hold them, as even as can be. One person makes none."""
    if people < 2:
        return []
    tables = -(-people // FULL_TABLE)
    size, larger = divmod(people, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def seat(
    entrants: Iterable[int], earlier: Iterable[Sequence[int]], chance: Random
) -> list[list[int]]:
    """Tables at which as few as possible meet someone from one of the `earlier` tables again."""
    shuffled = list(entrants)
    chance.shuffle(shuffled)
    tables = list(split_into(shuffled, table_sizes(len(shuffled))))
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    if len(tables) > 1:
        _part_old_opponents(tables, met, chance)
    return tables


def _part_old_opponents(
    tables: list[list[int]], met: Counter[tuple[int, int]], chance: Random
) -> None:
    """Swap people at random, and keep each swap that makes nothing worse."""

    def repeats(table: list[int]) -> int:
        # Squared, so that a third meeting is worse than two second ones.
        return sum(met[pair] ** 2 for pair in permutations(table, 2))

    costs = [repeats(table) for table in tables]
    for _ in range(SWAPS_TRIED_FOR_EACH_TABLE * len(tables)):
        if not any(costs):
            return
        (one,) = chance.choices(range(len(tables)), costs)
        other = (one + chance.randrange(1, len(tables))) % len(tables)
        here, there = tables[one].copy(), tables[other].copy()
        i, j = chance.randrange(len(here)), chance.randrange(len(there))
        here[i], there[j] = there[j], here[i]
        after = repeats(here), repeats(there)
        if sum(after) <= costs[one] + costs[other]:
            tables[one], tables[other] = here, there
            costs[one], costs[other] = after
