"""A throwaway site with a year of finished matches in it, for the benchmarks to read.

Playing 100,000 matches would take minutes, so a pool of them is played through the engine and
their records are stored over and over, with other players in the seats.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache
from random import Random
from typing import TYPE_CHECKING
from uuid import UUID

import django
from django.core.management import call_command
from django.db import connections, transaction

from games.engine.bots.characters import CAST
from games.engine.match import MatchState
from games.engine.record import Record, record
from games.engine.rulesets import RULESETS

if TYPE_CHECKING:
    from accounts.models import Player
    from games.models import Match, Participant

REGULAR, REGULAR_MATCHES = "regular", 5_000
"""The account that has played the most, and how much."""
MATCHES_PER_ACCOUNT = 100
_POOL_SIZE = 300
_BATCH = 1_000
_YEAR = timedelta(days=365)


@contextmanager
def throwaway_site() -> Iterator[None]:
    """Set Django up on an empty SQLite database. Import models only once inside."""
    with tempfile.TemporaryDirectory(prefix="oldmaid-benchmark-") as folder:
        for name in ("DATABASE_URL", "REDIS_URL", "OLDMAID_DEBUG", "OLDMAID_PUBLIC_URL"):
            os.environ.pop(name, None)
        os.environ.update(OLDMAID_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        try:
            yield
        finally:
            connections.close_all()


def seed(matches: int) -> "Player":
    """Top the database up to this many matches, and return the regular. Nothing is derived.

    The number of accounts and guests grows in step. Three matches in five are between accounts
    alone; the rest have guests or bots in them.
    """
    from games.models import Match, Participant

    chance = Random(matches)
    regular, *accounts = _accounts(max(10, matches // MATCHES_PER_ACCOUNT))
    guests = _guests(len(accounts))
    missing = max(0, matches - Match.objects.count())
    owed = min(REGULAR_MATCHES - regular.participations.count(), missing // 2)
    with_regular = set(chance.sample(range(missing), owed))
    year_ago = datetime.now(UTC) - _YEAR
    for start in range(0, missing, _BATCH):
        rows = [
            _match(
                chance,
                year_ago + _YEAR * number / missing,
                regular if number in with_regular else None,
                accounts,
                guests,
            )
            for number in range(start, min(start + _BATCH, missing))
        ]
        with transaction.atomic():
            Match.objects.bulk_create(match for match, _ in rows)
            Participant.objects.bulk_create(seat for _, seats in rows for seat in seats)
    return regular


def _accounts(count: int) -> list["Player"]:
    from accounts.models import Player, User

    usernames = [REGULAR, *(f"player{number}" for number in range(1, count))]
    users = User.objects.bulk_create(
        User(username=username) for username in usernames[User.objects.count() :]
    )
    Player.objects.bulk_create(
        Player(user=user, name=user.username, alias="snug-owl", avatar="owl") for user in users
    )
    return list(Player.objects.exclude(user=None).select_related("user").order_by("pk"))


def _guests(count: int) -> list["Player"]:
    from accounts.models import Player

    guests = Player.objects.filter(user=None).order_by("pk")
    Player.objects.bulk_create(
        Player(name=f"Guest {number}", alias="jolly-fox", avatar="fox")
        for number in range(guests.count(), count)
    )
    return list(guests)


def _match(
    chance: Random,
    finished_at: datetime,
    regular: "Player | None",
    accounts: list["Player"],
    guests: list["Player"],
) -> tuple["Match", list["Participant"]]:
    from games.models import Match, Participant

    played = chance.choice(_pool())
    size, result = len(played["deal"]), played["result"]
    company = chance.choice((accounts, accounts, accounts, guests, [bot.slug for bot in CAST]))
    seated: list[Player | str] = list(chance.sample(company, size))
    if regular or company is not accounts:
        seated[chance.randrange(size)] = regular or chance.choice(accounts)
    match = Match(
        public_id=UUID(int=chance.getrandbits(128), version=4),
        record=played,
        rules=played["rules"],
        bluff=played["bluff"],
        seat_count=size,
        with_bots=any(isinstance(each, str) for each in seated),
        among_strangers=False,
        all_accounts_present=company is accounts,
        loser=result["loser"],
        played_out_loser=result.get("played_out_loser"),
        started_at=finished_at - timedelta(seconds=4 * len(played["draws"])),
        finished_at=finished_at,
    )
    return match, [
        Participant(
            match=match,
            seat=seat,
            player_id=None if isinstance(each, str) else each.pk,
            bot=each if isinstance(each, str) else "",
            lost=seat == result["loser"],
            finished_at=finished_at,
            local_date=finished_at.date(),
        )
        for seat, each in enumerate(seated)
    ]


@cache
def _pool() -> list[Record]:
    chance = Random(0)
    return [record(_play(chance)) for _ in range(_POOL_SIZE)]


def _play(chance: Random) -> MatchState:
    rules = chance.choice([*RULESETS.values(), *[RULESETS["standard"]] * 4])
    seats = min(rules.max_seats, chance.choice((2, 2, 2, 3, 3, 4, 4, 4, 6)))
    game = MatchState.start(rules, seats, chance.randbytes(32), bluff=chance.random() < 0.4)
    while game.result is None:
        hand = game.hands[game.source]
        if chance.random() < 0.001:
            game = game.forfeit(game.turn)
        elif chance.random() < 0.02:
            game = game.time_out()
        elif game.step == "offer":
            raised = chance.choice([None, chance.randrange(len(hand))])
            game = game.make_offer(game.source, chance.sample(hand, len(hand)), raised)
        else:
            game = game.draw(game.turn, chance.randrange(len(hand)))
    return game
