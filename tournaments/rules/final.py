"""The final. Its matches score no points: each one's Old Maid drops out."""

from collections.abc import Container, Iterable, Sequence

from more_itertools import unique_everseen

from games.engine.record import Record
from tournaments.rules.scoring import Result

FINALISTS = 4


def next_in_line(
    in_order: Iterable[int], able: Container[int], seats: int = FINALISTS
) -> list[int]:
    """The best placed of those who can take a seat."""
    return [each for each in in_order if each in able][:seats]


def survivors(seated: Iterable[int], result: Result | None) -> list[int]:
    """A table that came to no result puts out nobody who was at it."""
    return [each for each in seated if not (result and each == result.loser)]


def unbeaten_by(remaining: Container[int], results: Sequence[Result]) -> list[int]:
    """The latest loser who remains, if all who beat them have since been put out."""
    for result in reversed(results):
        if any(each in remaining for each in survivors(result.entrants, result)):
            break
        if result.loser in remaining:
            return [result.loser]
    return []


def played_by(seat: int, record: Record) -> bool:
    """They drew a card themselves, or the others played it to its end before their turn came."""
    draws = record["draws"]
    if any(each["by"] == seat and not each["auto"] for each in draws):
        return True
    return record["result"]["reason"] != "forfeit" and not any(each["auto"] for each in draws)


def won_at_the_table(champion: int, results: Sequence[Result]) -> bool:
    """As against being left with the title when the others had gone."""
    return any(survivors(last.entrants, last) == [champion] for last in results[-1:])


def finishing_order(champion: int, results: Sequence[Result], in_order: Sequence[int]) -> list[int]:
    """The finalists, by how long they lasted. `in_order` settles it between any who walked away."""
    order = [champion]
    for result in reversed(results):
        order += [each for each in in_order if each in survivors(result.entrants, result)]
        order.append(result.loser)
    return list(unique_everseen(order))
