"""How well the sharp bot reads people: `python -m benchmarks.bots`. It is seeded."""

import argparse
import sys
import time
from collections.abc import Callable, Iterable
from random import Random
from statistics import mean

import msgspec

from benchmarks.bot_opponents import LISTED, TARGETS, UNLISTED, WILY, Careless
from benchmarks.bot_table import WHO, Bot, losses
from games.engine.bots.characters import CAST
from games.engine.match import Offer
from games.engine.rulesets import RULESETS
from games.engine.view import SeatView

OPPONENTS = TARGETS | LISTED | UNLISTED | WILY
LIMITS = dict.fromkeys(TARGETS, 0.30) | {"plays at random": 0.53}
STRETCHES = {"Matches 1–5": slice(5), "6–10": slice(5, 10), "11–20": slice(10, 20)}
CHANGES = (
    ("raises the Old Maid", "raises a safe card"),
    ("raises a safe card", "raises the Old Maid"),
    ("keeps her first", "keeps her last"),
    ("plays at random", "keeps her in the middle"),
    ("takes the raised card", "takes the first card"),
    ("takes the raised card", "shuns the raised card"),
    ("takes the raised card", "plays at random"),
)


def habits(matches: int) -> bool:
    """Share of two-seat standard matches lost, at one table."""
    heading("Opponent", "Lost", "Limit")
    within_limits = True
    for name, opponent in OPPONENTS.items():
        lost = mean(losses([Bot(), opponent()], matches, Random(name)))
        row(name, f"{lost:.1%}", f"{LIMITS[name]:.0%}" if name in LIMITS else "")
        within_limits &= lost <= LIMITS.get(name, 1)
    return within_limits


def learning(matches: int) -> None:
    """Share lost in the first matches at a new table."""
    heading("Opponent", *STRETCHES)
    for name, opponent in TARGETS.items():
        chance = Random(name)
        tables = [list(losses([Bot(), opponent()], 20, chance)) for _ in range(matches // 10)]
        row(name, *by_stretch(tables))


def changes(matches: int) -> None:
    """Share lost after an opponent drops the habit of its last 30 matches for another."""
    heading("Before", "After", *STRETCHES)
    for before, after in CHANGES:
        chance = Random(before + after)
        tables = []
        for _ in range(matches // 20):
            bot = Bot()
            sum(losses([bot, OPPONENTS[before]()], 30, chance))
            tables.append(list(losses([bot, OPPONENTS[after]()], 20, chance)))
        row(before, after, *by_stretch(tables))


def tables(matches: int) -> None:
    """Share lost at other tables, with novices in the remaining seats."""
    heading("Rules", "Seats", "Lost", "By chance")
    novices = [bot.slug for bot in CAST if bot.level == "novice"] * 2
    for rules in RULESETS.values():
        for seats in sorted({2, 4, rules.max_seats}):
            players = [Bot(), *map(Bot, novices[: seats - 1])]
            lost = mean(losses(players, matches // 4, Random(f"{rules.id}{seats}"), rules.id))
            row(rules.id, str(seats), f"{lost:.1%}", f"{1 / seats:.1%}")


class TimedBot(Bot):
    def __init__(self) -> None:
        super().__init__()
        self.seconds: dict[str, list[float]] = {"observe": [], "offer": [], "pick": []}

    def observe(self, seen: SeatView) -> None:
        started = time.process_time()
        super().observe(seen)
        self.seconds["observe"].append(time.process_time() - started)

    def offer(self, seen: SeatView, chance: Random) -> Offer:
        started = time.process_time()
        offer = super().offer(seen, chance)
        self.seconds["offer"].append(time.process_time() - started)
        return offer

    def pick(self, seen: SeatView, chance: Random) -> int:
        started = time.process_time()
        position = super().pick(seen, chance)
        self.seconds["pick"].append(time.process_time() - started)
        return position


def cost(matches: int) -> None:
    """Mean CPU time of each call, and the size of a full memory of one opponent."""
    heading("Opponent", "Observe", "Offer", "Pick", "Memory")
    for name, opponent in (("plays at random", Careless()), ("biscuit", Bot("biscuit"))):
        bot = TimedBot()
        sum(losses([bot, opponent], matches // 4, Random(name)))
        times = (f"{mean(seconds) * 1000:.3f} ms" for seconds in bot.seconds.values())
        row(name, *times, f"{len(msgspec.json.encode(bot.memory.of(WHO[1])))} bytes")


def by_stretch(tables: list[list[bool]]) -> Iterable[str]:
    for stretch in STRETCHES.values():
        yield f"{mean(lost for table in tables for lost in table[stretch]):.0%}"


def heading(*titles: str) -> None:
    row(*titles)
    print("|---" * len(titles) + "|")


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> int:
    parts: dict[str, Callable[[int], bool | None]] = {
        part.__name__: part for part in (habits, learning, changes, tables, cost)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, help="run one part")
    parser.add_argument("--matches", type=int, default=2000, help="an opponent (default: 2000)")
    options = parser.parse_args()
    if options.matches < 20:
        parser.error("--matches must be at least 20")
    missed = False
    for name in [options.only] if options.only else parts:
        print(f"\n{parts[name].__doc__}\n")
        missed |= parts[name](options.matches) is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
