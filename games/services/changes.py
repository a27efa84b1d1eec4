"""Changes that sockets ask for, carried out one after another in a shared transaction."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.engine.refusal import Refusal
from games.services.news import Done, Snapshot


class Change(NamedTuple):
    code: str
    held: Snapshot | None
    work: Callable[[Snapshot | None], Done]
    """Given the room's latest known snapshot. It must refuse before it writes, or not at all."""


def carry_out(changes: Sequence[Change]) -> list[Done | Exception]:
    outcomes: list[Done | Exception] = []
    latest: dict[str, Snapshot] = {}
    for code, held, work in changes:
        try:
            done = work(latest.get(code, held))
        except Refusal as refusal:
            outcomes.append(refusal)
        else:
            latest[code] = done[0]
            outcomes.append(done)
    return outcomes
