"""How a tournament does with a hall, with a class, and by chance.

    python -m benchmarks.tournaments hall      # 200 entrants: how soon do all know their table?
    python -m benchmarks.tournaments lesson    # 24 who take 3 s a move: how long to a champion?
    python -m benchmarks.tournaments chance    # is every entrant champion equally often?

The first two run `oldmaid serve` with its limits on. Each exits 1 if it misses its target.
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from http.client import HTTPConnection
from random import Random
from statistics import NormalDist, correlation
from types import SimpleNamespace
from typing import Any

import msgspec

from benchmarks.serving import serving
from tests.support.contestants import Contest
from tests.support.simulated_tournament import champion_of, matches_to_draw_on
from tests.support.visitor import Visitor

HALL, HALL_ROUNDS, HALL_SECONDS = 200, 9, 2
ASKING_AT_ONCE = 8
CLASS, MOVE_SECONDS, LESSON_MINUTES = 24, 3, 20
TOURNAMENTS_BY_FIELD = {5: 20_000, 7: 20_000, 23: 23_000, 200: 20_000}
MATCHES_TO_DRAW_ON = 20_000


@contextmanager
def contest(**options: object) -> Iterator[tuple[Any, Any]]:
    """A new site, and a tournament on it."""
    with ExitStack() as stack:
        data = stack.enter_context(tempfile.TemporaryDirectory())
        url = stack.enter_context(serving(OLDMAID_DATA_DIR=data, OLDMAID_RATE_LIMITS="on")).url
        site = SimpleNamespace(visitor=lambda: stack.enter_context(Visitor(url)))
        yield site, stack.enter_context(Contest(site, **options))


def hall() -> bool:
    """Odd rounds are heard of by socket, as the pages do. Even ones are asked for as JSON."""
    slowest = 0.0
    with contest(rounds=HALL_ROUNDS) as (site, it), ThreadPoolExecutor(ASKING_AT_ONCE) as pool:
        people = [site.visitor() for _ in range(HALL)]
        for number, each in enumerate(people):
            each.post(f"/t/{it.code}/join/", name=f"Entrant {number}")
        desk = it.organiser.connect(it.code, of="t")
        for stage in range(1, HALL_ROUNDS + 1):
            pages = [each.dial(it.code, of="t") for each in people] if stage % 2 else []
            for page in pages:
                page.next("state")
            if not pages:
                list(pool.map(partial(_table_of, it.code), people))
            # A pause keeps the break from ending while that is done. Starting ends the pause.
            began = time.monotonic()
            it.press("start")
            if pages:
                tables = [page.wait(_has_a_table)["you"]["needed_at"] for page in pages]
            else:
                tables = list(pool.map(partial(_table_of, it.code), people))
            seconds = time.monotonic() - began
            assert set(Counter(tables).values()) == {4}
            print(f"Round {stage}, by {'socket' if pages else 'JSON'}: {seconds:.2f} s", flush=True)
            slowest = max(slowest, seconds)
            for page in pages:
                page.close()
            _play_out(it, desk, people, tables)
    return slowest <= HALL_SECONDS


def _has_a_table(state: dict[str, Any]) -> bool:
    return bool(state["you"]["needed_at"])


def _table_of(code: str, visitor: Any) -> str:
    """With a lighter client than the visitor's own, which would take a core from the site."""
    connection = HTTPConnection(visitor.url.removeprefix("http://"))
    cookie = f"sessionid={visitor.http.cookies['sessionid']}"
    connection.request("GET", f"/t/{code}.json", headers={"Cookie": cookie})
    with connection.getresponse() as reply:
        table: str = msgspec.json.decode(reply.read())["your_table"]
    connection.close()
    return table


def _play_out(it: Any, desk: Any, people: list[Any], tables: list[str]) -> None:
    sockets = [each.connect(table) for each, table in zip(people, tables, strict=True)]
    for socket in sockets:
        socket.wait(lambda state: state["phase"] != "lobby")
    for table in set(tables):
        it.press("end-table", table=table)
    desk.wait(lambda state: state["playing"])
    desk.wait(lambda state: not state["playing"])
    it.press("pause")
    for socket in sockets:
        socket.close()


def lesson() -> bool:
    with contest() as (_, it):
        it.enter(*(f"Pupil {number}" for number in range(CLASS)), thinking=MOVE_SECONDS, asking=1)
        began = time.monotonic()
        it.press("start")
        while not it.summary()["champion"]:
            time.sleep(1)
        minutes = (time.monotonic() - began) / 60
        draws = sum(len(record["draws"]) for _, record in it.records())
        print(f"{minutes:.1f} minutes, for {len(it.records())} matches and {draws} draws")
    return minutes <= LESSON_MINUTES


def chance() -> bool:
    """Fails on a result that fair play would give less than once in a thousand times."""
    source, fair = Random(0), True
    matches = matches_to_draw_on(MATCHES_TO_DRAW_ON, source)
    for people, count in TOURNAMENTS_BY_FIELD.items():
        wins = Counter(champion_of(people, 3, matches, source) for _ in range(count))
        counts, expected = [wins[entrant] for entrant in range(people)], count / people
        chi_squared = sum((each - expected) ** 2 / expected for each in counts)
        p = _chance_of_exceeding(chi_squared, people - 1)
        print(
            f"{people} entrants, {count} tournaments: {min(counts)} to {max(counts)} wins each,"
            f" chi-squared {chi_squared:.1f}, p {p:.2f},"
            f" correlation with order of entry {correlation(range(people), counts):+.2f}",
            flush=True,
        )
        fair &= p > 0.001
    return fair


def _chance_of_exceeding(chi_squared: float, freedom: int) -> float:
    """By Wilson and Hilferty's approximation."""
    variance = 2 / (9 * freedom)
    return 1 - NormalDist(1 - variance, variance**0.5).cdf((chi_squared / freedom) ** (1 / 3))


def main() -> None:
    measures = {each.__name__: each for each in (hall, lesson, chance)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    sys.exit(not measures[parser.parse_args().measure]())


if __name__ == "__main__":
    main()
