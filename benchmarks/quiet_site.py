"""Is there someone to play on a site with ten visitors a day? benchmarks/README.md has the method.

Exits 1 if under 90% find an opponent within a day, or a keen account is unranked after three weeks.
"""

import sys
from argparse import ArgumentParser
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from random import Random
from typing import TYPE_CHECKING

import time_machine
from django.db import transaction
from django.utils import timezone

from benchmarks.peer.arguments import count
from benchmarks.seeding import throwaway_site
from games.table import commands, frames
from games.table.events import ActionResult, as_transition
from games.table.play import enforce_deadline
from games.table.presence import Socket, with_sockets
from games.table.state import Moment, Table

if TYPE_CHECKING:
    from accounts.models import Player

VISITORS, DAYS = 10, 21
DAY, START = timedelta(days=1), datetime(2030, 1, 1, tzinfo=UTC)
VISITING_HOURS = ((7, 13), (15, 22))
VISITORS_PER_ACCOUNT, LEAST_SHARE_MATCHED = 3, 0.9
CHANCES_OF_COMING_BACK = {"The same ten": 1.0, "A third are new each day": 2 / 3, "All new": 0.0}


@dataclass
class Visitor:
    player: "Player"
    accounts_only: bool
    first_sought_at: datetime | None = None
    first_dealt_at: datetime | None = None


@dataclass
class Run:
    """One site's three weeks. The first visitor is the keen account, who never stays away."""

    chance: Random
    coming_back: float
    keen_asks_for_accounts: bool
    everyone: dict[int, Visitor] = field(default_factory=dict)
    ranked_on_day: int | None = None

    def play(self, clock: time_machine.Traveller) -> None:
        keen = self._newcomer(accounts_only=self.keen_asks_for_accounts)
        others: list[Visitor] = []
        for day in range(DAYS + 1):
            others = [each for each in others if self.chance.random() < self.coming_back]
            others += [self._newcomer() for _ in range(VISITORS - 1 - len(others))]
            visits = [
                (START + day * DAY + timedelta(hours=self.chance.uniform(*hours)), each.player.pk)
                for each in (keen, *others)
                for hours in VISITING_HOURS
            ]
            for at, player in sorted(visits):
                _enforce_deadlines_until(at, clock)
                self._visit(self.everyone[player])
            if day < DAYS and self.ranked_on_day is None and _qualifies(keen.player):
                self.ranked_on_day = day + 1

    def waits(self) -> list[timedelta]:
        """From first seeking to first being dealt in. The last day's newcomers have had no day."""
        return [
            each.first_dealt_at - each.first_sought_at if each.first_dealt_at else timedelta.max
            for each in self.everyone.values()
            if each.first_sought_at and each.first_sought_at < START + DAYS * DAY
        ]

    def _newcomer(self, *, accounts_only: bool = False) -> Visitor:
        from accounts.models import Player, User

        name = f"visitor{len(self.everyone)}"
        signed_up = len(self.everyone) % VISITORS_PER_ACCOUNT == 0
        user = User.objects.create(username=name) if signed_up else None
        player = Player.objects.create(user=user, name=name, alias="snug-owl", avatar="owl")
        self.everyone[player.pk] = Visitor(player, accounts_only)
        return self.everyone[player.pk]

    def _visit(self, visitor: Visitor) -> None:
        from games.services import finder, open_seats, rooms, store

        player = visitor.player
        visitor.first_sought_at = visitor.first_sought_at or timezone.now()
        with suppress(rooms.TooManyRooms):
            code = open_seats.seek(player, accounts_only=visitor.accounts_only)
            table = store.load(code).table
            for seat in table.people if table.play else ():
                dealt_in = self.everyone[seat.player or 0]
                dealt_in.first_dealt_at = dealt_in.first_dealt_at or timezone.now()
        while turns := [each for each in finder.tables_of(player) if each.your_turn]:
            store.change(turns[0].code, lambda table, moment: _move(table, moment, player.pk))


def _move(table: Table, moment: Moment, player: int) -> ActionResult:
    """Come online, make one move at random, and go."""
    assert table.play is not None
    match = table.play.match
    frame: frames.Command
    hand = match.hands[match.source]
    if match.step == "offer":
        frame = frames.Offer(table.play.id, match.move, moment.chance.sample(hand, len(hand)))
    else:
        frame = frames.Draw(table.play.id, match.move, moment.chance.randrange(len(hand)))
    table = with_sockets(table, [Socket("socket", player, "node")], moment.now)
    after = as_transition(commands.apply("socket", frame, table, moment))
    return after._replace(table=with_sockets(after.table, [], moment.now))


def _enforce_deadlines_until(at: datetime, clock: time_machine.Traveller) -> None:
    from games.models import Room
    from games.services import store

    while (room := Room.objects.filter(due_at__lte=at).order_by("due_at").first()) and room.due_at:
        clock.move_to(room.due_at + timedelta(milliseconds=1))
        store.change(room.code, enforce_deadline)
    clock.move_to(at)


def _qualifies(player: "Player") -> bool:
    from leaderboard import rating, sources

    eligible, _ = rating.apply_cap(sources.outcomes())
    scores = rating.scores(eligible, frozenset(), timezone.now())
    return any(score.player == player.pk and score.qualifies for score in scores)


def simulate(runs: int, coming_back: float, *, keen_asks_for_accounts: bool) -> list[Run]:
    sites = [Run(Random(seed), coming_back, keen_asks_for_accounts) for seed in range(runs)]
    for run in sites:
        with time_machine.travel(START, tick=False) as clock, transaction.atomic():
            run.play(clock)
            transaction.set_rollback(True)
    return sites


def days_to_rank(runs: list[Run]) -> str:
    days = sorted(run.ranked_on_day for run in runs if run.ranked_on_day)
    span = f"{days[0]} to {days[-1]}" if days else "never"
    return span if len(days) == len(runs) else f"{span}, in {len(days)} runs of {len(runs)}"


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.quiet_site", description=__doc__)
    parser.add_argument("--runs", type=count, default=5)
    runs_each, sound = parser.parse_args().runs, True
    print("| Visitors | Dealt in within a day | Longest wait | Ranked on day | Taking any seat |")
    print("|---|---|---|---|---|")
    with throwaway_site():
        for name, coming_back in CHANCES_OF_COMING_BACK.items():
            asking = simulate(runs_each, coming_back, keen_asks_for_accounts=True)
            not_asking = simulate(runs_each, coming_back, keen_asks_for_accounts=False)
            waits = [wait for run in asking + not_asking for wait in run.waits()]
            share = sum(wait <= DAY for wait in waits) / len(waits)
            sound &= share >= LEAST_SHARE_MATCHED and all(run.ranked_on_day for run in asking)
            hours = max(waits) / timedelta(hours=1)
            print(
                f"| {name} | {share:.1%} of {len(waits):,} | {hours:.0f} h "
                f"| {days_to_rank(asking)} | {days_to_rank(not_asking)} |",
                flush=True,
            )
    sys.exit(0 if sound else 1)


if __name__ == "__main__":
    main()
